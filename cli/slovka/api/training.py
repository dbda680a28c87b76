"""Training a model, and training it again for today's code."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import chain, count, islice
from typing import TYPE_CHECKING

import msgspec

from slovka_core.errors import SlovkaError
from slovka_db.database import Database
from slovka_db.models.bundles import fetch_training_rows, store_training_rows
from slovka_db.models.registry import promote_model, read_registry
from slovka_models.bundle import Bundle, damaged
from slovka_models.parser import Parser
from slovka_models.solvers import choose_solvers
from slovka_models.training_rows import TrainingRow, builtin_rows, pack_rows, unpack_rows
from slovka_worker import models

if TYPE_CHECKING:
    from slovka_models.solvers.base import OnProgress, Recipe

Sources = Mapping[str, Sequence[TrainingRow]]

NETWORK_CURE = 'Install the `network` extra: pip install ".[network]".'
# A bank is edited over time. With more of its rows gone than this, the result is another model.
_MOST_MISSING = 0.02
_LONGEST_STEM = 48  # of a name, which leaves room for a suffix


@dataclass(frozen=True)
class Succession:
    name: str
    is_active: bool


def has_pytorch() -> bool:
    return find_spec("torch") is not None


def train_and_keep_rows(
    database: Database,
    sources: Sources,
    solvers: Sequence[str],
    recipe: "Recipe",
    parser: Parser,
    progress: "OnProgress",
) -> Bundle:
    from slovka_models.training import train  # NumPy is slow to import

    bundle = train(sources, solvers, recipe, parser, progress)
    store_training_rows(database, bundle.hash, pack_rows(chain(*sources.values())))
    return bundle


def retrain(
    database: Database, old: Bundle, corpus: Sources, parser: Parser, progress: "OnProgress"
) -> Bundle:
    """With its recipe and its rows in their order, so that the same stories are held out."""
    from slovka_models.solvers.base import Recipe

    try:
        recipe = msgspec.convert(old.manifest.recipe, Recipe)
    except msgspec.ValidationError as error:
        raise damaged(old.hash[:12], f"its recipe cannot be read ({error})") from error
    if recipe.network and not has_pytorch():
        raise SlovkaError(f"This model's ranker is a network, which needs PyTorch. {NETWORK_CURE}")
    rows = iter(_recover_rows(database, old, corpus))
    sources = {
        name: list(filter(None, islice(rows, size))) for name, size in old.manifest.data.items()
    }
    solvers = choose_solvers(old.manifest.solvers)
    return train_and_keep_rows(database, sources, solvers, recipe, parser, progress)


def _recover_rows(database: Database, old: Bundle, corpus: Sources) -> Sequence[TrainingRow | None]:
    """None stands for a row that was not found."""
    if inside := old.rows_inside():
        return inside
    if packed := fetch_training_rows(database, old.hash):
        return unpack_rows(packed)
    offered = {row.identity: row for row in chain(builtin_rows(), *corpus.values())}
    rows = [offered.get(identity) for identity in old.trained_on()]
    if (missing := rows.count(None)) > _MOST_MISSING * len(rows):
        places = "this database nor in the files named" if corpus else "the model nor this database"
        raise SlovkaError(
            f"{missing:,} of the model's {len(rows):,} training problems are neither in {places}. "
            f"Name each bank that it was trained on ({', '.join(old.manifest.data)}) "
            "with --corpus FILE."
        )
    return rows


def register_successor(
    database: Database, old: Bundle, new: Bundle, name: str | None
) -> Succession:
    """It takes over from an active model that can no longer work; else it is the candidate."""
    registry = read_registry(database)
    stem = models.model_label(registry, old.hash)[:_LONGEST_STEM]
    free = (f"{stem}+{n}" for n in count(1) if not registry.hash_of(f"{stem}+{n}"))
    name = registry.name_of(new.hash) or name or next(free)
    models.register(database, new, name)
    try:
        models.check_current(database, old, stem)
    except models.OutdatedModelError:
        if read_registry(database).active == old.hash:
            promote_model(database, new.hash)
    return Succession(name, is_active=read_registry(database).active == new.hash)

"""`slovka models upgrade`."""

from pathlib import Path
from typing import Annotated

import msgspec
import typer

from slovka.api.training import register_successor, retrain
from slovka.api.training_data import read_training_data
from slovka.commands.reading import with_read_options
from slovka.display.progress import ProgressDisplay
from slovka.display.terminal import JsonFlag, announce, out, print_json, table, warn
from slovka_core.errors import SlovkaError
from slovka_core.settings import load_settings
from slovka_db.database import Database, open_database
from slovka_db.models.registry import read_registry
from slovka_models.bundle import Manifest, check_destination
from slovka_models.parser import load_parser
from slovka_producer.readers import ReadOptions
from slovka_worker import models

_NOTABLE_LOSS = 0.03


@with_read_options
def upgrade(
    reading: ReadOptions,
    reference: Annotated[str, typer.Argument(metavar="REF", help="A folder, a name or a hash.")],
    folder: Annotated[
        Path | None, typer.Option("--out", metavar="DIR", help="Write it there, unregistered.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="Its name. Default: the old one and +1.")] = None,
    corpus: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A bank that it learned from elsewhere. May repeat."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Train a model again for this Slovka, from its recipe and its training problems."""
    settings = load_settings()
    with open_database(settings) as database:
        old = models.find_model(database, reference)
        if old.hash == models.builtin_model().hash:
            raise SlovkaError("The bundled model comes with each release, and needs no upgrade.")
        _check_target(database, reference, folder, name)
        parser = load_parser(settings.udpipe_model)
        offered = read_training_data(corpus or [], reading, False, parser).sources
        with ProgressDisplay() as display:
            new = retrain(database, old, offered, parser, display.step)
        if folder:
            new.save(folder)
            outcome, closing = {"out": str(folder), "name": None, "active": False}, str(folder)
        else:
            heir = register_successor(database, old, new, name)
            outcome = {"out": None, "name": heir.name, "active": heir.is_active}
            promotion = f"`slovka models promote {heir.name}` makes it active"
            closing = f"{heir.name}. {'It is the active model' if heir.is_active else promotion}."
    _warn_of_losses(old.manifest, new.manifest)
    if as_json:
        scores = {"before": old.manifest.scores, "after": new.manifest.scores}
        print_json({"hash": new.hash, "from": old.hash, **outcome, **msgspec.to_builtins(scores)})
    else:
        _print_scores(old.manifest, new.manifest)
    announce([f"Model {new.hash[:12]}: {closing}"], as_json)


def _check_target(
    database: Database, reference: str, folder: Path | None, name: str | None
) -> None:
    """Fails now, not after minutes of training."""
    if folder and name is not None:
        raise SlovkaError("--name is for a model that is registered, and --out for a folder.")
    if folder:
        check_destination(folder)
    elif not models.is_stored(database, reference):
        raise SlovkaError(f"{reference} is a folder. Say where the new model goes, with --out DIR.")
    elif name is not None:
        models.check_name(name)
        if read_registry(database).hash_of(name):
            raise SlovkaError(f"Another model is already named {name}. Choose a new --name.")


def _warn_of_losses(old: Manifest, new: Manifest) -> None:
    if missing := sum(old.data.values()) - sum(new.data.values()):
        warn(f"{missing:,} training problems were not found, so other stories may be held out.")
    if "all" in old.scores:
        loss = old.scores["all"].accuracy - new.scores["all"].accuracy
        if loss > _NOTABLE_LOSS:
            warn(f"The new model is {loss * 100:.1f} points worse on its held-out stories.")


def _print_scores(old: Manifest, new: Manifest) -> None:
    out.print(f"Trained again on {sum(new.data.values()):,} problems. On held-out stories:\n")
    scores = table("Solver", ">Problems", ">Before", ">After")
    for solver, score in new.scores.items():
        before = f"{old.scores[solver].accuracy:.1%}" if solver in old.scores else ""
        scores.add_row(solver, f"{score.problems:,}", before, f"{score.accuracy:.1%}")
    out.print(scores)

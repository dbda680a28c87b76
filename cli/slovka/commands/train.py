"""`slovka train`."""

from pathlib import Path
from typing import Annotated

import msgspec
import typer

from slovka.api.training import NETWORK_CURE, has_pytorch, train_and_keep_rows
from slovka.api.training_data import read_training_data
from slovka.commands.options import SolversOption, split_names
from slovka.commands.reading import with_read_options
from slovka.display.progress import ProgressDisplay
from slovka.display.terminal import JsonFlag, announce, out, print_json, table, warn
from slovka_core.errors import SlovkaError
from slovka_core.settings import load_settings
from slovka_db.database import open_database
from slovka_models.bundle import Manifest, check_destination
from slovka_models.parser import load_parser
from slovka_models.solvers import choose_solvers
from slovka_producer.readers import ReadOptions

_SKIPPED_SHOWN = 50


@with_read_options
def train(
    reading: ReadOptions,
    folder: Annotated[Path, typer.Option("--out", metavar="DIR", help="Where the bundle goes.")],
    corpus: Annotated[
        list[Path] | None, typer.Argument(help="Banks with keys or expressions.")
    ] = None,
    solvers: SolversOption = None,
    seed: Annotated[int, typer.Option(min=0, max=2**31 - 1)] = 0,
    with_builtin: Annotated[
        bool, typer.Option("--with-builtin", help="Add the project's own training problems.")
    ] = False,
    network: Annotated[
        bool | None,
        typer.Option(help="Train the ranker's network. Default: if PyTorch is installed."),
    ] = None,
    evolve: Annotated[
        bool, typer.Option("--evolve", help="Learn the word-class weights genetically; slow.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Train a model bundle."""
    from slovka_models.solvers.base import Recipe

    if not corpus and not with_builtin:
        raise SlovkaError("There is nothing to train on. Name a bank, or add --with-builtin.")
    check_destination(folder)
    names = choose_solvers(split_names(solvers))
    recipe = Recipe(seed=seed, evolve=evolve, network="ranker" in names and _use_network(network))
    settings = load_settings()
    parser = load_parser(settings.udpipe_model)
    data = read_training_data(corpus or [], reading, with_builtin, parser)
    for note in data.notes:
        warn(note)
    for row in data.skipped[:_SKIPPED_SHOWN]:
        warn(f"Skipped {row.file}, row {row.row} (id {row.id}): {row.reason}")
    if len(data.skipped) > _SKIPPED_SHOWN:
        warn(f"Skipped {len(data.skipped):,} rows in all; --json lists every one.")
    with open_database(settings) as database, ProgressDisplay() as display:
        bundle = train_and_keep_rows(database, data.sources, names, recipe, parser, display.step)
    bundle.save(folder)
    if as_json:
        skipped = [row._asdict() for row in data.skipped]
        manifest = msgspec.to_builtins(bundle.manifest)
        del manifest["fingerprint"]
        print_json(manifest | {"out": str(folder), "skipped": skipped})
    else:
        _print_scores(bundle.manifest)
    announce([f"Model {bundle.hash[:12]}: {folder}"], as_json)


def _use_network(asked: bool | None) -> bool:
    if asked is False or has_pytorch():
        return asked is not False
    if asked:
        raise SlovkaError(f"--network needs PyTorch. {NETWORK_CURE}")
    warn(
        f"PyTorch is not installed, so the ranker will be linear, and less accurate. {NETWORK_CURE}"
    )
    return False


def _print_scores(manifest: Manifest) -> None:
    out.print(f"Trained on {sum(manifest.data.values()):,} problems. On held-out stories:\n")
    scores = table("Solver", ">Problems", ">Answered", ">Accuracy", ">Precision")
    for name, score in manifest.scores.items():
        shares = (f"{score.accuracy:.1%}", f"{score.precision:.1%}")
        scores.add_row(name, f"{score.problems:,}", f"{score.answered:,}", *shares)
    out.print(scores)

"""`slovka paper`."""

from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from slovka.api.training_data import read_training_data
from slovka.display.progress import ProgressDisplay
from slovka.display.terminal import JsonFlag, announce, out, print_json, warn
from slovka_core.errors import SlovkaError
from slovka_core.settings import load_settings
from slovka_models.parser import load_parser
from slovka_producer.readers import ReadOptions

if TYPE_CHECKING:
    from slovka_models.solvers.base import Example

_PAPER_LEVEL = "plain.csv"


def paper(
    corpus: Annotated[
        Path,
        typer.Argument(
            metavar="CORPUS_DIR", help="A folder with train/*.csv and test/*.csv, as models/corpus."
        ),
    ],
    folder: Annotated[
        Path | None,
        typer.Option("--out", metavar="DIR", help="Write paper.md and its chart there."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**31 - 1)] = 0,
    as_json: JsonFlag = False,
) -> None:
    """Reproduce the tables of the paper behind the solvers."""
    from slovka_paper import page
    from slovka_paper.experiment import paper_setting, run_experiment
    from slovka_paper.tables import tables

    for side in ("train", "test"):
        if not (path := corpus / side / _PAPER_LEVEL).is_file():
            raise SlovkaError(f"{path} is missing. Name a folder laid out like models/corpus.")
    if folder:  # fail now, not after minutes of work
        folder.mkdir(parents=True, exist_ok=True)
        page.own_text(folder)
    with ProgressDisplay() as display:
        display.step("parsing", 0, 1)
        train, test = _read(corpus / "train"), _read(corpus / "test")
        settings = {
            "The paper's setting": paper_setting(train[_PAPER_LEVEL], test[_PAPER_LEVEL], seed),
            "The full corpus": ([*chain(*train.values())], [*chain(*test.values())]),
        }
        experiments = [
            run_experiment(title, *sides, seed, display.step) for title, sides in settings.items()
        ]
    if as_json:
        print_json(msgspec.to_builtins(experiments))
    else:
        out.print("\n\n".join(map(tables, experiments)))
    if folder:
        page.write_page(folder, experiments)
        announce([f"Tables: {folder / page.PAGE}", f"Chart: {folder / page.CHART}"], as_json)


def _read(folder: Path) -> dict[str, list["Example"]]:
    """By file name. Stories are found across the files."""
    from slovka_models.training import make_examples

    parser = load_parser(load_settings().udpipe_model)
    data = read_training_data(sorted(folder.glob("*.csv")), ReadOptions(), False, parser)
    if data.skipped:
        warn(f"Left out {len(data.skipped):,} unusable rows of {folder}; `slovka train` says why.")
    examples = iter(make_examples([*chain(*data.sources.values())], parser))
    return {name: [next(examples) for _ in rows] for name, rows in data.sources.items()}

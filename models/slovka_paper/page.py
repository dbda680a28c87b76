"""Writes the tables and the chart into a folder, keeping a page's own text around them."""

from collections.abc import Sequence
from pathlib import Path

from slovka_core.errors import SlovkaError
from slovka_paper.chart import chart
from slovka_paper.experiment import Experiment
from slovka_paper.tables import tables

PAGE = "paper.md"
CHART = "paper-errors.svg"
_BEGIN = "<!-- slovka paper: begin -->"
_END = "<!-- slovka paper: end -->"


def own_text(folder: Path) -> tuple[str, str]:
    """What the folder's page holds before the tables and after them."""
    page = folder / PAGE
    if not page.exists():
        return "", "\n"
    before, _, rest = page.read_text("utf-8", "surrogateescape").partition(_BEGIN)
    _, end, after = rest.partition(_END)
    if not end:
        raise SlovkaError(
            f"{page} has no place for the tables. "
            f"Add the lines {_BEGIN} and {_END}, or name another folder."
        )
    return before, after


def write_page(folder: Path, experiments: Sequence[Experiment]) -> None:
    before, after = own_text(folder)
    picture = f"![Errors by expression type]({CHART})"
    generated = "\n\n".join([_BEGIN, *map(tables, experiments), picture, _END])
    (folder / CHART).write_text(chart(experiments), "utf-8")
    (folder / PAGE).write_text(before + generated + after, "utf-8", "surrogateescape")

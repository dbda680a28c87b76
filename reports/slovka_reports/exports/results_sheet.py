"""A run's results as a sheet: the editor's own columns in their order, then ours."""

from collections.abc import Sequence

from slovka_core.exercise import Column, Exercise, Role
from slovka_core.grading.results import Outcome, Result, Run
from slovka_core.grading.verdicts import Verdict
from slovka_db.banks.problems import stream_problems
from slovka_db.database import Database
from slovka_db.runs.outcomes import stream_results
from slovka_reports.exports.sheets import Cell, Heading, Sheet, SheetRow, Tone, as_cell

_PREFIX = "slovka_"
_OURS = (
    Heading("answer"),
    Heading("steps", 28),
    Heading("confidence", is_share=True),
    Heading("verdict"),
    Heading("category", 30),
    Heading("detail", 34),
    Heading("suspicion", is_share=True),
)
_WIDTHS: dict[Role, int] = {"id": 9, "text": 64, "expression": 18, "extra": 20}
_TONES = {Verdict.KEY_SUSPECT: Tone.WARNING, Verdict.INVALID: Tone.FAULT}


def results_sheet(database: Database, run: Run) -> Sheet:
    theirs = _without_earlier_results(_all_columns(database, run))
    headings = [Heading(column.name, _WIDTHS.get(column.role, 12)) for column in theirs]
    rows = (_row(result, theirs) for result in stream_results(database, run))
    return Sheet("results", headings + _our_headings(theirs), rows)


def _all_columns(database: Database, run: Run) -> list[Column]:
    """A JSON bank has no header, so any row may bring a new name."""
    names: dict[str, str] = {}
    for problem in stream_problems(database, run.version_id):
        names |= problem.exercise.extra
    late = [Column(name, "extra") for name in names]
    return list(dict.fromkeys(run.columns + late))


def _without_earlier_results(columns: list[Column]) -> list[Column]:
    """When an export is corrected and graded again, fresh results replace the stale ones."""
    names = [column.name.rpartition(_PREFIX)[2] for column in columns]
    ours = [heading.name for heading in _OURS]
    for start in range(len(columns)):
        if names[start : start + len(ours)] == ours:
            stale = {c for c in columns[start : start + len(ours)] if c.role == "extra"}
            return [column for column in columns if column not in stale]
    return columns


def _our_headings(theirs: Sequence[Column]) -> list[Heading]:
    taken = {column.name.strip().lower() for column in theirs}
    if any(column.role in ("key", "expression") for column in theirs):
        taken.add("answer")  # which would be read back as a second key
    headings = []
    for heading in _OURS:
        name = heading.name
        while name in taken:
            name = _PREFIX + name
        headings.append(heading._replace(name=name))
    return headings


def _row(result: Result, theirs: Sequence[Column]) -> SheetRow:
    exercise, outcome = result
    cells = [_their_cell(exercise, column) for column in theirs]
    if outcome is None:
        return SheetRow(cells + [None] * len(_OURS))
    return SheetRow(cells + _our_cells(outcome), _TONES.get(outcome.verdict, Tone.PLAIN))


def _their_cell(exercise: Exercise, column: Column) -> Cell:
    match column.role:
        case "id":
            return as_cell(exercise.id)
        case "text":
            return exercise.text
        case "key":
            return as_cell(exercise.key_text)
        case "expression":
            return exercise.expression_text
        case "tolerance":
            return as_cell(exercise.tolerance_text)
        case "extra":
            return as_cell(exercise.extra.get(column.name, ""))


def _our_cells(outcome: Outcome) -> list[Cell]:
    return [
        as_cell(outcome.answer_text or ""),
        "; ".join(outcome.steps),
        outcome.confidence,
        outcome.verdict,
        outcome.category,
        outcome.detail,
        outcome.suspicion,
    ]

"""A run's results as a sheet: the editor's own columns in their order, then ours."""

from collections.abc import Sequence

from slovka_core.decisions.decision import Reviewed, Ruling, differing_parts
from slovka_core.decisions.exported import PREFIX, SEAL, Editable, Seal
from slovka_core.exercise import Column, Exercise, Role
from slovka_core.grading.predictions import LLM
from slovka_core.grading.results import Outcome, Run
from slovka_core.grading.verdicts import Verdict
from slovka_db.banks.problems import stream_problems
from slovka_db.database import Database
from slovka_db.decisions.records import stream_reviewed
from slovka_reports.exports.sheets import Cell, Choices, Heading, Sheet, SheetRow, Tone, as_cell
from slovka_reports.wording import Wording

_VERDICT = (
    Heading("answer"),
    Heading("steps", 28),
    Heading("confidence", is_share=True),
    Heading("verdict"),
    Heading("category", 24),
    Heading("detail", 30),
    Heading("suspicion", is_share=True),
)
_REVIEW = (
    Heading("parts", 44),
    Heading("decision"),
    Heading("corrected_key", takes_text=True),
    Heading("decision_note", 24),
    Heading("form"),
)
_PLACE = (Heading("file"), Heading("sheet"), Heading("row", 7))
_WIDTHS: dict[Role, int] = {"id": 9, "text": 64, "expression": 18, "extra": 20}
_TONES = {Verdict.KEY_SUSPECT: Tone.WARNING, Verdict.INVALID: Tone.FAULT}


def results_sheet(database: Database, run: Run, wording: Wording) -> Sheet:
    theirs, place = _set_apart(_all_columns(database, run))
    headings = [Heading(column.name, _WIDTHS.get(column.role, 12)) for column in theirs]
    rows = (_row(row, theirs, place, wording) for row in stream_reviewed(database, run))
    return Sheet("results", headings + _our_headings(theirs, wording), rows)


def _all_columns(database: Database, run: Run) -> list[Column]:
    """A JSON bank has no header, so any row may bring a new name."""
    names: dict[str, str] = {}
    for problem in stream_problems(database, run.version_id):
        names |= problem.exercise.extra
    late = [Column(name, "extra") for name in names]
    return list(dict.fromkeys(run.columns + late))


def _set_apart(columns: list[Column]) -> tuple[list[Column], list[Column]]:
    """The editor's columns, and those that name each row's place if the bank is itself an export.

    Fresh results replace the stale ones, while the place stays that in the first file.
    """
    stale = _block(columns, _VERDICT)
    place = _block(columns, _PLACE) if stale else []
    stale += _block(columns, _REVIEW) + place
    return [c for c in columns if c.role != "extra" or (c not in stale and c.name != SEAL)], place


def _block(columns: list[Column], headings: Sequence[Heading]) -> list[Column]:
    names = [column.name.rpartition(PREFIX)[2] for column in columns]
    ours = [heading.name for heading in headings]
    for start in reversed(range(len(columns))):
        if names[start : start + len(ours)] == ours:
            return columns[start : start + len(ours)]
    return []


def _our_headings(theirs: Sequence[Column], wording: Wording) -> list[Heading]:
    taken = {column.name.strip().lower() for column in theirs}
    if any(column.role in ("key", "expression") for column in theirs):
        taken.add("answer")  # which would be read back as a second key
    rulings = Choices([ruling.value for ruling in Ruling], wording.phrase("export.decision_hint"))
    headings = []
    for heading in (*_VERDICT, *_REVIEW, *_PLACE, Heading(SEAL, is_hidden=True)):
        name = heading.name
        while name in taken:
            name = PREFIX + name
        choices = rulings if heading.name == "decision" else None
        headings.append(heading._replace(name=name, choices=choices))
    return headings


def _row(
    row: Reviewed, theirs: Sequence[Column], place: Sequence[Column], wording: Wording
) -> SheetRow:
    _, exercise, outcome, decision = row
    decided = [decision.ruling.value, decision.key or "", decision.note] if decision else [""] * 3
    answer = (outcome and outcome.answer_text) or ""
    cells = [
        *(_their_cell(exercise, column) for column in theirs),
        *(_verdict_cells(outcome, wording) if outcome else [None] * len(_VERDICT)),
        _parts_that_differ(outcome, wording) if outcome else None,
        *decided,
        outcome.form if outcome else None,
        *(
            [_their_cell(exercise, c) for c in place]
            or [exercise.file, exercise.sheet, exercise.row]
        ),
        str(Seal.of(exercise, Editable(exercise.key_text, answer, *decided))),
    ]
    if outcome is None or row.is_kept:
        return SheetRow(cells)
    return SheetRow(cells, _TONES.get(outcome.verdict, Tone.PLAIN))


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


def _verdict_cells(outcome: Outcome, wording: Wording) -> list[Cell]:
    return [
        as_cell(outcome.answer_text or ""),
        "; ".join(outcome.steps),
        outcome.confidence,
        outcome.verdict,
        outcome.category,
        _detail(outcome, wording),
        outcome.suspicion,
    ]


def _detail(outcome: Outcome, wording: Wording) -> str | None:
    if outcome.cause:
        return outcome.cause.say(wording.language)
    if any(part.solver == LLM for part in outcome.parts):
        return wording.phrase("opinion.answer")
    return wording.phrase("opinion.seconded") if outcome.is_seconded else None


def _parts_that_differ(outcome: Outcome, wording: Wording) -> str:
    """Of a lone part, the other cells say all."""
    if len(outcome.parts) < 2:
        return ""
    lines = []
    for part in differing_parts(outcome).values():
        facts = {
            "key": part.key_text,
            "our_answer": part.answer_text,
            "steps": "; ".join(part.steps),
        }
        lines.append(f"{part.label}) {part.question}" if part.label else part.question)
        lines += [f"{wording.phrase(name)}: {value}" for name, value in facts.items() if value]
    return "\n".join(lines)

"""Exports a class's marks, in the format that the file's extension names."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from slovka_core.marking.class_results import (
    ClassResults,
    Dispute,
    MarkedAnswer,
    ProblemResult,
    Totals,
)
from slovka_core.marking.marks import Mark
from slovka_core.marking.mistakes import Mistake
from slovka_core.messages import Message, message
from slovka_reports.exports.excel_csv import write_csv
from slovka_reports.exports.json_lines import write_json_lines
from slovka_reports.exports.sheets import Cell, Heading, Sheet, SheetRow, Tone, as_cell
from slovka_reports.files import replacing

# Past this, a sheet of single answers takes minutes to write and is of no use to a person.
MAX_WORKBOOK_ANSWERS = 100_000

_ANSWER_WIDTHS = {
    "pupil": 26,
    "id": 9,
    "answer": 24,
    "mark": 12,
    "category": 20,
    "row": 8,
    "note": 18,
    "parts": 22,
    "credit": 8,
    "counts": 8,
}
_MARKS, _MISTAKES = tuple(Mark), tuple(Mistake)  # going through an enum is slow
_TOTALS = [
    Heading("score", 8, is_share=True),
    *(Heading(name, 8) for name in (*_MARKS, *_MISTAKES, "points")),
]


def export_marks(results: ClassResults, path: Path) -> list[Message]:
    """Returns a warning if the file leaves anything out."""
    with replacing(path) as draft:
        match path.suffix.lower():
            case ".jsonl":
                write_json_lines(draft, map(_record, results.answers))
            case ".csv":
                write_csv(draft, _answers_sheet(results))
            case _:
                return _write_workbook(draft, results)
    return []


def _write_workbook(path: Path, results: ClassResults) -> list[Message]:
    from slovka_reports.exports.workbook import write_workbook  # slow to import

    totals = [_pupils_sheet(results), _problems_sheet(results)]
    if len(results.answers) <= MAX_WORKBOOK_ANSWERS:
        write_workbook(path, [*totals, _answers_sheet(results)])
        return []
    write_workbook(path, totals)
    return [message("marking.totals_only", limit=MAX_WORKBOOK_ANSWERS)]


def _record(answer: MarkedAnswer) -> dict[str, Any]:
    judgement = answer.judgement
    return {
        "pupil": answer.pupil,
        "id": answer.id,
        "answer": answer.written,
        "mark": judgement.mark,
        "category": judgement.category,
        "row": answer.row,
        "note": answer.note,
        "parts": judgement.parts,
        "credit": judgement.credit,
        "counts": answer.counts,
    }


def _answers_sheet(results: ClassResults) -> Sheet:
    def rows() -> Iterator[SheetRow]:
        for answer in results.answers:
            cells = _record(answer) | {"id": as_cell(answer.id), "answer": as_cell(answer.written)}
            cells |= {
                "parts": ", ".join(answer.judgement.parts) or None,
                "counts": int(answer.counts),
            }
            needs_a_look = answer.note or answer.judgement.mark is Mark.UNREADABLE
            yield SheetRow([*cells.values()], Tone.WARNING if needs_a_look else Tone.PLAIN)

    return Sheet("answers", [Heading(*item) for item in _ANSWER_WIDTHS.items()], rows())


def _pupils_sheet(results: ClassResults) -> Sheet:
    rows = (SheetRow([pupil, *_totals(own.totals)]) for pupil, own in results.pupils.items())
    return Sheet("pupils", [Heading("pupil", 26), *_TOTALS], rows)


def _problems_sheet(results: ClassResults) -> Sheet:
    disputes = {dispute.problem.id: dispute for dispute in results.disputes}
    headings = [Heading("id", 9), Heading("text", 56), Heading("key", 10), Heading("warning", 30)]
    headings += [Heading("commonest_wrong"), Heading("given_by", 8), *_TOTALS]
    rows = (_problem_row(problem, disputes.get(problem.id)) for problem in results.problems)
    return Sheet("problems", headings, rows)


def _problem_row(problem: ProblemResult, dispute: Dispute | None) -> SheetRow:
    exercise = problem.marker.exercise
    commonest = next(iter(problem.wrong_answers), None)
    cells = [
        as_cell(problem.id),
        exercise.text,
        as_cell(problem.marker.key_text),
        str(dispute.summary) if dispute else None,
        as_cell(str(commonest.reading)) if commonest else None,
        commonest.pupils if commonest else None,
        *_totals(problem.totals),
    ]
    return SheetRow(cells, Tone.WARNING if dispute else Tone.PLAIN)


def _totals(totals: Totals) -> list[Cell]:
    return [
        totals.score,
        *[totals.marks.get(mark, 0) for mark in _MARKS],
        *[totals.categories.get(mistake, 0) for mistake in _MISTAKES],
        round(totals.points, 2),
    ]

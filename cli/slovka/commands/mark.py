"""`slovka mark`."""

import gc
from pathlib import Path
from typing import Annotated, Any

import typer

from slovka.api.deliverables import Deliverables
from slovka.api.marking import MarkRequest, mark_answers
from slovka.commands.options import LangOption, OutOption, ReportOption
from slovka.commands.reading import with_table_options
from slovka.display.terminal import (
    JsonFlag,
    announce,
    literal,
    out,
    print_json,
    print_tables,
    table,
    warn,
)
from slovka_core.answers.kinds import number_of
from slovka_core.marking.class_results import ClassResults, Note
from slovka_core.marking.marks import Mark, SheetReading
from slovka_core.numbers import json_number
from slovka_core.settings import load_settings
from slovka_db.banks.versions import BankVersion, latest_version
from slovka_db.database import open_database
from slovka_producer.readers import ReadOptions
from slovka_producer.sheets.columns import AnswerColumns

_DISPUTES_SHOWN = 10
_HARDEST_SHOWN = 5


def _column_option(holding: str) -> Any:
    return typer.Option(metavar="COLUMN", help=f"The column of {holding}. Default: by its header.")


@with_table_options
def mark(
    answers: Annotated[Path, typer.Argument(help="A table with a row per answer, or per pupil.")],
    bank: Annotated[str, typer.Option(metavar="NAME", help="A bank that has been graded.")],
    reading: ReadOptions,
    out: OutOption = None,
    report: ReportOption = None,
    lang: LangOption = None,
    anonymous: Annotated[
        bool, typer.Option("--anonymous", help="Number the pupils instead of naming them.")
    ] = False,
    bank_sheet: Annotated[
        str | None, typer.Option(metavar="NAME", help="The bank's sheet or file that was set.")
    ] = None,
    pupil_column: Annotated[str | None, _column_option("pupils")] = None,
    id_column: Annotated[str | None, _column_option("problem ids")] = None,
    answer_column: Annotated[str | None, _column_option("answers")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Mark pupils' answers against a bank's key."""
    # Nearly all that marking makes is kept to the end, so looking for garbage often is wasted.
    gc.set_threshold(100_000)
    columns = AnswerColumns(pupil_column, id_column, answer_column)
    asked = MarkRequest(answers, reading, columns, bank_sheet, anonymous)
    with open_database(load_settings()) as database:
        version = latest_version(database, bank)
        results, notes = mark_answers(database, version, asked, Deliverables(out, report, lang))
    written = [f"{what}: {path}" for what, path in (("Marks", out), ("Report", report)) if path]
    if as_json:
        print_json(_fields(version, results, list(map(str, notes))))
    else:
        _print_summary(version, results)
    for warning in (*map(str, notes), *_dispute_warnings(results)):
        warn(warning)
    announce(written, as_json)


def _dispute_warnings(results: ClassResults) -> list[str]:
    warnings = [
        f"Check the key of problem {dispute.problem.id}: {dispute.summary}"
        for dispute in results.disputes[:_DISPUTES_SHOWN]
    ]
    if hidden := len(results.disputes) - len(warnings):
        warnings.append(f"{hidden:,} more keys are disputed. --out marks.xlsx lists them all.")
    return warnings


def _fields(version: BankVersion, results: ClassResults, notes: list[str]) -> dict[str, object]:
    noted = [answer for answer in results.answers if answer.note]
    return {
        "bank": version.bank,
        "version": version.number,
        "total": len(results.answers),
        "pupils": len(results.pupils),
        "problems": len(results.problems),
        "marks": results.overall.marks,
        "points": round(results.overall.points, 2),
        "categories": results.overall.categories,
        "unknown_ids": sorted({answer.id for answer in noted if answer.note is Note.UNKNOWN_ID}),
        "repeated": sum(answer.note is Note.REPEATED for answer in noted),
        "disputed_keys": [
            {
                "id": problem.id,
                "key_text": problem.marker.key_text,
                "answer": _first_number(answer.reading),
                "answer_text": str(answer.reading),
                "pupils": answer.pupils,
                "answered": problem.answered,
                "solver_agrees": solver_agrees,
            }
            for problem, answer, solver_agrees in results.disputes
        ],
        "warnings": notes,
    }


def _first_number(reading: SheetReading) -> int | float | None:
    number = None if reading[0] is None else number_of(reading[0])
    return None if number is None else json_number(number)


def _print_summary(version: BankVersion, results: ClassResults) -> None:
    title = (
        f"Marked against {version.bank} (version {version.number}): "
        f"answers {len(results.answers):,}, pupils {len(results.pupils):,}"
    )
    out.print(literal(title, "bold"))
    marks, mistakes = table("Mark", ">Answers"), table("Likely mistake", ">Answers")
    for name in filter(results.overall.marks.get, Mark):
        marks.add_row(name, f"{results.overall.marks[name]:,}")
    for mistake, count in results.overall.categories.most_common():
        mistakes.add_row(mistake, f"{count:,}")
    hardest = table("Hardest problem", ">Right", "Commonest wrong answer")
    for problem in results.hardest[:_HARDEST_SHOWN]:
        commonest = [f"{wrong.reading} ({wrong.pupils}×)" for wrong in problem.wrong_answers[:1]]
        score = f"{problem.totals.score:.0%}"
        hardest.add_row(literal(problem.id), score, *map(literal, commonest))
    print_tables(marks, mistakes, hardest)

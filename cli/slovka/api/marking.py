"""Marking a class's answers. Only a hash of the sheet reaches the database."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from slovka.api.deliverables import Deliverables
from slovka_core.marking.class_marking import anonymise
from slovka_core.marking.class_results import ClassResults
from slovka_core.messages import Message
from slovka_db.banks.problems import stream_problems
from slovka_db.banks.versions import BankVersion
from slovka_db.database import Database
from slovka_db.known_files import remember_input, remember_written
from slovka_producer.readers import ReadOptions
from slovka_producer.sheets.columns import AnswerColumns
from slovka_producer.sheets.marking import mark_sheet, newest_run
from slovka_producer.sheets.problem_ids import place_of
from slovka_reports.exports.marks import export_marks
from slovka_reports.pages.marks import write_marks_report


@dataclass(frozen=True)
class MarkRequest:
    answers: Path
    reading: ReadOptions = field(default_factory=ReadOptions)
    columns: AnswerColumns = field(default_factory=AnswerColumns)
    bank_sheet: str | None = None
    anonymous: bool = False


class MarkedClass(NamedTuple):
    results: ClassResults
    notes: list[Message]


def mark_answers(
    database: Database, version: BankVersion, asked: MarkRequest, files: Deliverables
) -> MarkedClass:
    """Also writes the files that are named."""
    files.check(asked.answers)
    if run := newest_run(database, version):
        files.check(Path(run.source))  # the bank is an input too
    results, notes = mark_sheet(
        database, version, asked.answers, asked.reading, asked.columns, asked.bank_sheet
    )
    remember_input(database, asked.answers)
    results = anonymise(results) if asked.anonymous else results
    if files.report:
        write_marks_report(results, version.bank, notes, files.report, files.lang)
    if files.out:
        notes += export_marks(results, files.out)
        remember_written(database, files.out)
    return MarkedClass(results, notes)


def bank_sheets(database: Database, version: BankVersion) -> list[str]:
    """What `MarkRequest.bank_sheet` may name."""
    places = (place_of(exercise) for exercise, _ in stream_problems(database, version.id))
    return list(filter(None, dict.fromkeys(places)))

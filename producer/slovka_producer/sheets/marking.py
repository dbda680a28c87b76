"""Marks an answer sheet against a stored bank. It only reads the database, so names stay out."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from slovka_core.errors import SlovkaError
from slovka_core.exercise import Exercise
from slovka_core.grading.results import Outcome, Run, RunState
from slovka_core.marking.class_results import ClassResults, Note, mark_class
from slovka_core.messages import message
from slovka_db.banks.problems import stream_problems
from slovka_db.banks.versions import BankVersion
from slovka_db.database import Database
from slovka_db.runs.lifecycle import list_runs
from slovka_db.runs.outcomes import stream_results
from slovka_producer.readers import ReadOptions
from slovka_producer.readers.notes import Occurrences, quoted
from slovka_producer.sheets.answers import open_answers
from slovka_producer.sheets.columns import AnswerColumns


def mark_sheet(
    database: Database,
    version: BankVersion,
    path: Path,
    options: ReadOptions,
    columns: AnswerColumns,
) -> tuple[ClassResults, list[str]]:
    """The marks, and warnings about the sheet and the bank."""
    bank: dict[str, Exercise] = {}
    repeated_ids = set()
    for exercise, _ in stream_problems(database, version.id):
        if bank.setdefault(exercise.id, exercise) is not exercise:
            repeated_ids.add(exercise.id)
    with open_answers(path, options, columns, bank) as sheet:
        results = mark_class(sheet.answers, bank, _solved(database, version, bank))
    if not results.answers:
        raise SlovkaError(f"{path} holds no answers below its header. Check the file.")
    notes = [
        *map(str, sheet.notes),
        *_sheet_notes(results),
        *_bank_notes(results, bank, repeated_ids),
    ]
    return results, notes


def newest_run(database: Database, version: BankVersion) -> Run | None:
    """A finished one, if there is any."""
    runs = (run for run in list_runs(database) if run.version_id == version.id)
    return max(runs, key=lambda run: (run.state is RunState.DONE, run.id), default=None)


def _solved(
    database: Database, version: BankVersion, bank: Mapping[str, Exercise]
) -> dict[str, Outcome]:
    if (run := newest_run(database, version)) is None:
        return {}
    return {
        exercise.id: outcome
        for exercise, outcome in stream_results(database, run)
        if outcome and outcome.answer is not None and bank[exercise.id].row == exercise.row
    }


def _sheet_notes(results: ClassResults) -> Iterator[str]:
    unknown: dict[str, None] = {}
    repeated, unreadable = Occurrences(), Occurrences()
    for answer in (answer for answer in results.answers if answer.note):
        if answer.note is Note.UNKNOWN_ID:
            unknown[answer.id] = None
        elif answer.note is Note.REPEATED:
            repeated.add(f"{quoted([answer.id])} in row {answer.row}")
        else:
            unreadable.add(f"row {answer.row}")
    if unknown:
        yield f"Unknown problem ids, marked no_key: {len(unknown)} ({quoted([*unknown])})."
    yield from map(str, repeated.note(message("files.repeated_answers")))
    yield from map(str, unreadable.note(message("files.unsplit_rows")))


def _bank_notes(
    results: ClassResults, bank: Mapping[str, Exercise], repeated_ids: set[str]
) -> Iterator[str]:
    markers = {problem.marker.exercise.id: problem.marker for problem in results.problems}
    troubles = {
        "Problems without a readable key, marked no_key": [
            id_ for id_, marker in markers.items() if not marker.key
        ],
        "Problems that are faulty in the bank, marked by their key all the same": [
            id_ for id_, marker in markers.items() if marker.key and marker.fault
        ],
        "Ids that the bank repeats, marked by the first such row": [
            id_ for id_ in markers if id_ in repeated_ids
        ],
    }
    yield from (f"{trouble}: {quoted(ids)}." for trouble, ids in troubles.items() if ids)
    first = next(iter(bank.values()))
    if first.row > 1 and all(id_ == str(exercise.row) for id_, exercise in bank.items()):
        yield f"The bank's ids are its row numbers, so its first problem is {first.id}, not 1."

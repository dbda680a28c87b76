"""Marks an answer sheet against a stored bank. It only reads the database, so names stay out."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from slovka_core.decisions.decision import EditorDecision
from slovka_core.errors import SlovkaError
from slovka_core.exercise import Exercise
from slovka_core.grading.results import Outcome, Run, RunState
from slovka_core.marking.class_marking import mark_class
from slovka_core.marking.class_results import ClassResults, Note
from slovka_core.marking.marks import Mark
from slovka_core.messages import Message, message
from slovka_db.banks.problems import stream_problems
from slovka_db.banks.versions import BankVersion
from slovka_db.database import Database
from slovka_db.decisions.records import decisions_by_position
from slovka_db.runs.lifecycle import list_runs
from slovka_db.runs.outcomes import stream_results
from slovka_producer.readers import ReadOptions
from slovka_producer.readers.notes import Occurrences, quoted
from slovka_producer.sheets.answers import open_answers
from slovka_producer.sheets.columns import AnswerColumns
from slovka_producer.sheets.problem_ids import ProblemIds, is_in, place_of

_Spot = tuple[str, str, int]


def mark_sheet(
    database: Database,
    version: BankVersion,
    path: Path,
    options: ReadOptions,
    columns: AnswerColumns,
    bank_sheet: str | None = None,
) -> tuple[ClassResults, list[Message]]:
    """The marks, and warnings about the sheet and the bank."""
    exercises = [exercise for exercise, _ in stream_problems(database, version.id)]
    old_keys = _correct(exercises, decisions_by_position(database, version.id))
    ids = ProblemIds(_on_sheet(exercises, bank_sheet) if bank_sheet else exercises)
    with open_answers(path, options, columns, ids) as sheet:
        results = mark_class(sheet.answers, ids.bank, partial(_solved, database, version, ids))
    notes = [*sheet.notes, *_sheet_notes(results), *_bank_notes(results, ids)]
    return results, notes + _correction_notes(results, old_keys)


def newest_run(database: Database, version: BankVersion) -> Run | None:
    """A finished one, if there is any."""
    runs = (run for run in list_runs(database) if run.version_id == version.id)
    return max(runs, key=lambda run: (run.state is RunState.DONE, run.id), default=None)


def _correct(exercises: list[Exercise], decided: dict[int, EditorDecision]) -> dict[_Spot, str]:
    """Puts the corrected keys in, and returns those that they replace."""
    old_keys = {}
    for position, decision in decided.items():
        if decision.key:
            exercise = exercises[position]
            old_keys[_spot(exercise)] = exercise.key_text
            # Its other keys restate the wrong one.
            exercise.key_text, exercise.other_keys = decision.key, ()
    return old_keys


def _correction_notes(results: ClassResults, old_keys: dict[_Spot, str]) -> list[Message]:
    corrected = Occurrences()
    for problem in results.problems:
        exercise = problem.marker.exercise
        if (old := old_keys.get(_spot(exercise))) is not None:
            corrected.add(f"{problem.id}: {old or '–'} → {exercise.key_text}")
    return corrected.note(message("decisions.marked_by_correction"))


def _spot(exercise: Exercise) -> _Spot:
    return exercise.file, exercise.sheet, exercise.row


def _on_sheet(exercises: list[Exercise], name: str) -> list[Exercise]:
    if found := [exercise for exercise in exercises if is_in(exercise, name)]:
        return found
    names = quoted(list(dict.fromkeys(map(place_of, exercises))))
    raise SlovkaError(message("marking.unknown_bank_sheet", name=quoted([name]), names=names))


def _solved(database: Database, version: BankVersion, ids: ProblemIds) -> dict[str, Outcome]:
    if (run := newest_run(database, version)) is None:
        return {}
    by_place = {_spot(one): id_ for id_, one in ids.bank.items()}
    return {
        id_: outcome
        for exercise, outcome in stream_results(database, run)
        if outcome and (id_ := by_place.get(_spot(exercise)))
    }


def _sheet_notes(results: ClassResults) -> Iterator[Message]:
    unknown: dict[str, None] = {}
    repeated, unreadable = Occurrences(), Occurrences()
    for answer in (answer for answer in results.answers if answer.note):
        if answer.note is Note.UNKNOWN_ID:
            unknown[answer.id] = None
        elif answer.note is Note.REPEATED:
            repeated.add(message("marking.id_in_row", id=quoted([answer.id]), row=answer.row))
        else:
            unreadable.add_row(answer.row)
    if unknown:
        yield message("marking.unknown_ids", count=len(unknown), ids=quoted([*unknown]))
    yield from repeated.note(message("marking.repeated_answers"))
    yield from unreadable.note(message("marking.unsplit_rows"))


def _bank_notes(results: ClassResults, ids: ProblemIds) -> Iterator[Message]:
    markers = {problem.id: problem.marker for problem in results.problems}
    troubles = {
        "keyless": [
            problem.id for problem in results.problems if problem.totals.marks[Mark.NO_KEY]
        ],
        "faulty": [id_ for id_, marker in markers.items() if marker.has_key and marker.fault],
        "repeated_ids": [id_ for id_ in markers if id_ in ids.repeated],
    }
    for trouble, found in troubles.items():
        if found:
            yield message(f"marking.{trouble}", ids=quoted(found))
    first = next(iter(ids.bank.values()))
    if first.row > 1 and all(one.id == str(one.row) for one in ids.bank.values()):
        yield message("marking.row_ids", id=first.id)

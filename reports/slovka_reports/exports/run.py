"""Exports a run's results, in the format that the file's extension names."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from slovka_core.decisions.decision import EditorDecision
from slovka_core.grading.results import PartOutcome, Result, Run, SolverResult
from slovka_core.messages import Language
from slovka_db.database import Database
from slovka_db.decisions.records import stream_reviewed
from slovka_reports.exports.excel_csv import write_csv
from slovka_reports.exports.json_lines import write_json_lines
from slovka_reports.exports.results_sheet import results_sheet
from slovka_reports.files import check_target, replacing
from slovka_reports.language import locale_language
from slovka_reports.wording import Wording

_OUTCOME_FIELDS = (
    "key tolerance answer answer_text expression steps solver confidence "
    "verdict category detail suspicion expression_type form"
).split()
_PART_FIELDS = (
    "label question key key_text answer answer_text expression steps solver confidence "
    "verdict category suspicion"
).split()
_PREDICTION_FIELDS = ("answer", "expression", "confidence", "category")


def check_export(path: Path, source: Path | None) -> None:
    check_target(path, source, (".xlsx", ".csv", ".jsonl"))


def export_run(database: Database, run: Run, path: Path, lang: Language | None = None) -> None:
    """Streams every problem, in input order. `lang` of None follows the locale."""
    check_export(path, Path(run.source))
    wording = Wording(lang or locale_language(), "run")
    with replacing(path) as draft:
        match path.suffix.lower():
            case ".jsonl":
                write_json_lines(draft, stream_records(database, run))
            case ".csv":
                write_csv(draft, results_sheet(database, run, wording))
            case _:
                from slovka_reports.exports.workbook import write_workbook  # slow to import

                write_workbook(draft, [results_sheet(database, run, wording)], wording.language)


def stream_records(database: Database, run: Run) -> Iterator[dict[str, Any]]:
    for _, exercise, outcome, decision in stream_reviewed(database, run):
        yield result_record(Result(exercise, outcome), decision)


def result_record(result: Result, decision: EditorDecision | None = None) -> dict[str, Any]:
    """One line of a `.jsonl` export. It is for programs, and so always English."""
    exercise, outcome = result
    return {
        "id": exercise.id,
        "file": exercise.file or None,
        "sheet": exercise.sheet or None,
        "row": exercise.row,
        "text": exercise.text,
        "key_text": exercise.key_text,
        **{name: getattr(outcome, name) if outcome else None for name in _OUTCOME_FIELDS},
        "steps": outcome.steps if outcome else [],
        "predictions": _predictions(outcome.predictions) if outcome else {},
        "parts": list(map(_part_record, outcome.parts)) if outcome else [],
        "decision": decision and decision.ruling,
        "corrected_key": decision and decision.key,
        "decision_note": (decision and decision.note) or None,
        "extra": exercise.extra,
    }


def _part_record(part: PartOutcome) -> dict[str, Any]:
    fields = {name: getattr(part, name) for name in _PART_FIELDS}
    return fields | {"predictions": _predictions(part.predictions)}


def _predictions(results: dict[str, SolverResult]) -> dict[str, dict[str, Any]]:
    return {
        solver: {name: getattr(result, name) for name in _PREDICTION_FIELDS}
        for solver, result in results.items()
    }

"""Grades a file in this process with given answers, where the solvers are not the point."""

from slovka_core.answers.lining_up import line_up
from slovka_core.answers.working import Working
from slovka_core.grading.judging import judge
from slovka_core.grading.predictions import EXACT, Conclusion, SolvedPart
from slovka_core.grading.validation import text_fault
from slovka_core.grading.verdicts import Category
from slovka_core.parts.asked import asked_by
from slovka_core.parts.splitting import split_exercise
from slovka_db.banks.notes import store_notes
from slovka_db.banks.problems import stream_problems
from slovka_db.banks.versions import import_bank
from slovka_db.models.bundles import store_model
from slovka_db.runs.chunks import finish_chunk, lease_one
from slovka_db.runs.lifecycle import RunSpec, create_run, get_run
from slovka_producer.readers import ReadOptions, open_bank


def outcome_of(exercise, answers, duplicate=None):
    """`answers` has the right answer to each part, by the exercise's text."""
    is_read = not (exercise.unreadable or text_fault(exercise.text))
    parts = split_exercise(exercise.text) if is_read else []
    solved = [SolvedPart(part, {}, None, Category.NO_SOLUTION) for part in parts]
    for at, written in enumerate(answers.get(exercise.text, ())):
        [piece] = line_up(written, [asked_by(parts[at])])
        working = Working(piece.answer, [f"… = {written}"])
        solved[at] = SolvedPart(parts[at], {}, Conclusion(EXACT, working, 1.0))
    return judge(exercise, solved, 0.5, duplicate)


def grade_file(database, path, answers, name="bank"):
    with open_bank(path, ReadOptions()) as bank:
        version = import_bank(database, name, str(path), bank.columns, bank.exercises)
    store_notes(database, version.id, bank.notes + bank.skipped)
    store_model(database, "m" * 64, bytes)
    spec = RunSpec("m" * 64, "p" * 64, "c" * 64, [EXACT], 0.5, use_cache=False)
    run = create_run(database, version, spec, version.total, queued=False)
    problems = stream_problems(database, version.id)
    outcomes = [outcome_of(exercise, answers, duplicate) for exercise, duplicate in problems]
    finish_chunk(database, lease_one(database, run.id), outcomes, [None] * len(outcomes))
    return get_run(database, run.id)

"""Times the report, the exports and the review of a large run, whose outcomes are made up.

python -m bench.reports [PROBLEMS]
"""

import os
import random
import sys
import time
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.banks import distinct_problems
from bench.installation import Installation
from slovka_core.answers.expression_parser import parse_expression
from slovka_core.answers.expressions import Operation, evaluate, steps
from slovka_core.answers.kinds import Quantity
from slovka_core.answers.working import Working
from slovka_core.decisions.decision import EditorDecision, Ruling
from slovka_core.exercise import Column, Exercise
from slovka_core.grading.judging import judge
from slovka_core.grading.predictions import Attempt, Conclusion, SolvedPart
from slovka_core.grading.results import Outcome, Run
from slovka_core.grading.verdicts import Verdict
from slovka_core.parts.splitting import split_exercise
from slovka_db.banks.problems import PAGE, read_problems
from slovka_db.banks.versions import import_bank
from slovka_db.database import Database
from slovka_db.decisions.doubtful import Doubts, count_doubtful, page_doubtful
from slovka_db.decisions.records import store_decisions
from slovka_db.models.bundles import store_model
from slovka_db.runs.chunks import finish_chunk, lease_one
from slovka_db.runs.lifecycle import RunSpec, create_run

_COLUMNS = [Column(role, role) for role in ("id", "text", "key", "expression")]
_SPEC = RunSpec("none", "none", "none", ["pattern", "svm", "tree", "ranker"], 0.5, use_cache=False)


def store_made_up_run(database: Database, size: int) -> Run:
    """Of a bank called `bank`, with ids from 1. A fifth of the answers differ from the key."""
    rows = enumerate(islice(distinct_problems(), size), 1)
    exercises = (Exercise(number + 1, str(number), *row) for number, row in rows)
    version = import_bank(database, "bank", "bank.csv", _COLUMNS, exercises)
    store_model(database, _SPEC.model, bytes)
    run = create_run(database, version, _SPEC, PAGE, queued=False)
    chance = random.Random(0)
    while ticket := lease_one(database, run.id):
        positions = range(ticket.start, ticket.start + ticket.size)
        problems = read_problems(database, version.id, positions)
        outcomes = [_made_up_outcome(problem.exercise, chance) for problem in problems]
        finish_chunk(database, ticket, outcomes, [None] * ticket.size)
    return run


def _made_up_outcome(exercise: Exercise, chance: random.Random) -> Outcome:
    answer = parse_expression(exercise.expression_text)
    if chance.random() < 0.2:
        answer = Operation("+", answer, 1)
    working, confidence = (
        Working(Quantity(evaluate(answer)), steps(answer), answer),
        chance.random(),
    )
    attempts = dict.fromkeys(_SPEC.solvers, Attempt(working.answer, answer, confidence))
    conclusion = Conclusion("ranker", working, confidence, is_calibrated=True)
    solved = SolvedPart(split_exercise(exercise.text)[-1], attempts, conclusion)
    return judge(exercise, [solved], _SPEC.suspect_threshold)


def time_command(slovka: Installation, label: str, *arguments: object) -> None:
    started = time.monotonic()
    process = slovka.start(*arguments)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(slovka.output(process))
    print(
        f"{label}: {usage.ru_utime + usage.ru_stime:.1f} s of CPU, "
        f"{time.monotonic() - started:.1f} s in all, {usage.ru_maxrss // 1024} MB of memory"
    )


def time_review(database: Database, run: Run) -> None:
    doubts = Doubts([Verdict.KEY_SUSPECT, Verdict.INVALID, Verdict.DISAGREES])
    kept = EditorDecision(Ruling.KEPT, "bench", 0)
    first = page_doubtful(database, run, doubts, 0, 1000)
    store_decisions(database, run.version_id, [(row.exercise, kept) for row in first])
    total = count_doubtful(database, run, doubts).total
    started = time.process_time()
    page_doubtful(database, run, doubts, max(total - 50, 0), 50)
    count_doubtful(database, run, doubts)
    seconds = time.process_time() - started
    print(f"the last page and the counts of {total:,} doubtful rows: {seconds:.2f} s of CPU")


def main(size: int = 100_000) -> None:
    with TemporaryDirectory() as scratch, Installation(Path(scratch)) as slovka:
        run = store_made_up_run(slovka.database, size)
        time_review(slovka.database, run)
        for extension in ("html", "jsonl", "csv", "xlsx"):
            path = slovka.home / f"results.{extension}"
            command = "report" if extension == "html" else "export"
            time_command(slovka, f"{size:,} problems to .{extension}", command, run.id, path)
            print(f"  the file has {path.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

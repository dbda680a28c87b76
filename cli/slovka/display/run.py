"""A run's summary, for people and as JSON."""

from datetime import UTC, datetime
from typing import NamedTuple

from slovka.display.progress import describe_progress
from slovka.display.terminal import literal, out, print_json, print_tables, table, warn
from slovka_core.grading.results import Run, RunState, SecondOpinion, Tally
from slovka_core.grading.verdicts import Verdict
from slovka_db.database import Database
from slovka_db.decisions.doubtful import DoubtCount, Doubts, count_doubtful
from slovka_db.runs.lifecycle import tally
from slovka_db.runs.workers import live_workers
from slovka_worker.runs import why_waiting

_MEANINGS = {
    Verdict.INVALID: "a certain fault of the bank",
    Verdict.FAILED: "a fault of the system; `slovka resume` retries",
    Verdict.UNSOLVED: "no answer",
    Verdict.SOLVED: "an answer, and no key to check",
    Verdict.AGREES: "the answer equals the key",
    Verdict.KEY_SUSPECT: "the key is probably wrong",
    Verdict.DISAGREES: "they differ; the solver may well be wrong",
}


class RunCounts(NamedTuple):
    tally: Tally
    doubts: DoubtCount  # of the invalid rows and suspect keys


def run_fields(run: Run) -> dict[str, object]:
    return {
        "run": run.id,
        "state": run.state,
        "total": run.total,
        "done": run.done,
        "bank": run.bank,
        "version": run.version,
        "model": run.model,
        "parser": run.parser,
        "solvers": run.solvers,
        "queued": run.is_queued,
        "started_at": datetime.fromtimestamp(run.started_at, UTC).isoformat(timespec="seconds"),
        "seconds": round(run.seconds, 2),
        "rate": round(run.rate, 1),
        "seconds_left": None if run.seconds_left is None else round(run.seconds_left),
        "retries": run.retries,
        "notice": run.notice,
        "second_opinion": run.second_opinion and run.second_opinion.fields(),
    }


def show_summary(database: Database, run: Run, as_json: bool) -> RunCounts:
    counts = tally(database, run.id)
    doubts = count_doubtful(database, run, Doubts())
    if waiting := why_waiting(database, run):
        warn(waiting)
    if run.state is RunState.INTERRUPTED:
        warn(f"Run {run.id} was interrupted. {run.notice} `slovka resume {run.id}` continues it.")
    if (opinion := run.second_opinion) and opinion.missing:
        warn(
            f"{opinion.missing:,} of {opinion.chosen:,} second opinions are missing, so those rows "
            f"keep Slovka's own verdicts. {opinion.cause} `slovka resume {run.id}` fetches them."
        )
    if as_json:
        print_json(
            run_fields(run)
            | {
                "verdicts": counts.verdicts,
                "categories": counts.categories,
                "decisions": dict(doubts.decided),
                "accuracy": counts.accuracy(),
                "solver_accuracy": {solver: counts.accuracy(solver) for solver in run.solvers},
                "workers": len(live_workers(database)),
            }
        )
    else:
        _print_summary(run, counts)
        _print_decisions(doubts)
        if opinion and opinion.doubtful is not None:
            _print_opinion(opinion)
    return RunCounts(counts, doubts)


def exit_code(run: Run, counts: RunCounts, strict: bool = False) -> int:
    is_stopped = run.state in (RunState.CANCELLED, RunState.INTERRUPTED)
    has_failed = Verdict.FAILED in counts.tally.verdicts
    return int(is_stopped or has_failed or (strict and counts.doubts.standing > 0))


def _print_decisions(doubts: DoubtCount) -> None:
    if doubts.decided:
        decided = ", ".join(f"{count:,} {ruling}" for ruling, count in doubts.decided.items())
        out.print(f"\nInvalid rows and suspect keys: {decided}, {doubts.undecided:,} undecided.")


def _print_opinion(opinion: SecondOpinion) -> None:
    out.print(
        literal(
            f"\nSecond opinion of {opinion.model} on {opinion.given:,} of {opinion.doubtful:,} "
            f"doubtful rows: {opinion.confirmed:,} confirmed, {opinion.suspected:,} newly suspect. "
            f"Requests: {opinion.requests:,}. "
            f"Tokens: {opinion.input_tokens:,} in, {opinion.output_tokens:,} out."
        )
    )


def _print_summary(run: Run, counts: Tally) -> None:
    title = f"Run {run.id} of {run.bank} (version {run.version}): {run.state}"
    out.print(literal(f"{title}, {describe_progress(run)}", "bold"))
    verdicts = table("Verdict", ">Problems", "")
    for verdict, count in counts.verdicts.items():
        verdicts.add_row(verdict, f"{count:,}", _MEANINGS[Verdict(verdict)])
    categories = table("Category", ">Problems")
    for category, count in counts.categories.items():
        categories.add_row(category, f"{count:,}")
    accuracy = table("Solver", f">Accuracy on {counts.scored:,} keys")
    if counts.scored:
        for solver in [*run.solvers, None]:
            accuracy.add_row(solver or "combined", f"{counts.accuracy(solver):.1%}")
    print_tables(verdicts, categories, accuracy)

"""A nightly job, for people and as JSON."""

from datetime import date
from shlex import quote
from typing import Any

import msgspec

from slovka.display.comparison import print_finding, print_flips
from slovka.display.terminal import literal, out, table
from slovka_core.comparison.nightly import BankOutcome, JobOutcome, Status, UsedRun
from slovka_db.nightly.jobs import Job
from slovka_producer.nightly import Review
from slovka_worker.nightly.schedule import Schedule

_FLIPS_SHOWN = 3
_NIGHTS_NAMED = 5


def review_fields(review: Review) -> dict[str, Any]:
    job = review.job
    fields = msgspec.to_builtins(review.outcome) or {"job": None, "status": "never", "banks": []}
    webhook = None
    if job and job.webhook:
        webhook = {
            "state": job.webhook,
            "attempts": job.webhook_attempts,
            "error": job.webhook_error,
        }
    missed = [night.isoformat() for night in review.missed]
    return {**fields, "missed": missed, "stale": review.is_stale, "webhook": webhook}


def print_review(review: Review, schedule: Schedule) -> None:
    if review.job and review.outcome:
        _print_outcome(review.outcome, schedule)
        _print_delivery(review.job)
    else:
        out.print("No nightly job has run yet. `slovka nightly` runs one now.")
    if review.missed:
        cure = " Check that `slovka beat` and a worker are running." if review.is_stale else ""
        out.print(literal(f"Missed nights: {_nights(review.missed)}.{cure}", "yellow"))


def _print_outcome(outcome: JobOutcome, schedule: Schedule) -> None:
    origin = f"night of {outcome.night}" if outcome.night else "by hand"
    origin += ", missed and made up" if outcome.late else ""
    out.print(literal(f"Nightly job {outcome.job} ({origin}): {outcome.status}", "bold"))
    times = {"Started": outcome.started_at, "finished": outcome.finished_at}
    stamps = [
        f"{what} {at.astimezone(schedule.zone):%Y-%m-%d %H:%M}" for what, at in times.items() if at
    ]
    out.print(f"{', '.join(stamps)} ({schedule.zone}).")
    for bank in outcome.banks:
        _print_bank(bank)
    out.print()
    if outcome.notice:
        out.print(literal(outcome.notice, "yellow"))
    out.print(literal(_advice(outcome), "bold"))


def _print_bank(bank: BankOutcome) -> None:
    out.print()
    out.print(literal(f"{bank.bank} (version {bank.version}): {bank.status}", "bold"))
    runs = table("Role", "Model", ">Run", ">Accuracy", "")
    for run in bank.runs:
        accuracy = "" if run.accuracy is None else f"{run.accuracy:.1%}"
        runs.add_row(run.role, literal(run.model_name), str(run.run), accuracy, _progress(run))
    out.print(runs)
    for notice in filter(None, [*(run.notice for run in bank.runs), bank.notice]):
        out.print(literal(notice, "yellow"))
    if c := bank.comparison:
        print_finding(c)
        print_flips("Broken", c.broken_problems[:_FLIPS_SHOWN], c.broken + c.trained.broken)
        out.print(f"All that flipped: slovka compare {c.before.run} {c.after.run}")
    elif bank.status is Status.PASS:
        out.print("There is no candidate, and no different run of an earlier job to compare with.")


def _progress(run: UsedRun) -> str:
    if run.is_whole:
        return "reused" if run.reused else "graded"
    failed = f", {run.failed:,} failed" if run.failed else ""
    return f"{run.state}, {run.done:,}/{run.total:,}{failed}"


def _advice(outcome: JobOutcome) -> str:
    name = outcome.candidate
    if outcome.promoted:
        return f"{name} was promoted. `slovka models rollback` undoes that."
    match outcome.status:
        case Status.RUNNING:
            return "The job has not finished. `slovka status RUN --wait` follows a run."
        case Status.INCOMPLETE:
            return "Not everything was graded. Mend the cause, and run `slovka nightly`."
        case Status.UNTESTED:
            return f"Nothing tested {name}. Watch a bank with keys that no model was trained on."
        case Status.REGRESSION if name:
            return f"Do not promote {name}. `slovka models remove {quote(name)}` withdraws it."
        case Status.REGRESSION:
            return f"The active model, {outcome.active}, does worse than in an earlier job."
        case Status.PASS if name and not outcome.notice:
            return f"{name} passed. To promote it: slovka models promote {quote(name)}"
        case _:
            return "No bank regressed."


def _print_delivery(job: Job) -> None:
    if job.webhook and job.webhook_attempts:
        error = f" ({job.webhook_error})" if job.webhook_error else ""
        line = f"Webhook: {job.webhook}, attempt {job.webhook_attempts}{error}."
        out.print(literal(line, "yellow" if error else ""))


def _nights(nights: list[date]) -> str:
    earlier = len(nights) - _NIGHTS_NAMED
    named = ", ".join(map(str, nights[-_NIGHTS_NAMED:]))
    return f"{named} and {earlier:,} earlier" if earlier > 0 else named

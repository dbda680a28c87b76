"""A nightly job, for people and as JSON."""

from datetime import date
from shlex import quote
from typing import Any

import msgspec

from slovka.display.comparison import print_finding, print_flips
from slovka.display.terminal import literal, out, table
from slovka_core.nightly.gate import Advice, advise
from slovka_core.nightly.outcome import BankOutcome, JobOutcome, Role, Status, UsedRun
from slovka_db.nightly.jobs import Job
from slovka_producer.nightly.review import Review
from slovka_worker.nightly.schedule import Schedule

_FLIPS_SHOWN = 3
_NIGHTS_NAMED = 5
_JUDGED = {
    Role.ACTIVE: "The active model against the baseline:",
    Role.CANDIDATE: "The candidate against the active model:",
}
_ADVICE = {
    Advice.PROMOTED: "{name} was promoted. `slovka models rollback` undoes that.",
    Advice.ACTIVE_REGRESSED: (
        "The active model does worse than the baseline. Every night fails until the cause is "
        "undone, or the loss is accepted: slovka nightly {accept}"
    ),
    Advice.CANDIDATE_REGRESSED: "Do not promote {name}. Withdraw it: slovka models remove {name}",
    Advice.CANDIDATE_PASSED: "{name} passed. To promote it: slovka models promote {name}",
    Advice.CANDIDATE_UNTESTED: (
        "Nothing tested {name}. Watch a bank with keys that no model was trained on."
    ),
    Advice.FIRST_NIGHT: "There was no baseline to compare with. This run is the first one.",
    Advice.RUNNING: "The job has not finished. `slovka status RUN --wait` follows a run.",
    Advice.INCOMPLETE: "Not everything was graded. Mend the cause, and run `slovka nightly`.",
    Advice.UNTESTED: "Nothing was tested. Watch a bank with keys that no model was trained on.",
    Advice.UNCHANGED: "Nothing has changed since the baseline was graded.",
    Advice.PASS: "No bank regressed.",
    Advice.STALE: "This outcome is out of date. `slovka nightly` runs a job now.",
}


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
    accept = " ".join(f"--accept {run_id}" for run_id in outcome.runs_to_accept)
    for advice in advise(outcome):
        line = _ADVICE[advice].format(name=quote(outcome.candidate or ""), accept=accept)
        out.print(literal(line, "bold"))


def _print_bank(bank: BankOutcome) -> None:
    out.print()
    out.print(literal(f"{bank.bank} (version {bank.version}): {bank.status}", "bold"))
    runs = table("Role", "Model", ">Run", ">Accuracy", "")
    for run in bank.runs:
        accuracy = "" if run.accuracy is None else f"{run.accuracy:.1%}"
        role = run.role.name.lower()
        runs.add_row(role, literal(run.model_name), str(run.run), accuracy, _progress(run))
    out.print(runs)
    for notice in filter(None, [*(run.notice for run in bank.runs), bank.notice]):
        out.print(literal(notice, "yellow"))
    for role, c in bank.comparisons.items():
        out.print(_JUDGED[role])
        print_finding(c)
        print_flips("Broken", c.broken_problems[:_FLIPS_SHOWN], c.broken + c.trained.broken)
        out.print(f"All that flipped: slovka compare {c.before.run} {c.after.run}")
    if bank.status is not Status.RUNNING and not bank.comparisons:
        out.print("Nothing was compared.")


def _progress(run: UsedRun) -> str:
    if run.is_whole:
        return "reused" if run.reused else "graded"
    failed = f", {run.failed:,} failed" if run.failed else ""
    return f"{run.state}, {run.done:,}/{run.total:,}{failed}"


def _print_delivery(job: Job) -> None:
    if job.webhook and job.webhook_attempts:
        error = f" ({job.webhook_error})" if job.webhook_error else ""
        line = f"Webhook: {job.webhook}, attempt {job.webhook_attempts}{error}."
        out.print(literal(line, "yellow" if error else ""))


def _nights(nights: list[date]) -> str:
    earlier = len(nights) - _NIGHTS_NAMED
    named = ", ".join(map(str, nights[-_NIGHTS_NAMED:]))
    return f"{named} and {earlier:,} earlier" if earlier > 0 else named

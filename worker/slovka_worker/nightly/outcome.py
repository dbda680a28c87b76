"""Works out a nightly job's outcome from its runs."""

from datetime import UTC, datetime
from itertools import groupby

from slovka_core.comparison.nightly import BankOutcome, JobOutcome, Role, Status, UsedRun, gate
from slovka_core.errors import SlovkaError, UnavailableError
from slovka_core.grading.results import RunState
from slovka_core.grading.verdicts import Verdict
from slovka_db.database import Database
from slovka_db.models.registry import Registry, read_registry
from slovka_db.nightly.jobs import Job, JobRun, database_time, job_runs
from slovka_db.runs.lifecycle import tally
from slovka_worker.models import model_label

# The outcome is stored; `slovka compare` lists the rest.
_FLIPS_KEPT = 200


def assess(database: Database, job: Job, is_final: bool) -> JobOutcome:
    """As things stand. Nothing is stored."""
    registry = read_registry(database)
    banks = [
        _assess_bank(database, registry, list(used))
        for _, used in groupby(job_runs(database, job.id), key=lambda used: used.run.bank)
    ]
    return JobOutcome(
        job=job.id,
        status=gate(banks),
        night=job.night,
        late=job.is_late,
        started_at=_moment(job.started_at),
        finished_at=_moment(database_time(database)) if is_final else None,
        active=model_label(registry, job.active),
        candidate=job.candidate and model_label(registry, job.candidate),
        notice=job.notice,
        banks=banks,
    )


def _assess_bank(database: Database, registry: Registry, used: list[JobRun]) -> BankOutcome:
    from slovka_worker.comparing import compare_runs  # NumPy is slow to import

    runs = [_describe(database, registry, each) for each in used]
    role, newest, _ = used[-1]
    comparison = notice = None
    if any(run.state is RunState.RUNNING for run in runs):
        status = Status.RUNNING
    elif not all(run.is_whole for run in runs):
        status = Status.INCOMPLETE
    elif len(runs) == 1:
        status = Status.PASS
    else:
        try:
            comparison = compare_runs(database, used[0].run, newest, _FLIPS_KEPT)
        except UnavailableError:
            raise
        except SlovkaError as error:
            status, notice = Status.INCOMPLETE, str(error)
        else:
            is_untested = role is Role.CANDIDATE and not comparison.tested
            status = Status.UNTESTED if is_untested else Status.PASS
            status = Status.REGRESSION if comparison.regression else status
    return BankOutcome(newest.bank, newest.version, status, runs, comparison, notice)


def _describe(database: Database, registry: Registry, used: JobRun) -> UsedRun:
    run = used.run
    counts = tally(database, run.id)
    return UsedRun(
        role=used.role,
        run=run.id,
        model_name=model_label(registry, run.model),
        reused=used.is_reused,
        state=run.state,
        total=run.total,
        done=run.done,
        failed=counts.verdicts.get(Verdict.FAILED, 0),
        accuracy=counts.accuracy(),
        notice=run.notice,
    )


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(int(seconds), UTC)

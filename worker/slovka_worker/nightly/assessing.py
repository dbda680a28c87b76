"""Works out a nightly job's outcome from its runs."""

from datetime import UTC, datetime
from itertools import groupby, pairwise

from slovka_core.errors import SlovkaError, UnavailableError
from slovka_core.grading.results import RunState
from slovka_core.grading.verdicts import Verdict
from slovka_core.nightly.gate import bank_status, job_status
from slovka_core.nightly.outcome import BankOutcome, JobOutcome, Role, Status, UsedRun
from slovka_db.database import Database
from slovka_db.models.registry import Registry, read_registry
from slovka_db.nightly.jobs import Job, JobRun, database_time, job_runs
from slovka_db.runs.lifecycle import tally
from slovka_worker.models import model_label

# The outcome is stored; `slovka compare` lists the rest.
_LISTED = 200


def assess(database: Database, job: Job, is_final: bool) -> JobOutcome:
    """As things stand. Nothing is stored."""
    registry = read_registry(database)
    banks = [
        _assess_bank(database, registry, list(used))
        for _, used in groupby(job_runs(database, job.id), key=lambda used: used.run.bank)
    ]
    return JobOutcome(
        job=job.id,
        status=job_status(banks),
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
    comparisons, notice = {}, None
    is_running = any(run.state is RunState.RUNNING for run in runs)
    # The active model is judged by the baseline, and the candidate by the active model.
    for (before, was), (after, now) in pairwise(zip(used, runs, strict=True)):
        if is_running or was.run == now.run or not (was.is_whole and now.is_whole):
            continue
        try:
            comparisons[now.role] = compare_runs(database, before.run, after.run, _LISTED)
        except UnavailableError:
            raise
        except SlovkaError as error:
            notice = str(error)
    role, judged, _ = used[-1]
    return BankOutcome(
        bank=judged.bank,
        version=judged.version,
        status=Status.INCOMPLETE if notice else bank_status(runs, comparisons),
        runs=runs,
        comparison=comparisons.get(role),
        notice=notice,
        active_comparison=comparisons.get(Role.ACTIVE) if role is Role.CANDIDATE else None,
    )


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

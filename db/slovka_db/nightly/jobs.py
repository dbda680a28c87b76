"""Nightly jobs. Each step is one transaction that only one of several rivals can make."""

from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa

from slovka_core.grading.results import Run, RunState
from slovka_core.nightly.gate import next_baseline
from slovka_core.nightly.outcome import BankOutcome, JobOutcome, Role
from slovka_db.database import Database
from slovka_db.dialects import NOW
from slovka_db.models.registry import insert_promotion, select_registry
from slovka_db.nightly.baselines import select_baseline, set_baseline
from slovka_db.runs.lifecycle import select_run
from slovka_db.schema import nightly_jobs, nightly_runs


class Delivery(StrEnum):
    PENDING = "pending"
    SENT = "sent"
    FAILED = "failed"


class Job(NamedTuple):
    id: int
    night: date | None
    is_late: bool
    active: str
    candidate: str | None
    promotion: int | None
    may_promote: bool
    notice: str | None
    started_at: float
    webhook: str | None
    webhook_attempts: int
    webhook_error: str | None
    outcome: JobOutcome | None  # None until it is concluded


class JobRun(NamedTuple):
    role: Role
    run: Run
    is_reused: bool


_c = nightly_jobs.c
_JOBS = sa.select(*_c[Job._fields])
IS_OPEN = _c.finished_at.is_(None)
_IS_UNSENT = _c.webhook == Delivery.PENDING.value
_IS_RESTED = _c.resting_until <= NOW


def database_time(database: Database) -> float:
    with database.read() as connection:
        return connection.execute(sa.select(NOW)).scalar_one()


def get_job(database: Database, job_id: int) -> Job:
    with database.read() as connection:
        return _job(connection.execute(_JOBS.where(_c.id == job_id)).one())


def last_job(database: Database) -> Job | None:
    with database.read() as connection:
        row = connection.execute(_JOBS.order_by(-_c.id).limit(1)).first()
    return _job(row) if row else None


def job_starts(database: Database, since: float) -> list[float]:
    """Of the jobs from `since` on, and of the last one before."""
    before = sa.select(sa.func.max(_c.started_at)).where(_c.started_at < since).scalar_subquery()
    query = sa.select(_c.started_at).where(_c.started_at >= sa.func.coalesce(before, since))
    with database.read() as connection:
        return list(connection.scalars(query))


def last_claimed_night(database: Database) -> date | None:
    with database.read() as connection:
        night: date | None = connection.scalar(sa.select(sa.func.max(_c.night)))
    return night


def job_runs(database: Database, job_id: int) -> list[JobRun]:
    used = nightly_runs.c
    query = sa.select(used.role, used.run_id, used.is_reused).where(used.job_id == job_id)
    with database.read() as connection:
        found = [
            JobRun(Role(role), select_run(connection, run_id), is_reused)
            for role, run_id, is_reused in connection.execute(query).all()
        ]
    return sorted(found, key=lambda each: (each.run.bank, list(Role).index(each.role)))


def _is_grading(database: Database, job_id: int) -> bool:
    return any(used.run.state is RunState.RUNNING for used in job_runs(database, job_id))


def jobs_to_attend(database: Database) -> list[int]:
    """Those whose runs have ended and that still lack their outcome or its delivery."""
    query = sa.select(_c.id, IS_OPEN).where(IS_OPEN | _IS_UNSENT, _IS_RESTED).order_by(_c.id)
    with database.read() as connection:
        unsettled = connection.execute(query).all()
    return [id_ for id_, is_open in unsettled if not (is_open and _is_grading(database, id_))]


def lease_open_job(database: Database, job_id: int, seconds: float) -> bool:
    """Spares the other workers a long comparison. `finish_job` does not rely on it."""
    return _update(database, job_id, IS_OPEN & _IS_RESTED, resting_until=NOW + seconds)


def finish_job(
    database: Database, job: Job, outcome: JobOutcome, promote: bool, notify: bool
) -> None:
    """Stores the outcome, moves baselines and promotes: all, or nothing if a rival was first."""
    with database.exclusive() as connection:
        if not connection.scalar(sa.select(IS_OPEN).where(_c.id == job.id)):
            return
        for bank in outcome.banks:
            _move_baseline(connection, bank)
        if promote and (objection := _objection(connection, job)):
            outcome = msgspec.structs.replace(outcome, notice=f"Not promoted: {objection}.")
        elif promote:
            insert_promotion(connection, job.candidate, job.id)
            outcome = msgspec.structs.replace(outcome, promoted=True)
        connection.execute(
            sa.update(nightly_jobs)
            .where(_c.id == job.id)
            .values(finished_at=NOW, outcome=msgspec.json.encode(outcome).decode())
            .values(resting_until=0, webhook=Delivery.PENDING.value if notify else job.webhook)
        )


def lease_delivery(database: Database, job: Job, seconds: float) -> bool:
    """Counts the attempt before it is made, so that one that crashes counts too."""
    is_due = ~IS_OPEN & _IS_UNSENT & _IS_RESTED & (_c.webhook_attempts == job.webhook_attempts)
    attempts = job.webhook_attempts + 1
    return _update(database, job.id, is_due, webhook_attempts=attempts, resting_until=NOW + seconds)


def note_delivery(
    database: Database, job: Job, state: Delivery, error: str | None, pause: float = 0
) -> None:
    values = {"webhook": state.value, "webhook_error": error, "resting_until": NOW + pause}
    _update(database, job.id, _IS_UNSENT, **values)


def _move_baseline(connection: sa.Connection, bank: BankOutcome) -> None:
    """Only from the one that the job compared with: a run accepted meanwhile stands."""
    compared = bank.run_of(Role.BASELINE)
    is_current = select_baseline(connection, bank.bank) == (compared.run if compared else None)
    if is_current and (run_id := next_baseline(bank)):
        set_baseline(connection, bank.bank, run_id)


def _objection(connection: sa.Connection, job: Job) -> str | None:
    """What a person decided while the job ran stands."""
    registry = select_registry(connection)
    if registry.promotion != job.promotion:
        return "the active model changed while the job ran"
    if registry.candidate != job.candidate:
        return "the model is no longer the candidate"
    return None


def _update(
    database: Database, job_id: int, when: sa.ColumnElement[bool], **values: object
) -> bool:
    update = sa.update(nightly_jobs).where(_c.id == job_id, when).values(values)
    with database.write() as connection:
        return bool(connection.execute(update).rowcount)


def _job(row: "sa.Row[*tuple[Any, ...]]") -> Job:
    outcome = row.outcome and msgspec.json.decode(row.outcome, type=JobOutcome)
    return Job._make(row)._replace(outcome=outcome)

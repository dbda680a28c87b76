"""Creates a nightly job together with its runs, reusing those that exist."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa

from slovka_core.grading.results import RunState
from slovka_core.nightly.outcome import Role
from slovka_db.banks.versions import BankVersion
from slovka_db.database import Database
from slovka_db.nightly.baselines import IS_UNAIDED, IS_WHOLE, select_baseline
from slovka_db.nightly.jobs import Delivery
from slovka_db.runs.lifecycle import HAS_FAILED_ROWS, IS_QUEUED, RunSpec, insert_run
from slovka_db.schema import nightly_jobs, nightly_runs, runs

_IS_WITH_WORKERS = (runs.c.state == RunState.RUNNING.value) & IS_QUEUED


@dataclass(frozen=True)
class JobPlan:
    night: date | None  # the night to claim; None for a job started by hand
    is_late: bool
    started_at: float
    active: str
    candidate: str | None
    promotion: int | None
    specs: Mapping[Role, RunSpec]
    notice: str | None  # why there are no specs
    chunk_sizes: Mapping[BankVersion, int]  # the banks to grade
    is_queued: bool
    may_promote: bool
    notify: bool


def create_job(database: Database, plan: JobPlan) -> int | None:
    """None if the night has its job already."""
    own = ("night", "is_late", "started_at", "active", "candidate", "promotion", "may_promote")
    row = {name: getattr(plan, name) for name in (*own, "notice")}
    row |= {"resting_until": 0, "webhook_attempts": 0}
    row["webhook"] = Delivery.PENDING.value if plan.notify else None
    with database.exclusive() as connection:
        is_claimed = sa.select(sa.exists().where(nightly_jobs.c.night == plan.night))
        if plan.night and connection.scalar(is_claimed):
            return None
        job_id: int = connection.execute(
            sa.insert(nightly_jobs).values(row).returning(nightly_jobs.c.id)
        ).scalar_one()
        for version in plan.chunk_sizes:
            for role, (run_id, is_reused) in _bank_runs(connection, plan, version).items():
                used = {"job_id": job_id, "bank": version.bank, "role": role.value}
                connection.execute(
                    sa.insert(nightly_runs).values(**used, run_id=run_id, is_reused=is_reused)
                )
        return job_id


def _bank_runs(
    connection: sa.Connection, plan: JobPlan, version: BankVersion
) -> dict[Role, tuple[int, bool]]:
    """Each run's id, and whether it is reused."""
    found = {}
    for role, spec in plan.specs.items():
        if run_id := _reusable_run(connection, version, spec, plan.is_queued):
            found[role] = run_id, True
        else:
            size = plan.chunk_sizes[version]
            found[role] = insert_run(connection, version, spec, size, plan.is_queued).id, False
    if found and (baseline := select_baseline(connection, version.bank)):
        found[Role.BASELINE] = baseline, True
    return found


def _reusable_run(
    connection: sa.Connection, version: BankVersion, spec: RunSpec, is_queued: bool
) -> int | None:
    """The oldest, so that the choice stays put. A queued job also joins a run under way."""
    same = (
        sa.select(runs.c.id)
        .filter_by(version_id=version.id, model=spec.model, parser=spec.parser, code=spec.code)
        .filter_by(solvers=",".join(spec.solvers), suspect_threshold=spec.suspect_threshold)
        .order_by(runs.c.id)
        .limit(1)
    )
    run_id: int | None = connection.scalar(same.where(IS_WHOLE))
    if run_id is None and is_queued:
        run_id = connection.scalar(same.where(_IS_WITH_WORKERS, IS_UNAIDED, ~HAS_FAILED_ROWS))
    return run_id

"""Deletes old runs, and with them their cached predictions, jobs and bank versions."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from slovka_core.grading.results import RunState
from slovka_db.banks.versions import delete_rows
from slovka_db.database import Database
from slovka_db.models.registry import select_registry
from slovka_db.nightly.baselines import IS_WHOLE
from slovka_db.nightly.jobs import IS_OPEN, Delivery
from slovka_db.runs.lifecycle import select_run
from slovka_db.schema import (
    bank_versions,
    baselines,
    chunks,
    nightly_jobs,
    nightly_runs,
    opinions,
    outcomes,
    problems,
    runs,
    watched_banks,
)

_BATCH = 500


class Retention(NamedTuple):
    before: float  # what started earlier is old
    builtin_model: str


class Pruned(NamedTuple):
    runs: list[int]
    results: int
    cached_predictions: int
    jobs: int
    bank_versions: int
    kept: dict[int, str]  # the old runs that stay, and why


def prune(database: Database, retention: Retention, dry_run: bool) -> Pruned:
    """Things vanish in one transaction, so no job can take up a run that is half deleted."""
    with database.read() if dry_run else database.exclusive() as connection:
        job_ids = _old_jobs(connection, retention)
        in_use = _runs_in_use(connection, retention, job_ids)
        old = sa.select(runs.c.id, runs.c.done).where(runs.c.started_at < retention.before)
        sizes = {run.id: run.done for run in connection.execute(old.order_by(runs.c.id))}
        run_ids = [run_id for run_id in sizes if run_id not in in_use]
        version_ids = _old_versions(connection, retention.before, set(run_ids))
        if not dry_run:
            _delete(connection, job_ids, nightly_runs.c.job_id, nightly_jobs.c.id)
            _delete(connection, run_ids, chunks.c.run_id, opinions.c.run_id, runs.c.id)
            _delete(connection, version_ids, bank_versions.c.id)
    cached = sum(_count_cached(database, run_id) for run_id in run_ids)
    if not dry_run:
        _delete_orphans(database, outcomes.c.run_id, runs.c.id)
        _delete_orphans(database, problems.c.version_id, bank_versions.c.id)
    kept = {run_id: in_use[run_id] for run_id in sizes if run_id in in_use}
    results = sum(sizes[run_id] for run_id in run_ids)
    return Pruned(run_ids, results, cached, len(job_ids), len(version_ids), kept)


def _old_jobs(connection: sa.Connection, retention: Retention) -> set[int]:
    job = nightly_jobs.c
    is_settled = ~IS_OPEN & job.webhook.is_distinct_from(Delivery.PENDING.value)
    is_old = job.started_at < retention.before
    old = set(connection.scalars(sa.select(job.id).where(is_old, is_settled)))
    newest = sa.select(sa.func.max(job.id))
    # `--last` shows the newest job, and the newest scheduled one is the claim on its night.
    needed = [newest, newest.where(job.night.is_not(None))]
    return old.difference(*(connection.scalars(query).all() for query in needed))


def _runs_in_use(
    connection: sa.Connection, retention: Retention, old_jobs: Collection[int]
) -> dict[int, str]:
    registry = select_registry(connection)
    # A rollback can bring back any model whose promotion stands, and at last the bundled one.
    standing = [p.model for p in registry.promotions if p.rolled_back_at is None]
    models = [m for m in (retention.builtin_model, registry.candidate, *standing) if m]
    version = bank_versions.c
    newest = sa.select(sa.func.max(runs.c.id)).join_from(runs, bank_versions)
    reusable = newest.where(
        IS_WHOLE, runs.c.model.in_(models), version.bank_id.in_(sa.select(watched_banks.c.bank_id))
    ).group_by(version.bank_id, runs.c.model, runs.c.solvers)
    running = sa.select(runs.c.id).where(runs.c.state == RunState.RUNNING.value)
    used = connection.execute(sa.select(nightly_runs.c.job_id, nightly_runs.c.run_id)).all()
    reasons = {
        "the next nightly job may reuse it": connection.scalars(reusable).all(),
        "used by a recent nightly job": [run for job, run in used if job not in old_jobs],
        "its bank's baseline": connection.scalars(sa.select(baselines.c.run_id)).all(),
        "its bank's newest finished run": connection.scalars(
            newest.where(runs.c.state == RunState.DONE.value).group_by(version.bank_id)
        ).all(),
        "still running": [
            run_id
            for run_id in connection.scalars(running).all()
            if select_run(connection, run_id).state is RunState.RUNNING  # its process lives
        ],
    }
    return {run_id: reason for reason, run_ids in reasons.items() for run_id in run_ids}


def _old_versions(connection: sa.Connection, before: float, old_runs: Collection[int]) -> set[int]:
    version, other = bank_versions.c, bank_versions.alias().c
    is_replaced = sa.exists().where(other.bank_id == version.bank_id, other.number > version.number)
    old = sa.select(version.id).where(is_replaced, version.touched_at < before)
    graded = connection.execute(sa.select(runs.c.id, runs.c.version_id)).all()
    return set(connection.scalars(old)) - {v for run_id, v in graded if run_id not in old_runs}


def _count_cached(database: Database, run_id: int) -> int:
    query = sa.select(sa.func.count(outcomes.c.cache_key)).where(outcomes.c.run_id == run_id)
    with database.read() as connection:
        return connection.execute(query).scalar_one()


def _delete(connection: sa.Connection, ids: Collection[int], *columns: sa.Column[int]) -> None:
    ordered = sorted(ids)
    for column in columns:
        for start in range(0, len(ordered), _BATCH):
            batch = ordered[start : start + _BATCH]
            connection.execute(sa.delete(column.table).where(column.in_(batch)))


def _delete_orphans(database: Database, child: sa.Column[int], parent: sa.Column[int]) -> None:
    """Also finishes what an interrupted prune left. Ids are never given out twice."""
    last = sa.func.max(child.table.c.position)
    query = sa.select(child, last).where(child.not_in(sa.select(parent))).group_by(child)
    with database.read() as connection:
        orphans = connection.execute(query).all()
    for parent_id, last_position in orphans:
        delete_rows(database, child, parent_id, last_position + 1)

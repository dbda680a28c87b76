"""Runs: creating, reading, stopping and resuming them."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

import msgspec
import sqlalchemy as sa

from slovka_core.errors import SlovkaError
from slovka_core.exercise import Column
from slovka_core.grading.results import Run, RunState, SecondOpinion, Tally
from slovka_db.banks.versions import BankVersion
from slovka_db.database import Database
from slovka_db.dialects import NOW, insert_many
from slovka_db.owners import is_gone, this_process
from slovka_db.schema import bank_versions, banks, chunks, opinions, outcomes, runs


class ChunkState(StrEnum):
    PENDING = "pending"
    LEASED = "leased"  # handed out, and waiting its turn
    STARTED = "started"
    DONE = "done"
    FAILED = "failed"  # one problem, recorded as failed


IN_FLIGHT = chunks.c.state.in_([ChunkState.LEASED.value, ChunkState.STARTED.value])
BEING_ASKED = opinions.c.state.in_([ChunkState.LEASED.value, ChunkState.STARTED.value])
HAS_FAILED_ROWS = sa.exists().where(
    chunks.c.run_id == runs.c.id, chunks.c.state == ChunkState.FAILED.value
)
# Workers of release 0.1 take any run without an owner, whatever its code. This keeps them off.
QUEUE_OWNER = "queue"
IS_QUEUED = runs.c.owner.is_(None) | (runs.c.owner == QUEUE_OWNER)
_LARGEST_ID = 2**31 - 1
_RUNS = (
    sa.select(runs, banks.c.name.label("bank"), bank_versions.c.number.label("version"))
    .add_columns(bank_versions.c["columns"], bank_versions.c.source, NOW.label("now"))
    .select_from(runs.join(bank_versions).join(banks))
)
_RUN = _RUNS.where(runs.c.id == sa.bindparam("run"))


@dataclass(frozen=True)
class RunSpec:
    """All that a run is pinned to, besides its bank."""

    model: str
    parser: str
    code: str
    solvers: list[str]
    suspect_threshold: float
    use_cache: bool
    second_opinion: SecondOpinion | None = None


def create_run(
    database: Database, version: BankVersion, spec: RunSpec, chunk_size: int, queued: bool
) -> Run:
    with database.write() as connection:
        return insert_run(connection, version, spec, chunk_size, queued)


def insert_run(
    connection: sa.Connection, version: BankVersion, spec: RunSpec, chunk_size: int, queued: bool
) -> Run:
    values = asdict(spec) | {"solvers": ",".join(spec.solvers), "owner": _owner(queued)}
    values["second_opinion"] = write_second_opinion(spec.second_opinion)
    run_id: int = connection.execute(
        sa.insert(runs)
        .values(version_id=version.id, state=RunState.RUNNING.value, total=version.total)
        .values(done=0, retries=0, started_at=NOW, seconds=0, **values)
        .returning(runs.c.id)
    ).scalar_one()
    add_chunks(connection, run_id, range(version.total), chunk_size)
    return select_run(connection, run_id)


def write_second_opinion(account: SecondOpinion | None) -> str | None:
    return msgspec.json.encode(account).decode() if account else None


def add_chunks(connection: sa.Connection, run_id: int, positions: range, size: int) -> None:
    rows = [
        (run_id, start, min(size, positions.stop - start), ChunkState.PENDING.value, None, None, 0)
        for start in positions[::size]
    ]
    insert_many(connection, chunks, rows)


def get_run(database: Database, run_id: int) -> Run:
    with database.read() as connection:
        return select_run(connection, run_id)


def select_run(connection: sa.Connection, run_id: int) -> Run:
    row = connection.execute(_RUN, {"run": run_id}).first() if 0 < run_id < _LARGEST_ID else None
    if row is None:
        raise SlovkaError(f"There is no run {run_id}. `slovka runs` lists them.")
    return _run(row)


def require_unpruned(connection: sa.Connection, run: Run) -> None:
    """Call it after reading rows. `prune` deletes a run before its rows, so they were all there."""
    if not connection.scalar(sa.select(sa.exists().where(runs.c.id == run.id))):
        raise SlovkaError(f"Run {run.id} was deleted by `slovka prune` while it was being read.")


def list_runs(database: Database, limit: int | None = None) -> list[Run]:
    """The newest first."""
    with database.read() as connection:
        return [_run(row) for row in connection.execute(_RUNS.order_by(-runs.c.id).limit(limit))]


def running_runs(database: Database) -> list[Run]:
    """The newest first."""
    query = _RUNS.where(runs.c.state == RunState.RUNNING.value).order_by(-runs.c.id)
    with database.read() as connection:
        found = map(_run, connection.execute(query))
        return [run for run in found if run.state is RunState.RUNNING]  # its process lives


def tally(database: Database, run_id: int) -> Tally:
    query = sa.select(chunks.c.tally).where(chunks.c.run_id == run_id, chunks.c.tally.is_not(None))
    with database.read() as connection:
        return Tally.total(msgspec.json.decode(t, type=Tally) for t in connection.scalars(query))


def stop_run(database: Database, run_id: int, state: RunState, notice: str | None = None) -> Run:
    """Interrupts or cancels a run. A run that is done or cancelled stays so."""
    with database.exclusive() as connection:
        if select_run(connection, run_id).state in (RunState.RUNNING, RunState.INTERRUPTED):
            halt(connection, run_id, state, notice)
        return select_run(connection, run_id)


def halt(connection: sa.Connection, run_id: int, state: RunState, notice: str | None) -> None:
    _take_back(connection, run_id, IN_FLIGHT)
    _take_back_opinions(connection, run_id, BEING_ASKED)
    unfinished = (runs.c.id == run_id) & (runs.c.state != RunState.DONE.value)
    connection.execute(sa.update(runs).where(unfinished).values(state=state.value, notice=notice))


def replace_run(database: Database, old: Run, spec: RunSpec, chunk_size: int, queued: bool) -> Run:
    """Starts a run of the same bank version, and cancels `old` unless it is done."""
    with database.exclusive() as connection:
        _check_not_in_another_process(select_run(connection, old.id))
        version = BankVersion(old.version_id, old.bank, old.version, old.total)
        new = insert_run(connection, version, spec, chunk_size, queued)
        halt(connection, old.id, RunState.CANCELLED, f"Run {new.id} took its place.")
        return new


def _check_not_in_another_process(run: Run) -> None:
    if run.state is RunState.RUNNING and not run.is_queued:
        raise SlovkaError(f"Run {run.id} is still running in another process. Wait or cancel.")


def resume_run(database: Database, run_id: int, queued: bool, llm_url: str | None = None) -> Run:
    """Makes the unfinished chunks, the failed rows and the missing opinions pending again."""
    with database.exclusive() as connection:
        run = select_run(connection, run_id)
        _check_not_in_another_process(run)
        if not (run.state is RunState.RUNNING and queued):
            _take_back(connection, run_id, IN_FLIGHT)
            _take_back_opinions(connection, run_id, BEING_ASKED)
        if account := run.second_opinion:
            _take_back_opinions(connection, run_id, opinions.c.state == ChunkState.FAILED.value)
            account = msgspec.structs.replace(
                account,
                server=llm_url or account.server,
                doubtful=None,
                missing=0,
                cause=None,
                failures=0,
            )
        is_failed = chunks.c.state == ChunkState.FAILED.value
        failed = sa.select(chunks.c.start).where(chunks.c.run_id == run_id, is_failed)
        connection.execute(
            sa.delete(outcomes).where(outcomes.c.run_id == run_id, outcomes.c.position.in_(failed))
        )
        done = runs.c.done - _take_back(connection, run_id, is_failed)
        connection.execute(
            sa.update(runs)
            .where(runs.c.id == run_id, (done < runs.c.total) | runs.c.second_opinion.is_not(None))
            .values(second_opinion=write_second_opinion(account))
            .values(state=RunState.RUNNING.value, notice=None, done=done)
            .values(owner=_owner(queued), touched_at=None if queued else NOW)
        )
        return select_run(connection, run_id)


def _take_back(connection: sa.Connection, run_id: int, which: sa.ColumnElement[bool]) -> int:
    update = sa.update(chunks).where(chunks.c.run_id == run_id, which)
    pending = update.values(state=ChunkState.PENDING.value, token=None, strikes=0, tally=None)
    return connection.execute(pending).rowcount


def _take_back_opinions(
    connection: sa.Connection, run_id: int, which: sa.ColumnElement[bool]
) -> None:
    update = sa.update(opinions).where(opinions.c.run_id == run_id, which)
    connection.execute(update.values(state=ChunkState.PENDING.value, token=None))


def _owner(queued: bool) -> str:
    return QUEUE_OWNER if queued else this_process()


def _run(row: sa.Row[Any]) -> Run:
    state, notice = RunState(row.state), row.notice
    silent_seconds = row.now - (row.touched_at or row.started_at)
    is_queued = row.owner in (None, QUEUE_OWNER)
    if state is RunState.RUNNING and not is_queued and is_gone(row.owner, silent_seconds):
        state, notice = RunState.INTERRUPTED, "Its process was killed."
    fields = {name: getattr(row, name, None) for name in Run.__struct_fields__}
    decoded = {
        "columns": msgspec.json.decode(row.columns, type=list[Column]),
        "solvers": row.solvers.split(","),
        "is_queued": is_queued,
        "state": state,
        "notice": notice,
        "second_opinion": row.second_opinion and msgspec.json.decode(row.second_opinion),
    }
    return msgspec.convert(fields | decoded, Run)

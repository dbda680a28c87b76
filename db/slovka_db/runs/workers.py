"""Which workers are alive, by their heartbeats, and which runs they can grade."""

from typing import NamedTuple

import sqlalchemy as sa

from slovka_core.grading.results import Run, RunState
from slovka_db.database import Database
from slovka_db.dialects import NOW
from slovka_db.runs.lifecycle import IS_QUEUED, QUEUE_OWNER, select_run
from slovka_db.schema import runs, workers

_c = workers.c
_IS_ALIVE = _c.alive_until > NOW
# Workers of release 0.1 name no code. They take the runs of that release, which name no owner.
_SUITS_RUN = (_c.parser == runs.c.parser) & (
    (_c.code == runs.c.code) | (_c.code.is_(None) & runs.c.owner.is_(None))
)


class Crew(NamedTuple):
    """The workers with one code and one parser. No other may touch a run pinned to those."""

    code: str
    parser: str


class Worker(NamedTuple):
    name: str
    processes: int
    parser: str
    code: str | None
    notice: str | None = None  # why it takes no work
    llm_url: str | None = None  # the server that it asks for second opinions


_LIVE_WORKERS = sa.select(*_c[Worker._fields]).where(_IS_ALIVE).order_by(_c.name)


def note_alive(database: Database, worker: Worker, seconds: float) -> None:
    with database.exclusive() as connection:
        connection.execute(sa.delete(workers).where(~_IS_ALIVE | (_c.name == worker.name)))
        connection.execute(sa.insert(workers).values(**worker._asdict(), alive_until=NOW + seconds))


def note_gone(database: Database, name: str) -> None:
    with database.exclusive() as connection:
        connection.execute(sa.delete(workers).where(_c.name == name))


def live_workers(database: Database) -> list[Worker]:
    with database.read() as connection:
        return [Worker(*row) for row in connection.execute(_LIVE_WORKERS)]


def workers_for(database: Database, run_id: int) -> list[Worker]:
    query = _LIVE_WORKERS.where(sa.exists().where(runs.c.id == run_id, _SUITS_RUN))
    with database.read() as connection:
        return [Worker(*row) for row in connection.execute(query)]


def runs_without_workers(database: Database) -> list[int]:
    is_waiting = IS_QUEUED & (runs.c.state == RunState.RUNNING.value)
    query = sa.select(runs.c.id).where(is_waiting, ~sa.exists().where(_IS_ALIVE, _SUITS_RUN))
    with database.read() as connection:
        return list(connection.scalars(query))


def runs_awaiting_opinions(database: Database, crew: Crew) -> list[Run]:
    is_graded = (runs.c.state == RunState.RUNNING.value) & (runs.c.done == runs.c.total)
    query = sa.select(runs.c.id).where(is_graded, runs.c.second_opinion.is_not(None), runs_of(crew))
    with database.read() as connection:
        return [select_run(connection, run_id) for run_id in connection.scalars(query).all()]


def runs_of(crew: Crew) -> sa.ColumnElement[bool]:
    return (
        (runs.c.owner == QUEUE_OWNER) & (runs.c.code == crew.code) & (runs.c.parser == crew.parser)
    )


def count_processes(connection: sa.Connection, crew: Crew) -> int:
    """Of the crew's workers that take work."""
    query = sa.select(sa.func.sum(_c.processes)).where(_IS_ALIVE, _c.notice.is_(None))
    return connection.scalar(query.filter_by(**crew._asdict())) or 0

"""Which workers are alive, by their heartbeats."""

from typing import NamedTuple

import sqlalchemy as sa

from slovka_db.database import Database
from slovka_db.dialects import NOW
from slovka_db.schema import workers

IS_ALIVE = workers.c.alive_until > NOW


class Worker(NamedTuple):
    name: str
    processes: int
    parser: str


def note_alive(database: Database, worker: Worker, seconds: float) -> None:
    with database.exclusive() as connection:
        connection.execute(sa.delete(workers).where(~IS_ALIVE | (workers.c.name == worker.name)))
        connection.execute(sa.insert(workers).values(**worker._asdict(), alive_until=NOW + seconds))


def note_gone(database: Database, name: str) -> None:
    with database.exclusive() as connection:
        connection.execute(sa.delete(workers).where(workers.c.name == name))


def live_workers(database: Database) -> list[Worker]:
    query = sa.select(workers.c.name, workers.c.processes, workers.c.parser).where(IS_ALIVE)
    with database.read() as connection:
        return [Worker(*row) for row in connection.execute(query.order_by(workers.c.name))]

"""Publishes leased chunks, and finds out which of them still wait in the queue."""

import json
from typing import Any

from celery import Celery, Signature, chord
from kombu.exceptions import OperationalError
from redis import Redis, RedisError

from slovka_core.errors import UnavailableError
from slovka_core.settings import Settings
from slovka_db.database import Database
from slovka_db.runs.chunks import Ticket, lease_for_queue
from slovka_worker.queue.app import QUEUE
from slovka_worker.runs import time_limit

# Not a chunk's fault: its lease runs out, and it is published again.
OUTAGES = (UnavailableError, RedisError, OperationalError)


def fill(app: Celery, database: Database, settings: Settings) -> None:
    """Publishes only after the leases are committed, so that no task meets an unknown ticket."""
    for ticket in lease_for_queue(database, settings.lease_seconds):
        _stage(app, "parse", ticket, settings).apply_async()


def publish_chord(app: Celery, ticket: Ticket, solvers: list[str], settings: Settings) -> None:
    header = [_stage(app, solver, ticket, settings) for solver in solvers]
    chord(header, _stage(app, "record", ticket, settings), app=app).apply_async()


def _stage(app: Celery, name: str, ticket: Ticket, settings: Settings) -> Any:
    return Signature(
        f"slovka.{name}",
        args=[list(ticket)],
        options={
            "task_id": f"{ticket.token}-{name}",
            "argsrepr": str(ticket),
            "time_limit": time_limit(ticket, settings),
        },
        immutable=True,
        app=app,
    )


def token_of(task_id: str) -> str:
    return task_id.partition("-")[0]


def waiting_tokens(redis: Redis) -> set[str]:
    """The window keeps the queue short, so all of it can be read."""
    return {token_of(json.loads(item)["headers"]["id"]) for item in redis.lrange(QUEUE, 0, -1)}

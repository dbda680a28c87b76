"""Publishes leased chunks, and finds out which of them still wait in the queue."""

import json
from functools import lru_cache
from typing import Any

from celery import Celery, Signature, chord
from kombu.exceptions import OperationalError
from redis import Redis, RedisError

from slovka_core.errors import UnavailableError
from slovka_core.grading.results import Run
from slovka_core.settings import Settings
from slovka_db.database import Database
from slovka_db.runs.chunks import Ticket, lease_for_queue
from slovka_db.runs.lifecycle import get_run
from slovka_db.runs.workers import Crew
from slovka_worker.queue.app import queue_of
from slovka_worker.runs import own_crew
from slovka_worker.watchdog import time_limit

# Not a chunk's fault: its lease runs out, and it is published again.
OUTAGES = (UnavailableError, RedisError, OperationalError)
_NAME_LENGTH = 60
# A stage enforces its own time limit. Celery's is for a child that is stuck outside the stage.
_LOADING_SECONDS = 120
_as_started = lru_cache(maxsize=64)(get_run)  # what a run is pinned to never changes


def fill(app: Celery, database: Database, settings: Settings) -> None:
    """Publishes only after the leases are committed, so that no task meets an unknown ticket."""
    for ticket in lease_for_queue(database, own_crew(settings), settings.lease_seconds):
        _stage(app, "parse", _as_started(database, ticket.run), ticket, settings).apply_async()


def publish_chord(app: Celery, run: Run, ticket: Ticket, settings: Settings) -> None:
    header = [_stage(app, solver, run, ticket, settings) for solver in run.solvers]
    chord(header, _stage(app, "record", run, ticket, settings), app=app).apply_async()


def _stage(app: Celery, name: str, run: Run, ticket: Ticket, settings: Settings) -> Any:
    return Signature(
        f"slovka.{name}",
        args=[list(ticket)],
        options={
            "task_id": f"{ticket.token}-{name}",
            "queue": queue_of(Crew(run.code, run.parser)),
            "argsrepr": task_label(run, ticket),
            "time_limit": time_limit(ticket, settings) + _LOADING_SECONDS,
        },
        immutable=True,
        app=app,
    )


def task_label(run: Run, ticket: object) -> str:
    """What Flower shows in place of the arguments."""
    bank = "".join(filter(str.isprintable, run.bank[:_NAME_LENGTH]))
    return f"{bank} v{run.version}: {ticket}"


def token_of(task_id: str) -> str:
    return task_id.partition("-")[0]


def waiting_tokens(redis: Redis, crew: Crew) -> set[str]:
    """The window keeps the queue short, so all of it can be read."""
    messages = redis.lrange(queue_of(crew), 0, -1)
    return {token_of(json.loads(message)["headers"]["id"]) for message in messages}

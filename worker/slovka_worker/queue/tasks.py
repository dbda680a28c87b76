"""The Celery tasks: thin wrappers on the stages. What they return is what Flower shows."""

import logging
from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

from billiard.exceptions import TimeLimitExceeded
from celery import Celery, current_app
from celery.signals import task_failure
from redis import Redis

from slovka_core.errors import SlovkaError
from slovka_core.grading.results import RunState
from slovka_core.grading.verdicts import Category
from slovka_core.settings import Settings, load_settings
from slovka_db.database import Database, database_url
from slovka_db.runs.chunks import Ticket
from slovka_db.runs.lifecycle import stop_run
from slovka_db.runs.recovery import abandon_chunk
from slovka_models.solvers import grading_solvers
from slovka_worker.queue.broker import connect
from slovka_worker.queue.dispatch import OUTAGES, fill, publish_chord
from slovka_worker.queue.stash import Stash
from slovka_worker.stages.chunk import RefusedError, Stages

_STALE = "dropped: the chunk was finished, cancelled or handed out again"
_log = logging.getLogger(__name__)


class _Process(NamedTuple):
    settings: Settings
    stages: Stages
    redis: Redis


@cache
def _process() -> _Process:
    """Made by a pool child's first task, so no connection crosses a fork."""
    settings = load_settings()
    return _Process(settings, Stages(settings), connect(current_app.conf.broker_url))


def parse(ticket: Ticket) -> str:
    settings, stages, redis = _process()
    if (parsed := stages.parse(ticket)) is None:
        return _STALE
    Stash(redis, ticket).put_parsed(parsed)
    publish_chord(current_app, ticket, parsed.run.solvers, settings)
    reused = sum(slot.cached is not None for slot in parsed.slots)
    return f"{len(parsed.documents):,} to solve, {reused:,} reused"


def solve(solver: str, ticket: Ticket) -> str:
    _, stages, redis = _process()
    stash = Stash(redis, ticket)
    if (parsed := stash.parsed_for(solver)) is None:
        return _STALE
    predictions = stages.solve(solver, parsed)
    stash.put_predictions(solver, predictions)
    answered = sum(prediction.is_answer for prediction in predictions)
    return f"answered {answered:,} of {len(predictions):,}"


def record(ticket: Ticket) -> str:
    settings, stages, redis = _process()
    stash = Stash(redis, ticket)
    if (stashed := stash.predictions()) is None:
        return _STALE
    run = stages.record(ticket, *stashed)
    stash.discard()
    fill(current_app, stages.database, settings)
    return f"run {run.id}: {run.done:,}/{run.total:,}, {run.rate:,.0f}/s" if run else _STALE


def register_stages(app: Celery) -> None:
    solvers = {solver: partial(solve, solver) for solver in grading_solvers(None)}
    stages: dict[str, Callable[[Ticket], str]] = {"parse": parse, **solvers, "record": record}
    for name, stage in stages.items():
        app.task(
            _taking_a_ticket(stage),
            name=f"slovka.{name}",
            is_stage=True,
            throws=(*OUTAGES, RefusedError, SlovkaError),  # logged without a traceback
        )
    task_failure.connect(_on_failure)


def _taking_a_ticket(stage: Callable[[Ticket], str]) -> Callable[[list[Any]], str]:
    def task(fields: list[Any]) -> str:
        return stage(Ticket(*fields))

    return task


def _on_failure(sender: Any, exception: BaseException, args: list[Any], **_: Any) -> None:
    """Runs in the child for an exception, and in the main process for a dead or hung child."""
    if not getattr(sender, "is_stage", False):
        return
    ticket = Ticket(*args[0])
    if isinstance(exception, (*OUTAGES, RefusedError)):
        _log.warning("Left %s for later: %s", ticket, exception)
        return
    database = Database(database_url(load_settings()), pooled=False)
    try:
        if isinstance(exception, SlovkaError):  # such as a damaged model: no chunk would succeed
            stop_run(database, ticket.run, RunState.INTERRUPTED, str(exception))
        else:
            is_late = isinstance(exception, TimeLimitExceeded)
            abandon_chunk(database, ticket, Category.TIMEOUT if is_late else Category.CRASH)
    except OUTAGES as outage:
        _log.warning("Could not give up %s, so its lease must run out: %s", ticket, outage)

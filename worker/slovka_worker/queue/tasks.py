"""The Celery tasks: thin wrappers on the stages. What they return is what Flower shows."""

import logging
from collections import deque
from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

from billiard.exceptions import TimeLimitExceeded, WorkerLostError
from celery import current_app, shared_task
from celery.signals import task_failure
from redis import Redis

from slovka_core.errors import SlovkaError
from slovka_core.grading.predictions import EXACT
from slovka_core.grading.results import RunState
from slovka_core.grading.verdicts import Category
from slovka_core.settings import Settings, load_settings
from slovka_db.database import locate_database
from slovka_db.runs.chunks import Ticket
from slovka_db.runs.lifecycle import stop_run
from slovka_db.runs.recovery import abandon_chunk, give_back_chunk
from slovka_models.solvers import grading_solvers
from slovka_worker.queue.broker import connect
from slovka_worker.queue.dispatch import OUTAGES, fill, publish_chord
from slovka_worker.queue.stash import Stash
from slovka_worker.stages.chunk import Parsed, RefusedError, Stages
from slovka_worker.watchdog import TIMED_OUT_STATUS, watchdog

_STALE = "dropped: the chunk was finished, cancelled or handed out again"
_RECENT_CHUNKS = 3
_log = logging.getLogger(__name__)


class _Process(NamedTuple):
    settings: Settings
    stages: Stages
    redis: Redis
    # The chunks that it parsed or unpacked last. A solver that meets one again needs no stash,
    # and finds what other solvers have worked out about its documents.
    recent: deque[tuple[Ticket, Parsed]]


@cache
def _process() -> _Process:
    """Made by a pool child's first task, so no connection crosses a fork."""
    settings = load_settings()
    redis = connect(current_app.conf.broker_url)
    return _Process(settings, Stages(settings), redis, deque(maxlen=_RECENT_CHUNKS))


def parse(ticket: Ticket) -> str:
    settings, stages, redis, recent = _process()
    with watchdog(ticket, settings):
        parsed = stages.parse(ticket)
    if parsed is None:
        return _STALE
    Stash(redis, ticket).put_parsed(parsed)
    recent.append((ticket, parsed))
    publish_chord(current_app, parsed.run, ticket, settings)
    reused = sum(slot.cached is not None for slot in parsed.slots)
    return f"{len(parsed.documents):,} to solve, {reused:,} reused"


def solve(solver: str, ticket: Ticket) -> str:
    settings, stages, redis, recent = _process()
    stash = Stash(redis, ticket)
    parsed = dict(recent).get(ticket)
    if parsed is None or (solver == EXACT and not parsed.slots):
        if (parsed := stash.parsed_for(solver)) is None:
            return _STALE
        if parsed.documents:
            recent.append((ticket, parsed))
    stages.warm_up(parsed.run)
    with watchdog(ticket, settings):
        predictions = stages.solve(solver, parsed)
    stash.put_predictions(solver, predictions)
    answered = sum(prediction.is_answer for prediction in predictions)
    return f"answered {answered:,} of {len(predictions):,}"


def record(ticket: Ticket) -> str:
    settings, stages, redis, _ = _process()
    stash = Stash(redis, ticket)
    if (stashed := stash.predictions()) is None:
        return _STALE
    stages.warm_up(stashed[0])
    with watchdog(ticket, settings):
        run = stages.record(ticket, *stashed)
    stash.discard()
    fill(current_app, stages.database, settings)
    return f"run {run.id}: {run.done:,}/{run.total:,}, {run.rate:,.0f}/s" if run else _STALE


def _declare(name: str, stage: Callable[[Ticket], str]) -> None:
    def task(fields: list[Any]) -> str:
        return stage(Ticket(*fields))

    quiet = (*OUTAGES, RefusedError, SlovkaError)  # logged without a traceback
    shared_task(task, name=f"slovka.{name}", is_stage=True, throws=quiet)


_declare("parse", parse)
for _solver in grading_solvers(None):
    _declare(_solver, partial(solve, _solver))
_declare("record", record)


@task_failure.connect  # type: ignore[untyped-decorator]
def _on_failure(sender: Any, exception: BaseException, args: list[Any], **_: Any) -> None:
    """Runs in the child for an exception, and in the main process for a dead or hung child."""
    if not getattr(sender, "is_stage", False):
        return
    ticket = Ticket(*args[0])
    database = locate_database(load_settings(), pooled=False)
    try:
        if isinstance(exception, (*OUTAGES, RefusedError)):
            _log.warning("Left %s for later: %s", ticket, exception)
            give_back_chunk(database, ticket)
        elif isinstance(exception, SlovkaError):  # such as a damaged model: no chunk would succeed
            stop_run(database, ticket.run, RunState.INTERRUPTED, str(exception))
        else:
            abandon_chunk(database, ticket, _cause(exception))
        with connect(sender.app.conf.broker_url) as redis:
            Stash(redis, ticket).discard()  # it may be what fills Redis
    except OUTAGES as outage:
        _log.warning("Could not clear up after %s: %s", ticket, outage)


def _cause(exception: BaseException) -> Category:
    # Billiard gives a dead child's status only in words.
    is_ended_by_watchdog = isinstance(exception, WorkerLostError) and (
        f"exitcode {TIMED_OUT_STATUS} " in str(exception)
    )
    is_late = is_ended_by_watchdog or isinstance(exception, TimeLimitExceeded)
    return Category.TIMEOUT if is_late else Category.CRASH

"""Follows a run to its end."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

from slovka_core.errors import SlovkaError, UnavailableError
from slovka_core.grading.results import Run, RunState
from slovka_core.settings import Settings
from slovka_db.database import Database
from slovka_db.runs.lifecycle import get_run
from slovka_worker.embedded.pool import Spares, grade_embedded, process_count, spare_children
from slovka_worker.queue.broker import find_broker
from slovka_worker.runs import why_waiting

_POLL_SECONDS = 0.4
_OUTAGE_SECONDS = 300


class Observer(Protocol):
    def progress(self, run: Run) -> None: ...

    def warn(self, message: str) -> None: ...


class _Herald:
    """Passes progress on, and says once how many texts are about to go where."""

    def __init__(self, observer: Observer, run: Run) -> None:
        self._observer = observer
        self._given_before = run.second_opinion.given if run.second_opinion else 0
        self._has_spoken = False

    def progress(self, run: Run) -> None:
        opinion = run.second_opinion
        if opinion and opinion.doubtful and not self._has_spoken:
            self._has_spoken = True
            self._observer.warn(
                f"Asking {opinion.model} at {opinion.server} about "
                f"{opinion.chosen - self._given_before:,} of {opinion.doubtful:,} doubtful rows."
            )
        self._observer.progress(run)


def head_start(settings: Settings) -> AbstractContextManager[Spares]:
    """Starts the processes of a run that is about to be submitted, unless workers will grade it."""
    return spare_children(0 if find_broker(settings) else process_count(settings))


def see_through(
    database: Database,
    settings: Settings,
    run: Run,
    observer: Observer,
    spares: Spares | None = None,
) -> Run:
    """For a run that this process has just started or resumed."""
    if run.is_queued:
        run = follow(database, run, observer)
    else:
        run = carry_out_embedded(database, settings, run, _Herald(observer, run).progress, spares)
    if run.state is RunState.INTERRUPTED:
        raise SlovkaError(f"{run.notice} Then `slovka resume {run.id}` continues.")
    return run


def carry_out_embedded(
    database: Database,
    settings: Settings,
    run: Run,
    on_progress: Callable[[Run], None],
    spares: Spares | None = None,
) -> Run:
    run = grade_embedded(database, settings, run, on_progress, spares)
    if not run.awaits_opinions:
        return run
    from slovka_worker.opinions.embedded import consult_embedded

    return consult_embedded(database, settings, run, on_progress)


def follow(database: Database, run: Run, observer: Observer) -> Run:
    """Waits while others grade. Outlasts a restart of the database, as the workers do."""
    herald = _Herald(observer, run)
    last_warning = None
    last_contact = time.monotonic()
    while run.state is RunState.RUNNING:
        try:
            done, run = run.done, get_run(database, run.id)
            herald.progress(run)
            warning = why_waiting(database, run) if run.done == done else None
            last_contact = time.monotonic()
        except UnavailableError:
            if time.monotonic() - last_contact > _OUTAGE_SECONDS:
                raise
            warning = f"The database {database} does not answer. Waiting for it."
        if warning and warning != last_warning:
            observer.warn(warning)
        last_warning = warning
        if run.state is RunState.RUNNING:
            time.sleep(_POLL_SECONDS)
    return run

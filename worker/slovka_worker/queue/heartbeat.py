"""Each worker's timer: says that it lives, renews leases, takes back lost chunks and refills.

It runs in the worker's main process, so neither a busy pool nor an emptied Redis stops it.
"""

import logging
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

import psutil
from celery import bootsteps
from celery.worker import state
from celery.worker.consumer import Consumer

from slovka_core.grading.results import RunState
from slovka_core.messages import message
from slovka_core.settings import load_settings
from slovka_db.database import locate_database
from slovka_db.owners import this_process
from slovka_db.runs.lifecycle import get_run, stop_run
from slovka_db.runs.recovery import sweep
from slovka_db.runs.workers import (
    Worker,
    note_alive,
    note_gone,
    runs_awaiting_opinions,
    runs_without_workers,
    workers_for,
)
from slovka_worker.code_identity import is_code_replaced
from slovka_worker.queue.broker import connect, write_refusal
from slovka_worker.queue.dispatch import OUTAGES, fill, token_of, waiting_tokens
from slovka_worker.runs import mismatch_notice, own_crew

_BEATS_A_LEASE = 7
# Long enough for the run's own workers to be restarted.
_LEASES_TO_WAIT_FOR_A_CREW = 4
_REAP_SECONDS = 0.5
_log = logging.getLogger(__name__)


class Pulse:
    """What a worker does at each beat."""

    def __init__(self, app: Any, processes: int) -> None:
        self._app = app
        self._settings = load_settings()
        self._database = locate_database(self._settings)
        os.register_at_fork(before=self._database.disconnect)  # as when a child is replaced
        self._redis = connect(app.conf.broker_url)
        self._crew = own_crew(self._settings)
        self._worker = Worker(
            this_process(),
            processes,
            self._crew.parser,
            self._crew.code,
            llm_url=app.conf.get("llm_url"),
        )
        self._stranded_since: dict[int, float] = {}
        self.interval = self._settings.lease_seconds / _BEATS_A_LEASE

    @property
    def is_refused(self) -> bool:
        """Whether Redis took no writes at the last beat."""
        return self._worker.notice is not None

    def beat(self) -> None:
        if is_code_replaced():
            _log.error("Slovka's files have changed, so this worker stops. Start it again.")
            state.should_stop = 1
            return
        seconds = self._settings.lease_seconds
        with self._outlasting("Missed a heartbeat"):
            self._probe_redis()
            note_alive(self._database, self._worker, seconds)
            if self.is_refused:
                return  # no chunk can move, and none is to blame for it
            held = self._held_tokens() | waiting_tokens(self._redis, self._crew)
            sweep(self._database, self._crew, held, seconds)
            fill(self._app, self._database, self._settings)
            self._interrupt_stranded_runs()
            self._give_up_opinions_nobody_fetches()

    def sign_off(self) -> None:
        with self._outlasting("Could not sign off"):
            note_gone(self._database, self._worker.name)

    @contextmanager
    def _outlasting(self, failure: str) -> Iterator[None]:
        try:
            yield
        except OUTAGES as outage:
            _log.warning("%s: %s", failure, outage)
            self._stranded_since = {}  # the other workers may have been cut off too

    def _probe_redis(self) -> None:
        if (refusal := write_refusal(self._redis)) != self._worker.notice:
            _log.warning("%s", f"Waiting: {refusal}" if refusal else "Redis takes writes again.")
            self._worker = self._worker._replace(notice=refusal)

    def _held_tokens(self) -> set[str]:
        requests = {r for r in state.active_requests if not _is_frozen(r.worker_pid)}
        # A reserved task that an idle process has not taken is stuck, not waiting its turn.
        if len(requests) >= self._worker.processes:
            requests.update(state.reserved_requests)
        return {token_of(request.id) for request in requests}

    def _interrupt_stranded_runs(self) -> None:
        """Else a run that an upgrade left without workers would wait, and its job, for ever."""
        now = time.monotonic()
        stranded = runs_without_workers(self._database)
        self._stranded_since = {run: self._stranded_since.get(run, now) for run in stranded}
        for run_id, since in self._stranded_since.items():
            if now - since > _LEASES_TO_WAIT_FOR_A_CREW * self._settings.lease_seconds:
                notice = mismatch_notice(get_run(self._database, run_id), *self._crew)
                stop_run(self._database, run_id, RunState.INTERRUPTED, notice)

    def _give_up_opinions_nobody_fetches(self) -> None:
        for run in runs_awaiting_opinions(self._database, self._crew):
            from slovka_db.opinions.account import account_of
            from slovka_db.opinions.choosing import give_up

            server = account_of(run).server
            if all(worker.llm_url != server for worker in workers_for(self._database, run.id)):
                give_up(self._database, run.id, message("opinions.no_worker", server=server))


class PatientConsumer(Consumer):  # type: ignore[misc]
    """Starts, and reconnects, only once Redis takes writes.

    A step could not wait for that: Celery starts its own steps, which write, in no fixed order.
    """

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.pulse = Pulse(self.app, self.controller.concurrency)

    def connect(self) -> Any:
        connection = super().connect()
        self.pulse.beat()
        while self.pulse.is_refused:
            state.maybe_shutdown()
            time.sleep(self.pulse.interval)
            self.pulse.beat()
        return connection


class Heartbeat(bootsteps.StartStopStep):  # type: ignore[misc]
    """A step of the `PatientConsumer`, which Celery stops and starts again when it reconnects."""

    requires: ClassVar = ("celery.worker.consumer.tasks:Tasks",)

    def __init__(self, consumer: Any, **options: Any) -> None:
        super().__init__(consumer, **options)
        self._timer_entries: list[Any] = []

    def start(self, consumer: Any) -> None:
        self._timer_entries = [
            consumer.timer.call_repeatedly(consumer.pulse.interval, consumer.pulse.beat),
            # By itself, Celery reports a dead child's task only every five seconds.
            consumer.timer.call_repeatedly(_REAP_SECONDS, consumer.pool.maintain_pool),
        ]

    def stop(self, consumer: Any) -> None:
        while self._timer_entries:
            self._timer_entries.pop().cancel()

    def shutdown(self, consumer: Any) -> None:
        self.stop(consumer)
        consumer.pulse.sign_off()


def _is_frozen(pid: int) -> bool:
    try:
        return psutil.Process(pid).status() == psutil.STATUS_STOPPED
    except psutil.NoSuchProcess:
        return False  # its task is about to be reported as lost

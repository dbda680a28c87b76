"""Each worker's timer: says that it lives, renews leases, takes back lost chunks and refills.

It runs in the worker's main process, so neither a busy pool nor an emptied Redis stops it.
"""

import logging
from typing import Any, ClassVar

from celery import bootsteps
from celery.worker import state

from slovka_core.settings import load_settings
from slovka_db.database import Database, database_url
from slovka_db.owners import this_process
from slovka_db.runs.recovery import sweep
from slovka_db.runs.workers import Worker, note_alive, note_gone
from slovka_models.parser import parser_hash
from slovka_worker.queue.broker import connect
from slovka_worker.queue.dispatch import OUTAGES, fill, token_of, waiting_tokens

_BEATS_A_LEASE = 7
_log = logging.getLogger(__name__)


class Heartbeat(bootsteps.StartStopStep):  # type: ignore[misc]
    """A consumer's step, which Celery stops and starts again when it reconnects."""

    requires: ClassVar = ("celery.worker.consumer.tasks:Tasks",)

    def __init__(self, consumer: Any, **options: Any) -> None:
        super().__init__(consumer, **options)
        self._app = consumer.app
        self._settings = load_settings()
        # Unpooled, because this process forks whenever it replaces a child.
        self._database = Database(database_url(self._settings), pooled=False)
        self._redis = connect(self._app.conf.broker_url)
        parser = parser_hash(self._settings.udpipe_model)
        self._worker = Worker(this_process(), consumer.controller.concurrency, parser)
        self._timer_entry: Any = None

    def start(self, consumer: Any) -> None:
        self._beat()
        interval = self._settings.lease_seconds / _BEATS_A_LEASE
        self._timer_entry = consumer.timer.call_repeatedly(interval, self._beat)

    def stop(self, consumer: Any) -> None:
        if self._timer_entry:
            self._timer_entry.cancel()
            self._timer_entry = None

    def shutdown(self, consumer: Any) -> None:
        self.stop(consumer)
        try:
            note_gone(self._database, self._worker.name)
        except OUTAGES as outage:
            _log.warning("Could not sign off: %s", outage)

    def _beat(self) -> None:
        seconds = self._settings.lease_seconds
        try:
            note_alive(self._database, self._worker, seconds)
            sweep(self._database, self._held_tokens() | waiting_tokens(self._redis), seconds)
            fill(self._app, self._database, self._settings)
        except OUTAGES as outage:
            _log.warning("Missed a heartbeat: %s", outage)

    def _held_tokens(self) -> set[str]:
        requests = set(state.active_requests)
        # A reserved task that an idle process has not taken is stuck, not waiting its turn.
        if len(requests) >= self._worker.processes:
            requests.update(state.reserved_requests)
        return {token_of(request.id) for request in requests}

"""The Celery worker of the opinions' queue. `slovka worker` runs it as a process of its own.

Its threads only wait for the server, so they take no place in the pool that solves.
"""

import logging
import os
import socket
import sys
from contextlib import suppress
from typing import Any, ClassVar

from celery import Celery, bootsteps

from slovka_core.czech.text import digest
from slovka_core.grading.results import Run
from slovka_core.settings import Settings, load_settings
from slovka_db.database import open_database
from slovka_db.opinions.account import account_of
from slovka_db.opinions.choosing import choose_rows
from slovka_db.opinions.leases import RowTicket, lease_rows, sweep_rows
from slovka_db.runs.workers import Crew, runs_awaiting_opinions
from slovka_worker.opinions.stage import OpinionStage
from slovka_worker.queue.app import create_app, queue_of
from slovka_worker.queue.broker import require_broker
from slovka_worker.queue.dispatch import OUTAGES, task_label
from slovka_worker.runs import own_crew

_BEATS_A_LEASE = 15
_log = logging.getLogger(__name__)


class _Desk:
    """Publishes the rows of its crew's runs that ask its server, and carries them out."""

    def __init__(self, app: Celery, settings: Settings, crew: Crew) -> None:
        self._settings = settings
        self._crew = crew
        self._database = open_database(settings)
        self._stage = OpinionStage(self._database, settings)
        self._held_tokens: set[str] = set()
        self.queue = f"{queue_of(crew)}.opinions.{digest(str(settings.llm_url)) % 16**8:08x}"

        def task(fields: list[Any]) -> str:
            return self._consult(RowTicket(*fields))

        self._task = app.task(task, name="slovka.opinion", throws=OUTAGES, lazy=False)

    def beat(self) -> None:
        try:
            if runs := self._runs():
                sweep_rows(self._database, self._held_tokens.copy(), self._settings.lease_seconds)
                self._fill(runs)
            # Last, so that whoever follows a run hears how many rows will be sent before any is.
            for run in runs:
                if account_of(run).doubtful is None:
                    choose_rows(self._database, run.id)
        except OUTAGES as outage:
            _log.warning("Opinions wait: %s", outage)

    def _consult(self, ticket: RowTicket) -> str:
        self._held_tokens.add(ticket.token)
        try:
            result = self._stage.consult(ticket)
        finally:
            self._held_tokens.discard(ticket.token)
        with suppress(*OUTAGES):  # the next beat does the same
            self._fill(self._runs())
        return result

    def _runs(self) -> list[Run]:
        waiting = runs_awaiting_opinions(self._database, self._crew)
        return [run for run in waiting if account_of(run).server == self._settings.llm_url]

    def _fill(self, runs: list[Run]) -> None:
        by_id = {run.id: run for run in runs}
        window, seconds = self._settings.llm_concurrency, self._settings.lease_seconds
        for ticket in lease_rows(self._database, list(by_id), window, seconds):
            self._task.apply_async(
                [list(ticket)],
                task_id=f"{ticket.token}-opinion",
                queue=self.queue,
                argsrepr=task_label(by_id[ticket.run], ticket),
            )


def _serve(settings: Settings, log_level: str) -> int:
    app = create_app(require_broker(settings, "A worker"))
    desk = _Desk(app, settings, own_crew(settings))

    class OpinionBeat(bootsteps.StartStopStep):  # type: ignore[misc]
        requires: ClassVar = ("celery.worker.consumer.tasks:Tasks",)
        entry: Any = None

        def start(self, consumer: Any) -> None:
            interval = settings.lease_seconds / _BEATS_A_LEASE
            self.entry = consumer.timer.call_repeatedly(interval, desk.beat)

        def stop(self, _: Any) -> None:
            if self.entry:
                self.entry.cancel()

    app.steps["consumer"].add(OpinionBeat)
    worker = app.Worker(
        hostname=f"slovka-opinions-{os.getpid()}@{socket.gethostname()}",
        concurrency=settings.llm_concurrency,
        pool_cls="threads",
        prefetch_multiplier=0,  # the leases bound what is in flight
        queues=[desk.queue],
        loglevel=log_level,
        without_gossip=True,
        without_mingle=True,
        quiet=True,
    )
    worker.start()
    return int(worker.exitcode or 0)


if __name__ == "__main__":
    sys.exit(_serve(load_settings(), sys.argv[1]))

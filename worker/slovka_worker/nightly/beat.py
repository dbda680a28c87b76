"""Celery beat, and the task that it sends.

Beat keeps no state. It asks SQL whether anything is due and only then sends a tick, so Flower
shows a few ticks a night, and a second beat or a restart changes nothing.
"""

import logging
from collections.abc import Callable
from datetime import datetime, time

from celery import shared_task
from celery.schedules import schedstate, schedule

from slovka_core.errors import UnavailableError
from slovka_core.settings import Settings, load_settings
from slovka_db.database import Database, open_database
from slovka_db.nightly.jobs import database_time, jobs_to_attend
from slovka_db.runs.workers import live_workers
from slovka_worker.nightly.job import owed_night, tick
from slovka_worker.nightly.schedule import Schedule
from slovka_worker.queue.app import create_app
from slovka_worker.queue.broker import require_broker
from slovka_worker.queue.dispatch import OUTAGES

_TASK = "slovka.nightly"
_LOOK_EVERY_SECONDS = 3
_TICK_OPTIONS = {"expires": 120, "time_limit": 3600}
_log = logging.getLogger(__name__)


class _WhenNeeded(schedule):  # type: ignore[misc]
    def __init__(self, database: Database, nights: Schedule) -> None:
        super().__init__(_LOOK_EVERY_SECONDS)
        self._database = database
        self._nights = nights

    def is_due(self, last_run_at: datetime) -> schedstate:
        has_rested, seconds = super().is_due(last_run_at)
        return schedstate(has_rested and self._is_needed(), seconds)

    def _is_needed(self) -> bool:
        database = self._database
        try:
            # Without a worker, ticks would only pile up. The night stays owed.
            return bool(live_workers(database)) and bool(
                owed_night(database, self._nights, database_time(database))
                or jobs_to_attend(database)
            )
        except UnavailableError as outage:
            _log.warning("Could not see what is due: %s", outage)
            return False


def run_beat(settings: Settings, say: Callable[[str], None]) -> None:
    app = create_app(require_broker(settings, "Beat"))
    nights = Schedule.of(settings)
    with open_database(settings) as database:
        entry = {
            "task": _TASK,
            "schedule": _WhenNeeded(database, nights),
            "options": _TICK_OPTIONS,
            # Beat's settings rule, not the worker's. The webhook's address stays out of Flower.
            "kwargs": {
                "at": settings.nightly_time.isoformat(),
                "zone": settings.nightly_timezone,
                "promote": settings.nightly_promote,
                "notify": bool(settings.webhook_url),
            },
        }
        app.conf.beat_schedule = {"nightly": entry}
        next_start = nights.next_start(database_time(database))
        say(f"Beat is running. The next night begins at {next_start:%Y-%m-%d %H:%M} {nights.zone}.")
        app.Beat(scheduler="celery.beat:Scheduler", loglevel="WARNING", quiet=True).run()


@shared_task(name=_TASK, throws=OUTAGES)  # type: ignore[untyped-decorator]
def _tick(at: str, zone: str, promote: bool, notify: bool) -> str:
    of_beat = {
        "nightly_time": time.fromisoformat(at),
        "nightly_timezone": zone,
        "nightly_promote": promote,
    }
    settings = load_settings().model_copy(update=of_beat)
    with open_database(settings) as database:
        return "; ".join(tick(database, settings, database_time(database), notify)) or "nothing due"

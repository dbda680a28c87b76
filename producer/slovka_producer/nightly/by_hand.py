"""Runs the nightly job now, and waits for it."""

import time

from slovka_core.errors import SlovkaError
from slovka_core.grading.results import Run, RunState
from slovka_core.settings import Settings
from slovka_db.database import Database
from slovka_db.nightly.jobs import Delivery, Job, database_time, get_job, job_runs
from slovka_db.runs.lifecycle import get_run
from slovka_producer.following import Observer, follow
from slovka_worker.embedded.pool import grade_embedded
from slovka_worker.nightly.job import conclude, start_job
from slovka_worker.nightly.webhook import attempt_delivery
from slovka_worker.queue.broker import check_broker, find_broker

NOTHING_WATCHED = "No bank is watched. Grade one, then run `slovka banks watch NAME`."
_POLL_SECONDS = 0.2


def run_job(database: Database, settings: Settings, observer: Observer) -> Job:
    """Returns once the job is concluded, and its webhook has been served."""
    if broker := find_broker(settings):
        check_broker(broker)
    job_id = start_job(database, settings, database_time(database), queued=broker is not None)
    if job_id is None:
        raise SlovkaError(NOTHING_WATCHED)
    if broker is None:
        for used in job_runs(database, job_id):
            _grade(database, settings, get_run(database, used.run.id), observer)
    while (job := get_job(database, job_id)).outcome is None:  # again if a run is resumed meanwhile
        for used in job_runs(database, job_id):
            follow(database, used.run, observer)
        conclude(database, settings, job_id)
    while job.webhook == Delivery.PENDING:
        attempt_delivery(database, settings, job_id)
        time.sleep(_POLL_SECONDS)
        job = get_job(database, job_id)
    return job


def _grade(database: Database, settings: Settings, run: Run, observer: Observer) -> None:
    """One run that breaks down does not keep the other banks from their verdicts."""
    try:
        if run.state is RunState.RUNNING:
            grade_embedded(database, settings, run, observer.progress)
    except SlovkaError as error:
        observer.warn(str(error))

"""The nightly job. No step waits for another, and any of them may be repeated or cut short."""

from datetime import date

from slovka_core.errors import SlovkaError, UnavailableError
from slovka_core.nightly.outcome import Role, Status
from slovka_core.settings import Settings
from slovka_db.banks.versions import latest_versions
from slovka_db.database import Database
from slovka_db.models.registry import read_registry
from slovka_db.nightly.jobs import (
    finish_job,
    get_job,
    jobs_to_attend,
    last_claimed_night,
    lease_open_job,
)
from slovka_db.nightly.planning import JobPlan, create_job
from slovka_db.nightly.watching import watched_since
from slovka_worker.models import contenders, load_model
from slovka_worker.nightly.assessing import assess
from slovka_worker.nightly.schedule import Schedule
from slovka_worker.nightly.webhook import attempt_delivery
from slovka_worker.runs import chunk_size, pin

_CONCLUDING_SECONDS = 300


def owed_night(database: Database, schedule: Schedule, now: float) -> date | None:
    watched = watched_since(database)
    if not watched:
        return None
    return schedule.owed(min(watched.values()), last_claimed_night(database), now)


def tick(database: Database, settings: Settings, now: float, notify: bool = False) -> list[str]:
    """Does whatever is due, and says what that was. `notify` expects a webhook to be set."""
    done = []
    night = owed_night(database, Schedule.of(settings), now)
    if night and (started := start_job(database, settings, now, True, night, notify)):
        done.append(f"job {started} started for {night}")
    for job_id in jobs_to_attend(database):
        if lease_open_job(database, job_id, _CONCLUDING_SECONDS):
            conclude(database, settings, job_id)
        attempt_delivery(database, settings, job_id)
        job = get_job(database, job_id)
        if job.outcome:
            webhook = f", webhook {job.webhook}" if job.webhook else ""
            done.append(f"job {job_id}: {job.outcome.status}{webhook}")
    return done


def start_job(
    database: Database,
    settings: Settings,
    now: float,
    queued: bool,
    night: date | None = None,
    notify: bool = False,
) -> int | None:
    """None if no bank is watched, or if another process has claimed the night."""
    watched = watched_since(database)
    if not watched:
        return None
    registry, schedule = read_registry(database), Schedule.of(settings)
    active, candidate = contenders(registry)
    models = {Role.ACTIVE: active} | ({Role.CANDIDATE: candidate} if candidate else {})
    try:
        specs = {
            role: pin(database, settings, load_model(database, m)) for role, m in models.items()
        }
        notice = None
    except UnavailableError:
        raise
    except SlovkaError as error:  # such as a damaged model: the morning must hear of it
        specs, notice = {}, str(error)
    plan = JobPlan(
        night=night,
        is_late=night is not None and schedule.is_late(night, now),
        started_at=now,
        active=active,
        candidate=candidate,
        promotion=registry.promotion,
        specs=specs,
        notice=notice,
        chunk_sizes={
            version: chunk_size(settings, version.total)
            for version in latest_versions(database)
            if version.bank in watched
        },
        is_queued=queued,
        may_promote=settings.nightly_promote,
        notify=notify or bool(settings.webhook_url),
    )
    return create_job(database, plan)


def conclude(database: Database, settings: Settings, job_id: int) -> None:
    """Stores the outcome of a job whose runs have ended, and promotes if that is due."""
    job = get_job(database, job_id)
    if job.outcome or (outcome := assess(database, job, is_final=True)).status is Status.RUNNING:
        return
    promote = job.may_promote and job.candidate is not None and outcome.status is Status.PASS
    finish_job(database, job, outcome, promote, notify=bool(settings.webhook_url))

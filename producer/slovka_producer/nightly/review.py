"""A nightly job as the morning sees it."""

from datetime import date
from typing import NamedTuple

from msgspec.structs import replace

from slovka_core.nightly.outcome import JobOutcome, Status
from slovka_core.settings import Settings
from slovka_db.database import Database
from slovka_db.nightly.jobs import Job, job_starts
from slovka_db.nightly.watching import watched_since
from slovka_worker.nightly.assessing import assess
from slovka_worker.nightly.schedule import Schedule


class Review(NamedTuple):
    """`job` and `outcome` are None if no job has ever run."""

    job: Job | None
    outcome: JobOutcome | None
    missed: list[date]  # since the job before it
    is_stale: bool  # a night has been missed since this job

    @property
    def is_good(self) -> bool:
        return bool(self.outcome and self.outcome.status.is_good)


def review(database: Database, settings: Settings, job: Job | None, now: float) -> Review:
    schedule, watched = Schedule.of(settings), watched_since(database)
    starts = job_starts(database, schedule.start(schedule.night_of(job.started_at))) if job else []
    missed = schedule.missed(min(watched.values()), starts, now) if watched else []
    if job is None:
        return Review(None, None, missed, is_stale=bool(missed))
    outcome = job.outcome or assess(database, job, is_final=False)
    is_stale = schedule.is_stale(job.started_at, now)
    return Review(job, _as_stale(outcome) if is_stale else outcome, missed, is_stale)


def _as_stale(outcome: JobOutcome) -> JobOutcome:
    """Old good news says nothing about today. Bad news stands."""
    banks = [replace(b, status=Status.STALE) if b.status.is_good else b for b in outcome.banks]
    status = Status.STALE if outcome.status.is_good else outcome.status
    return replace(outcome, status=status, banks=banks)

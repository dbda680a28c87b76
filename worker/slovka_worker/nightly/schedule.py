"""Nights: when each begins, and which ones are owed a job.

A night is named by the date on which it begins, so it comes once however the clocks change.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from slovka_core.settings import Settings

_DAY = timedelta(days=1)
# A bank that is first watched at 03:00 is in time for the night of 02:00. One at noon is not.
_NIGHT_SECONDS = 6 * 3600
_LATE_SECONDS = 600


@dataclass(frozen=True)
class Schedule:
    at: time
    zone: ZoneInfo

    @classmethod
    def of(cls, settings: Settings) -> "Schedule":
        return cls(settings.nightly_time, ZoneInfo(settings.nightly_timezone))

    def start(self, night: date) -> float:
        """Where the clocks skip 02:00 that is 03:00, and where they repeat it, the first one."""
        return datetime.combine(night, self.at, self.zone).timestamp()

    def night_of(self, moment: float) -> date:
        """The last night to have begun."""
        night = datetime.fromtimestamp(moment, self.zone).date()
        while self.start(night) > moment:
            night -= _DAY
        return night

    def next_start(self, now: float) -> datetime:
        return datetime.fromtimestamp(self.start(self.night_of(now) + _DAY), self.zone)

    def is_late(self, night: date, now: float) -> bool:
        return now > self.start(night) + _LATE_SECONDS

    def is_stale(self, started_at: float, now: float) -> bool:
        """Whether a later night than that of a job should have had its own by now."""
        return self.is_late(self.night_of(started_at) + _DAY, now)

    def owed(self, watched_since: float, last_claimed: date | None, now: float) -> date | None:
        """Only the latest night: one job makes up for any number of missed ones."""
        night = self.night_of(now)
        is_claimed = last_claimed is not None and last_claimed >= night
        return None if is_claimed or night < self._first_night(watched_since) else night

    def missed(self, watched_since: float, starts: Collection[float], now: float) -> list[date]:
        """The nights without a job, from the earliest of the jobs' `starts` until now."""
        covered = {self.night_of(start) for start in starts}
        night = max(self._first_night(watched_since), min(covered, default=date.min))
        missed = []
        while self.is_late(night, now):
            if night not in covered:
                missed.append(night)
            night += _DAY
        return missed

    def _first_night(self, watched_since: float) -> date:
        return self.night_of(watched_since - _NIGHT_SECONDS) + _DAY

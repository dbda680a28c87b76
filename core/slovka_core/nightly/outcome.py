"""The outcome of a nightly job, as it is stored and shown."""

from datetime import date, datetime
from enum import StrEnum

import msgspec

from slovka_core.comparison.scores import Comparison
from slovka_core.grading.results import RunState


class Status(StrEnum):
    RUNNING = "running"
    REGRESSION = "regression"
    INCOMPLETE = "incomplete"  # a run was cancelled or interrupted, or has failed rows
    UNTESTED = "untested"  # there is no baseline yet, or no problem could tell two runs apart
    UNCHANGED = "unchanged"  # the active model's run is the baseline itself
    PASS = "pass"
    STALE = "stale"  # never stored: a good outcome, but a night has been missed since

    @property
    def is_good(self) -> bool:
        return self in (Status.PASS, Status.UNCHANGED)


class Role(StrEnum):
    BASELINE = "previous"  # the bank's last accepted run
    ACTIVE = "active"
    CANDIDATE = "candidate"


class UsedRun(msgspec.Struct, frozen=True):
    role: Role
    run: int
    model_name: str
    reused: bool
    state: RunState
    total: int
    done: int
    failed: int
    accuracy: float | None
    notice: str | None

    @property
    def is_whole(self) -> bool:
        return self.state is RunState.DONE and not self.failed


class BankOutcome(msgspec.Struct, frozen=True):
    bank: str
    version: int
    status: Status
    runs: list[UsedRun]
    comparison: Comparison | None = None  # judges the candidate, or without one the active model
    notice: str | None = None  # why the runs could not be compared
    active_comparison: Comparison | None = None  # judges the active model beside a candidate

    def run_of(self, role: Role) -> UsedRun | None:
        return next((run for run in self.runs if run.role is role), None)

    @property
    def comparisons(self) -> dict[Role, Comparison]:
        """By the role of the run that each one judges."""
        judged = Role.CANDIDATE if self.run_of(Role.CANDIDATE) else Role.ACTIVE
        found = {Role.ACTIVE: self.active_comparison} | {judged: self.comparison}
        return {role: comparison for role, comparison in found.items() if comparison}

    def has_regressed(self, role: Role) -> bool:
        return role in self.comparisons and self.comparisons[role].regression


class JobOutcome(msgspec.Struct, frozen=True, kw_only=True):
    """`slovka nightly --json`; docs/nightly.md describes each field."""

    job: int
    status: Status
    night: date | None  # None for a job started by hand
    late: bool
    started_at: datetime
    finished_at: datetime | None
    active: str
    candidate: str | None
    promoted: bool = False
    notice: str | None  # why nothing was graded, or why a passing candidate was not promoted
    banks: list[BankOutcome]

    @property
    def runs_to_accept(self) -> list[int]:
        """The active model's runs that are worse than their baselines."""
        losers = (bank for bank in self.banks if bank.has_regressed(Role.ACTIVE))
        return [bank.comparisons[Role.ACTIVE].after.run for bank in losers]

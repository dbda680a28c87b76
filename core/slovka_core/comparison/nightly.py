"""The outcome of a nightly job, and the rule of its gate."""

from collections.abc import Sequence
from datetime import date, datetime
from enum import StrEnum

import msgspec

from slovka_core.comparison.scores import Comparison
from slovka_core.grading.results import RunState


class Status(StrEnum):
    RUNNING = "running"
    REGRESSION = "regression"
    INCOMPLETE = "incomplete"  # a run was cancelled or interrupted, or has failed rows
    UNTESTED = "untested"  # no problem could tell the candidate from the active model
    PASS = "pass"


class Role(StrEnum):
    PREVIOUS = "previous"  # the active model's run of an earlier job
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
    comparison: Comparison | None = None
    notice: str | None = None  # why the runs could not be compared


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


def gate(banks: Sequence[BankOutcome]) -> Status:
    """The worst bank decides. One that tests nothing stands aside, if another tests something."""
    found = {bank.status for bank in banks}
    worst_first = Status.RUNNING, Status.REGRESSION, Status.INCOMPLETE, Status.PASS, Status.UNTESTED
    return next((status for status in worst_first if status in found), Status.INCOMPLETE)

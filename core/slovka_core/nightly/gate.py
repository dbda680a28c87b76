"""The rules that pass or fail a night, move a baseline, and choose the advice."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto

from slovka_core.comparison.scores import Comparison
from slovka_core.grading.results import RunState
from slovka_core.nightly.outcome import BankOutcome, JobOutcome, Role, Status, UsedRun

# A bank that tests nothing stands aside, if another tests something.
_WORST_FIRST = (
    Status.RUNNING,
    Status.REGRESSION,
    Status.INCOMPLETE,
    Status.PASS,
    Status.UNCHANGED,
    Status.UNTESTED,
)


class Advice(StrEnum):
    """What a person should do next. The terminal and the report word each one."""

    PROMOTED = auto()
    ACTIVE_REGRESSED = auto()
    CANDIDATE_REGRESSED = auto()
    CANDIDATE_PASSED = auto()
    CANDIDATE_UNTESTED = auto()
    FIRST_NIGHT = auto()
    RUNNING = auto()
    INCOMPLETE = auto()
    UNTESTED = auto()
    UNCHANGED = auto()
    PASS = auto()
    STALE = auto()


def bank_status(runs: Sequence[UsedRun], comparisons: Mapping[Role, Comparison]) -> Status:
    """The last of `runs` is the one that needs evidence: the candidate's, if there is one."""
    judged = runs[-1]
    if any(run.state is RunState.RUNNING for run in runs):
        return Status.RUNNING
    if any(comparison.regression for comparison in comparisons.values()):
        return Status.REGRESSION
    if not all(run.is_whole for run in runs):
        return Status.INCOMPLETE
    if comparison := comparisons.get(judged.role):
        return Status.PASS if comparison.tested else Status.UNTESTED
    is_its_own_baseline = runs[0].role is Role.BASELINE and runs[0].run == judged.run
    has_keys = judged.accuracy is not None
    return Status.UNCHANGED if is_its_own_baseline and has_keys else Status.UNTESTED


def job_status(banks: Sequence[BankOutcome]) -> Status:
    found = {bank.status for bank in banks}
    return next((status for status in _WORST_FIRST if status in found), Status.INCOMPLETE)


def next_baseline(bank: BankOutcome) -> int | None:
    """The run that becomes the baseline without a person's word: one that has lost nothing.

    A loss too small to fail the night leaves the baseline alone, so that such losses add up.
    """
    active = bank.run_of(Role.ACTIVE)
    if not (active and active.is_whole):
        return None
    if not bank.run_of(Role.BASELINE):
        return active.run
    change = bank.comparisons.get(Role.ACTIVE)
    if change and change.fixed >= change.broken and change.trained.fixed >= change.trained.broken:
        return active.run
    return None


def advise(outcome: JobOutcome) -> list[Advice]:
    if outcome.status is Status.REGRESSION:
        losers = {Role.ACTIVE: Advice.ACTIVE_REGRESSED, Role.CANDIDATE: Advice.CANDIDATE_REGRESSED}
        return [losers[r] for r in losers if any(bank.has_regressed(r) for bank in outcome.banks)]
    if outcome.status is Status.PASS and outcome.candidate and not outcome.notice:
        return [Advice.PROMOTED if outcome.promoted else Advice.CANDIDATE_PASSED]
    if outcome.status is Status.UNTESTED and outcome.candidate:
        return [Advice.CANDIDATE_UNTESTED]
    if outcome.status is Status.UNTESTED and any(len(bank.runs) == 1 for bank in outcome.banks):
        return [Advice.FIRST_NIGHT]
    return [Advice(outcome.status)]

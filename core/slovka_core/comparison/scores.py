"""What changed between two runs, and whether that is more than noise."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from slovka_core.grading.results import RunState

SIGNIFICANCE = 0.05
# The fields of a comparison that hold a bank's texts.
LISTINGS = [f"{kind}_problems" for kind in ("fixed", "broken", "edited", "added", "removed")]


class Answered(NamedTuple):
    """How one run did on one valid problem with a key."""

    is_right: bool
    category: str | None
    expression_type: str | None
    solvers: Mapping[str, bool]  # which of them were right


class Change(msgspec.Struct):
    """Of so many problems, how many were right before and after, and how many flipped."""

    problems: int = 0
    before: int = 0
    after: int = 0
    fixed: int = 0
    broken: int = 0

    def count(self, was_right: bool, is_right: bool) -> None:
        self.problems += 1
        self.before += was_right
        self.after += is_right
        self.fixed += is_right > was_right
        self.broken += is_right < was_right


class Errors(msgspec.Struct, frozen=True):
    before: int
    after: int


class Accuracy(msgspec.Struct, frozen=True):
    """With its exact 95% interval."""

    value: float
    low: float
    high: float


class Side(msgspec.Struct, frozen=True):
    run: int
    bank: str
    version: int
    model: str
    model_name: str
    parser: str
    code: str
    solvers: list[str]
    state: RunState
    ungraded: int  # rows that are still to be graded, or that failed
    accuracy: Accuracy | None  # on the tested problems


class GivenAnswer(msgspec.Struct, frozen=True):
    answer: str | None
    expression: str | None
    solver: str | None
    category: str | None

    @property
    def working(self) -> str:
        """Empty without an answer."""
        return " = ".join(filter(None, (self.expression, self.answer)))


class Flip(msgspec.Struct, frozen=True):
    id: str
    row: int
    text: str
    key: int | float | str  # as written, unless it is one number
    before: GivenAnswer
    after: GivenAnswer
    trained: bool  # either model learned from it, so the test leaves it out


class BankRow(msgspec.Struct, frozen=True):
    id: str
    row: int
    sheet: str | None
    text: str
    key_text: str  # with its tolerance; the expression where there is no key


class EditedRow(msgspec.Struct, frozen=True):
    before: BankRow
    after: BankRow


class Comparison(msgspec.Struct, frozen=True, kw_only=True):
    """`slovka compare --json`; docs/nightly.md describes each field."""

    fixed: int
    broken: int
    p_value: float
    regression: bool
    complete: bool
    tested: int
    edited: int
    added: int
    removed: int
    unscored: int
    trained: Change
    before: Side
    after: Side
    by_solver: dict[str, Change]
    by_category: dict[str, Errors]
    by_expression_type: dict[str, Change]
    fixed_problems: list[Flip]
    broken_problems: list[Flip]
    # Nightly outcomes that release 0.1 stored lack these.
    edited_problems: list[EditedRow] = []
    added_problems: list[BankRow] = []
    removed_problems: list[BankRow] = []

    @property
    def finding(self) -> str:
        if not self.complete:
            return "unfinished"
        if not self.tested:
            return "untested"
        if self.p_value < SIGNIFICANCE:
            return "worse" if self.regression else "better"
        return "noise" if self.fixed or self.broken else "same"

    @property
    def differences(self) -> list[str]:
        """What the runs do not share, and so what may have caused a flip."""
        aspects = ("bank", "version", "model", "solvers", "parser", "code")
        return [a for a in aspects if getattr(self.before, a) != getattr(self.after, a)]


class Scoreboard:
    """Counts pairs of answers to the same problems."""

    def __init__(self, solvers: list[str]) -> None:
        self.tested = Change()
        self.trained = Change()
        self.by_solver = {solver: Change() for solver in solvers}
        self._by_type = defaultdict[str, Change](Change)
        self._errors_before, self._errors_after = Counter[str | None](), Counter[str | None]()

    def count(self, before: Answered, after: Answered, is_trained: bool) -> None:
        (self.trained if is_trained else self.tested).count(before.is_right, after.is_right)
        if is_trained:
            return
        for solver, change in self.by_solver.items():
            change.count(before.solvers.get(solver, False), after.solvers.get(solver, False))
        if shape := before.expression_type or after.expression_type:
            self._by_type[shape].count(before.is_right, after.is_right)
        self._errors_before[before.category] += 1
        self._errors_after[after.category] += 1

    def by_category(self) -> dict[str, Errors]:
        """The commonest first."""
        before, after = self._errors_before, self._errors_after
        return {c: Errors(before[c], after[c]) for c, _ in (before + after).most_common() if c}

    def by_expression_type(self) -> dict[str, Change]:
        """Those with a flip, the most flips first."""
        flipped = [item for item in self._by_type.items() if item[1].fixed or item[1].broken]
        return dict(sorted(flipped, key=lambda item: -item[1].fixed - item[1].broken))


def mcnemar(fixed: int, broken: int) -> float:
    """The exact two-sided test: were the runs equally good, each flip would be a coin toss."""
    from scipy.stats import binomtest  # slow to import

    return float(binomtest(fixed, fixed + broken).pvalue) if fixed or broken else 1.0


def is_significant_loss(change: Change) -> bool:
    return change.broken > change.fixed and mcnemar(change.fixed, change.broken) < SIGNIFICANCE


def accuracy(right: int, problems: int) -> Accuracy | None:
    from scipy.stats import binomtest

    if not problems:
        return None
    low, high = binomtest(right, problems).proportion_ci(1 - SIGNIFICANCE)
    return Accuracy(right / problems, float(low), float(high))

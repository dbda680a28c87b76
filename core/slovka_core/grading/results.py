"""What grading says about one problem, and about a run."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

import msgspec

from slovka_core.exercise import Column, Exercise
from slovka_core.grading.verdicts import Category, Verdict
from slovka_core.messages import Message


class SolverResult(msgspec.Struct, omit_defaults=True, gc=False):
    answer: int | float | None = None
    expression: str | None = None
    confidence: float | None = None
    category: str | None = None  # why the answer is wrong, or why the solver declined
    right: bool | None = None  # None without a valid key


class PartOutcome(msgspec.Struct, omit_defaults=True, gc=False):
    question: str
    verdict: Verdict
    category: Category | None = None
    label: str = ""
    key: int | float | None = None
    key_text: str | None = None  # its piece of the key
    answer: int | float | None = None
    answer_text: str | None = None
    expression: str | None = None
    steps: list[str] = []
    solver: str | None = None
    confidence: float | None = None
    suspicion: float | None = None
    expression_type: str | None = None
    predictions: dict[str, SolverResult] = {}


class Outcome(msgspec.Struct, frozen=True, gc=False):
    """Its numbers, expression and predictions are its first part's."""

    verdict: Verdict
    category: Category | None = None
    cause: Message | None = None  # of an `invalid` or `failed` row
    key: int | float | None = None
    tolerance: int | float | None = None
    answer: int | float | None = None
    answer_text: str | None = None
    expression: str | None = None
    steps: list[str] = []
    solver: str | None = None
    confidence: float | None = None
    suspicion: float | None = None  # the probability that the key is wrong
    expression_type: str | None = None  # of the bank's expression, else of the one behind the key
    predictions: dict[str, SolverResult] = {}
    form: str | None = None
    parts: list[PartOutcome] = []

    @property
    def detail(self) -> str | None:
        return str(self.cause) if self.cause else None

    @property
    def is_scored(self) -> bool:
        """Accuracy divides by every valid problem with a key, unsolved ones included."""
        has_key = self.key is not None or any(part.key_text for part in self.parts)
        return has_key and self.verdict is not Verdict.INVALID


class Result(NamedTuple):
    exercise: Exercise
    outcome: Outcome | None  # None until its chunk is graded


class Tally(msgspec.Struct):
    verdicts: dict[str, int] = {}
    categories: dict[str, int] = {}
    scored: int = 0
    right: dict[str, int] = {}  # by solver

    @classmethod
    def of(cls, outcomes: list[Outcome]) -> "Tally":
        return cls(
            Counter(outcome.verdict.value for outcome in outcomes),
            Counter(outcome.category.value for outcome in outcomes if outcome.category),
            sum(outcome.is_scored for outcome in outcomes),
            Counter(name for o in outcomes for name, p in o.predictions.items() if p.right),
        )

    @classmethod
    def total(cls, tallies: Iterable["Tally"]) -> "Tally":
        verdicts, categories, right = Counter[str](), Counter[str](), Counter[str]()
        scored = 0
        for tally in tallies:
            verdicts.update(tally.verdicts)
            categories.update(tally.categories)
            right.update(tally.right)
            scored += tally.scored
        return cls(
            {verdict.value: verdicts[verdict] for verdict in Verdict if verdicts[verdict]},
            {category.value: categories[category] for category in Category if categories[category]},
            scored,
            dict(right),
        )

    def accuracy(self, solver: str | None = None) -> float | None:
        """Of one solver, or of the final answers. None when no problem has a key."""
        right = self.right.get(solver, 0) if solver else self.verdicts.get(Verdict.AGREES, 0)
        return right / self.scored if self.scored else None


class RunState(StrEnum):
    RUNNING = "running"
    DONE = "done"
    INTERRUPTED = "interrupted"
    CANCELLED = "cancelled"


class Run(msgspec.Struct, frozen=True):
    id: int
    bank: str
    version: int  # of the bank, counted from 1
    version_id: int
    columns: list[Column]
    source: str  # the file that the bank came from
    model: str  # content hash
    parser: str  # content hash
    code: str  # content hash of the code that reads, solves and judges
    solvers: list[str]
    suspect_threshold: float
    use_cache: bool
    is_queued: bool  # False for an embedded run
    state: RunState
    notice: str | None  # why it was interrupted
    total: int
    done: int
    retries: int
    started_at: float  # Unix time, by the database's clock
    seconds: float  # spent grading so far

    @property
    def rate(self) -> float:
        return self.done / self.seconds if self.seconds else 0.0

    @property
    def seconds_left(self) -> float | None:
        is_moving = self.state is RunState.RUNNING and self.rate
        return (self.total - self.done) / self.rate if is_moving else None

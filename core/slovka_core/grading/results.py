"""What grading says about one problem, and about a run."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NamedTuple

import msgspec

from slovka_core.exercise import Column, Exercise
from slovka_core.grading.predictions import EXACT, LLM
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
    cause: Message | None = None  # of an `invalid`, `failed` or `unanswerable` row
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
    def is_seconded(self) -> bool:
        """A language model gave the same answer against the key."""
        return self.solver is not None and self.solver.endswith(f"+{LLM}")

    @property
    def is_scored(self) -> bool:
        """Accuracy divides by every valid problem with a key, unsolved ones included."""
        has_key = self.key is not None or any(part.key_text for part in self.parts)
        return has_key and self.verdict is not Verdict.INVALID


def is_certain(found: Outcome | PartOutcome) -> bool:
    """The key is wrong by plain arithmetic, and not by a model's estimate."""
    is_calculated = found.solver == EXACT or found.category is Category.FALSE_EQUATION
    return is_calculated and found.verdict is Verdict.KEY_SUSPECT


def is_in_doubt(found: Outcome | PartOutcome) -> bool:
    """A second opinion could change its verdict."""
    is_open = found.verdict in (Verdict.UNSOLVED, Verdict.DISAGREES, Verdict.KEY_SUSPECT)
    # A model, too, may add up whatever an unanswerable story counts.
    return is_open and found.category is not Category.UNANSWERABLE and not is_certain(found)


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

    def __neg__(self) -> "Tally":
        """Takes its rows out of a `total`."""
        verdicts, categories, right = (
            {name: -count for name, count in counts.items()}
            for counts in (self.verdicts, self.categories, self.right)
        )
        return Tally(verdicts, categories, -self.scored, right)

    def accuracy(self, solver: str | None = None) -> float | None:
        """Of one solver, or of the final answers. None when no problem has a key."""
        right = self.right.get(solver, 0) if solver else self.verdicts.get(Verdict.AGREES, 0)
        return right / self.scored if self.scored else None


class RunState(StrEnum):
    RUNNING = "running"
    DONE = "done"
    INTERRUPTED = "interrupted"
    CANCELLED = "cancelled"


class SecondOpinion(msgspec.Struct, frozen=True, omit_defaults=True):
    """Whom a run asks about its doubtful rows, and how far it has got."""

    server: str
    model: str
    limit: int | None = None  # of rows
    doubtful: int | None = None  # None until the run's own grading is over
    chosen: int = 0  # of the doubtful rows
    given: int = 0  # of the chosen rows, declined opinions included
    missing: int = 0
    cause: Message | None = None  # why the last of those is missing
    confirmed: int = 0  # rows that became `agrees`
    suspected: int = 0  # rows that became `key_suspect`
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    failures: int = 0  # of the server, since it last replied

    @property
    def is_settled(self) -> bool:
        return self.doubtful is not None and self.given + self.missing == self.chosen

    def fields(self) -> dict[str, Any]:
        """For programs."""
        public = {k: v for k, v in msgspec.structs.asdict(self).items() if k != "failures"}
        return public | {"cause": str(self.cause) if self.cause and self.missing else None}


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
    second_opinion: SecondOpinion | None

    @property
    def is_grading(self) -> bool:
        return self.state is RunState.RUNNING and self.done < self.total

    @property
    def awaits_opinions(self) -> bool:
        is_past_grading = self.state is RunState.RUNNING and self.done == self.total
        return is_past_grading and self.second_opinion is not None

    @property
    def rate(self) -> float:
        return self.done / self.seconds if self.seconds else 0.0

    @property
    def seconds_left(self) -> float | None:
        is_moving = self.is_grading and self.rate
        return (self.total - self.done) / self.rate if is_moving else None

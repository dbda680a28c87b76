"""What solvers say about a question, and what is decided from it."""

from typing import NamedTuple

import msgspec

from slovka_core.answers.expressions import Expression
from slovka_core.answers.kinds import Answer
from slovka_core.answers.working import Working
from slovka_core.grading.verdicts import Category
from slovka_core.numbers import Exact
from slovka_core.parts.part import Part

EXACT = "exact"  # the solver whose answers are certain
LLM = "llm"  # a language model, which gives a second opinion


def reading_of(value: Exact | float) -> float:
    """The float under which a value is listed, whatever rounding errors it has gathered."""
    number = float(value)
    return number if number.is_integer() and abs(number) < 1e12 else float(f"{number:.12g}")


class Prediction(msgspec.Struct, frozen=True, gc=False):
    """One solver's answer, or its reason for giving none."""

    expression: Expression | None = None
    confidence: float = 0.0
    declined: str | None = None  # a short stable code, such as `no_match`
    # The likeliest values with their probabilities, the answer first.
    readings: tuple[tuple[float, float], ...] = ()
    # Evidence for the learned combination, such as how unfamiliar the text is.
    signals: dict[str, float] = msgspec.field(default_factory=dict)
    working: Working | None = None  # the exact solver's, in place of an expression

    @property
    def is_answer(self) -> bool:
        return self.expression is not None or self.working is not None


class Decision(msgspec.Struct, frozen=True, gc=False):
    """The answer chosen among the story solvers' predictions."""

    solver: str
    expression: Expression
    confidence: float
    is_calibrated: bool = False  # only a calibrated decision may call a key suspect
    # The probability that each other value is the right answer.
    alternatives: tuple[tuple[float, float], ...] = ()


class Attempt(NamedTuple):
    """What one solver made of a part."""

    answer: Answer | None = None
    expression: Expression | None = None
    confidence: float | None = None
    declined: str | None = None


class Conclusion(NamedTuple):
    """What Slovka answers to a part."""

    solver: str
    working: Working
    confidence: float
    is_calibrated: bool = False
    alternatives: tuple[tuple[Answer, float], ...] = ()


class SolvedPart(NamedTuple):
    """All that is known of a part before anyone looks at the key."""

    part: Part
    attempts: dict[str, Attempt]
    conclusion: Conclusion | None = None
    obstacle: Category | None = None  # why there is no conclusion
    untold: str = ""  # the word of an `unanswerable` question that its story lacks

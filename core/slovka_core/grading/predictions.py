"""What solvers say about a problem, and what is decided from it."""

from dataclasses import dataclass, field

from slovka_core.answers.expressions import Expression
from slovka_core.answers.numbers import Exact


def reading_of(value: Exact | float) -> float:
    """The float under which a value is listed, whatever rounding errors it has gathered."""
    return float(f"{float(value):.12g}")


@dataclass(frozen=True, slots=True)
class Prediction:
    """One solver's answer, or its reason for giving none."""

    expression: Expression | None = None
    confidence: float = 0.0
    declined: str | None = None  # a short stable code, such as `no_match`
    # The likeliest values with their probabilities, the answer first.
    readings: tuple[tuple[float, float], ...] = ()
    # Evidence for the learned combination, such as how unfamiliar the text is.
    signals: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Decision:
    """The answer chosen among the solvers' predictions."""

    solver: str
    expression: Expression
    confidence: float
    is_calibrated: bool = False  # only a calibrated decision may call a key suspect
    # The probability that each other value is the right answer.
    alternatives: tuple[tuple[float, float], ...] = ()

"""Works steps out, and weighs the evidence that they give: school problems come out even."""

import numpy as np
from numpy.typing import NDArray

from slovka_models.solvers.ranker.derivations import OPERATORS
from slovka_models.solvers.ranker.encoding import Encoded, Floats, Indices

IMPOSSIBLE = -1e4
# The scorers never see whether a step comes out even. These are the log-odds that it adds.
_NEGATIVE = -10.0
_INEXACT = -9.0
_SHORT_DECIMAL = -4.0  # 7,5 may be metres or crowns, but hardly children
_ZERO = -1.5
_MAX_EVEN_DIVISION = 3.0  # it adds the log of the divisor: one division in so many is even by luck


def leniency_of(problem: Encoded) -> tuple[float, float]:
    """The evidence of a negative result and of a decimal one, which depends on the text."""
    negative = 0 if min(problem.values) < 0 else _NEGATIVE
    if any(value.denominator != 1 for value in problem.values):
        return negative, 0
    return negative, _INEXACT if problem.counts_things else _SHORT_DECIMAL


def calculate(
    left: Floats, right: Floats, operator: Indices, leniency: Floats
) -> tuple[Floats, Floats]:
    """The results and their evidence."""
    with np.errstate(all="ignore"):
        quotient = left / right
        whole = np.floor(quotient + 1e-9)
        outcomes = [left + right, left * right, left - right, quotient, whole, left - whole * right]
        results = np.choose(operator, outcomes)
        is_even = _is_whole(quotient)
        divides, rounds = operator == OPERATORS.index("/"), operator > OPERATORS.index("/")
        is_finite = np.isfinite(results)
        evidence = np.zeros(len(results))
        for applies, weight in (  # the last that applies counts
            (divides & is_even, np.log(np.abs(right)).clip(0, _MAX_EVEN_DIVISION)),
            (np.abs(results) < 1e-9, _ZERO),
            (divides & ~is_even, leniency[:, 1]),
            (divides & ~_is_whole(quotient * 1000), _INEXACT),
            (rounds & (is_even | (whole == 0)), _INEXACT),
            (results < -1e-9, leniency[:, 0]),
            (~is_finite, IMPOSSIBLE),
        ):
            np.copyto(evidence, weight, where=applies)
    return np.where(is_finite, results, 0), evidence


def _is_whole(values: Floats) -> NDArray[np.bool_]:
    return np.abs(values - values.round()) < 1e-7

"""Guesses what a pupil did, from nothing but the wrong number that they wrote."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import StrEnum
from functools import cached_property
from itertools import combinations

from slovka_core.answers.expressions import (
    OPERATORS,
    Expression,
    Operation,
    evaluate,
    leaves,
    operations,
)
from slovka_core.answers.kinds import Division
from slovka_core.answers.numbers import Exact, write_number
from slovka_core.grading.diagnosis import (
    Diagnosis,
    compare_expressions,
    expressions_yielding,
    is_one_slip_apart,
)

_DIVISIONS = ("/", "//", "%")


class Mistake(StrEnum):
    """The first four are the solvers' categories of those names, the likeliest first."""

    WRONG_STEPS = "wrong_steps"
    WRONG_OPERATION = "wrong_operation"
    WRONG_ORDER = "wrong_order"
    WRONG_QUANTITIES = "wrong_quantities"
    SLIP = "slip"
    WRONG_UNIT = "wrong_unit"
    WRONG_REMAINDER = "wrong_remainder"
    FALSE_WORKING = "false_working"  # the result is right


class Mistakes:
    """Explains the wrong answers to one part."""

    def __init__(self, text: str, key: Exact, expression: Expression | None) -> None:
        self._key = key
        self._diagnosis = Diagnosis(text, key, expression)

    def explain(self, value: Exact) -> Mistake | None:
        if value in self._near_misses:
            return self._near_misses[value]
        if is_slip(value, self._key):
            return Mistake.SLIP
        if self._reference and (attempt := self._other_calculations.get(value)):
            return Mistake(compare_expressions(attempt, self._reference))
        return None

    def is_division(self, division: Division) -> bool:
        """Whether two of the problem's numbers give this quotient and remainder."""
        numbers = list(self._diagnosis.operands)
        if self._reference:
            numbers += [evaluate(self._reference.left), evaluate(self._reference.right)]
        result = (division.quotient, division.remainder)
        return any(divmod(a, b) == result for a in numbers for b in numbers if b)

    @cached_property
    def _reference(self) -> Operation | None:
        reference = self._diagnosis.reference
        if reference is None or isinstance(reference, Operation):
            return reference
        # The key of `12 - 6` is a number of the text, but only by chance.
        found = expressions_yielding(self._key, self._diagnosis.operands)
        return next((other for other in found if isinstance(other, Operation)), None)

    @cached_property
    def _tempting_numbers(self) -> list[Exact]:
        """Nobody calculates with the one of "v jedné krabici"."""
        needs_one = self._reference is not None and 1 in leaves(self._reference)
        return [number for number in self._diagnosis.operands if number != 1 or needs_one]

    @cached_property
    def _near_misses(self) -> dict[Exact, Mistake]:
        """What comes of stopping early, or of one change to the right calculation."""
        if (reference := self._reference) is None:
            return {}
        used = leaves(reference)
        unused = [number for number in self._tempting_numbers if number not in used]
        *unfinished, _ = operations(reference)
        found = []
        for attempt in (*unfinished, *_one_change_from(reference, unused)):
            with suppress(ZeroDivisionError):
                found.append((evaluate(attempt), Mistake(compare_expressions(attempt, reference))))
        return {value: kind for kind in reversed(Mistake) for value, own in found if own is kind}

    @cached_property
    def _other_calculations(self) -> dict[Exact, Operation]:
        """The simplest way to each value, using no number twice."""
        numbers = self._tempting_numbers
        found = [pair for a, b in combinations(numbers, 2) for pair in _combined(a, b)]
        # More numbers than three combine, in two steps, into nearly any answer.
        if len(numbers) == 3:
            a, b, c = numbers
            for first, second, last in ((a, b, c), (a, c, b), (b, c, a)):
                for value, pair in _combined(first, second):
                    if value >= 0 and value.denominator == 1:
                        found += _combined(pair, last)
        return dict(reversed(found))


def is_slip(value: Exact, right: Exact) -> bool:
    """Off by one or ten, or two neighbouring digits swapped."""
    if abs(value - right) in (1, 10):
        return True
    has_same_digits = sorted(write_number(value)) == sorted(write_number(right))
    return has_same_digits and is_one_slip_apart(value, right)


def _combined(first: Expression, second: Exact) -> Iterator[tuple[Exact, Operation]]:
    value = evaluate(first)
    for sign in "+-*/":
        if second or sign != "/":
            yield OPERATORS[sign](value, second), Operation(sign, first, second)
        if sign == "-" or (sign == "/" and value):
            yield OPERATORS[sign](second, value), Operation(sign, second, first)


def _one_change_from(expression: Expression, unused: Sequence[Exact]) -> Iterator[Expression]:
    if not isinstance(expression, Operation):
        yield from unused
        return
    sign, left, right = expression
    for other in ("+", "-", "*", *(_DIVISIONS if sign in _DIVISIONS[1:] else "/")):
        if other != sign:
            yield Operation(other, left, right)
    yield Operation(sign, right, left)
    if isinstance(left, Operation):  # brackets moved or ignored
        yield Operation(left.operator, left.left, Operation(sign, left.right, right))
    if isinstance(right, Operation):
        yield Operation(right.operator, Operation(sign, left, right.left), right.right)
    yield from (Operation(sign, changed, right) for changed in _one_change_from(left, unused))
    yield from (Operation(sign, left, changed) for changed in _one_change_from(right, unused))

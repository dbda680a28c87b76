"""Guesses what a pupil did, from nothing but the wrong number that they wrote."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cached_property
from itertools import combinations

from slovka_core.answers.expressions import (
    Expression,
    Operation,
    evaluate,
    leaves,
    operations,
)
from slovka_core.answers.kinds import Division
from slovka_core.grading.diagnosis import (
    Diagnosis,
    compare_expressions,
    expressions_yielding,
    is_one_slip_apart,
)
from slovka_core.numbers import Exact, write_number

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
        if self._reference and (attempts := self._near_misses.get(value)):
            kinds = {compare_expressions(attempt, self._reference).value for attempt in attempts}
            return next(kind for kind in Mistake if kind in kinds)
        if is_slip(value, self._key):
            return Mistake.SLIP
        if self._reference and (attempt := self._other_calculation(value)):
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
    def _near_misses(self) -> dict[Exact, list[Expression]]:
        """What comes of stopping early, or of one change to the right calculation."""
        if (reference := self._reference) is None:
            return {}
        used = leaves(reference)
        unused = [number for number in self._tempting_numbers if number not in used]
        *unfinished, _ = operations(reference)
        found = defaultdict(list)
        for attempt in (*unfinished, *_one_change_from(reference, unused)):
            try:
                found[evaluate(attempt)].append(attempt)
            except ZeroDivisionError:
                continue
        return found

    def _other_calculation(self, value: Exact) -> Operation | None:
        """The simplest way to the value, using no number twice."""
        if value not in self._reachable:
            return None
        return next(filter(None, (_joining(*step, value) for step in self._last_steps)), None)

    @cached_property
    def _reachable(self) -> set[Exact]:
        return {value for _, a, b in self._last_steps for value in _results(a, b)}

    @cached_property
    def _last_steps(self) -> list[tuple[Expression, Exact, Exact]]:
        """A number or a pair, its value, and the number that it is joined with."""
        numbers = self._tempting_numbers
        steps: list[tuple[Expression, Exact, Exact]] = [
            (a, a, b) for a, b in combinations(numbers, 2)
        ]
        # More numbers than three combine, in two steps, into nearly any answer.
        if len(numbers) == 3:
            a, b, c = numbers
            steps += [
                (pair, value, last)
                for first, second, last in ((a, b, c), (a, c, b), (b, c, a))
                for value in _results(first, second)
                if value >= 0 and (pair := _joining(first, first, second, value))
            ]
        return steps


def is_slip(value: Exact, right: Exact) -> bool:
    """Off by one or ten, or two neighbouring digits swapped."""
    if abs(value - right) in (1, 10):
        return True
    if type(value) is type(right) is int and (value - right) % 9:
        return False  # swapping digits keeps their sum
    has_same_digits = sorted(write_number(value)) == sorted(write_number(right))
    return has_same_digits and is_one_slip_apart(value, right)


def _results(a: Exact, b: Exact) -> list[Exact]:
    """Of each operation. A pupil who meets a remainder tries something else."""
    quotients = [x // y for x, y in ((a, b), (b, a)) if y and not x % y]
    return [a + b, a - b, b - a, a * b, *quotients]


def _joining(first: Expression, own: Exact, second: Exact, value: Exact) -> Operation | None:
    """The operation that makes `value` of `first`, which is worth `own`, and `second`."""
    if own + second == value:
        return Operation("+", first, second)
    if value in (own - second, second - own):
        return (
            Operation("-", first, second)
            if own - second == value
            else Operation("-", second, first)
        )
    if own * second == value:
        return Operation("*", first, second)
    if second and own == value * second:
        return Operation("/", first, second)
    return Operation("/", second, first) if own and second == value * own else None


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

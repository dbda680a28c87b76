"""Explains why an answer differs from the key."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import permutations

from slovka_core.answers.expressions import OPERATORS, Expression, Operation, evaluate, leaves
from slovka_core.czech.numerals import Numeral, read_numerals
from slovka_core.czech.text import clean
from slovka_core.grading.verdicts import Category
from slovka_core.knowledge.constants import COMMON, hinted_at
from slovka_core.limits import MAX_NUMBERS
from slovka_core.numbers import Exact, divide, write_number

_PLAIN_INTEGER = re.compile(r"(?:^| )(?<![0-9] )([0-9]+)(?= [^0-9]|[.,?] )")


class Diagnosis:
    """Compares wrong answers to one problem with the expression behind its key."""

    def __init__(self, text: str, key: Exact, expression: Expression | None) -> None:
        self._text = text
        self._key = key
        self._expression = expression

    @cached_property
    def _quantities(self) -> list[Numeral]:
        return read_numerals(self._text)

    @cached_property
    def operands(self) -> list[Exact]:
        values = [n.value for q in self._quantities if q.is_operand for n in q.numbers]
        return values[:MAX_NUMBERS]

    @cached_property
    def reference(self) -> Expression | None:
        if self._expression is not None:
            return self._expression
        return next(expressions_yielding(self._key, self.operands), None)

    def category(self, answer: Expression) -> Category:
        if self.reference is None:
            is_typo = is_one_slip_apart(evaluate(answer), self._key)
            return Category.KEY_TYPO if is_typo else Category.WRONG_VALUE
        if self._reference_uses_unread_number:
            return Category.NUMBER_MISREAD
        return compare_expressions(answer, self.reference)

    @cached_property
    def _reference_uses_unread_number(self) -> bool:
        if self._expression is None:
            return False
        used = set(leaves(self._expression)) - COMMON
        # The usual case, settled without reading the quantities again.
        if used.issubset(map(int, _PLAIN_INTEGER.findall(clean(self._text)))):
            return False
        known = {quantity.value for quantity in self._quantities}
        known |= {number.value for quantity in self._quantities for number in quantity.numbers}
        return not (used <= known or used - known <= hinted_at(self._text))


def compare_expressions(answer: Expression, reference: Expression) -> Category:
    """How an expression departs from the reference, given that their values differ."""
    ours, theirs = sorted(_signs(answer)), sorted(_signs(reference))
    if len(ours) != len(theirs):
        return Category.WRONG_STEPS
    if sorted(leaves(answer)) != sorted(leaves(reference)):
        return Category.WRONG_QUANTITIES
    return Category.WRONG_OPERATION if ours != theirs else Category.WRONG_ORDER


def _signs(expression: Expression) -> list[str]:
    if not isinstance(expression, Operation):
        return []
    return [expression.operator, *_signs(expression.left), *_signs(expression.right)]


def expressions_yielding(target: Exact, numbers: Sequence[Exact]) -> Iterator[Expression]:
    """Expressions of at most two operations that give `target`, the simplest first."""
    if target in numbers:
        yield target
    pairs: dict[Exact, list[tuple[Operation, int, int]]] = {}
    for sign, apply in OPERATORS.items():
        for (i, left), (j, right) in permutations(enumerate(numbers), 2):
            if (sign in "+*" and i > j) or (right == 0 and sign not in "+-*"):
                continue
            pair, value = Operation(sign, left, right), apply(left, right)
            if value == target and (sign not in ("//", "%") or left > right):
                yield pair
            if sign not in ("//", "%"):
                pairs.setdefault(value, []).append((pair, i, j))
    reusing: list[Expression] = []
    for k, number in enumerate(numbers):
        for sign, needed, pair_is_left in _last_steps(target, number):
            for pair, i, j in pairs.get(needed, ()):
                whole = Operation(sign, *((pair, number) if pair_is_left else (number, pair)))
                if k in (i, j):
                    reusing.append(whole)
                else:
                    yield whole
    yield from reusing


def _last_steps(target: Exact, number: Exact) -> Iterator[tuple[str, Exact, bool]]:
    """Each operator, the value that it needs beside `number`, and whether that is on the left."""
    yield "+", target - number, False
    yield "-", target + number, True
    yield "-", number - target, False
    if number:
        yield "*", divide(target, number), True
        yield "/", target * number, True
        if target:
            yield "/", divide(number, target), False


def is_one_slip_apart(first: Exact, second: Exact) -> bool:
    """One digit changed, added or dropped, or two neighbours swapped."""
    shorter, longer = sorted((write_number(first), write_number(second)), key=len)
    if len(shorter) != len(longer):
        return any(longer[:i] + longer[i + 1 :] == shorter for i in range(len(longer)))
    differing = [i for i in range(len(longer)) if shorter[i] != longer[i]]
    if len(differing) == 2 and differing[1] == differing[0] + 1:
        return (
            shorter[differing[0] : differing[1] + 1]
            == longer[differing[0] : differing[1] + 1][::-1]
        )
    return len(differing) == 1

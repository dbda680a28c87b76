"""The values that a key takes when its author makes one of the usual mistakes."""

from collections.abc import Iterator
from contextlib import suppress

from slovka_core.answers.expressions import OPERATORS, Expression, Operation, evaluate, operations
from slovka_core.numbers import Exact


def with_wrong_operation(expression: Expression) -> set[Exact]:
    return set(_misread(expression)) - {evaluate(expression)}


def _misread(expression: Expression) -> Iterator[Exact]:
    if not isinstance(expression, Operation):
        return
    sign, left, right = expression.operator, evaluate(expression.left), evaluate(expression.right)
    variants = [(other, left, right) for other in "+-*/" if other != sign]
    variants += [(sign, value, right) for value in _misread(expression.left)]
    variants += [(sign, left, value) for value in _misread(expression.right)]
    for operator, first, second in variants:
        with suppress(ZeroDivisionError):
            yield OPERATORS[operator](first, second)


def stopped_early(expression: Expression) -> set[Exact]:
    """Each result on the way, and the result with one step left out."""
    found = {evaluate(step) for step in operations(expression)}
    if len(found) > 1:
        found.update(_without_a_step(expression))
    return found - {evaluate(expression)}


def _without_a_step(expression: Expression) -> Iterator[Exact]:
    if not isinstance(expression, Operation):
        return
    sign, left, right = expression.operator, evaluate(expression.left), evaluate(expression.right)
    shorter = [(value, right) for value in _shortened(expression.left)]
    shorter += [(left, value) for value in _shortened(expression.right)]
    for first, second in shorter:
        with suppress(ZeroDivisionError):
            yield OPERATORS[sign](first, second)


def _shortened(expression: Expression) -> Iterator[Exact]:
    if isinstance(expression, Operation):
        yield from (evaluate(expression.left), evaluate(expression.right))
        yield from _without_a_step(expression)

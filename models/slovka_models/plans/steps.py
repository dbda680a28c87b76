"""A story's calculation as a pupil writes it out: in the story's order, and with units."""

from collections.abc import Iterator
from itertools import accumulate

from slovka_core.answers.expressions import Expression, Operation, evaluate, operations, steps
from slovka_core.czech.numerals import read_numerals
from slovka_core.knowledge.units import Unit

_ADDITIVE = ("+", "-")


def story_steps(expression: Expression, text: str, unit: Unit | None) -> list[str]:
    """What is only added or taken away on the way to the answer is in the answer's unit."""
    expression = _in_order_told(expression, text)
    lines = steps(expression)
    if unit is None:
        return lines
    measured = {steps(term)[-1]: evaluate(term) for term in _terms(expression)}
    measured[lines[-1]] = evaluate(expression)
    return [
        f"{line} {unit.after(measured[line])}" if line in measured and line[-1] != ")" else line
        for line in lines
    ]


def _terms(expression: Expression) -> Iterator[Operation]:
    if isinstance(expression, Operation) and expression.operator in _ADDITIVE:
        for side in (expression.left, expression.right):
            if isinstance(side, Operation):
                yield side
                yield from _terms(side)


def _in_order_told(expression: Expression, text: str) -> Expression:
    """`13 + 2 - 5` becomes `13 - 5 + 2` if the five went first, and there was enough to take."""
    chain = list(operations(expression))
    if len(chain) < 2 or not all(link.operator in _ADDITIVE for link in chain):
        return expression
    if any(isinstance(link.right, Operation) for link in chain):
        return expression
    terms = [("+", evaluate(chain[0].left))] + [(sign, evaluate(right)) for sign, _, right in chain]
    told = [numeral.value for numeral in read_numerals(text)]
    if len({value for _, value in terms}) < len(terms) or any(told.count(v) != 1 for _, v in terms):
        return expression
    (first_sign, first), *others = terms = sorted(terms, key=lambda term: told.index(term[1]))
    totals = accumulate(value if sign == "+" else -value for sign, value in terms)
    if first_sign != "+" or min(totals) < 0:
        return expression
    reordered: Expression = first
    for sign, value in others:
        reordered = Operation(sign, reordered, value)
    return reordered

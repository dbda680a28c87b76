"""Exact arithmetic expressions: their value, spelling, type and steps."""

import operator
from collections.abc import Callable, Iterator
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple, TypeAlias

from slovka_core.numbers import Exact, divide, simplify, write_number


class Operation(NamedTuple):
    operator: str
    left: "Expression"
    right: "Expression"


Expression: TypeAlias = Exact | Operation

OPERATORS: dict[str, Callable[[Exact, Exact], Exact]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": divide,
    "//": operator.floordiv,
    "%": operator.mod,
}
PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, "//": 2, "%": 2}
_SCHOOL_SIGNS = {"+": "+", "-": "-", "*": "·", "/": ":", "//": ":", "%": ":"}


def evaluate(expression: Expression) -> Exact:
    """Raises ZeroDivisionError."""
    if not isinstance(expression, Operation):
        return expression
    sign, left, right = expression
    # Called a dozen times a problem, so leaves and whole results skip a call each.
    value = OPERATORS[sign](
        evaluate(left) if isinstance(left, Operation) else left,
        evaluate(right) if isinstance(right, Operation) else right,
    )
    return value if type(value) is int else simplify(value)


def leaves(expression: Expression) -> list[Exact]:
    if not isinstance(expression, Operation):
        return [expression]
    return leaves(expression.left) + leaves(expression.right)


def operations(expression: Expression) -> Iterator[Operation]:
    """In the order in which they are worked out."""
    if isinstance(expression, Operation):
        yield from operations(expression.left)
        yield from operations(expression.right)
        yield expression


@lru_cache(maxsize=64)  # most solvers give the same expression, and it is stored several times
def render(expression: Expression) -> str:
    """With literals: `15 + 15 / 3`."""
    return _spell(expression, _literal)


def expression_type(expression: Expression) -> str:
    """The shape, with letters in order of appearance: `a + a / b`."""
    letters: dict[Exact, str] = {}

    def letter(value: Exact) -> str:
        return letters.setdefault(value, ascii_lowercase[len(letters) % 26])

    return _spell(expression, letter)


def _literal(value: Exact) -> str:
    if type(value) is int and value >= 0:
        return str(value)
    text = write_number(value, point=".")
    return f"({text.replace('/', ' / ')})" if value < 0 or "/" in text else text


def _spell(expression: Expression, leaf: Callable[[Exact], str], level: int = 0) -> str:
    if not isinstance(expression, Operation):
        return leaf(expression)
    sign, left, right = expression
    own = PRECEDENCE[sign]
    text = f"{_spell(left, leaf, own)} {sign} {_spell(right, leaf, own + 1)}"
    return f"({text})" if own < level else text


def answer_text(expression: Expression) -> str:
    """The exact answer as a pupil writes it: `12,5`, `1/3`, `7 (zb. 2)`."""
    if isinstance(expression, Operation) and expression.operator == "//":
        return _with_remainder(evaluate(expression.left), evaluate(expression.right))
    return write_number(evaluate(expression))


def _with_remainder(dividend: Exact, divisor: Exact) -> str:
    quotient, remainder = divmod(dividend, divisor)
    return f"{quotient} (zb. {write_number(remainder)})" if remainder else str(quotient)


def steps(expression: Expression) -> list[str]:
    """One line an operation, in school notation: `15 : 3 = 5`."""
    lines: list[str] = []
    value = _work_out(expression, lines)
    return list(dict.fromkeys(lines)) if lines else [write_number(value)]


def _work_out(expression: Expression, lines: list[str]) -> Exact:
    if not isinstance(expression, Operation):
        return expression
    sign = expression.operator
    left, right = _work_out(expression.left, lines), _work_out(expression.right, lines)
    value = OPERATORS[sign](left, right)
    result = _with_remainder(left, right) if sign in ("//", "%") else write_number(value)
    second = f"({write_number(right)})" if right < 0 else write_number(right)
    lines.append(f"{write_number(left)} {_SCHOOL_SIGNS[sign]} {second} = {result}")
    return simplify(value)

"""Equations with one unknown, solved as pupils solve them."""

from dataclasses import replace
from math import isqrt

from slovka_core.numbers import Exact, divide, simplify
from slovka_models.solvers.exact.terms import (
    ROUNDING,
    Calculation,
    Formula,
    Magnitude,
    SenselessError,
    Unknown,
    in_one_unit,
    in_unit,
    substitute,
    unknowns,
    whole,
    work_out,
)

_INVERSE = {"+": "-", "-": "+", "*": "/", "/": "*"}


def solve_equation(left: Formula, right: Formula) -> Magnitude:
    """The one value that the unknown can have. Raises ArithmeticError."""
    found = unknowns(left) + unknowns(right)
    if len(set(found)) != 1:
        raise SenselessError
    unknown = found[0]
    if unknowns(right) and not unknowns(left):
        left, right = right, left
    root = work_out(_undo(left, right)) if len(found) == 1 else _gather(left, right, unknown)
    if unknown.unit:
        root = in_unit(root, unknown.unit)
    sides = in_one_unit([work_out(substitute(side, unknown, root)) for side in (left, right)])
    if sides[0].value != sides[1].value:
        raise SenselessError
    return root


def _undo(side: Formula, result: Formula) -> Formula:
    """Takes the operations off the unknown, from the outside in."""
    while isinstance(side, Calculation):
        sign, left, right = side.sign, side.left, side.right
        if sign == ROUNDING:
            raise SenselessError
        if unknowns(left):
            side, result = left, Calculation(_INVERSE[sign], result, right)
        elif sign in "+*":
            side, result = right, Calculation(_INVERSE[sign], result, left)
        else:
            side, result = right, Calculation(sign, left, result)
    return result


def _gather(left: Formula, right: Formula, unknown: Unknown) -> Magnitude:
    """For an unknown that stands in several places."""
    if left == Calculation("*", unknown, unknown):
        root = isqrt(whole(right))
        return Magnitude(root, steps=(f"{root} · {root} = {whole(right)}",))
    slope, offset = _line(Calculation("-", left, right))
    if slope < 0:
        slope, offset = -slope, -offset
    result = work_out(Calculation("/", Magnitude(-offset), Magnitude(slope)))
    gathered = f"{Magnitude(slope)} · {unknown.name} = {Magnitude(-offset)}"
    return replace(result, steps=(gathered, *result.steps))


def _line(formula: Formula) -> tuple[Exact, Exact]:
    """The formula as slope · x + offset."""
    if not isinstance(formula, Calculation):
        if formula.unit:
            raise SenselessError
        return (0, formula.value) if isinstance(formula, Magnitude) else (1, 0)
    (a, b), (c, d) = _line(formula.left), _line(formula.right)
    match formula.sign:
        case "+":
            return simplify(a + c), simplify(b + d)
        case "-":
            return simplify(a - c), simplify(b - d)
        case "*" if not (a and c):
            return simplify(a * d + b * c), simplify(b * d)
        case "/" if not c:
            return divide(a, d), divide(b, d)
    raise SenselessError

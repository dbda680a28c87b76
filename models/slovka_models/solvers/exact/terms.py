"""What a noun phrase or a formula stands for, and how a pupil works it out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from math import floor
from typing import TypeAlias

from slovka_core.answers.expressions import OPERATORS, Expression, Operation
from slovka_core.answers.kinds import Answer, Listing, Quantity
from slovka_core.knowledge.units import Unit, convert
from slovka_core.numbers import Exact, simplify, write_number

_MAX_OPERANDS = 40
_LARGEST = 10**40
SCHOOL_SIGNS = {"+": "+", "-": "-", "*": "·", "/": ":"}
ROUNDING = "≐"  # the sign of a calculation whose right side is the place to round to


class SenselessError(ArithmeticError):
    """Metres added to grams, or an equation without one solution."""


@dataclass(frozen=True, slots=True)
class Magnitude:
    value: Exact
    unit: Unit | None = None
    steps: tuple[str, ...] = ()  # how it was reached; none if it was written so
    is_fraction: bool = False

    def __str__(self) -> str:
        if self.is_fraction and self.value.denominator != 1:
            return f"{self.value} {self.unit.after(self.value)}" if self.unit else str(self.value)
        return str(Quantity(self.value, self.unit))


@dataclass(frozen=True, slots=True)
class Unknown:
    name: str
    unit: Unit | None = None


@dataclass(frozen=True, slots=True)
class Calculation:
    sign: str
    left: "Formula"
    right: "Formula"

    def __post_init__(self) -> None:
        # `o polovinu větší než` repeats its number, so each such phrase doubles the formula.
        if next(islice(operands(self), _MAX_OPERANDS, None), None):
            raise SenselessError


Formula: TypeAlias = Magnitude | Unknown | Calculation


@dataclass(frozen=True, slots=True)
class Solved:
    """A `Working` that can be hashed, as the meanings of rules must be."""

    answer: Answer
    steps: tuple[str, ...]
    expression: Expression | None = None


def combine(sign: str, formulas: Sequence[Formula]) -> Formula:
    total, *rest = formulas
    for formula in rest:
        total = Calculation(sign, total, formula)
    return total


def operands(formula: Formula) -> Iterator[Magnitude | Unknown]:
    if isinstance(formula, Calculation):
        yield from operands(formula.left)
        yield from operands(formula.right)
    else:
        yield formula


def unknowns(formula: Formula) -> list[Unknown]:
    return [operand for operand in operands(formula) if isinstance(operand, Unknown)]


def substitute(formula: Formula, old: Formula, new: Formula) -> Formula:
    if isinstance(formula, Calculation):
        left, right = substitute(formula.left, old, new), substitute(formula.right, old, new)
        return Calculation(formula.sign, left, right)
    return new if formula == old else formula


def work_out(formula: Formula) -> Magnitude:
    """Raises ArithmeticError."""
    if isinstance(formula, Magnitude):
        return formula
    if isinstance(formula, Unknown):
        raise SenselessError
    left, right = work_out(formula.left), work_out(formula.right)
    if formula.sign == ROUNDING:
        return _rounded(left, right)
    if formula.sign in "+-" or (formula.sign == "/" and right.unit):
        left, right = in_one_unit([left, right])
        unit = None if formula.sign == "/" else left.unit
    elif left.unit and right.unit:
        raise SenselessError
    else:
        unit = left.unit or right.unit
    value = simplify(OPERATORS[formula.sign](left.value, right.value))
    if max(abs(value.numerator), value.denominator) > _LARGEST:
        raise SenselessError
    result = Magnitude(value, unit, is_fraction=left.is_fraction or right.is_fraction)
    second = f"({right})" if right.value < 0 else right
    line = f"{left} {SCHOOL_SIGNS[formula.sign]} {second} = {result}"
    return replace(result, steps=(*left.steps, *right.steps, line))


def _rounded(amount: Magnitude, place: Magnitude) -> Magnitude:
    if place.unit:
        amount = in_unit(amount, place.unit)
    if amount.value < 0:  # schools differ on negative halves
        raise SenselessError
    value = simplify(floor(Fraction(amount.value) / place.value + Fraction(1, 2)) * place.value)
    result = Magnitude(value, amount.unit)
    return replace(result, steps=(*amount.steps, f"{amount} {ROUNDING} {result}"))


def in_unit(amount: Magnitude, unit: Unit) -> Magnitude:
    if amount.unit == unit:
        return amount
    if not amount.unit or amount.unit.dimension != unit.dimension:
        raise SenselessError
    result = Magnitude(simplify(convert(amount.value, amount.unit, unit)), unit)
    return replace(result, steps=(*amount.steps, f"{amount} = {result}"))


def in_one_unit(amounts: Sequence[Magnitude]) -> list[Magnitude]:
    """In the smallest of their units. Either all have one or none has."""
    units = [amount.unit for amount in amounts if amount.unit]
    if not units:
        return list(amounts)
    return [in_unit(amount, min(units, key=lambda unit: unit.size)) for amount in amounts]


def whole(formula: Formula) -> int:
    """The value, which must be a natural number or zero."""
    amount = work_out(formula)
    if amount.unit or amount.value < 0 or amount.value.denominator != 1:
        raise SenselessError
    return amount.value.numerator


def described(value: Exact, description: str, *sources: Magnitude) -> Magnitude:
    return Magnitude(value, steps=(*steps_of(sources), f"{description}: {write_number(value)}"))


def steps_of(amounts: Iterable[Magnitude | Solved]) -> tuple[str, ...]:
    return tuple(step for amount in amounts for step in amount.steps)


def solved(formula: Formula) -> Solved:
    amount = work_out(formula)
    answer = Quantity(amount.value, amount.unit)
    return Solved(answer, amount.steps or (str(amount),), _expression(formula))


def listed(items: Sequence[Solved], is_ordered: bool = True) -> Solved:
    if len(items) == 1:
        return items[0]
    return Solved(Listing(tuple(item.answer for item in items), is_ordered), steps_of(items))


def _expression(formula: Formula) -> Expression | None:
    if not isinstance(formula, Calculation):
        return formula.value if isinstance(formula, Magnitude) and not formula.unit else None
    left, right = _expression(formula.left), _expression(formula.right)
    if left is None or right is None or formula.sign == ROUNDING:
        return None
    return Operation(formula.sign, left, right)

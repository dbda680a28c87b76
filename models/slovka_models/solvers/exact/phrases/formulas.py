"""Formulas in signs, with their precedence, brackets and unknowns."""

from slovka_core.knowledge.units import Unit
from slovka_core.numbers import Exact
from slovka_models.solvers.exact.grammar import Rules
from slovka_models.solvers.exact.terms import (
    Calculation,
    Formula,
    Magnitude,
    Unknown,
)

SOUGHT = Unknown("x")  # whatever words ask for: `kolik`, `které číslo`, `myšlené číslo`

rules = Rules(
    factor="number | measure | unknown | OPEN formula ~CLOSE",
    # No word is passed over after a sign: `dvakrát podtrhni 6 : 2` is no product.
    operand="~NUMBER | ~FRACTION | ~GAP | ~OPEN | ~PART | ~HOW_MANY | ~NOUN | ~WHAT",
)


@rules("gap", "$GAP")
@rules("unknown", "$GAP next_unit?")
def _unknown(name: str, unit: Unit | None = None) -> Unknown:
    return Unknown(name, unit)


@rules("product", "$NUMBER ~$GAP")
def _coefficient(count: Exact, letter: str) -> Formula | None:
    return Calculation("*", Magnitude(count), Unknown(letter)) if letter.isalpha() else None


@rules("factor", "HOW_MANY next_unit?")
def _how_many(unit: Unit | None = None) -> Unknown:
    return Unknown(SOUGHT.name, unit)


@rules("sought", "HOW_MANY", "WHAT ~NOUN", "HIDDEN NOUN", "NOUN WHAT HIDDEN", "NOUN WHAT THINK")
def _sought() -> Unknown:
    return SOUGHT


@rules("times", "~TIMES &operand")
def _times() -> str:
    return "*"


@rules("over", "~OVER &operand")
def _over() -> str:
    return "/"


@rules("plus", "~PLUS &operand")
def _plus() -> str:
    return "+"


@rules("minus", "~MINUS &operand")
def _minus() -> str:
    return "-"


@rules("product", "factor ((times | over) factor)*")
@rules("formula", "product ((plus | minus) product)*")
def _left_to_right(first: Formula, *rest: Formula | str) -> Formula:
    for sign, operand in zip(rest[::2], rest[1::2], strict=True):
        assert isinstance(sign, str) and not isinstance(operand, str)
        first = Calculation(sign, first, operand)
    return first

"""Division with a remainder."""

from collections.abc import Sequence
from dataclasses import replace

from slovka_core.answers.expressions import Operation
from slovka_core.answers.kinds import Division, Quantity, Truth
from slovka_models.solvers.exact.equations import solve_equation
from slovka_models.solvers.exact.grammar import Rules
from slovka_models.solvers.exact.terms import (
    Calculation,
    Formula,
    Magnitude,
    SenselessError,
    Solved,
    Unknown,
    listed,
    solved,
    steps_of,
    whole,
    work_out,
)

rules = Rules(
    leaves="&REMAINDER | &REMAINS",
    rest="REMAINDER | REMAINS",
    remainder_word="rest | INCOMPLETE | QUOTIENT | DIVIDE | HOW_MANY | EQUALS | GAP | AFTER",
)


def divide_with_remainder(dividend: Formula, divisor: Formula) -> Solved:
    amounts = work_out(dividend), work_out(divisor)
    first, second = map(whole, amounts)
    answer = Division(*divmod(first, second))
    steps = (*steps_of(amounts), f"{first} : {second} = {answer}")
    return Solved(answer, steps, Operation("//", first, second))


def remainder_of(dividend: Formula, divisor: Formula) -> Solved:
    first, second = whole(dividend), whole(divisor)
    steps = divide_with_remainder(dividend, divisor).steps
    return Solved(Quantity(first % second), steps, Operation("%", first, second))


def _sides(formula: Formula) -> tuple[Formula, Formula]:
    if not isinstance(formula, Calculation) or formula.sign != "/":
        raise SenselessError
    return formula.left, formula.right


@rules("divisions", "formula (separator formula)*")
def _divisions(*formulas: Formula) -> tuple[Formula, ...]:
    return formulas


@rules("task", "leaves !WITHOUT remainder_word* calculation remainder_word*")
@rules("written", "&REMAINDER !WHAT remainder_word* divisions remainder_word*")
def _divided(formulas: Sequence[Formula]) -> Solved:
    return listed([divide_with_remainder(*_sides(formula)) for formula in formulas])


@rules("last_resort", "!DECIMAL !FRACTIONAL !ROUND !HOW_MANY DIVIDE? divisions (~EQUALS ~GAP)?")
def _endless(formulas: Sequence[Formula]) -> Solved:
    """`17 : 3 =`, where nothing says what to do with what is left."""
    return _divided(formulas)


@rules("task", "DIVIDE WITH ~REMAINDER stated !pause stated")
@rules("task", "WHAT? INCOMPLETE? QUOTIENT REMAINDER? pair &REMAINDER")
def _named(dividend: Formula, divisor: Formula) -> Solved | None:
    return divide_with_remainder(dividend, divisor) if whole(dividend) >= whole(divisor) else None


@rules("task", "HOW_MANY ~TIMES FITS value UP_TO value HOW_MANY? rest")
def _fits(part: Formula, total: Formula) -> Solved:
    return divide_with_remainder(total, part)


@rules(
    "narrow_task",
    "!GAP (WHAT REMAINDER | HOW_MANY rest) AFTER? calculation",
    "!GAP REMAINDER AFTER calculation",
    "!GAP REMAINDER ~AT calculation",
    "!GAP !CALCULATE !WITH !AND !DIVIDE !EQUALS REMAINDER calculation",
    "!GAP !WHAT DIVIDE? ONLY REMAINDER calculation",
    "!GAP calculation (ONLY REMAINDER | STOP WHAT REMAINDER | STOP HOW_MANY rest)",
)
def _remainders(formulas: Sequence[Formula]) -> Solved:
    return listed([remainder_of(*_sides(formula)) for formula in formulas])


@rules(
    "division_claim", "factor ~OVER factor ~EQUALS factor (REMAINDER factor | OPEN factor ~CLOSE)"
)
def _division_claim(*numbers: Formula) -> tuple[Formula, ...]:
    return numbers


@rules("written", "REMAINDER* division_claim")
def _completed(numbers: Sequence[Formula]) -> Solved | None:
    return complete_division(*numbers)


@rules("task", "thought DIVIDE factor GET factor REMAINDER factor wondering*")
@rules(
    "task",
    "sought AFTER? DIVIDE factor (GET | INCOMPLETE? QUOTIENT) factor REMAINDER factor wondering*",
)
def complete_division(*numbers: Formula) -> Solved | None:
    """From the dividend, divisor, quotient and remainder, some of them unknown."""
    dividend, divisor, quotient, remainder = numbers
    if isinstance(quotient, Unknown) and isinstance(remainder, Unknown):
        return divide_with_remainder(dividend, divisor)
    root = solve_equation(
        dividend, Calculation("+", Calculation("*", quotient, divisor), remainder)
    )
    *_, by, _, left = (whole(root if isinstance(one, Unknown) else one) for one in numbers)
    return solved(root) if left < by else None


@rules("written_verdict", "division_claim")
def _judged(numbers: Sequence[Formula]) -> Solved:
    right = divide_with_remainder(*numbers[:2])
    return Solved(Truth(right.answer == Division(*map(whole, numbers[2:]))), right.steps)


@rules(
    "task", "!REMAINDER (INCOMPLETE QUOTIENT AFTER? calculation | calculation INCOMPLETE QUOTIENT)"
)
def _quotients(formulas: Sequence[Formula]) -> Solved:
    quotients = [Quantity(whole(left) // whole(right)) for left, right in map(_sides, formulas)]
    return replace(listed([Solved(one, ()) for one in quotients]), steps=_divided(formulas).steps)


@rules("task", "MOST REMAINDER AFTER? DIVIDE digits")
def _largest_remainder(divisor: Magnitude) -> Solved | None:
    largest = solved(Calculation("-", divisor, Magnitude(1)))
    return replace(largest, expression=None) if whole(divisor) else None

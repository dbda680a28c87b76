"""Rounding to a place or to a unit."""

from collections.abc import Sequence
from fractions import Fraction

from slovka_core.knowledge.units import Unit
from slovka_core.numbers import Exact
from slovka_models.solvers.exact.grammar import Rules
from slovka_models.solvers.exact.phrases.orders import follow
from slovka_models.solvers.exact.terms import (
    ROUNDING,
    Calculation,
    Formula,
    Magnitude,
    Solved,
    listed,
    solved,
)

_MAX_DECIMALS = 6

rules = Rules(
    rounds="&ROUND | &ABOUT",
    rounding_word="ROUND | ABOUT | NEAREST | ROUGHLY | AFTER | HIDDEN | asking | place",
    place="IN coin",
    next_place="~PLACE",
    estimating="rounding_word | ESTIMATE | BOTH | ADDEND | FACTOR | verb | so_far",
    the_result="RESULT | so_far",
    task="rounding",
    framed="plain_rounding",
    rounding="plain_rounding",
)


@rules("place", "$PLACE !next_place next_unit?")
def _place(size: Exact, unit: Unit | None = None) -> Magnitude:
    return Magnitude(size, unit)


@rules("place", "$PLACE ~$PLACE")
def _tens_of_thousands(count: Exact, size: Exact) -> Magnitude:
    return Magnitude(count * size)


@rules("place", "IN unit")
def _whole_unit(unit: Unit) -> Magnitude:
    return Magnitude(1, unit)


@rules("place", "IN WHOLE ~NOUN")
def _whole_number() -> Magnitude:
    return Magnitude(1)


@rules("place", "IN $NUMBER ~DECIMAL ~POSITION")
def _decimal_places(count: Exact) -> Magnitude | None:
    return Magnitude(Fraction(1, 10 ** int(count))) if count in range(1, _MAX_DECIMALS) else None


@rules("stated_values", "stated (separator stated)*", "digits next_digits+")
@rules("stated_values", "stated (ABOUT GAP separator? stated)+")
def _stated(*values: Formula) -> tuple[Formula, ...] | None:
    return values if len({type(value) for value in values}) == 1 else None


@rules("worked", "chain", "formula", "so_far formula")
def _worked(formula: Formula) -> tuple[Formula]:
    return (formula,)


@rules("ordered", "subject steps", "gathered later_steps?")
def _ordered(start: Formula, *steps: Formula) -> tuple[Formula] | None:
    formula = follow(start, *steps)
    return None if formula is None else (formula,)


# Before a sum, `zaokrouhli` alone may mean its numbers rather than its result.
@rules("plain_rounding", "rounds !WHAT !EACH !HOW_MANY rounding_word* stated_values rounding_word*")
@rules(
    "rounding",
    "rounds worked asking* the_result rounding_word+",
    "rounds worked asking* ROUND the_result rounding_word+",
    "rounds ordered rounding_word+",
    "rounds so_far worked rounding_word+",
    "rounds verb? (the_result ROUND | ROUND the_result) rounding_word+ worked asking*",
)
def _rounded(*captured: Magnitude | Sequence[Formula]) -> Solved | None:
    places = [item for item in captured if isinstance(item, Magnitude)]
    values = next(item for item in captured if not isinstance(item, Magnitude))
    if not places or (len(places) > 1 and len(values) > 1):
        return None
    roundings = [Calculation(ROUNDING, value, place) for value in values for place in places]
    return listed([solved(rounding) for rounding in roundings])


@rules("plain_rounding", "rounds rounding_word* stated_values rounding_word*")
def _asked_rounded(*captured: Magnitude | Sequence[Formula]) -> Solved | None:
    """In a question, a round number is the result, and the numbers that give it are asked for."""
    values = next(item for item in captured if not isinstance(item, Magnitude))
    result = _rounded(*captured)
    return None if result and result.answer == solved(values[0]).answer else result


@rules("task", "!EXACTLY estimate")
def _estimated_only(estimate: Calculation) -> Solved:
    return solved(estimate)


@rules("task", "&EXACTLY estimate")
def _estimated_and_exact(estimate: Calculation) -> Solved | None:
    match estimate:
        case Calculation(sign, Calculation(_, left, _), Calculation(_, right, _)):
            return listed([solved(estimate), solved(Calculation(sign, left, right))])
    return None


@rules(
    "estimate",
    "rounds (&BOTH | &ESTIMATE &PLURAL | &ADDEND | &FACTOR) estimating* formula estimating*",
)
def _estimate(*captured: Formula) -> Calculation | None:
    """The numbers are rounded first, and the sum is worked out with them."""
    match sorted(captured, key=lambda item: isinstance(item, Calculation)):
        case [Magnitude() as place, Calculation(sign, Magnitude() as left, Magnitude() as right)]:
            rounded = (Calculation(ROUNDING, number, place) for number in (left, right))
            return Calculation(sign, *rounded)
    return None


@rules("task", "NEAREST $PLACE digits")
def _nearest(place: Exact, number: Magnitude) -> Solved | None:
    is_halfway = 2 * (number.value % place) == place
    return None if is_halfway else _rounded(Magnitude(place), [number])


@rules("task", "WHAT $PLACE digits NEAREST", "$PLACE NEAREST digits")
def _nearest_last(place: Exact, number: Magnitude) -> Solved | None:
    return _nearest(place, number)

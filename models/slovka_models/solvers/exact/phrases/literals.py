"""Numbers and measures as they are written or spoken: `3/4`, `dva a půl`, `3 m 40 cm`."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from slovka_core.knowledge.units import UNITS, Unit
from slovka_core.numbers import Exact, divide, simplify
from slovka_models.solvers.exact.grammar import Rules
from slovka_models.solvers.exact.terms import (
    Calculation,
    Formula,
    Magnitude,
    combine,
    described,
    in_one_unit,
)

CROWNS = UNITS["Kč"]

rules = Rules(
    number="digits",
    more_places="(~COMMA | ~AND)? &operand place_count",
    more_coins="separator coins",
    next_measure="&operand simple_measure",
)


@rules("digits", "$NUMBER")
def _digits(value: Exact) -> Magnitude:
    return Magnitude(value)


@rules("worded", "$SPELLED")
def _spelled(spelling: tuple[str, int]) -> Magnitude:
    words, value = spelling
    return described(value, words)


@rules("number", "$FRACTION", "$NUMBER ~$FRACTION")
def _fraction(*parts: Exact | tuple[int, int]) -> Magnitude:
    value = sum(Fraction(*part) if isinstance(part, tuple) else part for part in parts)
    return Magnitude(simplify(value), is_fraction=True)


@rules("number", "!THINK $NUMBER ~$PART", "$PART (&next_unit | &OR)")
def _spoken_fraction(*numbers: int) -> Magnitude:
    value = divide(numbers[0] if len(numbers) == 2 else 1, numbers[-1])
    return Magnitude(value, is_fraction=True)


@rules("number", "$NUMBER ~AND ~$PART")
def _and_a_half(count: Exact, parts: int) -> Magnitude | None:
    return Magnitude(count + Fraction(1, 2)) if parts == 2 else None


@rules("number", "$NUMBER ~WHOLE ~$NUMBER ~$PLACE")
def _spoken_decimal(units: Exact, count: Exact, place: Exact) -> Magnitude | None:
    return described(simplify(units + count * place), "číslem") if place < 1 else None


@rules("place_count", "$NUMBER ~$PLACE")
def _place_count(count: Exact, place: Exact) -> tuple[Exact, Exact]:
    return count, place


@rules("place_count", "$NUMBER ~AND ~$PART ~$PLACE")
def _places_and_a_half(count: Exact, parts: int, place: Exact) -> tuple[Exact, Exact]:
    return count + Fraction(1, parts), place


@rules("factor", "place_count more_places* (!more_places | &COMPARE)")
def _by_places(*counts: tuple[Exact, Exact]) -> Formula | None:
    if len({place for _, place in counts}) < len(counts):
        return None
    terms = [Calculation("*", Magnitude(count), Magnitude(place)) for count, place in counts]
    return combine("+", terms)


@rules("unit", "$UNIT", "$UNIT ~$SQUARE", "$SQUARE ~$UNIT")
def unit_named(*words: Unit | str) -> Unit | None:
    unit = next(word for word in words if isinstance(word, Unit))
    return UNITS.get(f"{unit.symbol}²") if len(words) == 2 else unit


rules("next_unit", "~$UNIT", "~$UNIT ~$SQUARE", "~$SQUARE ~$UNIT")(unit_named)


@rules("simple_measure", "number next_unit")
def _measure(number: Magnitude, unit: Unit) -> Magnitude | None:
    return replace(number, unit=unit, steps=()) if unit.symbol != "%" else None


@rules("simple_measure", "$NUMBER ~$UNIT ~AND ~$PART")
def _units_and_a_half(count: Exact, unit: Unit, parts: int) -> Magnitude | None:
    return Magnitude(count + Fraction(1, 2), unit) if parts == 2 else None


@rules("simple_measure", "$UNIT ~AND ~$PART")
def _unit_and_a_half(unit: Unit, parts: int) -> Magnitude | None:
    return _units_and_a_half(1, unit, parts)


@rules("measure", "simple_measure (~AND? &operand simple_measure)* !next_measure")
def _mixed_measure(*parts: Magnitude) -> Magnitude | None:
    """`3 m 40 cm`: each unit is smaller than the one before it."""
    if len(parts) == 1:
        return parts[0]
    alike = in_one_unit(parts)
    if any(not _is_below_one(smaller, larger) for larger, smaller in pairwise(parts)):
        return None
    total = Magnitude(simplify(sum(part.value for part in alike)), alike[0].unit)
    return replace(total, steps=(f"{' '.join(map(str, parts))} = {total}",))


def _is_below_one(part: Magnitude, larger: Magnitude) -> bool:
    one, converted = in_one_unit([replace(larger, value=1), part])
    return part.unit == one.unit != larger.unit and converted.value < one.value


@rules("coins", "$NUMBER ~$COIN")
def _coins(count: Exact, coin: int) -> Formula:
    return Calculation("*", Magnitude(count), Magnitude(coin, CROWNS))


@rules("phrase", "coins (separator coins)* !more_coins")
def _purse(*coins: Formula) -> Formula:
    return combine("+", coins)


@rules("factor", "$NUMBER ~$DOZEN")
def _dozens(count: Exact, dozen: int) -> Formula:
    return Calculation("*", Magnitude(count), Magnitude(dozen))


rules("next_digits", "~$NUMBER")(_digits)

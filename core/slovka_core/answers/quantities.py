"""Compares numbers: measures in any unit, shares, times and remainders."""

import re
from fractions import Fraction

from slovka_core.answers.kinds import Division, Qualifier, Quantity, TimeOfDay
from slovka_core.answers.likeness import Likeness, same_if
from slovka_core.knowledge.units import UNITS, Unit, convert
from slovka_core.numbers import Exact, absolute
from slovka_core.parts.asked import Asked

_BOUNDS = {Qualifier.ABOVE, Qualifier.BELOW}
_DIFFERENCES = {Qualifier.BY, Qualifier.MORE_BY, Qualifier.LESS_BY}
_PERCENT = UNITS["%"]
_DAY = 24 * 60
_BARE_DIVISION = re.compile(r"[0-9] ?[:/÷] ?[0-9]|\bdel(?:eno|eni)|\bvydel\b")


def compare_quantities(a: Quantity, b: Quantity, asked: Asked, tolerance: Exact) -> Likeness:
    if a.qualifier is not b.qualifier and _contradict(a.qualifier, b.qualifier, asked):
        return Likeness.VALUE
    if a.unit == b.unit:
        return same_if(absolute(a.value - b.value) <= tolerance)
    if a.unit and b.unit:
        return _compare_measures(a.value, a.unit, b.value, b.unit, tolerance)
    bare, measure = (b, a) if a.unit else (a, b)
    assert measure.unit
    if measure.unit == asked.unit and a.value == b.value:
        return Likeness.SAME
    if measure.unit == _PERCENT and absolute(bare.value * 100 - measure.value) <= tolerance:
        return Likeness.SAME
    if asked.phrasing.counts_things or asked.phrasing.qualifier is Qualifier.TIMES:
        return Likeness.UNIT if a.value == b.value else Likeness.VALUE
    likenesses = [
        _compare_measures(a.value, a.unit or unit, b.value, b.unit or unit, tolerance)
        for unit in _units_of_bare_number(measure.unit, asked)
    ]
    if Likeness.SAME in likenesses:
        return Likeness.SAME
    if asked.unit:
        return likenesses[0]
    if measure.unit == _PERCENT:
        return Likeness.UNIT if a.value == b.value else Likeness.VALUE
    is_convertible = any(
        convert(measure.value, measure.unit, unit) == bare.value
        for unit in UNITS.values()
        if unit.dimension == measure.unit.dimension
    )
    is_doubtful = is_convertible and measure.unit not in asked.phrasing.units
    return Likeness.NOT_COMPARABLE if is_doubtful else Likeness.VALUE


def _contradict(one: Qualifier, other: Qualifier, asked: Asked) -> bool:
    if one in _BOUNDS or other in _BOUNDS:
        return True
    said = {
        asked.phrasing.qualifier if own in (Qualifier.NONE, Qualifier.BY) else own
        for own in (one, other)
    }
    if Qualifier.TIMES in said and asked.phrasing.counts_things:
        return True
    is_ratio_and_difference = Qualifier.TIMES in said and not _DIFFERENCES.isdisjoint(
        {*said, one, other}
    )
    return is_ratio_and_difference or said == {Qualifier.MORE_BY, Qualifier.LESS_BY}


def _units_of_bare_number(other: Unit, asked: Asked) -> list[Unit]:
    """The one that the question names. Failing that, the story's and the known answer's."""
    phrasing = asked.phrasing
    if asked.unit and phrasing.named_units == [asked.unit]:
        return [asked.unit]
    known = asked.known.unit if isinstance(asked.known, Quantity) else None
    units = [unit for unit in (asked.unit, known) if unit]
    if phrasing.unit is None:
        units += [unit for unit in phrasing.units if unit.dimension == other.dimension]
        is_count = other == _PERCENT and _PERCENT not in phrasing.named_units
        units = [unit for unit in units if unit == known] if is_count else [*units, other]
    return units


def _compare_measures(a: Exact, unit: Unit, b: Exact, b_unit: Unit, tolerance: Exact) -> Likeness:
    """The tolerance is in the first one's unit."""
    if unit.dimension == b_unit.dimension and absolute(a - convert(b, b_unit, unit)) <= tolerance:
        return Likeness.SAME
    if a == b:
        return Likeness.UNIT
    is_calendar = {unit.dimension, b_unit.dimension} == {"time", "calendar"}
    return Likeness.NOT_COMPARABLE if is_calendar else Likeness.VALUE


def compare_times(a: TimeOfDay, b: TimeOfDay) -> Likeness:
    period = _DAY // 2 if a.is_on_dial or b.is_on_dial else _DAY
    return same_if((a.minutes - b.minutes) % period == 0)


def compare_time_with_number(time: TimeOfDay, number: Quantity, asked: Asked) -> Likeness:
    is_duration = asked.phrasing.kind is Quantity
    unit = number.unit or (asked.phrasing.unit if is_duration else None) or UNITS["h"]
    if unit.dimension != "time":
        return Likeness.NOT_COMPARABLE
    minutes = convert(number.value, unit, UNITS["min"])
    if minutes == time.minutes:
        return Likeness.SAME
    if not number.unit and number.value == time.minutes and asked.phrasing.kind is not TimeOfDay:
        return Likeness.NOT_COMPARABLE
    if minutes.denominator != 1 or minutes > _DAY or is_duration:
        return Likeness.VALUE
    return compare_times(time, TimeOfDay(int(minutes), is_on_dial=minutes < 13 * 60))


def compare_divisions(a: Division, b: Division) -> Likeness:
    if a.quotient != b.quotient:
        return Likeness.VALUE
    return Likeness.SAME if a.remainder == b.remainder else Likeness.REMAINDER


def compare_division_with_number(division: Division, number: Quantity, asked: Asked) -> Likeness:
    phrasing = asked.phrasing
    quotient, remainder, value = division.quotient, division.remainder, number.value
    if value.denominator != 1:  # 23 : 4 is 5,75 too
        if any(quotient + Fraction(remainder) / n == value for n in phrasing.numbers if n):
            return Likeness.NOT_COMPARABLE if phrasing.kind is Division else Likeness.SAME
        return Likeness.REMAINDER if quotient == value // 1 else Likeness.VALUE
    if phrasing.kind is Quantity and phrasing.says("remainder"):
        if phrasing.question.count("kolik") < 2 and "podil" not in phrasing.question:
            return same_if(remainder == value)
    elif phrasing.kind is Quantity and not _BARE_DIVISION.search(phrasing.instruction):
        # One more bus is needed for those who are left, and the key may leave that unsaid.
        is_rounded_up = remainder and value == quotient + 1
        return Likeness.NOT_COMPARABLE if is_rounded_up else same_if(quotient == value)
    return compare_divisions(division, Division(value, 0))

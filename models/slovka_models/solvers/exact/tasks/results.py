"""A calculation, and how its result is wanted: in a unit, in Roman numerals or in words."""

from collections.abc import Sequence
from dataclasses import replace

from slovka_core.answers.kinds import Name, Quantity, Spelling
from slovka_core.knowledge.units import UNITS, Unit, convert
from slovka_core.numbers import write_number
from slovka_models.solvers.exact.grammar import Rules
from slovka_models.solvers.exact.terms import (
    Calculation,
    Formula,
    Magnitude,
    SenselessError,
    Solved,
    in_unit,
    listed,
    solved,
    steps_of,
    whole,
    work_out,
)
from slovka_models.solvers.exact.text.numerals import (
    MAX_IN_WORDS,
    MAX_ROMAN,
    write_in_words,
    write_roman,
)

rules = Rules(
    asking="HOW_MANY | WHO | IS | THINK | one_number | EQUALS | GAP | IN_DIGITS | kind_of_units",
    kind_of_units="(SAME | MORE | LESS)? MEASURE",
    units="(IN | WITH | UP_TO | HOW_MANY | GAP | ASIDE | ARROW | USING) unit more_units* IS?",
    more_units="(AND | COMMA | HOW_MANY | GAP) unit",
    one_number="once ~NOUN",
    notation="asking | DIGIT | in_roman | UNIT",
    more_worded="(separator worded)* | worded worded+",
    in_roman="ROMAN (DIGIT | IN_DIGITS)?",
)


@rules("task", "asking* calculation asking*")
def calculated(formulas: Sequence[Formula]) -> Solved | None:
    if not all(isinstance(formula, Calculation) or work_out(formula).steps for formula in formulas):
        return None
    return listed([_result(formula) for formula in formulas])


def _result(formula: Formula) -> Solved:
    """A quotient that never ends was meant to be rounded, or to leave a remainder."""
    amount = work_out(formula)
    if "/" in write_number(amount.value) and not amount.is_fraction:
        raise SenselessError
    return solved(formula)


@rules("task", "HOW_MANY REMAINS chain")
def _what_is_left(formula: Formula) -> Solved | None:
    is_difference = isinstance(formula, Calculation) and formula.sign == "-"
    return calculated([formula]) if is_difference else None


@rules("task", "&DECIMAL asking* number asking*")
def _as_decimal(number: Magnitude) -> Solved | None:
    if not number.is_fraction:
        return None
    return Solved(Quantity(number.value), (f"{number} = {write_number(number.value)}",))


@rules("task", "&FRACTIONAL asking* $NUMBER ~$PART asking*")
def _as_fraction(count: int, parts: int) -> Solved:
    return replace(
        solved(Calculation("/", Magnitude(count), Magnitude(parts))), steps=(f"{count}/{parts}",)
    )


@rules(
    "task",
    "(&LATIN | !ROMAN !UNIT) notation* worded more_worded notation*",
)
@rules("framed", "&LATIN notation* worded notation*")
def _in_digits(*numbers: Magnitude) -> Solved:
    return listed([solved(number) for number in numbers])


@rules("task", "&ARABIC notation* calculation notation*")
def _in_arabic(formulas: Sequence[Formula]) -> Solved | None:
    return calculated(formulas)


@rules(
    "task",
    "!ARABIC !LATIN asking* in_roman UNIT? calculation asking*",
    "!ARABIC !LATIN asking* UNIT? calculation asking* in_roman asking*",
)
@rules("task", "!ARABIC &LATIN verb? calculation RESULT in_roman")
@rules("task", "!ARABIC &LATIN verb? RESULT in_roman calculation asking*")
def _in_roman(formulas: Sequence[Formula]) -> Solved | None:
    amounts = [work_out(formula) for formula in formulas]
    if not all(0 < whole(amount) <= MAX_ROMAN for amount in amounts):
        return None
    return listed([_spelled(amount, write_roman(whole(amount))) for amount in amounts])


@rules("task", "(!CALCULATE | &RESULT) GAP? (IN_WORDS calculation | calculation IN_WORDS) asking*")
def _in_words(formulas: Sequence[Formula]) -> Solved | None:
    amounts = [work_out(formula) for formula in formulas]
    if any(whole(amount) > MAX_IN_WORDS for amount in amounts):
        return None
    return listed([_spelled(amount, write_in_words(whole(amount))) for amount in amounts])


def _spelled(amount: Magnitude, spelling: str) -> Solved:
    return Solved(Spelling(spelling), (*amount.steps, f"{amount} = {spelling}"))


@rules("task", "conversion")
@rules("framed", "!TOTAL !EACH conversion")
def _converted(answer: Solved) -> Solved:
    return answer


@rules(
    "conversion",
    "asking* (verb | SPLIT)? units calculation asking*",
    "asking* SPLIT? calculation asking* SPLIT? units asking*",
    "asking* units calculation ~EQUALS units",
)
def _conversion(*captured: Unit | tuple[Formula, ...]) -> Solved | None:
    units = list(dict.fromkeys(item for item in captured if isinstance(item, Unit)))
    formulas = next(item for item in captured if not isinstance(item, Unit))
    if not units:
        return None
    return listed([in_units(work_out(formula), units) for formula in formulas])


@rules("converted", "measure (ASIDE | IN | ARROW) unit")
def _into(measure: Magnitude, unit: Unit) -> Solved:
    return in_units(measure, [unit])


@rules("task", "asking* converted (separator converted)+")
def _each_into_its_own(*conversions: Solved) -> Solved:
    return listed(conversions)


def in_units(amount: Magnitude, units: Sequence[Unit]) -> Solved:
    """In one unit, or spread over several: `5 m 86 cm`."""
    *larger, smallest = sorted(units, key=lambda unit: -unit.size)
    result = in_unit(amount, smallest)
    if "/" in write_number(result.value) or not (result.steps or larger):
        raise SenselessError
    if not larger:
        return solved(result)
    parts, rest = [], result.value
    for unit in larger:
        count, rest = divmod(rest, in_unit(Magnitude(1, unit), smallest).value)
        parts.append(Quantity(count, unit))
    spread = " ".join(map(str, [*parts, Quantity(rest, smallest)]))
    return Solved(Quantity(result.value, smallest), (*result.steps, f"{result} = {spread}"))


@rules("task", "(asking | AFTER)* measure ~EQUALS digits ~GAP asking*")
def _missing_unit(measure: Magnitude, number: Magnitude) -> Solved | None:
    found = [
        unit
        for unit in UNITS.values()
        if measure.unit
        and (unit.dimension, "³" in unit.symbol)
        == (measure.unit.dimension, "³" in measure.unit.symbol)
        and convert(measure.value, measure.unit, unit) == number.value
    ]
    if len(found) != 1:
        return None
    line = f"{measure} = {Quantity(number.value, found[0])}"
    return Solved(Name(found[0].symbol), (*steps_of([measure]), line))


@rules("coin", "$COIN")
def _coin(crowns: int) -> Magnitude:
    return Magnitude(crowns, UNITS["Kč"])


@rules("task", "AFTER? HOW_MANY coin SPLIT? (value | coin)")
def _coins_in(coin: Magnitude, total: Formula) -> Solved:
    count = Calculation("/", total, coin)
    whole(count)
    return solved(count)


@rules("task", "SPLIT (value | coin) IN coin HOW_MANY?")
def _changed_into(total: Formula, coin: Magnitude) -> Solved:
    return _coins_in(coin, total)


@rules("bare_sum", "formula (separator formula)*")
@rules("written", "snake")
def _sums(*formulas: Formula) -> Solved | None:
    return calculated(formulas) if all(isinstance(one, Calculation) for one in formulas) else None

"""Chains of orders: `Číslo 36 zmenši o 4 a výsledek vyděl osmi.`

A `chain` is a value after at least one order. A `calculation` is all the values that are asked for.
"""

from collections.abc import Sequence

from slovka_models.solvers.exact.grammar import Rules
from slovka_models.solvers.exact.phrases.changes import SO_FAR, changed, scaled, shifted
from slovka_models.solvers.exact.phrases.formulas import SOUGHT
from slovka_models.solvers.exact.phrases.values import SIGN_OF, with_pair_of
from slovka_models.solvers.exact.terms import (
    Calculation,
    Formula,
    Magnitude,
    combine,
    substitute,
    unknowns,
    work_out,
)

rules = Rules(
    so_far="SUM | DIFFERENCE | PRODUCT | QUOTIENT",
    verb="ADD_UP | SUBTRACT | MULTIPLY | DIVIDE",
    then="(AFTER | FROM IT | FROM RESULT | FROM? so_far)? step",
    # A participle after an order may belong to its last number: `odečti 20 zvětšených o 5`.
    steps="then later_steps?",
    later_steps="later later? later? later? later?",
    later="!participle then",
    participle="PARTICIPLE",
    subject="FROM? value | thought",
    doubling="$DOUBLE | $TRIPLE | $HALVE",
    resize="$INCREASE | $DECREASE",
    opening="(verb | so_far) !next_result formula | gathered",
    next_result="~RESULT",
    calculation="like_values",
)


@rules("thought", "THINK NOUN", "NOUN THINK", "(NOUN | HIDDEN) &step")
def _thought() -> Formula:
    return SOUGHT


@rules(
    "step",
    "($ADD | $SUBTRACT) (FROM IT)? !pause value",
    "$MULTIPLY !pause value",
    "resize by",
)
def _step(verb: str, operand: Formula) -> Formula:
    return Calculation(SIGN_OF[verb], SO_FAR, operand)


@rules("step", "DIVIDE !pause value")
def _divided(divisor: Formula) -> Formula:
    return Calculation("/", SO_FAR, divisor)


@rules("step", "ADD_UP WITH value")
def _added(addend: Formula) -> Formula:
    return Calculation("+", SO_FAR, addend)


@rules("step", "SUBTRACT FROM value")
def _taken_from(minuend: Formula) -> Formula:
    return Calculation("-", minuend, SO_FAR)


@rules("step", "BY_IT DIVIDE value", "DIVIDE BY_IT value")
def _divides(dividend: Formula) -> Formula:
    return Calculation("/", dividend, SO_FAR)


@rules("step", "resize factor ~TIMES", "$INCREASE IN multiple", "$DECREASE IN one_part")
def _scaled(verb: str, factor: Formula) -> Formula:
    return scaled(factor, verb)


@rules("multiple", "$FOLD")
@rules("one_part", "$PART")
def _count(count: int) -> Magnitude:
    return Magnitude(count)


rules("step", "factor ~TIMES resize")(scaled)
rules("step", "by resize")(shifted)


@rules("gathered", "subject MULTIPLY ITSELF")
def _squared(value: Formula) -> Formula:
    return Calculation("*", value, value)


@rules("step", "doubling")
@rules("doubled", "doubling")
def _doubled(verb: str) -> Formula:
    return Calculation(
        "/" if verb == "HALVE" else "*", SO_FAR, Magnitude(3 if verb == "TRIPLE" else 2)
    )


@rules("chain", "subject steps", "opening later_steps?")
def follow(start: Formula, *steps: Formula) -> Formula | None:
    formula = start
    for step in steps:
        formula = substitute(with_pair_of(start, step), SO_FAR, formula)
        if _is_reversed_division(formula):
            return None
    return formula


def _is_reversed_division(formula: Formula) -> bool:
    """Only the words' cases tell `Pěti vyděl 35` from `Pět vyděl 35`, and digits have none."""
    if not isinstance(formula, Calculation) or formula.sign != "/" or unknowns(formula):
        return False
    dividend, divisor = work_out(formula.left), work_out(formula.right)
    is_whole = dividend.value.denominator == 1 and not dividend.unit
    return is_whole and 0 < dividend.value < divisor.value and divisor.value not in (10, 100, 1000)


@rules(
    "gathered", "($ADD_UP | $MULTIPLY) ($NUMBER ~NOUN)? like_values", "($ADD_UP | $MULTIPLY) values"
)
def _gathered(verb: str, *rest: int | tuple[Formula, ...]) -> Formula | None:
    *count, values = rest
    if not isinstance(values, tuple) or len(values) < 2 or count not in ([], [len(values)]):
        return None
    if any(_is_written_with(value, "+" if verb == "ADD_UP" else "*") for value in values):
        return None  # `Sečti: 1 + 2, 3 + 4` is a row of sums
    return combine("+" if verb == "ADD_UP" else "*", values)


def _is_written_with(formula: Formula, sign: str) -> bool:
    return isinstance(formula, Calculation) and formula.sign == sign


@rules("gathered", "TOTAL value AND value", "value AND value TOTAL", "ADD_UP value WITH value")
@rules("gathered", "HOW_MANY ~IS digits ~AND next_digits !OR")
@rules("gathered", "ADD stated TO stated")
def _together(first: Formula, second: Formula) -> Formula:
    return Calculation("+", first, second)


@rules("gathered", "ADD_UP digits (AND | WITH) NOUN change !THAN")
def _with_its_neighbour(number: Formula, change: Formula) -> Formula:
    return Calculation("+", number, changed(change, number))


@rules("gathered", "ADD TO stated !pause stated")
def _added_to(first: Formula, second: Formula) -> Formula:
    return Calculation("+", first, second)


@rules("gathered", "SUBTRACT FROM stated !pause stated")
def _subtracted(minuend: Formula, subtrahend: Formula) -> Formula:
    return Calculation("-", minuend, subtrahend)


@rules("gathered", "SUBTRACT stated FROM stated")
def _subtracted_from(subtrahend: Formula, minuend: Formula) -> Formula:
    return Calculation("-", minuend, subtrahend)


@rules("gathered", "($MULTIPLY | $DIVIDE) stated !pause stated", "$DIVIDE stated AND stated")
def _multiplied(verb: str, first: Formula, second: Formula) -> Formula | None:
    return follow(first, Calculation(SIGN_OF[verb], SO_FAR, second))


@rules("gathered", "SPLIT digits IN digits SAME PIECES", "digits SPLIT IN digits SAME PIECES")
def _shared(total: Formula, pieces: Formula) -> Formula:
    return Calculation("/", total, pieces)


@rules("gathered", "BY_WHICH ($MULTIPLY | $DIVIDE) value")
def _by_which(verb: str, value: Formula) -> Formula:
    return Calculation(SIGN_OF[verb], value, SOUGHT)


@rules("gathered", "by resize stated")
def _by_how_much(amount: Formula, verb: str, value: Formula) -> Formula:
    return changed(shifted(amount, verb), value)


@rules("gathered", "factor ~TIMES resize stated")
def _how_many_times(factor: Formula, verb: str, value: Formula) -> Formula:
    return changed(scaled(factor, verb), value)


@rules("resized", "resize like_values by")
def _each_shifted(verb: str, values: Sequence[Formula], amount: Formula) -> tuple[Formula, ...]:
    return _each_changed(shifted(amount, verb), values)


@rules("resized", "resize like_values factor ~TIMES")
@rules("resized", "$INCREASE like_values IN multiple", "$DECREASE like_values IN one_part")
def _each_scaled(verb: str, values: Sequence[Formula], factor: Formula) -> tuple[Formula, ...]:
    return _each_changed(scaled(factor, verb), values)


@rules("resized", "doubled stated_values")
@rules("calculation", "change !getting plain_values")
def _each_changed(change: Formula, values: Sequence[Formula]) -> tuple[Formula, ...]:
    return tuple(changed(change, value) for value in values)


@rules("opening", "resized")
def _only(values: Sequence[Formula]) -> Formula | None:
    return values[0] if len(values) == 1 else None


@rules("calculation", "chain")
def _one(formula: Formula) -> tuple[Formula]:
    return (formula,)


@rules("calculation", "resized", "FROM? plain_values steps")
def _each_follows(values: Sequence[Formula], *steps: Formula) -> tuple[Formula, ...] | None:
    chains = [follow(value, *steps) for value in values]
    return None if None in chains else tuple(filter(None, chains))


@rules("calculation", "step (COLON | EACH | STOP) plain_values")
def _ordered_first(step: Formula, values: Sequence[Formula]) -> tuple[Formula, ...] | None:
    return _each_follows(values, step)


@rules("plain_values", "values")
def _plain(values: Sequence[Formula]) -> Sequence[Formula] | None:
    return values if all(isinstance(value, Magnitude) for value in values) else None


@rules("calculation", "plain_values !getting change (separator change)*")
def _changes(values: Sequence[Formula], *changes: Formula) -> tuple[Formula, ...] | None:
    if len(values) > 1 and len(changes) > 1:
        return None
    return tuple(changed(change, value) for value in values for change in changes)


@rules("calculation", "$FOLD !getting plain_values")
def _multiples(count: int, values: Sequence[Formula]) -> tuple[Formula, ...]:
    return tuple(Calculation("*", Magnitude(count), value) for value in values)


@rules("calculation", "$PART (NOUN | COLON) !getting plain_values")
def _parts(parts: int, values: Sequence[Formula]) -> tuple[Formula, ...]:
    return tuple(Calculation("/", value, Magnitude(parts)) for value in values)


@rules("operations", "operation (separator operation)*")
def _operations(*operations: str) -> tuple[str, ...]:
    return operations


@rules("calculation", "operations !getting pair")
def _of_a_pair(operations: Sequence[str], *pair: Formula) -> tuple[Formula, ...] | None:
    if "DIFFERENCE" in operations and work_out(combine("-", pair)).value < 0:
        return None
    return tuple(combine(SIGN_OF[operation], pair) for operation in operations)


@rules("calculation", "pair HOW_MANY? THEIR operations")
def _of_their_pair(
    first: Formula, second: Formula, names: Sequence[str]
) -> tuple[Formula, ...] | None:
    return _of_a_pair(names, first, second)


@rules("arrow_step", "ARROW (plus | minus | times | over) factor")
def _arrow_step(sign: str, operand: Formula) -> Formula:
    return Calculation(sign, SO_FAR, operand)


rules("snake", "digits arrow_step+ (ARROW GAP)?")(follow)

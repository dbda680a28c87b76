"""The phrases that stand for a value, which every family of exercises shares.

`formula` is written in signs, `phrase` in words, and `value` is either.
"""

from collections.abc import Sequence

from slovka_core.knowledge.units import Unit
from slovka_models.solvers.exact.grammar import Rules
from slovka_models.solvers.exact.phrases.formulas import SOUGHT
from slovka_models.solvers.exact.terms import (
    Calculation,
    Formula,
    Magnitude,
    Unknown,
    combine,
    in_one_unit,
    substitute,
    whole,
    work_out,
)

SIGN_OF = {
    **dict.fromkeys(("PLUS", "SUM", "ADD", "INCREASE", "MORE"), "+"),
    **dict.fromkeys(("MINUS", "DIFFERENCE", "SUBTRACT", "DECREASE", "LESS"), "-"),
    **dict.fromkeys(("TIMES", "PRODUCT", "MULTIPLY"), "*"),
    **dict.fromkeys(("OVER", "QUOTIENT", "DIVIDE"), "/"),
}
_THE_PAIR = (Unknown("první"), Unknown("druhé"))

rules = Rules(
    value="formula | phrase | sought",
    stated="factor | phrase | sought",
    pair="value (AND | COMMA) value",
    separator="COMMA | AND | OR",
    operation="$SUM | $DIFFERENCE | $PRODUCT | $QUOTIENT",
    share="spoken_share",
    # For looking ahead: `Dvojnásobek je 18` is not twice 18.
    getting="GET | IS",
    signed="plus | minus | times | over",
    pause="STOP | COMMA",
    operand_ahead="NUMBER | FRACTION",
)


@rules("share", "$FRACTION")
def _written_share(fraction: tuple[int, int]) -> tuple[Formula, int]:
    return Magnitude(fraction[0]), fraction[1]


@rules("spoken_share", "$PART", "$NUMBER ~$PART")
def _spoken_share(*numbers: int) -> tuple[Formula, int]:
    return Magnitude(numbers[0] if len(numbers) == 2 else 1), numbers[-1]


@rules("spoken_share", "(digits | gap | sought) ~$UNIT")
def _percentage(count: Formula, unit: Unit) -> tuple[Formula, int] | None:
    return (count, 100) if unit.symbol == "%" else None


@rules("factor", "share ~OF factor")
@rules("phrase", "share !getting (phrase | sought | NOUN factor | worded)", "share its")
def share_of(share: tuple[Formula, int], total: Formula) -> Formula:
    count, parts = share
    one_part = Calculation("/", total, Magnitude(parts))
    return one_part if count == Magnitude(1) else Calculation("*", one_part, count)


@rules("phrase", "THEIR operation", "operation (THOSE | SAME) ~NOUN !operand_ahead")
def _of_the_pair(operation: str) -> Formula:
    return combine(SIGN_OF[operation], _THE_PAIR)


def with_pair_of(source: Formula, formula: Formula) -> Formula:
    """Fills in `jejich rozdíl` from an earlier `součet čísel 8 a 5`."""
    if isinstance(source, Calculation):
        pair = [number for number in (source.left, source.right) if isinstance(number, Magnitude)]
        if len(pair) == len(_THE_PAIR):
            for name, number in zip(
                _THE_PAIR, sorted(pair, key=lambda one: -one.value), strict=True
            ):
                formula = substitute(formula, name, number)
    return formula


@rules("values", "value (separator value)*", "digits next_digits next_digits+")
def _values(*values: Formula) -> tuple[Formula, ...]:
    return values


@rules("like_values", "values")
def _like_values(values: Sequence[Formula]) -> Sequence[Formula] | None:
    """`součet čísel 3, 4 a 2` is not a sum and then a 2."""
    return values if len({isinstance(value, Calculation) for value in values}) == 1 else None


@rules("phrase", "DIFFERENCE BETWEEN value AND value")
def distance(*values: Formula) -> Formula:
    amounts = in_one_unit([work_out(value) for value in values])
    return combine("-", sorted(amounts, key=lambda amount: -amount.value))


@rules("phrase", "operation operation AND operation pair")
def _of_two_results(outer: str, first: str, second: str, *pair: Formula) -> Formula | None:
    """`součin součtu a rozdílu čísel 7 a 3`"""
    results = apply(first, *pair), apply(second, *pair)
    return None if None in results else apply(outer, *filter(None, results))


@rules("phrase", "operation !getting pair")
def apply(operation: str, *values: Formula) -> Formula | None:
    sign = SIGN_OF[operation]
    if sign == "-" and not any(isinstance(value, Unknown) for value in values):
        first, second = in_one_unit([work_out(value) for value in values])
        if first.value < second.value:  # the key may be either 3 or -3
            return None
    return combine(sign, values)


@rules("phrase", "($SUM | $PRODUCT) ($NUMBER (~NOUN | ~ADDEND | ~FACTOR))? !getting like_values")
def _of_several(operation: str, *rest: int | tuple[Formula, ...]) -> Formula | None:
    *count, values = rest
    if not isinstance(values, tuple) or len(values) < 2 or count not in ([], [len(values)]):
        return None
    return combine(SIGN_OF[operation], values)


@rules("phrase", "ARITHMETIC? MEAN like_values")
def _mean(values: Sequence[Formula]) -> Formula | None:
    return Calculation("/", combine("+", values), Magnitude(len(values))) if values[1:] else None


@rules("phrase", "$FOLD !getting stated", "$FOLD its")
def _multiple(count: int, value: Formula) -> Formula:
    return Calculation("*", Magnitude(count), value)


@rules("its", "&getting !HOW_MANY", "&THINK &step")
def _its() -> Formula:
    """`Jeho trojnásobek je 27` speaks of the number that is sought."""
    return SOUGHT


@rules("phrase", "($BEFORE | $AFTER AFTER?) FROM? !getting factor")
def _neighbour(side: str, value: Formula) -> Formula:
    if not isinstance(value, Unknown):
        whole(value)
    return Calculation("+" if side == "AFTER" else "-", value, Magnitude(1))


@rules("phrase", "operation formula !signed")
def _named_formula(operation: str, formula: Formula) -> Formula | None:
    """`součet 14 + 16`"""
    return (
        formula if isinstance(formula, Calculation) and formula.sign == SIGN_OF[operation] else None
    )


@rules("phrase", "MIDDLE BETWEEN? pair", "BETWEEN MIDDLE pair")
def _middle(first: Formula, second: Formula) -> Formula:
    return Calculation("/", Calculation("+", first, second), Magnitude(2))


@rules("phrase", "NEXT ~ONE_TERM (TO | AFTER) digits")
def _successor(number: Magnitude) -> Formula:
    return _neighbour("AFTER", number)

"""Works out the sums in an answer, and finds working that is false."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from slovka_core.answers.expression_parser import parse_rendered
from slovka_core.answers.expressions import evaluate, render
from slovka_core.answers.kinds import Quantity, Truth
from slovka_core.answers.reading.clauses import OPERATORS, Mention, clauses_of, mentions_of
from slovka_core.answers.reading.glance import PLAIN_EQUATION
from slovka_core.answers.reading.terms import Notation, WrittenTerm
from slovka_core.czech.text import unaccented
from slovka_core.errors import UnreadableError
from slovka_core.knowledge.units import Unit, convert
from slovka_core.numbers import Exact, absolute, write_number
from slovka_core.parts.asked import Asked

_HAS_RELATION = re.compile(r"=|[<>][^<>]+[<>]")
_PROGRAMMERS_SIGN = re.compile(r"//|% ?[0-9(]")
_CONVERSIONS = {10**power for power in range(1, 7)} | {7, 12, 24, 60, 3600}


def value_of(side: Sequence[WrittenTerm]) -> Quantity | None:
    """What a sum comes to, in its smallest unit. None if its units do not go together."""
    if len(side) == 1 and side[0].amount:
        return side[0].amount.quantity
    units = {term.amount.unit for term in side if term.amount and term.amount.unit}
    measures = {unit for unit in units if unit.symbol != "%"}
    if len({unit.dimension for unit in measures}) > 1:
        return None
    unit = min(measures, key=lambda unit: unit.size, default=None)
    try:
        expression = parse_rendered(" ".join(_spelled(term, unit) for term in side))
        return Quantity(evaluate(expression), unit)
    except (UnreadableError, ZeroDivisionError):
        return None


def _spelled(term: WrittenTerm, unit: Unit | None) -> str:
    if not (amount := term.amount):
        return OPERATORS.get(term.text, term.text)
    if amount.unit and amount.unit.symbol == "%":
        return render(Fraction(amount.value, 100))
    return render(
        convert(amount.value, amount.unit, unit) if amount.unit and unit else amount.value
    )


def false_equation(text: str, asked: Asked) -> str:
    """The first calculation that is certainly false, as it is written."""
    if not _HAS_RELATION.search(text) or asked.kind is Truth or _is_plainly_true(text):
        return ""
    if asked.phrasing.mentions("rounding") or _PROGRAMMERS_SIGN.search(text):
        return ""
    for mention in mentions_of(clauses_of(text, asked)):
        written = text[mention.terms[0].start : mention.terms[-1].end]
        is_false = _is_checkable(mention) and not _holds(mention)
        if is_false and unaccented(written) not in asked.phrasing.text:  # "Najdi chybu: 7 + 5 = 13"
            return written
    return ""


def _is_plainly_true(text: str) -> bool:
    """The usual case, settled without reading the words."""
    if not (equation := PLAIN_EQUATION.fullmatch(text)):
        return False
    try:
        expression = parse_rendered(equation["sum"].replace("·", "*").replace(":", "/"))
        return evaluate(expression) == int(equation["result"])
    except ZeroDivisionError:
        return False


def _is_checkable(mention: Mention) -> bool:
    """Times, percentages and `3.4` for 3 · 4 are written too loosely to be accused."""
    is_fragment = not {*mention.before[-1:], *mention.after[:1]}.isdisjoint("+-·×:^√")
    is_labelled = mention.before[-1:] == [":"] and len("".join(mention.before[-2:])) > 2
    return (is_labelled or not is_fragment) and not any(
        term.amount and (term.amount.form is not Notation.NUMBER or {".", "%"} & {*term.text})
        for term in mention.terms
    )


def _holds(mention: Mention) -> bool:
    if (
        mention.relations[1:]
        and len(mention.terms) == 2 * len(mention.amounts) - 1 == 2 * len(mention.sides) - 1
    ):
        return _is_in_order(mention)
    return all(
        relation != "=" or len(left) == len(right) == 1 or _follows(left, right)
        for relation, (left, right) in zip(mention.relations, pairwise(mention.sides), strict=True)
    )


def _is_in_order(mention: Mention) -> bool:
    """`3 < 8 < 15`."""
    if len({amount.unit for amount in mention.amounts}) > 1:
        return True
    pairs = pairwise(amount.value for amount in mention.amounts)
    return all(
        relation not in "<>" or (left < right if relation == "<" else left > right)
        for relation, (left, right) in zip(mention.relations, pairs, strict=True)
    )


def _follows(left: list[WrittenTerm], right: list[WrittenTerm]) -> bool:
    first, second = value_of(left), value_of(right)
    if not first or not second:
        return True
    # Pupils chain their steps: 5 + 3 = 8 - 2 = 6.
    if first.value == second.value or (right[0].amount and right[0].amount.value == first.value):
        return True
    if first.unit and second.unit and first.unit.dimension == second.unit.dimension:
        return _rounds_to(convert(first.value, first.unit, second.unit), second.value)
    if (first.unit or second.unit) and first.value and second.value:
        ratio = Fraction(first.value) / second.value
        if ratio in _CONVERSIONS or 1 / ratio in _CONVERSIONS:
            return True
    return _rounds_to(first.value, second.value)


def _rounds_to(exact: Exact, written: Exact) -> bool:
    """Up or down, to as many places as are written: `50 : 6 = 9` buses."""
    places = len(write_number(written).partition(",")[2])
    return (
        absolute(exact - written) < Fraction(1, 10**places) and "/" not in write_number(written)
    ) or exact == written

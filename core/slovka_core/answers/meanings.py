"""The numbers behind answers that are kept as text: an option, a sum, a Roman numeral."""

from dataclasses import replace
from itertools import pairwise

from slovka_core.answers.kinds import Answer, Listing, Name, Quantity, TimeOfDay
from slovka_core.answers.names import is_of_family, stems_of
from slovka_core.answers.reading import read_answer
from slovka_core.answers.reading.amounts import terms_of
from slovka_core.answers.reading.clauses import clauses_of, mentions_of
from slovka_core.answers.reading.equations import value_of
from slovka_core.answers.reading.results import measure_of
from slovka_core.answers.reading.terms import Notation, WrittenTerm
from slovka_core.answers.reading.verbal import ROMAN
from slovka_core.errors import UnreadableError
from slovka_core.knowledge.units import convert
from slovka_core.numbers import Exact, simplify
from slovka_core.parts.asked import Asked

_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}


def option_answer(text: str, asked: Asked) -> Answer | None:
    mentions = mentions_of(clauses_of(text, asked))
    if len(mentions) == 1 and not mentions[0].result and not mentions[0].relations:
        return Name(text)
    if not mentions and asked.kind is Quantity:
        return None  # "žádná z možností" is not zero
    try:
        return read_answer(text, asked)
    except UnreadableError:
        return None


def sum_in(text: str, asked: Asked) -> Quantity | TimeOfDay | None:
    """What a name comes to, if it is a sum or a measure: `48 × 52`, `Déle trvají 3 dny`."""
    clauses = clauses_of(text, asked)
    mentions = [mention for mention in mentions_of(clauses) if mention.before[-1:] != ["o"]]
    if len(mentions) != 1 or mentions[0].amounts[0].form is Notation.ORDINAL:
        return None
    words = " ".join(text[t.start : t.end] for c in clauses for t in c.terms if not t.amount)
    if stems_of(words) & stems_of(asked.phrasing.part.story) - stems_of(
        asked.phrasing.part.question
    ):
        return None  # "Petr má 14"
    if is_of_family(stems_of(words)):
        return None  # "ve středu v 11 hodin"
    mention = mentions[0]
    return measure_of(mention.amounts[0], asked) if mention.is_lone else value_of(mention.sides[0])


def addends(text: str, asked: Asked) -> list[Listing]:
    """A sum's terms, as a listing may give them: `700 + 30 + 6` as 700, 30, 6 or as 7, 3, 6."""
    groups: list[list[WrittenTerm]] = [[]]
    for term in terms_of(text, asked):
        if term.text == "+":
            groups.append([])
        else:
            groups[-1].append(term)
    is_sum = any(
        len(m.terms) == sum(map(len, groups)) + len(groups) - 1
        for m in mentions_of(clauses_of(text, asked))
    )
    values = [value.value for group in groups if is_sum and (value := value_of(group))]
    if len(groups) < 2 or len(values) < len(groups):
        return []
    whole = [value for value in values if value]
    spellings: list[list[Exact]] = [values, whole]
    if all(value.denominator == 1 and len(str(value).strip("0")) == 1 for value in whole):
        spellings.append([int(digit) for digit in str(sum(whole))])
    return [Listing(tuple(map(Quantity, spelling))) for spelling in spellings]


def spelled_value(text: str, asked: Asked) -> Quantity | TimeOfDay | None:
    if ROMAN.fullmatch(text):
        digits = [_ROMAN_DIGITS[digit] for digit in text]
        return Quantity(sum(-one if one < next_ else one for one, next_ in pairwise([*digits, 0])))
    terms = terms_of(text, replace(asked, kind=None))
    amounts = [term.amount for term in terms if term.amount]
    return (
        measure_of(amounts[0], asked, [term.text for term in terms]) if len(amounts) == 1 else None
    )


def total_measure(listing: Listing, asked: Asked) -> Quantity | None:
    """`4 kg; 75 g` as one measure. Bare numbers take the units that the question names."""
    named = asked.phrasing.named_units
    total: Quantity | None = None
    for index, item in enumerate(listing.items):
        if not isinstance(item, Quantity):
            return None
        unit = item.unit or (named[index] if len(named) == len(listing.items) else None)
        if not unit:
            return None
        if total and total.unit:
            if total.unit.dimension != unit.dimension or total.unit.size <= unit.size:
                return None
            total = Quantity(simplify(convert(total.value, total.unit, unit) + item.value), unit)
        else:
            total = Quantity(item.value, unit)
    return total

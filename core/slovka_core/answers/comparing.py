"""Whether two answers say the same. Grading and marking both ask here.

"Different" accuses a key or a pupil, so a doubtful pair is `NOT_COMPARABLE`.
"""

from dataclasses import replace

from slovka_core.answers import quantities
from slovka_core.answers.kinds import (
    Answer,
    Choice,
    Division,
    Listing,
    Name,
    Quantity,
    Sign,
    Spelling,
    TimeOfDay,
    Truth,
)
from slovka_core.answers.likeness import Likeness, same_if
from slovka_core.answers.meanings import (
    addends,
    option_answer,
    spelled_value,
    sum_in,
    total_measure,
)
from slovka_core.answers.names import compare_names
from slovka_core.czech.text import unaccented
from slovka_core.knowledge.units import read_unit
from slovka_core.numbers import Exact
from slovka_core.parts.asked import Asked

__all__ = ["Likeness", "compare"]

# Each pair of kinds is written once below, in this order.
_ORDER = (Choice, Listing, Name, Spelling, Division, TimeOfDay, Quantity, Sign, Truth)


def compare(a: Answer, b: Answer, asked: Asked, tolerance: Exact = 0) -> Likeness:
    """The tolerance is absolute, ends included, and in the unit of `a`: give the key first."""
    if a == b:
        return Likeness.SAME
    if isinstance(a, Quantity) and isinstance(b, Quantity):
        return quantities.compare_quantities(a, b, asked, tolerance)
    match sorted((a, b), key=lambda answer: _ORDER.index(type(answer))):
        case Choice() as one, Choice() as other:
            return same_if(one.letter == other.letter)
        case Choice() as choice, other:
            return _compare_with_option(choice, other, asked)
        case Listing() as one, Listing() as other:
            return _compare_listings(one, other, asked, tolerance)
        case Listing() as listing, other:
            return _compare_listing_with_one(listing, other, asked)
        case Name() as name, other:
            return _compare_with_name(name, other, asked)
        case Spelling() as spelling, other:
            return _compare_with_spelling(spelling, other, asked)
        case Division() as one, Division() as other:
            return quantities.compare_divisions(one, other)
        case Division() as division, Quantity() as number:
            return quantities.compare_division_with_number(division, number, asked)
        case TimeOfDay() as one, TimeOfDay() as other:
            return quantities.compare_times(one, other)
        case TimeOfDay() as time, Quantity() as number:
            return quantities.compare_time_with_number(time, number, asked)
        case (Sign(), Sign()) | (Truth(), Truth()):
            return Likeness.VALUE
    return Likeness.NOT_COMPARABLE


def _compare_with_option(choice: Choice, other: Answer, asked: Asked) -> Likeness:
    options = {option.letter: option.text for option in asked.options}
    options.setdefault(choice.letter, choice.option)
    plain = replace(asked, kind=None, known=None).given(other)
    likenesses = {
        letter: compare(answer, other, plain)
        for letter, text in options.items()
        if (answer := option_answer(text, plain))
    }
    own = likenesses.get(choice.letter, Likeness.NOT_COMPARABLE)
    is_another = own is Likeness.NOT_COMPARABLE and Likeness.SAME in likenesses.values()
    return Likeness.VALUE if is_another else own


def _compare_listings(a: Listing, b: Listing, asked: Asked, tolerance: Exact) -> Likeness:
    item = replace(asked, kind=None, known=None)
    if not (a.is_ordered and b.is_ordered):
        unmatched = list(b.items)
        missing = 0
        for one in a.items:
            same = (x for x in unmatched if compare(one, x, item, tolerance) is Likeness.SAME)
            if (match := next(same, None)) is None:
                missing += 1
            else:
                unmatched.remove(match)
        if {type(one) for one in a.items} == {type(other) for other in b.items} or not missing:
            return _by_count(max(missing, len(unmatched)))
        return Likeness.NOT_COMPARABLE
    if len(a.items) != len(b.items):
        return Likeness.NOT_COMPARABLE  # a series may be continued further, or copied out whole
    likenesses = [compare(x, y, item, tolerance) for x, y in zip(a.items, b.items, strict=True)]
    differing = sum(likeness.differs for likeness in likenesses)
    if not differing and Likeness.NOT_COMPARABLE in likenesses:
        return Likeness.NOT_COMPARABLE
    return _by_count(differing)


def _by_count(differing: int) -> Likeness:
    return {0: Likeness.SAME, 1: Likeness.ITEM}.get(differing, Likeness.VALUE)


def _compare_listing_with_one(listing: Listing, other: Answer, asked: Asked) -> Likeness:
    match listing.items, other:
        case [only], _:
            return compare(only, other, asked)
        case [Quantity(quotient), Quantity(remainder)], Division():
            return quantities.compare_divisions(Division(quotient, remainder), other)
        case _, Quantity() | TimeOfDay() if total := total_measure(listing, asked):
            return compare(total, other, asked)
        case _, Name(text) if spellings := addends(text, asked):
            likenesses = [_compare_listings(listing, terms, asked, 0) for terms in spellings]
            return Likeness.SAME if Likeness.SAME in likenesses else likenesses[0]
    return Likeness.NOT_COMPARABLE


def _compare_with_name(name: Name, other: Answer, asked: Asked) -> Likeness:
    own = sum_in(name.text, asked)
    if isinstance(other, Name):
        if not (own and (others := sum_in(other.text, asked))):
            return compare_names(name.text, other.text, asked.phrasing)
        likeness = compare(own, others, asked)
        if likeness is Likeness.SAME and asked.phrasing.says("decomposition"):
            is_alike = addends(name.text, asked)[:1] == addends(other.text, asked)[:1]
            return likeness if is_alike else Likeness.NOT_COMPARABLE
        return likeness
    if isinstance(other, Quantity) and other.unit and (unit := read_unit(name.text)):
        return Likeness.SAME if unit == other.unit else Likeness.UNIT
    if own and not asked.phrasing.says("decomposition"):
        return compare(own, other, asked)
    if isinstance(other, Spelling):
        return compare_names(name.text, other.text, asked.phrasing)
    return Likeness.NOT_COMPARABLE


def _compare_with_spelling(spelling: Spelling, other: Answer, asked: Asked) -> Likeness:
    own = spelled_value(spelling.text, asked)
    if not isinstance(other, Spelling):
        likeness = compare(own, other, asked) if own else Likeness.NOT_COMPARABLE
        is_copied = likeness is Likeness.SAME and asked.phrasing.kind is Spelling
        return Likeness.NOT_COMPARABLE if is_copied else likeness
    texts = {unaccented(one.text).replace(" ", "") for one in (spelling, other)}
    if len(texts) == 1 or (
        spelling.text.isupper() and other.text.isupper() and " " not in spelling.text + other.text
    ):
        return same_if(len(texts) == 1)  # IIII is not IV
    others = spelled_value(other.text, asked)
    if not own or not others or spelling.text.isupper() != other.text.isupper():
        return Likeness.NOT_COMPARABLE
    return compare(own, others, asked)

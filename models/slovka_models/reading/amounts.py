"""The numbers that a solution may use, each with what it counts and what it is per."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from slovka_core.czech.number_words import Kind
from slovka_core.czech.numerals import Number, Numeral
from slovka_models.reading.clauses import UNSAID, Clause
from slovka_models.reading.phrases import Phrase
from slovka_models.reading.terms import MONEY, Term
from slovka_models.reading.text import Text

MAX_AMOUNTS = 10  # the ranker's search grows with the square of this


class CountedThing(NamedTuple):
    """What a number counts."""

    unit: str  # a key
    noun: Term | None
    source: str  # where the text says so: `within`, `after`, `before`, or one of the guesses
    substance: Term | None = None  # the apples in `3 boxes of apples`

    @property
    def is_stated(self) -> bool:
        return self.source in ("within", "after", "before", "clock")


class Given(msgspec.Struct, frozen=True, eq=False, gc=False):
    """One number. `3 m 40 cm` and `8:15` are two amounts of one numeral."""

    number: Number
    numeral: Numeral
    phrase: Phrase
    clause: Clause
    counted: CountedThing
    per: str  # the key of its group, if it is a rate
    refers_back: bool  # `což je o 5 víc`: the subject is the amount just given
    nearby: frozenset[str]  # the things between it and the next number


def find_amounts(text: Text, clauses: Sequence[Clause], question: range) -> list[Given]:
    found = [(p.numeral, p, clause) for clause in clauses for p in clause.phrases if p.numeral]
    usable = [
        (numeral, phrase, clause)
        for numeral, phrase, clause in found
        if not _is_only_a_name(text, numeral)
        and not _only_marks_a_rate(numeral, phrase, clause, question)
    ]
    written = [(number, *place) for place in usable or found[:1] for number in place[0].numbers]
    if len(written) > MAX_AMOUNTS:
        likeliest = sorted(written, key=lambda item: (not item[1].is_operand, item[0].value == 1))
        written = sorted(likeliest[:MAX_AMOUNTS], key=written.index)
    amounts: list[Given] = []
    for number, numeral, phrase, clause in written:
        counted = _counted(text, number, numeral, phrase, clause, amounts)
        opening = text.terms[clause.span.start : number.token] if phrase.comparison else ()
        refers_back = any(t.marks("which", "that_is") for t in opening)
        nearby = text.things(range(numeral.end, phrase.reach)) - {counted.unit}
        per = _per(phrase, clause, counted.unit, amounts)
        amounts.append(Given(number, numeral, phrase, clause, counted, per, refers_back, nearby))
    return amounts


def _is_only_a_name(text: Text, numeral: Numeral) -> bool:
    """`oba`, `druhý den` and `ve 3. třídě` are never counted with; `68. narozeniny` may be."""
    if numeral.is_operand or numeral.kind is not Kind.ORDINAL:
        return numeral.kind is Kind.BOTH and not numeral.is_operand
    if numeral.end < len(text.terms) and text.terms[numeral.end].marks("school_class"):
        return True
    return numeral.value <= 3 and not text.terms[numeral.start].word.isdecimal()


def _only_marks_a_rate(numeral: Numeral, phrase: Phrase, clause: Clause, question: range) -> bool:
    """`Jeden sešit stojí 12 Kč`, `Kolik je v jedné krabici?`"""
    if numeral.value != 1 or numeral.kind is not Kind.CARDINAL or not clause.per:
        return False
    has_later = phrase.reach < clause.span.stop
    return has_later or phrase.follows("before_one") or numeral.start in question


def _per(phrase: Phrase, clause: Clause, unit: str, earlier: Sequence[Given]) -> str:
    """A bare `každý` or `po` speaks of the last other thing that was counted."""
    if clause.per == UNSAID or (phrase.follows("apiece") and not clause.per):
        units = (other.counted.unit for other in reversed(earlier))
        return next((other for other in units if other not in (unit, MONEY)), clause.per)
    return clause.per if clause.per != unit else ""


def _counted(
    text: Text,
    number: Number,
    numeral: Numeral,
    phrase: Phrase,
    clause: Clause,
    earlier: Sequence[Given],
) -> CountedThing:
    terms, token = text.terms, number.token
    if numeral.kind is Kind.TIME:
        return CountedThing("h" if number is numeral.numbers[0] else "min", None, "clock")
    if terms[token].marks("coin"):
        return CountedThing(MONEY, None, "within")
    if own := terms[token].unit:  # třílitrový
        return CountedThing(own.symbol, terms[token], "within")
    is_measure = numeral.kind is Kind.MEASURE  # each of its numbers has a unit
    after = text.counted_noun(token, clause.span.stop) if is_measure else phrase.noun
    if after is not None:
        following = [term for term in terms[after + 1 : after + 3] if term.tag != "ADJ"][:1]
        substance = next((t for t in following if t.is_noun and t.case == "Gen"), None)
        return CountedThing(text.keys[after], terms[after], "after", substance)
    for index in reversed(range(clause.span.start, token)):  # Chlapců je 12.
        is_bound = index and (terms[index - 1].is_preposition or index - 1 in text.numbers)
        if terms[index].is_noun and terms[index].case == "Gen" and not is_bound:
            return CountedThing(text.keys[index], terms[index], "before")
    if earlier:
        return _inherited(text, clause, [amount.counted for amount in earlier])
    for index in reversed(range(token)):
        if terms[index].is_noun and terms[index].tag != "PROPN":
            return CountedThing(text.keys[index], terms[index], "guessed")
    return CountedThing("", None, "none")


def _inherited(text: Text, clause: Clause, earlier: Sequence[CountedThing]) -> CountedThing:
    """`jich` stands for things, not for a price, and seldom for the boxes that they are in."""
    says_them = clause.says("them")
    for other in reversed(earlier):
        is_measure = other.unit == MONEY or bool(other.noun and other.noun.unit)
        if says_them and other.substance and not is_measure:
            return CountedThing(
                text.keys[text.terms.index(other.substance)], other.substance, "held"
            )
        if not (says_them and is_measure) and other.unit != clause.per:
            return CountedThing(other.unit, other.noun, "inherited")
    return CountedThing(earlier[-1].unit, earlier[-1].noun, "inherited")

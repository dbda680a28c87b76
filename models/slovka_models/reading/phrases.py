"""The words around a number (`o 3 červená jablka více`), or around `kolik`."""

from collections.abc import Sequence

import msgspec

from slovka_core.czech.number_words import Kind
from slovka_core.czech.numerals import Numeral
from slovka_models.reading.terms import Term
from slovka_models.reading.text import Text

# `dvojice` and `pětikoruna` hold a number, but are also the nouns of `7 dvojic`.
NUMBER_NOUNS = (Kind.GROUP, Kind.PREFIX)
_LEADING_TAGS = frozenset({"ADP", "ADV", "PART", "DET"})


class Phrase(msgspec.Struct, frozen=True, eq=False, gc=False):
    numeral: Numeral | None  # None for the unknown
    span: range  # from the number or the asking word to its last word
    leading: Term | None  # the preposition or adverb before it
    noun: int | None  # what is counted; None where that goes unsaid
    comparison: str  # `more`, `less` or empty
    reach: int  # the next number, or the end of the clause

    @property
    def start(self) -> int:
        return self.span.start

    @property
    def is_counting(self) -> bool:
        return not self.numeral or self.numeral.is_operand

    @property
    def is_governed(self) -> bool:
        return bool(self.leading and self.leading.is_preposition)

    def follows(self, *markers: str) -> bool:
        return self.leading is not None and not self.leading.markers.isdisjoint(markers)


def read_phrase(text: Text, numeral: Numeral | None, start: int, scope: range) -> Phrase:
    """`scope` is a number's clause, or the question for its asking word."""
    terms = text.terms
    end = numeral.end if numeral else start + 1
    leading = terms[start - 1] if start and terms[start - 1].tag in _LEADING_TAGS else None
    reach = scope.stop
    if numeral:
        reach = next((i for i in range(end, reach) if i in text.numbers), reach)
    comparison = _comparison(terms[end:reach])
    is_factor = numeral and numeral.kind is Kind.FACTOR
    if not comparison and (is_factor or not numeral or (leading and leading.marks("by"))):
        comparison = _comparison(terms[scope.start : start])  # starší o 3 roky
    noun = text.counted_noun(end - 1, scope.stop)
    if noun is not None and terms[noun].is_surely_nominative and not numeral:
        return Phrase(numeral, range(start, end), leading, noun, comparison, reach)  # its subject
    if noun is not None and all(map(_may_precede_noun, terms[end:noun])):
        end = noun + 1
    while not numeral and noun is None and end < reach and _is_missed_genitive(terms[end]):
        end += 1
    while end < reach and _continues(terms[end], has_noun=noun is not None and noun < end):
        end += 1
    return Phrase(numeral, range(start, end), leading, noun, comparison, reach)


def _comparison(terms: Sequence[Term]) -> str:
    for term in terms:
        if term.comparison:
            return term.comparison
    return ""


def _may_precede_noun(term: Term) -> bool:
    is_cue = term.cue in ("more", "equal", "all", "other") or term.marks("as_much", "count")
    return term.tag == "ADJ" or bool(term.comparison) or is_cue


def _continues(term: Term, has_noun: bool) -> bool:
    """`5 růží bílých`, `5 kg jablek`, `3 modré`."""
    return term.is_adjective or (has_noun and term.is_noun and term.case == "Gen")


def _is_missed_genitive(term: Term) -> bool:
    """`kolik dvacetikorun` and `kolik šestičlenných týmů` hold a number word."""
    is_number_word = term.is_number and term.tag in ("NOUN", "ADJ") and term.word.isalpha()
    return is_number_word or term.may_be_counted or (term.is_adjective and term.case == "Gen")

"""A problem's words, and which of them name one thing."""

from collections.abc import Iterable
from typing import Self

import msgspec

from slovka_models.document import Document
from slovka_models.reading.terms import Term, terms_of


class Text(msgspec.Struct, frozen=True, eq=False, gc=False):
    terms: list[Term]
    keys: list[str]  # equal for the words that name one thing; empty for grammatical words
    sentences: list[int]
    numbers: frozenset[int]  # the tokens that hold one

    @classmethod
    def of(cls, document: Document) -> Self:
        """Words share a key if their lemmas or their forms agree: one wrong lemma is harmless."""
        terms = terms_of(document.words)
        known: dict[str, str] = {}
        keys = []
        for term in terms:
            key = ""
            if term.is_content or term.verb:
                by_lemma, by_form = term.stems
                key = known.get(by_lemma) or known.get(by_form) or by_lemma
                known[by_lemma] = known[by_form] = key
            elif term.is_number and term.tag == "ADJ":  # první den, druhý den
                key = term.stems[0]
            keys.append(key)
        numbers = frozenset(number.token for number in document.numbers)
        for quantity in document.quantities:
            if not quantity.is_operand and terms[quantity.start].word.isdecimal():
                keys[quantity.start] = terms[quantity.start].word
                if quantity.end < len(terms) and len(terms[quantity.end].word) == 1:  # 3. A
                    keys[quantity.end] = terms[quantity.end].word.upper()
        return cls(terms, keys, [word.sentence for word in document.words], numbers)

    def naming(self, indices: Iterable[int]) -> list[int]:
        """The words among these that name a thing, a person, a quality or a time."""
        terms, keys = self.terms, self.keys
        return [index for index in indices if keys[index] and not terms[index].verb]

    def things(self, indices: Iterable[int]) -> frozenset[str]:
        terms, keys = self.terms, self.keys
        return frozenset([keys[i] for i in indices if keys[i] and not terms[i].verb])

    def find(self, marker: str, start: int, end: int) -> int:
        """The first such word in the range, or the range's end."""
        for index in range(start, end):
            if marker in self.terms[index].markers:
                return index
        return end

    def counted_noun(self, token: int, end: int) -> int | None:
        """The noun that a number or `kolik` counts."""
        is_past_verb = False
        for index in range(token + 1, min(end, token + 6)):
            term = self.terms[index]
            if term.is_preposition or term.marks("than", "them"):
                break
            if index in self.numbers and index > token + 1:
                break
            is_past_verb |= bool(term.verb)
            is_genitive = term.case == "Gen" or term.unit or term.cue == "money"
            if term.is_noun and not term.marks("count") and (is_genitive or not is_past_verb):
                return index
        return None

    def preposition(self, index: int) -> Term | None:
        """The one that governs a word, past any adjectives."""
        for term in reversed(self.terms[max(index - 3, 0) : index]):
            if term.is_preposition:
                return term
            if term.is_noun or term.marks("clitic", "of_them") or not (term.case or term.cue):
                break
        return None

"""Rearranges a problem's own words. They are never inflected here, so they stay correct."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import dropwhile, pairwise, takewhile

from slovka_core.answers.numbers import write_number
from slovka_core.czech.number_words import Kind
from slovka_models import lexicon
from slovka_models.document import Document
from slovka_models.solvers.tree.phrases import Phrase
from slovka_models.solvers.tree.preprocess import JOINING, Text
from slovka_models.solvers.tree.tokens import Part

_NO_SPACE_BEFORE = frozenset(".,:;?!)")


class Wording:
    def __init__(self, document: Document, text: Text) -> None:
        self.text = text
        self.tokens = text.tokens
        self.words = words = document.words
        self._forms = [word.form for word in words]
        for clause in text.clauses:
            for index in clause.span:
                if self.tokens[index].marker not in JOINING:
                    break
                self._forms[index] = ""
        for index, (word, token) in enumerate(zip(words, self.tokens, strict=True)):
            is_first = not index or words[index - 1].sentence != word.sentence
            is_last = index + 1 == len(words) or words[index + 1].sentence != word.sentence
            if is_last and token.form in ".?!":
                self._forms[index] = ""
            elif token.form == "coz":
                self._forms[index] = "to"
            elif is_first and token.part is not Part.NAME:
                self._forms[index] = self._forms[index].lower()
        for quantity in document.quantities:
            if quantity.kind in (Kind.CARDINAL, Kind.FACTOR) and quantity.value != 1:
                digits = write_number(quantity.value) + "krát" * (quantity.kind is Kind.FACTOR)
                blanks = [""] * (quantity.end - quantity.start - 1)
                self._forms[quantity.start : quantity.end] = [digits, *blanks]

    def spell(self, indices: Iterable[int], respelt: Mapping[int, str] | None = None) -> str:
        """With numbers in digits, and without the words that only join clauses."""
        forms = filter(None, ((respelt or {}).get(i, self._forms[i]) for i in indices))
        return "".join(form if form in _NO_SPACE_BEFORE else f" {form}" for form in forms).strip()

    def said(self, indices: Iterable[int]) -> list[int]:
        return [index for index in indices if self._forms[index]]

    def extent(self, phrase: Phrase) -> range:
        """A phrase with its preposition, and with the `více` of `o 3 jablka více`."""
        start, stop = phrase.start, phrase.span.stop
        if start and self.tokens[start - 1].part is Part.PREPOSITION:
            start -= 1
        if stop < len(self.tokens) and self.tokens[stop].comparison:
            stop += 1
        return range(start, stop)

    def is_verb(self, index: int) -> bool:
        return self.tokens[index].part is Part.VERB

    def is_clitic(self, index: int) -> bool:
        is_preposition = self.tokens[index].part is Part.PREPOSITION
        return lexicon.is_clitic(self.words[index].form) and not is_preposition

    def clitics_second(self, indices: Iterable[int]) -> list[int]:
        """Czech puts `se` and `jsme` right after a clause's first constituent."""
        said = self.said(indices)
        others = [index for index in said if not self.is_clitic(index)]
        cut = self.first_constituent(others)
        return [*others[:cut], *filter(self.is_clitic, said), *others[cut:]]

    def as_statement(self, indices: Iterable[int]) -> list[int]:
        """The rest of a question in a statement's order: `má Jana` becomes `Jana má`."""
        said = self.said(indices)
        stressed = [index for index in said if not self.is_clitic(index)]
        if stressed and self.is_verb(stressed[0]):
            after = list(takewhile(self._may_lead, stressed[1:]))
            subject = self.text.asking.subject
            if after and not self.tokens[after[0]].case:  # má teď Jana
                after = list(dropwhile(lambda i: self.tokens[i].key != subject, after)) or after
            front = after[: self.first_constituent(after)]
            if any(self.tokens[i].key or self.tokens[i].cue or self.tokens[i].case for i in front):
                said = front + [index for index in said if index not in front]
        return self.clitics_second(said)

    def _may_lead(self, index: int) -> bool:
        is_pause = self.tokens[index].marker == "pause"
        return not (is_pause or self.is_verb(index) or self.continues_comparison(index))

    def continues_comparison(self, index: int) -> bool:
        """Whether the word must follow the number: `o 5 cm vyšší než Eva`."""
        token = self.tokens[index]
        return token.marker == "than" or bool(token.comparison and self.text.unknown.comparison)

    def first_constituent(self, indices: Sequence[int]) -> int:
        """Its length in words: `na našem dvoře`, `Petr a Pavel`, `pan Novák`."""
        for length, (index, following) in enumerate(pairwise(indices), 1):
            token, after = self.tokens[index], self.tokens[following]
            is_open = token.part in (Part.PREPOSITION, Part.ADJECTIVE) or token.marker == "and"
            is_number = self._forms[index].isdigit() or token.form == "."
            agrees = token.part is Part.OTHER and token.case and token.case == after.case
            is_attribute = after.is_noun or (after.part is Part.ADJECTIVE and after.case == "Gen")
            goes_on = token.is_noun and (is_attribute or after.marker == "and")
            goes_on |= token.cue == "each" and after.cue == "of"
            if after.part is Part.VERB or not (is_open or is_number or agrees or goes_on):
                return length
        return len(indices)


def capitalise(text: str) -> str:
    return text[:1].upper() + text[1:]

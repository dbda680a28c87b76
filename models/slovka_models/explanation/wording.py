"""Rearranges a problem's own words. They are never inflected here, so they stay correct."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import dropwhile, pairwise, takewhile

from slovka_core.czech.number_words import Kind
from slovka_core.numbers import write_number
from slovka_models.document import Document
from slovka_models.reading import Reading
from slovka_models.reading.phrases import Phrase

_JOINING = ("pause", "aside", "and", "subordinator", "conjunction")
_NO_SPACE_BEFORE = frozenset(".,:;?!)")


class Rewording:
    def __init__(self, document: Document, reading: Reading) -> None:
        self.terms, self.keys = reading.text.terms, reading.text.keys
        self.question = reading.question
        self.clauses = reading.clauses
        self.asking, self.unknown = reading.question.clause, reading.question.phrase
        self.asked = self._asked(reading)
        self.words = words = document.words
        self._forms = [word.form for word in words]
        for clause in self.clauses:
            for index in clause.span:
                if not self.terms[index].marks(*_JOINING):
                    break
                self._forms[index] = ""
        starts = {clause.span.start for clause in self.clauses}
        for index, (word, term) in enumerate(zip(words, self.terms, strict=True)):
            is_first = not index or words[index - 1].sentence != word.sentence
            is_last = index + 1 == len(words) or words[index + 1].sentence != word.sentence
            if (is_last and term.word in ".?!") or (term.marks("aside") and index + 1 in starts):
                self._forms[index] = ""
            elif term.word == "coz":
                self._forms[index] = "to"
            elif is_first and term.tag != "PROPN":
                self._forms[index] = self._forms[index].lower()
        for quantity in document.quantities:
            if quantity.kind in (Kind.CARDINAL, Kind.FACTOR) and quantity.value != 1:
                digits = write_number(quantity.value) + "krát" * (quantity.kind is Kind.FACTOR)
                blanks = [""] * (quantity.end - quantity.start - 1)
                self._forms[quantity.start : quantity.end] = [digits, *blanks]

    def _asked(self, reading: Reading) -> range:
        """The words of the question, without a closing `, než se rozdělilo`."""
        span = self.asking.span
        than = reading.text.find("than", span.start, span.stop)
        is_clause = than < span.stop and self.terms[than - 1].marks("pause")
        return range(span.start, than - 1) if is_clause and not self.unknown.comparison else span

    def spell(self, indices: Iterable[int], respelt: Mapping[int, str] | None = None) -> str:
        """With numbers in digits, and without the words that only join clauses."""
        forms = filter(None, ((respelt or {}).get(i, self._forms[i]) for i in indices))
        return "".join(form if form in _NO_SPACE_BEFORE else f" {form}" for form in forms).strip()

    def said(self, indices: Iterable[int]) -> list[int]:
        return [index for index in indices if self._forms[index]]

    def extent(self, phrase: Phrase) -> range:
        """A phrase with its preposition, and with the `více` of `o 3 jablka více`."""
        start, stop = phrase.start, phrase.span.stop
        if start and self.terms[start - 1].is_preposition:
            start -= 1
        if stop < len(self.terms) and self.terms[stop].comparison:
            stop += 1
        return range(start, stop)

    def is_verb(self, index: int) -> bool:
        """Not `v neděli`, which ends like one."""
        is_governed = index and self.terms[index - 1].is_preposition
        return bool(self.terms[index].verb) and not is_governed

    def is_clitic(self, index: int) -> bool:
        return self.terms[index].marks("clitic") and not self.terms[index].is_preposition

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
            subject = self.asking.subject
            if after and not self._is_nominal(after[0]):  # má teď Jana
                after = list(dropwhile(lambda i: self.keys[i] != subject, after)) or after
            front = after[: self.first_constituent(after)]
            if any(map(self._may_open, front)):
                said = front + [index for index in said if index not in front]
        return self.clitics_second(said)

    def _may_open(self, index: int) -> bool:
        return bool(self.keys[index] or self.terms[index].cue) or self._is_nominal(index)

    def _is_nominal(self, index: int) -> bool:
        term = self.terms[index]
        return bool(term.case) or term.is_number or term.tag == "DET"

    def _may_lead(self, index: int) -> bool:
        is_pause = self.terms[index].marks("pause")
        return not (is_pause or self.is_verb(index) or self.continues_comparison(index))

    def continues_comparison(self, index: int) -> bool:
        """Whether the word must follow the number: `o 5 cm vyšší než Eva`."""
        term = self.terms[index]
        compares = self.question.kind in ("difference", "ratio")
        return term.marks("than") or (compares and bool(term.comparison))

    def first_constituent(self, indices: Sequence[int]) -> int:
        """Its length in words: `na našem dvoře`, `Petr a Pavel`, `pan Novák`."""
        for length, (index, following) in enumerate(pairwise(indices), 1):
            term, after = self.terms[index], self.terms[following]
            is_open = term.is_preposition or term.tag == "ADJ" or term.marks("and")
            is_open |= term.tag == "DET" and not term.case  # jeho
            is_number = self._forms[index].isdigit() or term.word == "."
            is_determiner = not term.is_content and bool(term.case)
            agrees = is_determiner and (term.case == after.case or after.is_number)
            agrees |= term.is_number and bool(after.case)  # jedna jízda
            is_attribute = after.is_noun or (after.is_adjective and after.case == "Gen")
            goes_on = term.is_noun and (is_attribute or after.marks("and"))
            goes_on |= term.cue == "each" and after.cue == "of"
            if self.is_verb(following) or not (is_open or is_number or agrees or goes_on):
                return length
        return len(indices)


def capitalise(text: str) -> str:
    return text[:1].upper() + text[1:]

"""Cuts a problem into clauses, and restores their dropped verbs and subjects."""

from collections.abc import Iterator, Sequence

import msgspec

from slovka_core.czech.numerals import Numeral
from slovka_models.reading.phrases import Phrase, read_phrase
from slovka_models.reading.terms import Term
from slovka_models.reading.text import Text
from slovka_models.reading.verbs import Verb, read_verb

SPEAKER = "<speaker>"
SOMEONE = "<someone>"
UNSAID = "?"  # the group of a rate that names none: `každý dostal 5`
_RATE_HINTS = ("one", "per", "always", "period")
_DIVIDERS = frozenset({"subordinator", "pause", "and"})
_DIRECTIONS = {"into": "to_place", "out_of": "from_place"}


class Clause(msgspec.Struct, frozen=True, eq=False, gc=False):
    span: range
    phrases: list[Phrase]
    verb: Verb  # the last clause's, if it has none of its own
    owners: frozenset[str]  # its names and its nouns in the nominative; likewise
    has_owner: bool
    subject: str  # the owner that acts, `SPEAKER`, or empty; likewise
    has_subject: bool
    recipient: str  # a key, `SPEAKER`, `SOMEONE` for a pronoun, or empty
    things: frozenset[str]  # up to `než`
    compared: frozenset[str]  # after `než`
    free: list[int]  # the words of `things` that stand outside its phrases
    than: list[int]  # the words of `compared`
    cues: frozenset[str]  # the classes of its cue words
    classes: frozenset[str]  # those, its words' markers, and `to_place` or `from_place`
    per: str  # what a rate is per, or `UNSAID`; empty if no word hints at one
    period: str  # the unit in `denně` or `týdně`, which `per` leaves out

    @property
    def has_verb(self) -> bool:
        return self.verb.index in self.span

    @property
    def is_negated(self) -> bool:
        return self.has_verb and self.verb.is_negated

    @property
    def counting(self) -> list[Phrase]:
        """Its phrases, less those that only name something: `ve 3. třídě`."""
        return [phrase for phrase in self.phrases if phrase.is_counting]

    def says(self, *classes: str) -> bool:
        return not self.classes.isdisjoint(classes)


def find_clauses(
    text: Text, numerals: Sequence[Numeral], question: range, asking: int
) -> list[Clause]:
    clauses: list[Clause] = []
    by_start = {numeral.start: numeral for numeral in numerals}
    for span in _spans(text, numerals, question):
        phrases = [read_phrase(text, by_start[i], i, span) for i in span if i in by_start]
        if asking in span:
            phrases.append(read_phrase(text, None, asking, question))
        clauses.append(_clause(text, span, phrases, clauses[-1] if clauses else None))
    return clauses


def _spans(text: Text, numerals: Sequence[Numeral], question: range) -> Iterator[range]:
    inside = {
        i for numeral in numerals for i in range(numeral.start + 1, numeral.end)
    }  # 2 h a 5 min
    start, bounds = 0, (question.start, question.stop)
    terms, sentences = text.terms, text.sentences
    for index in range(1, len(terms)):
        is_bound = index in bounds or sentences[index] != sentences[index - 1]
        may_divide = not _DIVIDERS.isdisjoint(terms[index].markers) and index not in inside
        if is_bound or (may_divide and _divides(text, start, index)):
            yield range(start, index)
            start = index
    yield range(start, len(terms))


def _divides(text: Text, start: int, index: int) -> bool:
    sentence, markers = text.sentences[index], text.terms[index].markers
    if "subordinator" in markers and index > start + 1:
        return True
    if "pause" in markers:  # `o 4 méně, než umyl strýc` is one clause
        return text.find("than", index, min(index + 2, len(text.terms))) != index + 1
    if "and" not in markers:
        return False
    after = (i for i in range(index, len(text.terms))[:9] if text.sentences[i] == sentence)
    return all(
        any(i in text.numbers or text.terms[i].verb for i in side)
        for side in (range(start, index), after)
    )


def _clause(text: Text, span: range, phrases: list[Phrase], previous: Clause | None) -> Clause:
    terms = text.terms[span.start : span.stop]
    markers = {marker for term in terms for marker in term.markers}
    cues = frozenset([term.cue for term in terms if term.cue])
    named = text.naming(span)
    than: list[int] = []
    if "than" in markers:
        cut = text.find("than", span.start + 2, span.stop)
        named, than = [i for i in named if i < cut], [i for i in named if i >= cut]
    counted = {index for phrase in phrases if phrase.is_counting for index in phrase.span}
    free = [index for index in named if index not in counted]
    bare = []  # the nouns that no preposition governs
    for index in free:
        if not text.terms[index].is_noun:
            continue
        if preposition := text.preposition(index):
            markers.update([_DIRECTIONS[m] for m in preposition.markers if m in _DIRECTIONS])
        elif not text.terms[index].is_measure:
            bare.append(index)
    verb = read_verb(text, span) or (previous.verb if previous else Verb())
    owning = [index for index in named if _is_owner(text, index)]
    owners = frozenset([text.keys[index] for index in owning])
    if previous and previous.compared and terms[0].marks("the_latter"):
        owners = previous.compared
    recipient = _recipient(text, bare, markers)
    subject = _subject(text, span, [index for index in owning if index in bare], markers)
    if verb.sense == "be" and recipient != SOMEONE:
        subject = recipient or subject  # Petrovi je 9 let.
    if previous and verb.index not in span and not subject:
        recipient = recipient or previous.recipient
    return Clause(
        span,
        phrases,
        verb,
        owners=owners or (previous.owners if previous else owners),
        has_owner=bool(owners),
        subject=subject or (previous.subject if previous else ""),
        has_subject=bool(subject),
        recipient=recipient,
        things=frozenset([text.keys[index] for index in named]),
        compared=frozenset([text.keys[index] for index in than]),
        free=free,
        than=than,
        cues=cues,
        classes=cues | markers,
        per=_per(text, span) if "each" in cues or not markers.isdisjoint(_RATE_HINTS) else "",
        period=_period(terms) if "period" in markers else "",
    )


def _is_owner(text: Text, index: int) -> bool:
    term = text.terms[index]
    if not term.is_noun or term.unit or not (term.tag == "PROPN" or term.case == "Nom"):
        return False
    return not (index - 1 in text.numbers or (index and text.terms[index - 1].is_preposition))


def _subject(text: Text, span: range, owners: list[int], markers: set[str]) -> str:
    terms = text.terms
    if "speaker" in markers:
        return SPEAKER
    if "who" in markers and terms[span.start].marks("pause") and terms[span.start - 1].is_noun:
        return text.keys[span.start - 1]
    return next((text.keys[index] for index in owners if not terms[index].is_dative), "")


def _recipient(text: Text, nouns: list[int], markers: set[str]) -> str:
    for index in nouns:
        if text.terms[index].is_dative:
            return text.keys[index]
    return SPEAKER if "to_speaker" in markers else SOMEONE if "to_someone" in markers else ""


def _period(terms: list[Term]) -> str:
    return next((term.unit.symbol for term in terms if term.unit and term.marks("period")), "")


def _per(text: Text, span: range) -> str:
    terms = text.terms
    for index in span:
        term = terms[index]
        if term.marks("period"):
            return text.keys[index]
        is_per_unit = term.marks("per") and index + 1 < span.stop and terms[index + 1].unit
        is_one = term.marks("one") and not (index > span.start and terms[index - 1].marks("adds"))
        if term.cue == "each" or term.marks("always") or is_one or is_per_unit:
            return _group(text, range(index + 1, min(span.stop, index + 5)))
    return ""


def _group(text: Text, following: range) -> str:
    """`každá krabice`, `každé ze 6 hnízd`."""
    for index in following:
        term = text.terms[index]
        if term.is_noun:
            return text.keys[index]
        is_other_number = index in text.numbers and not term.marks("one")
        if term.verb or (is_other_number and not text.terms[index - 1].marks("out_of")):
            break
    return UNSAID

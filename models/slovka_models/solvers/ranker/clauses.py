"""Cuts a problem into clauses."""

from dataclasses import dataclass

from slovka_models.document import Document
from slovka_models.solvers.ranker.terms import Term, term_of

_COORDINATORS = frozenset({"a", "ale", "i", "avsak", "zatimco"})
_SUBORDINATORS = frozenset({"kdyz", "jestlize", "pokud", "protoze"})
_RATE_ADVERBS = frozenset("denne tydne mesicne rocne kazdodenne".split())
_ONE = frozenset("1 jeden jedna jedno jednu jednoho jedne jednom jednomu jednim jednou".split())
_ALWAYS = frozenset({"vzdy", "vzdycky"})
_COUNTING_NOUNS = frozenset({"pocet", "mnozstvi"})


@dataclass(frozen=True, slots=True)
class Text:
    """A problem's words, with what ties them together."""

    terms: list[Term]
    keys: list[str]  # equal for the words that name one thing; empty for grammatical words
    sentences: list[int]
    numbers: frozenset[int]  # the tokens that hold one

    @classmethod
    def of(cls, document: Document) -> "Text":
        terms = [term_of(word) for word in document.words]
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

    def things(self, start: int, end: int) -> frozenset[str]:
        terms, keys = self.terms, self.keys
        return frozenset([keys[i] for i in range(start, end) if keys[i] and not terms[i].verb])

    def find(self, word: str, start: int, end: int) -> int:
        """The first such word in the range, or the range's end."""
        for index in range(start, end):
            if self.terms[index].word == word:
                return index
        return end

    def counted_noun(self, token: int, end: int) -> int | None:
        """The noun that a number or `kolik` counts."""
        is_past_verb = False
        for index in range(token + 1, min(end, token + 6)):
            term = self.terms[index]
            if term.tag == "ADP" or term.word in ("nez", "jich"):
                break
            if index in self.numbers and index > token + 1:
                break
            is_past_verb |= bool(term.verb)
            is_genitive = term.case == "Gen" or term.unit or term.cue == "money"
            if (
                term.is_noun
                and term.lemma not in _COUNTING_NOUNS
                and (is_genitive or not is_past_verb)
            ):
                return index
        return None


@dataclass(frozen=True, slots=True)
class Clause:
    start: int
    end: int
    verb: Term | None  # the last clause's, if it has none of its own
    verb_key: str
    has_verb: bool
    owners: frozenset[str]  # likewise
    has_owner: bool
    things: frozenset[str]  # up to `než`
    compared: frozenset[str]  # after `než`
    cues: frozenset[str]
    per: str  # what a rate is per; `?` if that goes unsaid
    is_modal: bool
    is_negated: bool

    @property
    def verb_class(self) -> str:
        return self.verb.verb if self.verb else "-"


def find_clauses(text: Text, question: range) -> list[Clause]:
    clauses: list[Clause] = []
    start = 0
    for index in range(1, len(text.terms) + 1):
        if index in (len(text.terms), question.start, question.stop) or _divides(
            text, start, index
        ):
            clauses.append(_clause(text, start, index, clauses[-1] if clauses else None))
            start = index
    return clauses


def _divides(text: Text, start: int, index: int) -> bool:
    sentence, word = text.sentences[index], text.terms[index].word
    if sentence != text.sentences[index - 1]:
        return True
    if word in _SUBORDINATORS and index > start + 1:
        return True
    if word in (",", ";", ":"):
        return text.find("nez", index, min(index + 2, len(text.terms))) != index + 1
    if word not in _COORDINATORS:
        return False
    after = (i for i in range(index, len(text.terms))[:9] if text.sentences[i] == sentence)
    return all(
        any(i in text.numbers or text.terms[i].verb for i in side)
        for side in (range(start, index), after)
    )


def _clause(text: Text, start: int, end: int, previous: Clause | None) -> Clause:
    terms = text.terms
    than = text.find("nez", start + 2, end)
    verbs = [index for index in range(start, end) if terms[index].verb]
    owners = frozenset(
        text.keys[index]
        for index in range(start, than)
        if terms[index].is_noun
        and (terms[index].tag == "PROPN" or terms[index].case == "Nom")
        and index - 1 not in text.numbers
        and not (index and terms[index - 1].tag == "ADP")
        and not terms[index].unit
    )
    if previous and previous.compared and terms[start].word in ("ten", "ta"):
        owners = previous.compared
    verb, verb_key = (previous.verb, previous.verb_key) if previous else (None, "")
    if verbs:
        verb, verb_key = terms[verbs[-1]], text.keys[verbs[-1]]
    return Clause(
        start,
        end,
        verb,
        verb_key,
        has_verb=bool(verbs),
        owners=owners or (previous.owners if previous else owners),
        has_owner=bool(owners),
        things=text.things(start, than),
        compared=text.things(than, end),
        cues=frozenset([term.cue for term in terms[start:end] if term.cue]),
        per=_per(text, start, end),
        is_negated=any(terms[index].is_negated for index in verbs),
        is_modal=len(verbs) > 1 or any(terms[index].verb == "need" for index in verbs),
    )


def _per(text: Text, start: int, end: int) -> str:
    terms = text.terms
    for index in range(start, end):
        term = terms[index]
        if term.word in _RATE_ADVERBS:
            return text.keys[index]
        is_per_unit = term.word in ("za", "/") and index + 1 < end and terms[index + 1].unit
        is_one = term.word in _ONE and not (index > start and terms[index - 1].word == "a")
        if term.cue == "each" or term.word in _ALWAYS or is_one or is_per_unit:
            for after in range(index + 1, min(end, index + 5)):
                if terms[after].is_noun:
                    return text.keys[after]
                is_other_number = after in text.numbers and terms[after].word not in _ONE
                if terms[after].verb or (
                    is_other_number and terms[after - 1].word not in ("z", "ze")
                ):
                    break
            return "?"
    return ""

"""What a problem asks for."""

from collections.abc import Sequence

import msgspec

from slovka_core.czech.tokens import GAP
from slovka_models.document import Document
from slovka_models.reading.clauses import Clause
from slovka_models.reading.phrases import Phrase
from slovka_models.reading.terms import MONEY, Term
from slovka_models.reading.text import Text

# The dimensions that a word with such a marker may ask for.
_MEASURES = {
    "duration": ("time",),
    "extent": ("length", "time"),
    "weight": ("mass",),
    "age": ("calendar",),
}


class Question(msgspec.Struct, frozen=True, eq=False, gc=False):
    span: range  # without the conditions that follow it
    clause: Clause
    phrase: Phrase  # that of `kolik`
    kind: str  # `difference`, `ratio`, `each`, `rest` and so on
    noun: Term | None  # the one that follows `kolik`
    counted: int | None  # that noun unless it is the subject, or else a genitive further on
    unit: str  # a guess, if there is no noun
    things: frozenset[str]
    cues: frozenset[str]

    @property
    def counts_things(self) -> bool:
        return bool(self.noun and not self.noun.unit and self.unit != MONEY)


def question_span(text: Text, document: Document) -> range:
    span = document.question or range(len(text.terms))[-1:]
    asking = find_asking_word(text, span)
    if text.terms[asking].word == GAP:
        commas = [index for index in range(span.start, asking) if text.terms[index].word == ","]
        span = range(commas[-1] + 1 if commas else span.start, span.stop)
    condition = text.find("condition", asking + 1, span.stop)
    has_amount = not text.numbers.isdisjoint(range(condition, span.stop))
    return range(span.start, condition) if has_amount else span


def find_asking_word(text: Text, span: range) -> int:
    return next((index for index in span if text.terms[index].marks("asking")), span.start)


def read_question(text: Text, span: range, clauses: Sequence[Clause]) -> Question:
    clause, phrase = next((c, p) for c in clauses for p in c.phrases if not p.numeral)
    asked = text.terms[span.start : span.stop]
    markers = {marker for term in asked for marker in term.markers}
    cues = frozenset(term.cue for term in asked if term.cue)
    unit = "" if phrase.noun is None else text.keys[phrase.noun]
    if not unit or text.terms[phrase.start].marks("how"):
        is_price = "money" in cues or clause.verb.listed_as in ("pay", "cost")
        unit = MONEY if is_price else _unsaid_unit(text, asked, markers) or unit
    return Question(
        span,
        clause,
        phrase,
        kind=_kind(clause, phrase, markers, cues),
        noun=None if phrase.noun is None else text.terms[phrase.noun],
        counted=_counted(text, clause, phrase),
        unit=unit,
        things=text.things(span),
        cues=cues,
    )


def _counted(text: Text, clause: Clause, phrase: Phrase) -> int | None:
    """None in `Kolik ho noclehy stály?`, and the last word of `Kolik je ve třídě dívek?`"""
    terms = text.terms
    noun = None if phrase.noun is None else terms[phrase.noun]
    is_subject = noun and noun.case in ("Nom", "Acc") and phrase.noun not in phrase.span
    if noun and not is_subject and not (noun.unit and noun.tag in ("ADJ", "ADV")):
        return phrase.noun
    if clause.says("them") or not clause.says("asking", "count"):
        return None
    for index in clause.free:
        is_attribute = terms[index - 1].is_noun and not terms[index].is_plural
        is_counted = index > phrase.start and terms[index].may_be_counted and not is_attribute
        if is_counted and not text.preposition(index):
            return index
    return None


def _unsaid_unit(text: Text, asked: Sequence[Term], markers: set[str]) -> str:
    for marker, dimensions in _MEASURES.items():
        for term in (*reversed(asked), *reversed(text.terms)) if marker in markers else ():
            if term.unit and term.unit.dimension in dimensions:
                return term.unit.symbol
    if asked[0].marks("how_many_times") or "how" in markers:
        return ""
    counted = (text.counted_noun(token, len(text.terms)) for token in sorted(text.numbers))
    units = [text.keys[noun] for noun in counted if noun is not None]
    return max(reversed(units), key=units.count, default="")


def _kind(clause: Clause, phrase: Phrase, markers: set[str], cues: frozenset[str]) -> str:
    verb = clause.verb if clause.has_verb else None
    kinds = {
        "difference": phrase.follows("by") or "difference" in markers,
        "ratio": "how_many_times" in markers and phrase.comparison,
        "times": "how_many_times" in markers,
        "before": "before" in cues or "than" in markers,
        "each": clause.per,
        "rest": (verb and verb.listed_as == "remain") or "other" in cues,
        "all": "all" in cues,
        "need": verb and verb.is_modal,
        "now": "now" in cues,
    }
    return next((kind for kind, applies in kinds.items() if applies), "plain")

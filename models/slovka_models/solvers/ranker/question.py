"""What a problem asks for."""

from collections.abc import Sequence
from dataclasses import dataclass

from slovka_core.czech.tokens import GAP
from slovka_models.document import Document
from slovka_models.solvers.ranker.clauses import Clause, Text
from slovka_models.solvers.ranker.terms import MONEY, Term

_CONDITIONS = frozenset("kdyz jestlize pokud jestli vis vime vite kdyby li".split())
_ASKING = ("kolik", "jak", "kter", GAP)
# `Jak dlouhý`, `jaký obvod`: words that ask for a measure, by their beginnings.
_MEASURES = {
    ("dlouho", "trva", "dob"): ("time",),
    (
        "dlouh",
        "dalek",
        "vysok",
        "hlubok",
        "sirok",
        "delk",
        "vysk",
        "sirk",
        "obvod",
        "vzdal",
        "mer",
    ): ("length", "time"),
    ("tezk", "vaz", "hmotn"): ("mass",),
    ("star", "vek"): ("calendar",),
}


@dataclass(frozen=True, slots=True)
class Question:
    span: range  # without the conditions that follow it
    clause: Clause
    kind: str
    asking: str  # `kolik` with the preposition before it
    noun: Term | None
    unit: str  # a guess, if there is no noun
    things: frozenset[str]
    cues: frozenset[str]
    comparison: str

    @property
    def counts_things(self) -> bool:
        return bool(self.noun and not self.noun.unit and self.unit != MONEY)


def question_span(text: Text, document: Document) -> range:
    span = document.question or range(len(text.terms))[-1:]
    asking = _asking_word(text, span)
    if text.terms[asking].word == GAP:
        commas = [index for index in range(span.start, asking) if text.terms[index].word == ","]
        span = range(commas[-1] + 1 if commas else span.start, span.stop)
    for index in range(asking + 1, span.stop):
        is_condition = text.terms[index].word in _CONDITIONS
        if is_condition and not text.numbers.isdisjoint(range(index, span.stop)):
            return range(span.start, index)
    return span


def _asking_word(text: Text, span: range) -> int:
    return next((i for i in span if text.terms[i].word.startswith(_ASKING)), span.start)


def read_question(text: Text, span: range, clauses: Sequence[Clause]) -> Question:
    terms = text.terms
    asking = _asking_word(text, span)
    clause = next(clause for clause in clauses if asking < clause.end)
    noun = text.counted_noun(asking, span.stop)
    unit = "" if noun is None else text.keys[noun]
    asked = terms[span.start : span.stop]
    if not unit or terms[asking].word.startswith("jak"):
        unit = _unsaid_unit(text, asked, clause) or unit
    cues = frozenset(term.cue for term in asked if term.cue)
    comparison = next((term.comparison for term in asked if term.comparison), "")
    before = (
        terms[asking - 1].word if asking > span.start and terms[asking - 1].tag == "ADP" else ""
    )
    return Question(
        span,
        clause,
        kind=_question_kind(asked, before, clause, cues),
        asking=f"{before} {terms[asking].word}",
        noun=None if noun is None else terms[noun],
        unit=unit,
        things=text.things(span.start, span.stop),
        cues=cues,
        comparison=comparison,
    )


def _unsaid_unit(text: Text, asked: Sequence[Term], clause: Clause) -> str:
    if clause.verb_class in ("pay", "cost") or any(term.cue == "money" for term in asked):
        return MONEY
    for words, dimensions in _MEASURES.items():
        if any(term.word.startswith(words) for term in asked):
            for term in (*reversed(asked), *reversed(text.terms)):
                if term.unit and term.unit.dimension in dimensions:
                    return term.unit.symbol
    counted = (text.counted_noun(token, len(text.terms)) for token in sorted(text.numbers))
    units = [text.keys[noun] for noun in counted if noun is not None]
    is_plain = asked[0].word != "kolikrat" and not any(
        term.word.startswith("jak") for term in asked
    )
    return max(reversed(units), key=units.count, default="") if is_plain else ""


def _question_kind(asked: Sequence[Term], before: str, clause: Clause, cues: frozenset[str]) -> str:
    words = {term.word for term in asked}
    kinds = {
        "difference": before == "o" or "rozdil" in words or "lisi" in words,
        "ratio": "kolikrat" in words and any(term.comparison for term in asked),
        "times": "kolikrat" in words,
        "before": "before" in cues or "nez" in words,
        "each": bool(clause.per),
        "rest": (clause.has_verb and clause.verb_class == "remain") or "other" in cues,
        "all": "all" in cues,
        "need": clause.is_modal,
        "now": "now" in cues,
    }
    return next((kind for kind, applies in kinds.items() if applies), "plain")

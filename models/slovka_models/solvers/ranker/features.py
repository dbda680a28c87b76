"""Describes a problem's words, operands and pairs of operands in terms that a model can learn.

A description is a tuple of short strings. Its position says which feature a string is a value of,
and the empty string says that the feature does not apply.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

import msgspec

from slovka_core.knowledge.units import read_measure
from slovka_core.numbers import Exact
from slovka_models.document import Document
from slovka_models.reading import read
from slovka_models.reading.amounts import MAX_AMOUNTS
from slovka_models.reading.clauses import Clause
from slovka_models.reading.question import Question
from slovka_models.reading.terms import MONEY, Term
from slovka_models.reading.text import Text
from slovka_models.solvers.ranker.matching import Match, compare_units, match_all, overlap
from slovka_models.solvers.ranker.operands import Operand, find_operands

Features = tuple[str, ...]
SPELLING_FEATURES = 5  # a word's first features, which name it instead of classing it
_BIT = ("0", "1")
_CLAUSE_CUES = ("each", "all", "now", "then", "before", "past", "later", "more", "equal", "of")


class Description(msgspec.Struct, frozen=True, eq=False, gc=False):
    document: Document
    operands: list[Operand]
    terms: list[Term]
    keys: list[str]
    question: Question
    contexts: list[Features]  # of each word: how it recurs, and its place in the tree
    whole: Features
    singles: list[Features]
    pairs: list[Features]  # row by row; the diagonal holds a placeholder

    @property
    def words(self) -> list[Features]:
        return list(map(describe_word, self.terms))

    @property
    def is_cut(self) -> bool:
        """Whether the text has more numbers than there is room for."""
        return len(self.document.numbers) > MAX_AMOUNTS

    @property
    def values(self) -> list[Exact]:
        return [operand.value for operand in self.operands]


def describe(document: Document) -> Description | None:
    """None if the text offers nothing to calculate with."""
    if not document.quantities:
        return None
    reading = read(document)
    text, clauses, question = reading.text, reading.clauses, reading.question
    operands = find_operands(document, reading)
    matches = match_all(text, operands, question, clauses)
    unknown = next((clause for clause in clauses if "some" in clause.cues), None)
    return Description(
        document,
        operands,
        text.terms,
        text.keys,
        question,
        contexts=_contexts(document, text, question, operands),
        whole=_whole(text, question, matches, unknown),
        singles=[_single(match, matches, question, unknown) for match in matches],
        pairs=[_pair(first, second, question) for first in matches for second in matches],
    )


@lru_cache(maxsize=100_000)
def describe_word(term: Term) -> Features:
    if term.is_number:
        spelling = ("#", "" if term.word[0].isdigit() else term.word, "", "", "")
    elif term.is_name:
        spelling = ("name", "", term.word[-2:], "", "")
    else:
        prefix, root = (term.lemma[:3], term.lemma[-4:]) if term.verb else ("", "")
        form = term.stems[1] if term.is_content else term.word
        spelling = (term.lemma, form, term.word[-2:], prefix, root)
    return (
        *spelling,
        term.tag,
        term.verb or term.noun_class,
        term.sign or term.kind,
        term.cue,
        term.comparison or term.scope or ("not" if term.is_negated else ""),
        term.case or term.tense,
        term.unit.dimension if term.unit else "",
    )


def _contexts(
    document: Document, text: Text, question: Question, operands: Sequence[Operand]
) -> list[Features]:
    span, keys = question.span, text.keys
    asked = set(keys[span.start : span.stop])
    told = keys[: span.start] + keys[span.stop :]
    units = {operand.unit for operand in operands}
    asked_before = {index for earlier in document.questions[:-1] for index in earlier}
    contexts: list[Features] = []
    for index, (key, word) in enumerate(zip(keys, document.words, strict=True)):
        is_inside, recurrence = index in span, ""
        if key:
            recurrence = _recurrence(
                is_inside, told.count(key), key in asked, key == question.unit, key in units
            )
        place = "asked before" if index in asked_before else _BIT[is_inside]
        contexts.append((place, recurrence, word.deprel))
    return contexts


@cache
def _recurrence(is_inside: bool, told: int, is_asked: bool, is_wanted: bool, is_unit: bool) -> str:
    return f"{is_inside}{min(told, 2)}{is_asked}{is_wanted}{is_unit}"


def _whole(
    text: Text, question: Question, matches: Sequence[Match], unknown: Clause | None
) -> Features:
    verb = question.clause.verb.term if question.clause.has_verb else None
    phrase = question.phrase
    is_governed = phrase.is_governed and phrase.start > question.span.start
    preposition = text.terms[phrase.start - 1].word if is_governed else ""
    return (
        question.kind,
        f"{preposition} {text.terms[phrase.start].word}",
        verb.verb if verb else "-",
        verb.lemma if verb else "",
        verb.tense if verb else "",
        f"{verb.sign}{question.clause.is_negated}" if verb else "",
        _BIT[question.noun is None],
        question.phrase.comparison,
        _unit_class(question.unit, question.noun),
        question.noun.scope if question.noun else "",
        str(min(sum(match.unit == "same" for match in matches), 3)),
        str(sum(match.operand.is_written for match in matches)),
        unknown.verb.listed_as if unknown else "",
        *[cue if cue in question.cues else "" for cue in ("all", "now", "more", "other", "later")],
    )


def _unit_class(unit: str, noun: Term | None) -> str:
    if measure := read_measure(unit):
        return measure.dimension
    return "money" if unit == MONEY else noun.noun_class or noun.kind or "thing" if noun else "-"


def _single(
    match: Match, matches: Sequence[Match], question: Question, unknown: Clause | None
) -> Features:
    operand, clause, verb = match.operand, match.operand.clause, match.operand.clause.verb.term
    others = [m.operand for m in matches if m is not match and m.operand.is_written]
    alike = [other.value for other in others if other.unit == operand.unit]
    asked_verb = question.clause.verb.term
    sign = (verb.sign if verb else "") + "not" * clause.is_negated
    return (
        match.role,
        clause.verb.listed_as,
        match.unit + _BIT[any(m.unit == "same" for m in matches)],
        match.verb,
        match.owner,
        match.overlap,
        question.kind,
        question.clause.verb.listed_as,
        operand.form,
        f"{min(len(alike), 2)}{len({other.unit for other in others}) < len(others)}",
        "" if not alike else "max" if operand.value > max(alike) else "less",
        f"{sum(other.token < operand.token for other in others)}/{len(others)}",
        f"{verb.tense if verb else ''}/{asked_verb.tense if asked_verb else ''}",
        verb.lemma if verb else "",
        sign,
        f"{sign}/{match.part}",
        f"{sign}/{question.kind}",
        f"{match.role}/{match.unit}",
        match.kind,
        match.kind.rpartition(":")[2],
        str(operand.substance and question.things.isdisjoint(operand.substance.stems)),
        operand.before,
        operand.comparison + _BIT[operand.refers_back],
        operand.unit_source,
        _unit_class(operand.unit, operand.noun),
        operand.noun.case + operand.noun.scope if operand.noun else "",
        f"{clause.has_verb}{clause.has_owner}{clause.has_verb and clause.verb.is_modal}",
        _BIT[operand.token in question.span] + _BIT[clause.is_negated],
        operand.per and f"{operand.per == question.unit}{operand.per in question.things}",
        question.clause.per and compare_units(operand.unit, question.clause.per),
        _BIT[any(other.per == operand.unit for other in others)],
        overlap(match.context - {operand.unit}, question.clause.compared)
        + question.phrase.comparison,
        overlap(operand.nearby, question.things) + _BIT[operand.nearby <= question.things],
        overlap(clause.compared - {operand.unit}, question.things),
        _size(operand.value),
        _BIT[operand.value in alike],
        _BIT[unknown.span.start < operand.token] if unknown else "",
        *[cue if cue in clause.cues else "" for cue in _CLAUSE_CUES],
    )


def _size(value: Exact) -> str:
    if value.denominator != 1:
        return "decimal"
    return str(value) if 0 <= value <= 2 else f"{min(len(str(value)), 5)} digits"


def _pair(first: Match, second: Match, question: Question) -> Features:
    if first is second:
        return _SAME_OPERAND
    a, b = first.operand, second.operand
    units = {a.unit, b.unit}
    same_unit = compare_units(a.unit, b.unit)
    kinds = ""
    if a.noun and b.noun:
        kinds = f"{a.noun.noun_class == b.noun.noun_class != ''}{a.noun.scope}/{b.noun.scope}"
    return (
        same_unit,
        f"{first.role}/{second.role}",
        f"{a.clause.verb.listed_as}/{b.clause.verb.listed_as}",
        "together" if a.clause is b.clause else _distance(a, b),
        f"{first.unit}/{second.unit}",
        question.kind,
        _BIT[a.token < b.token],
        f"{a.per == b.unit}{b.per == a.unit}",
        f"{b.unit in first.context}{a.unit in second.context}{same_unit == 'same'}",
        f"{(a.value > b.value) - (a.value < b.value)}{same_unit == 'same'}",
        overlap(a.clause.owners, b.clause.owners),
        _BIT[a.clause.verb.key == b.clause.verb.key],
        f"{first.verb}/{second.verb}",
        f"{first.overlap}/{second.overlap}",
        f"{first.owner}/{second.owner}",
        overlap(a.clause.compared - units, second.context) + a.comparison,
        overlap(b.clause.compared - units, first.context) + b.comparison,
        overlap(first.context - units, second.context - units),
        overlap(a.nearby, b.nearby),
        kinds,
        f"{_holds(a, b)}{_holds(b, a)}",
    )


def _holds(container: Operand, content: Operand) -> bool:
    return bool(container.substance and content.unit in container.substance.stems)


def _distance(a: Operand, b: Operand) -> str:
    is_next = a.clause.span.stop == b.clause.span.start or b.clause.span.stop == a.clause.span.start
    return "next" if is_next else "apart"


_SAME_OPERAND = ("itself",) + ("",) * 20

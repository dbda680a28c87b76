"""Describes a problem's words, operands and pairs of operands in terms that a model can learn.

A description is a tuple of short strings. Its position says which feature a string is a value of,
and the empty string says that the feature does not apply.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from slovka_core.exact import Exact
from slovka_core.units import read_unit
from slovka_models.document import Document
from slovka_models.solvers.ranker.clauses import (
    Clause,
    Question,
    Text,
    find_clauses,
    question_span,
    read_question,
)
from slovka_models.solvers.ranker.operands import MAX_WRITTEN, Operand, find_operands
from slovka_models.solvers.ranker.terms import MONEY, Term

Features = tuple[str, ...]
SPELLING_FEATURES = 5  # a word's first features, which name it instead of classing it
_BIT = ("0", "1")
_CLAUSE_CUES = ("each", "all", "now", "then", "before", "past", "later", "more", "equal", "of")


@dataclass(frozen=True, slots=True)
class Description:
    operands: list[Operand]
    is_cut: bool  # the text has more numbers than there is room for
    terms: list[Term]
    keys: list[str]
    question: range
    words: list[Features]
    contexts: list[Features]  # of each word: how it recurs, and its place in the tree
    whole: Features
    singles: list[Features]
    pairs: list[Features]  # row by row; the diagonal holds a placeholder

    @property
    def values(self) -> list[Exact]:
        return [operand.value for operand in self.operands]


@dataclass(frozen=True, slots=True)
class _Match:
    """How an operand bears on the question."""

    operand: Operand
    role: str  # with the true direction of a comparison: `o 5 víc` may call for a subtraction
    unit: str
    verb: str
    owner: str
    overlap: str  # of its clause's things with the question's, beside the other operands' overlap
    context: frozenset[str]


def describe(document: Document) -> Description | None:
    """None if the text offers nothing to calculate with."""
    if not document.quantities:
        return None
    text = Text.of(document)
    span = question_span(text, document)
    clauses = find_clauses(text, span)
    question = read_question(text, span, clauses)
    operands = find_operands(document, text, clauses)
    if not operands:
        return None
    matches = _match_all(operands, question, clauses)
    unknown = next((clause for clause in clauses if "some" in clause.cues), None)
    return Description(
        operands,
        len(document.numbers) > MAX_WRITTEN,
        text.terms,
        text.keys,
        span,
        words=[_word(term) for term in text.terms],
        contexts=_contexts(document, text, question, operands),
        whole=_whole(question, matches, unknown),
        singles=[_single(match, matches, question, unknown) for match in matches],
        pairs=[_pair(first, second, question) for first in matches for second in matches],
    )


@lru_cache(maxsize=100_000)
def _word(term: Term) -> Features:
    is_name = term.tag == "PROPN" and not term.noun_class
    if term.is_number:
        spelling = ("#", "" if term.word[0].isdigit() else term.word, "", "", "")
    elif is_name:
        spelling = ("name", "", term.word[-2:], "", "")
    else:
        prefix, root = (term.lemma[:3], term.lemma[-4:]) if term.verb else ("", "")
        form = term.stems[1] if term.is_content else term.word
        spelling = (term.lemma, form, term.word[-2:], prefix, root)
    return (
        *spelling,
        term.tag,
        term.verb or term.noun_class,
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
    contexts = []
    for index, (key, word) in enumerate(zip(keys, document.words, strict=True)):
        recurrence = ""
        if key:
            elsewhere = min(told.count(key), 2)
            recurrence = (
                f"{index in span}{elsewhere}{key in asked}{key == question.unit}{key in units}"
            )
        contexts.append((_BIT[index in span], recurrence, word.deprel))
    return contexts


def _whole(question: Question, matches: Sequence[_Match], unknown: Clause | None) -> Features:
    verb = question.clause.verb if question.clause.has_verb else None
    return (
        question.kind,
        question.asking,
        verb.verb if verb else "-",
        verb.lemma if verb else "",
        f"{verb.tense}{verb.is_negated}" if verb else "",
        question.comparison,
        _unit_class(question.unit, question.noun),
        question.noun.scope if question.noun else "",
        str(min(sum(match.unit == "same" for match in matches), 3)),
        str(sum(match.operand.is_written for match in matches)),
        unknown.verb_class if unknown else "",
        *[cue if cue in question.cues else "" for cue in ("all", "now", "more", "other", "later")],
    )


def _unit_class(unit: str, noun: Term | None) -> str:
    if measure := read_unit(unit):
        return measure.dimension
    return "money" if unit == MONEY else noun.noun_class or "thing" if noun else "-"


def _overlap(first: frozenset[str], second: frozenset[str]) -> str:
    if not first or not second:
        return "-"
    return "same" if first == second else "none" if first.isdisjoint(second) else "some"


def _compare_units(unit: str, other: str) -> str:
    if unit == other:
        return "same" if unit else "-"
    first, second = read_unit(unit), read_unit(other)
    if first and second and first.dimension == second.dimension:
        return "larger" if first.size > second.size else "smaller"
    return "other" if unit and other else "-"


def _match_all(
    operands: Sequence[Operand], question: Question, clauses: Sequence[Clause]
) -> list[_Match]:
    contexts = [operand.clause.things | operand.clause.owners for operand in operands]
    written = [c for c, operand in zip(contexts, operands, strict=True) if operand.is_written]
    telling = question.things - {question.unit}
    if len(written) > 1:
        telling -= frozenset.intersection(*written)
    shared = [len(context & telling) for context in contexts]
    best = max(shared, default=0)
    owners = question.things & frozenset().union(*(clause.owners for clause in clauses))
    return [
        _Match(
            operand,
            role=operand.role + _direction(operand, operands, question),
            unit=_match_unit(operand, question),
            verb=_match_verb(operand.clause, question.clause),
            owner=_overlap(operand.clause.owners, owners),
            overlap="-" if not best else "top" if count == best else "low" if count else "none",
            context=context,
        )
        for operand, context, count in zip(operands, contexts, shared, strict=True)
    ]


def _direction(operand: Operand, operands: Sequence[Operand], question: Question) -> str:
    """Whether the amount that a comparison defines is above or below the known one."""
    if not operand.comparison:
        return ""
    clause = operand.clause
    subject = (clause.things | clause.owners) - {operand.unit} or clause.things
    known = [
        o.clause.things | o.clause.owners for o in operands if o.is_written and not o.comparison
    ]
    subject_is_known = (
        2 * operand.refers_back
        + bool(clause.compared & question.things - {operand.unit})
        - bool(subject & question.things)
        + any(subject & things for things in known)
        - any(clause.compared & things - {operand.unit} for things in known)
    )
    return "-up" if (operand.comparison == "more") != (subject_is_known > 0) else "-down"


def _match_unit(operand: Operand, question: Question) -> str:
    relation = _compare_units(operand.unit, question.unit)
    if relation not in ("other", "-"):
        return relation
    asked, noun = question.noun, operand.noun
    if asked and asked.scope and noun and not noun.unit and operand.unit != MONEY:
        if asked.scope == "universal" or asked.noun_class == noun.noun_class:
            return "kind"
        if not noun.noun_class:
            return "maybe-kind"
    return "named" if operand.unit in question.things else relation


def _match_verb(clause: Clause, question: Clause) -> str:
    if not question.has_verb or not question.verb or not clause.verb:
        return "-"
    if clause.verb_key == question.verb_key:
        relation = "same"
    elif clause.verb.lemma[-4:] == question.verb.lemma[-4:]:
        relation = "root"
    else:
        relation = "class" if clause.verb_class == question.verb_class else "other"
    return relation + ("-not" if clause.verb.is_negated != question.verb.is_negated else "")


def _single(
    match: _Match, matches: Sequence[_Match], question: Question, unknown: Clause | None
) -> Features:
    operand, clause, verb = match.operand, match.operand.clause, match.operand.clause.verb
    others = [m.operand for m in matches if m is not match and m.operand.is_written]
    alike = [other.value for other in others if other.unit == operand.unit]
    asked_verb = question.clause.verb
    return (
        match.role,
        clause.verb_class,
        match.unit + _BIT[any(m.unit == "same" for m in matches)],
        match.verb,
        match.owner,
        match.overlap,
        question.kind,
        question.clause.verb_class,
        operand.form,
        f"{min(len(alike), 2)}{len({other.unit for other in others}) < len(others)}",
        "" if not alike else "max" if operand.value > max(alike) else "less",
        f"{sum(other.token < operand.token for other in others)}/{len(others)}",
        f"{verb.tense if verb else ''}/{asked_verb.tense if asked_verb else ''}",
        verb.lemma if verb else "",
        operand.before,
        operand.comparison + _BIT[operand.refers_back],
        operand.unit_source,
        _unit_class(operand.unit, operand.noun),
        operand.noun.case + operand.noun.scope if operand.noun else "",
        f"{clause.has_verb}{clause.has_owner}{clause.is_modal}",
        _BIT[operand.token in question.span] + _BIT[bool(verb and verb.is_negated)],
        operand.per and f"{operand.per == question.unit}{operand.per in question.things}",
        question.clause.per and _compare_units(operand.unit, question.clause.per),
        _BIT[any(other.per == operand.unit for other in others)],
        _overlap(match.context - {operand.unit}, question.clause.compared) + question.comparison,
        _overlap(operand.nearby, question.things) + _BIT[operand.nearby <= question.things],
        _overlap(clause.compared - {operand.unit}, question.things),
        _size(operand.value),
        _BIT[operand.value in alike],
        _BIT[unknown.start < operand.token] if unknown else "",
        *[cue if cue in clause.cues else "" for cue in _CLAUSE_CUES],
    )


def _size(value: Exact) -> str:
    if value.denominator != 1:
        return "decimal"
    return str(value) if 0 <= value <= 2 else f"{min(len(str(value)), 5)} digits"


def _pair(first: _Match, second: _Match, question: Question) -> Features:
    if first is second:
        return _SAME_OPERAND
    a, b = first.operand, second.operand
    units = {a.unit, b.unit}
    same_unit = _compare_units(a.unit, b.unit)
    kinds = ""
    if a.noun and b.noun:
        kinds = f"{a.noun.noun_class == b.noun.noun_class != ''}{a.noun.scope}/{b.noun.scope}"
    return (
        same_unit,
        f"{first.role}/{second.role}",
        f"{a.clause.verb_class}/{b.clause.verb_class}",
        "together" if a.clause is b.clause else _distance(a, b),
        f"{first.unit}/{second.unit}",
        question.kind,
        _BIT[a.token < b.token],
        f"{a.per == b.unit}{b.per == a.unit}",
        f"{b.unit in first.context}{a.unit in second.context}{same_unit == 'same'}",
        f"{(a.value > b.value) - (a.value < b.value)}{same_unit == 'same'}",
        _overlap(a.clause.owners, b.clause.owners),
        _BIT[a.clause.verb_key == b.clause.verb_key],
        f"{first.verb}/{second.verb}",
        f"{first.overlap}/{second.overlap}",
        f"{first.owner}/{second.owner}",
        _overlap(a.clause.compared - units, second.context) + a.comparison,
        _overlap(b.clause.compared - units, first.context) + b.comparison,
        _overlap(first.context - units, second.context - units),
        _overlap(a.nearby, b.nearby),
        kinds,
    )


def _distance(a: Operand, b: Operand) -> str:
    is_next = a.clause.end == b.clause.start or b.clause.end == a.clause.start
    return "next" if is_next else "apart"


_SAME_OPERAND = ("itself",) + ("",) * 19

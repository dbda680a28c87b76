"""Phase 2: turns `o 3 více`, `3krát méně`, `což je o 3 více než` and `třetina` into amounts."""

from dataclasses import dataclass

from msgspec.structs import replace

from slovka_core.answers.expressions import Expression, Operation
from slovka_core.czech.number_words import Kind
from slovka_core.czech.numerals import Numeral
from slovka_models.reading.text import Text
from slovka_models.solvers.tree.facts import Entity, Fact


@dataclass(frozen=True, slots=True)
class Relation:
    """An amount that is given only by way of another."""

    fact: Fact
    numeral: Numeral
    comparison: str  # `more` or `less`; empty for a bare fraction


def resolve_relations(facts: list[Fact], relations: list[Relation], text: Text) -> list[Fact]:
    known = list(facts)
    for relation in relations:
        if relation.comparison:
            known.append(_compared(relation, known, text))
        else:
            known.append(_fraction(relation, known))
        known.sort(key=lambda fact: fact.position)
    return known


def _fraction(relation: Relation, known: list[Fact]) -> Fact:
    fact = relation.fact
    whole = next(
        (f for f in known if f.is_source and f.position in fact.clause.span),
        next((f for f in known if f.entity == fact.entity), known[0]),
    )
    return replace(
        fact, amount=_share(whole.amount, relation.numeral), entity=whole.entity, base=whole
    )


def _share(whole: Expression, fraction: Numeral) -> Expression:
    *numerator, denominator = (number.value for number in fraction.numbers)
    part = Operation("/", whole, denominator)
    return Operation("*", part, numerator[0]) if numerator and numerator[0] != 1 else part


def _compared(relation: Relation, known: list[Fact], text: Text) -> Fact:
    """The side of the comparison that is not known yet."""
    fact, than, clause = relation.fact, relation.fact.clause.compared, relation.fact.clause
    if clause.subject and not clause.has_subject and clause.subject in than:
        fact = replace(fact, labels=fact.labels - {clause.subject})
    measured = [f for f in known if f.entity.dimension == fact.entity.dimension] or known
    earlier = [f for f in measured if f.position < fact.position]
    last = earlier[-1] if earlier else measured[0]
    beside = [f for f in known if f.position in clause.span and f.position > fact.position]
    if beside and clause.says("than"):  # o 3 cm kratší než 11 cm
        known.remove(beside[0])
        return _derived(relation, beside[0], fact.labels, is_reversed=False)
    if not than:
        same = [f for f in earlier if f.entity == fact.entity and f.clause is not clause]
        base = same[-1] if same else last
        return _derived(relation, base, fact.labels, is_reversed=False)
    own = fact.labels - than
    by_than = max(reversed(measured), key=lambda f: _fit(than, f))
    by_own = max(reversed(measured), key=lambda f: _fit(own, f))
    refers_back = not clause.free or (clause.says("which") and not clause.has_subject)
    fit = _fit(than, by_than)[0]
    if fit < 1 and (refers_back or not (fit or _fit(own, by_own)[0])):
        by_own = last.base if last.base and not clause.free and not clause.says("which") else last
    elif _fit(than, by_than) >= _fit(own, by_own):
        return _derived(relation, by_than, own, is_reversed=False)
    derived = _derived(relation, by_own, than, is_reversed=True)
    noun, key = text.terms[clause.than[-1]], text.keys[clause.than[-1]]
    is_counted = noun.case == "Gen" and noun.is_plural and not by_own.entity.dimension
    entity = Entity(key, noun) if is_counted else by_own.entity
    other = replace(by_own.clause, subject=by_own.clause.subject if is_counted else key)
    return replace(derived, entity=entity, clause=other, labels=than | {entity.key})


def _fit(labels: frozenset[str], fact: Fact) -> tuple[float, int]:
    """How much of one side of a comparison describes a known amount."""
    shared = len(labels & (fact.labels | {fact.entity.key}))
    return shared / max(len(labels), 1), shared


def _derived(relation: Relation, base: Fact, labels: frozenset[str], is_reversed: bool) -> Fact:
    fact, numeral = relation.fact, relation.numeral
    is_larger = (relation.comparison == "more") != is_reversed
    larger, smaller = "*/" if numeral.kind is Kind.FACTOR else "+-"
    is_fraction = numeral.kind is Kind.FRACTION
    step = _share(base.amount, numeral) if is_fraction else fact.amount
    return replace(
        fact,
        amount=Operation(larger if is_larger else smaller, base.amount, step),
        entity=fact.entity if fact.is_named else base.entity,
        labels=labels | {fact.entity.key} if fact.is_named else labels,
        phrase=None,
        per=base.per,
        base=base,
    )

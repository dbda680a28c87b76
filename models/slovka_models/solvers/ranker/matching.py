"""How each operand bears on the question."""

from collections.abc import Sequence

import msgspec

from slovka_core.knowledge.units import read_measure
from slovka_models.reading.clauses import Clause
from slovka_models.reading.question import Question
from slovka_models.reading.terms import MONEY, UNLISTED, Term
from slovka_models.reading.text import Text
from slovka_models.solvers.ranker.operands import Operand

_ROOT = 5  # letters that `ostříhal` shares with `ostříhaných`


class Match(msgspec.Struct, frozen=True, eq=False, gc=False):
    operand: Operand
    role: str  # with the true direction of a comparison: `o 5 víc` may call for a subtraction
    unit: str
    kind: str  # whether it counts a kind of what is asked for
    verb: str
    owner: str
    overlap: str  # of its things with the question's, beside the other operands' overlap
    part: str  # what the thing or person asked about is in its clause: subject, receiver, source
    context: frozenset[str]


def match_all(
    text: Text, operands: Sequence[Operand], question: Question, clauses: Sequence[Clause]
) -> list[Match]:
    contexts = [operand.clause.things | operand.clause.owners for operand in operands]
    written = [c for c, operand in zip(contexts, operands, strict=True) if operand.is_written]
    telling = question.things - {question.unit}
    if len(written) > 1:
        telling -= frozenset.intersection(*written)
    shared = [len(context & telling) for context in contexts]
    best = max(shared)
    owners = question.things & frozenset().union(*(clause.owners for clause in clauses))
    asked = text.terms[question.span.start : question.span.stop]
    return [
        Match(
            operand,
            role=operand.role + _direction(operand, operands, question),
            unit=_match_unit(operand, question),
            kind=_match_kind(operand.substance or operand.noun, asked),
            verb=_match_verb(operand.clause, question.clause, asked),
            owner=overlap(operand.clause.owners, owners),
            overlap="-" if not best else "top" if count == best else "low" if count else "none",
            part=_part(text, operand.clause, question.things - {question.unit, operand.unit}),
            context=context,
        )
        for operand, context, count in zip(operands, contexts, shared, strict=True)
    ]


def overlap(first: frozenset[str], second: frozenset[str]) -> str:
    if not first or not second:
        return "-"
    return "same" if first == second else "none" if first.isdisjoint(second) else "some"


def compare_units(unit: str, other: str) -> str:
    if unit == other:
        return "same" if unit else "-"
    first, second = read_measure(unit), read_measure(other)
    if first and second and first.dimension == second.dimension:
        return "larger" if first.size > second.size else "smaller"
    return "other" if unit and other else "-"


def _direction(operand: Operand, operands: Sequence[Operand], question: Question) -> str:
    """Whether the amount that a comparison defines is above or below the known one."""
    if not operand.comparison:
        return ""
    clause = operand.clause
    compared = clause.compared - {operand.unit} or clause.compared
    is_reversed = operand.refers_back
    if compared and not is_reversed:
        subject = clause.things - compared - {operand.unit} or clause.owners or clause.things
        known: set[str] = set()
        for other in operands:
            is_earlier = other.token < operand.token
            if other.is_written and other is not operand and (is_earlier or not other.comparison):
                inherits_from_this = not is_earlier and not other.clause.has_owner
                known |= other.clause.things | (
                    set() if inherits_from_this else other.clause.owners
                )
        balance = 2 * (subject <= known) - 2 * (compared <= known)
        balance += bool(compared & question.things) - bool(subject & question.things)
        is_reversed = balance > 0
    return "-up" if (operand.comparison == "more") != is_reversed else "-down"


def _match_unit(operand: Operand, question: Question) -> str:
    relation = compare_units(operand.unit, question.unit)
    if relation not in ("other", "-"):
        return relation
    if operand.substance and question.unit in operand.substance.stems:
        return "holds"  # three boxes of what is asked for
    asked, noun = question.noun, operand.noun
    if asked and asked.scope and noun and not noun.unit and operand.unit != MONEY:
        if asked.scope == "universal" or asked.noun_class == noun.noun_class != "":
            return "kind"
        if not noun.noun_class and noun.kind not in ("container", "group"):
            return "maybe-kind"
    return "named" if operand.unit in question.things else relation


def _match_kind(noun: Term | None, asked: Sequence[Term]) -> str:
    general = [term for term in asked if term.scope == "general" or term.tag == "ADJ"]
    kinds = {term.kind for term in general if term.kind}
    if not kinds or not noun:
        return ""
    return f"{min(kinds)}:{noun.kind in kinds if noun.kind else '?'}"


def _match_verb(clause: Clause, question: Clause, asked: Sequence[Term]) -> str:
    verb, asked_verb = clause.verb.term, question.verb.term
    if not verb:
        return "-"
    for term in asked:
        if term.tag == "ADJ" and term.affirmative[:_ROOT] == verb.affirmative[:_ROOT]:
            return "participle" + "-not" * ((term.word != term.affirmative) != clause.is_negated)
    if not question.has_verb or not asked_verb:
        return "-"
    if clause.verb.key == question.verb.key:
        relation = "same" if verb.verb != "have" else "same-state"
    elif verb.verb == asked_verb.verb != UNLISTED:
        relation = "class"
    elif verb.sign and asked_verb.sign:
        relation = "alike" if verb.sign == asked_verb.sign else "opposite"
    else:
        relation = "root" if verb.lemma[-4:] == asked_verb.lemma[-4:] else "other"
    return relation + "-not" * (clause.is_negated != question.is_negated)


def _part(text: Text, clause: Clause, asked: frozenset[str]) -> str:
    pronoun = ""
    for index in clause.span:
        term = text.terms[index]
        if term.is_noun and text.keys[index] in asked:
            before = text.terms[index - 1]
            is_governed = index > clause.span.start and (
                before.is_preposition or before.marks("than")
            )
            return before.word if is_governed else term.case
        if term.tag == "PRON" and term.case == "Dat":
            pronoun = "to-self" if term.marks("to_self") else "to-pronoun"
    return pronoun

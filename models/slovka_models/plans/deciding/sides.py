"""Tells what there is from what is needed."""

from itertools import pairwise
from typing import Any, NamedTuple

from slovka_models.plans.deciding.passage import Passage
from slovka_models.plans.deciding.terms import Addend
from slovka_models.plans.deciding.words import TABLE, compiled, is_a


class Sides(NamedTuple):
    supply: list[Addend]
    need: list[Addend]


def find_sides(passage: Passage, terms: list[Addend]) -> Sides | None:
    """Once some terms are on one side for a good reason, the rest are on the other."""
    texts = {term: _marked(passage, term) for term in terms}
    firsts = {
        term: next((rule for rule in TABLE["role"] if _fits(rule, texts[term])), None)
        for term in terms
    }
    for rule in TABLE["role"]:
        side = {term for term in terms if firsts[term] is rule}
        if not side:
            continue
        side |= {
            term
            for term, first in firsts.items()
            if first and first["side"] == rule["side"] and _is_firm(passage, term, first, rule)
        }
        pairs = list(pairwise(terms))
        for last, term in pairs + pairs[::-1]:
            is_free = all(t in side or not _is_opposed(firsts[t], rule) for t in (last, term))
            if is_free and {last, term} & side and _is_listed(passage, last, term):
                side |= {last, term}
        one = [term for term in terms if term in side]
        other = [term for term in terms if term not in side]
        if other:
            return Sides(one, other) if rule["side"] == "supply" else Sides(other, one)
    return _by_everyone(passage, terms)


def _by_everyone(passage: Passage, terms: list[Addend]) -> Sides | None:
    """In `Je u každého talíře lžíce?`, the plates are the need."""
    each = [at for at in passage.question if is_a(passage.words[at - 1], "yes_no.everyone")]
    need = [t for t in terms if passage.stems(each) & passage.stems(passage.counted(t.figure))]
    supply = [term for term in terms if term not in need]
    return Sides(supply, need) if len(need) == 1 == len(supply) else None


def _is_listed(passage: Passage, last: Addend, term: Addend) -> bool:
    """`40 cm a 55 cm`: an item of a list has no verb of its own."""
    clause, previous = (passage.clause_of(t.figure.start) for t in (term, last))
    is_next = previous.stop == clause.start and not passage.opens_sentence(clause.start)
    is_alike = last.figure.dimension == term.figure.dimension
    return is_next and is_alike and not passage.verbs(clause)


def _is_firm(passage: Passage, term: Addend, own: dict[str, Any], deciding: dict[str, Any]) -> bool:
    """A capacity is a side by itself: `stačí to` adds nothing to it."""
    is_second_limit = deciding["side"] == "supply" and term.figure.start in passage.question
    return not own.get("is_weak") and not is_second_limit


def _is_opposed(own: dict[str, Any] | None, deciding: dict[str, Any]) -> bool:
    return own is not None and own["side"] != deciding["side"] and not own.get("is_weak")


def _fits(rule: dict[str, Any], texts: list[str]) -> bool:
    return any(map(compiled(rule["words"]).search, texts))


def _marked(passage: Passage, term: Addend) -> list[str]:
    """The term's clause in the spelling of the rules: `stacit # kc na 3 listky ?`."""
    figure, count = term
    clause = passage.clause_of(figure.start)
    # `Stačí 3 autobusy po 50 místech` speaks of the product where the count stands.
    is_led = count is not None and count.start in clause and count.start < figure.start
    starts = [figure.start, count.start] if count and is_led else [figure.start]
    after = (
        "# kc" if figure.dimension == "money" else "#",
        passage.flat(passage.rest_of_clause(figure)),
        "?" if figure.start in passage.question else "",
    )
    texts = [
        " ".join(filter(None, (passage.flat(range(clause.start, start)), *after)))
        for start in starts
    ]
    if count and count.start not in clause and count.dimension != "time":
        texts += _marked(passage, Addend(count))
    return texts

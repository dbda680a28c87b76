"""Phase 2: tells a rate (`po 6`, `v každé krabici 6`, `rohlík stojí 3 Kč`) from an amount.

The reading gives every hint of one. Rules cannot weigh a hint, so they take only the sure ones.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from slovka_core.knowledge.units import UNITS
from slovka_models.reading import Reading
from slovka_models.reading.amounts import Given
from slovka_models.reading.clauses import UNSAID, Clause
from slovka_models.reading.constants import units_in
from slovka_models.reading.phrases import NUMBER_NOUNS
from slovka_models.solvers.tree.entities import TIMES, group_named_by
from slovka_models.solvers.tree.facts import DAY, Entity, Fact, Goal, without

_WEEK = UNITS["týden"]


def groups_of_clauses(reading: Reading) -> Iterator[tuple[Clause, str]]:
    """As `group_of`; `Každé okno je nové a má 4 tabulky` carries its group on."""
    carried = ""
    for clause in reading.clauses:
        group = group_of(reading, clause)
        is_continued = reading.text.terms[clause.span.start].marks("and", "pause")
        if (
            not group
            and is_continued
            and not clause.has_subject
            and clause is not reading.question.clause
        ):
            group = carried
        yield clause, group
        has_no_rate = all(phrase.follows("out_of") for phrase in clause.counting)
        carried = group if has_no_rate and not clause.says("equal") else ""


def group_of(reading: Reading, clause: Clause) -> str:
    """The group that a clause speaks of one at a time."""
    if clause.says("each", "always", "period"):
        return clause.per or clause.period
    has_one = any(phrase.numeral and phrase.numeral.value == 1 for phrase in clause.counting)
    if has_one and len(clause.counting) > 1 and not clause.says("from_place"):
        # `V jedné krabici je 6, ve druhé 10` gives two amounts.
        following = reading.text.terms[clause.span.stop : clause.span.stop + 4]
        return "" if any(term.marks("another") for term in following) else clause.per
    return UNSAID if clause.says("at_once") and any(p.numeral for p in clause.counting) else ""


def marked_group(
    reading: Reading, amount: Given, entity: Entity, group: str, seen: list[Fact]
) -> str:
    """The group that a number is a rate for, by its own words or its clause's; else empty."""
    clause, phrase = amount.clause, amount.phrase
    neighbour = seen[-1] if seen and seen[-1].position in clause.span else None
    if amount.numeral.kind in NUMBER_NOUNS:
        if neighbour and neighbour.position == phrase.start - 1:  # 7 pětikorun
            return neighbour.entity.key
        return (
            ""
            if reading.text.terms[phrase.start].marks("coin")
            else group_named_by(reading, phrase).key
        )
    if phrase.follows("apiece") and (entity.dimension != "time" or neighbour or group):
        before = reading.text.terms[phrase.start - 2]
        is_group = before.is_noun and before.is_plural and phrase.start - 2 in clause.free
        if is_group and (not entity if neighbour else before.case not in ("Acc", "Nom")):
            return reading.text.keys[phrase.start - 2]  # do sáčků po 5
        if neighbour and neighbour.entity != entity and not neighbour.is_source:
            return neighbour.entity.key
        return group or UNSAID
    if neighbour and phrase.follows("with") and entity and entity != neighbour.entity:
        return "" if neighbour.entity == TIMES else neighbour.entity.key  # 5 stolů se 4 nohami
    if not group and seen and not clause.has_verb and seen[-1].clause.says("each"):
        group = seen[-1].per  # V každé je 5 jablek a 3 hrušky.
    if group == UNSAID and phrase is clause.counting[0] and phrase is not clause.counting[-1]:
        return ""  # 3 děti snědly každé 4 lívance
    return "" if entity.is_named(group) or phrase.follows("out_of", "inside") else group


def mark_implied(reading: Reading, facts: list[Fact], goal: Goal) -> list[Fact]:
    """Finds the rates that no word marks, and the seven days in `za týden`."""
    is_daily = any(DAY.key in (fact.per, *fact.labels) for fact in facts)
    if is_daily and _WEEK.symbol in goal.singulars:
        days = units_in(_WEEK, UNITS[DAY.key])
        facts = [*facts, Fact(days, DAY, frozenset(), goal.clause, goal.clause.span.stop)]
    if goal.entity != TIMES and _is_repeated(facts):
        facts = [replace(facts[0], per=facts[0].per or TIMES.key), *facts[1:]]
    return [_with_implied_group(reading, fact, facts, goal) for fact in facts]


def _is_repeated(facts: list[Fact]) -> bool:
    """`Za jízdu dá 3 žetony a jede 7krát.`"""
    if [fact.entity == TIMES for fact in facts[:2]] != [False, True]:
        return False
    has_other_rate = len(facts) > 2 and any(fact.per for fact in facts)
    return not has_other_rate and not facts[1].clause.says("more", "each")


def _with_implied_group(reading: Reading, fact: Fact, facts: list[Fact], goal: Goal) -> Fact:
    """`Rohlík stojí 3 Kč` is a rate if rolls are counted elsewhere, or asked for."""
    if fact.per not in ("", UNSAID) or fact.is_source:
        return fact
    others = without(facts, fact)
    is_odd_one = any(f.entity == fact.entity and f.follows("apiece") for f in others)
    if fact.base or is_odd_one:  # na 7 stranách po 4 a na poslední straně 3
        return fact
    counted = [f.entity for f in others if f.position not in fact.clause.span]
    is_divisor = all(f.entity != goal.entity for f in others)
    if goal.clause is not fact.clause and is_divisor:
        counted.append(goal.entity)
    for index in fact.clause.free:
        term, key = reading.text.terms[index], reading.text.keys[index]
        may_be_group = not term.is_plural or fact.per or fact.verb.action == "cost"
        is_counted = any(entity.is_named(key) for entity in counted)
        if term.is_noun and may_be_group and is_counted and not fact.entity.is_named(key):
            return replace(fact, per=key)
    if len(facts) == 2 and fact is facts[1] and fact.follows("meant_for"):
        is_asked = fact.entity.is_named(goal.entity.key) and fact.clause is facts[0].clause
        if is_asked and not goal.per and not goal.singulars:  # 6 lístků za 20 Kč
            return replace(fact, per=facts[0].entity.key)
    return fact

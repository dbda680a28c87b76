"""Phase 2: tells a rate (`po 6`, `v každé krabici 6`, `rohlík stojí 3 Kč`) from an amount."""

from collections.abc import Iterator
from dataclasses import replace

from slovka_models.solvers.tree.entities import TIMES
from slovka_models.solvers.tree.facts import ANY_GROUP, Entity, Fact, Question, without
from slovka_models.solvers.tree.phrases import NUMBER_NOUNS, Phrase
from slovka_models.solvers.tree.preprocess import Clause, Text
from slovka_models.solvers.tree.tokens import Part, Token

_PERIODS = {"denne": "den", "tydne": "týden", "mesicne": "měsíc", "rocne": "rok"}
_DAYS_IN_WEEK = 7


def groups_of_clauses(text: Text) -> Iterator[tuple[Clause, str, Phrase | None]]:
    """As `group_of`; `Každé okno je nové a má 4 tabulky` carries its group on."""
    carried = ""
    for clause in text.clauses:
        group, naming = group_of(text.tokens, clause)
        if naming and _names_first_of_two(text, clause):
            group = ""
        is_continued = text.tokens[clause.span.start].marker in ("and", "pause")
        if not group and is_continued and not clause.has_subject and clause is not text.asking:
            group = carried
        yield clause, group, naming
        has_no_rate = all(phrase.preposition == "z" for phrase in clause.phrases)
        carried = group if has_no_rate and not clause.says("equal") else ""


def _names_first_of_two(text: Text, clause: Clause) -> bool:
    """`V jedné krabici je 6, ve druhé 10` gives two amounts, not a rate."""
    following = text.tokens[clause.span.stop : clause.span.stop + 4]
    return any(token.lemma in ("druhý", "další", "jiný") for token in following)


def group_of(tokens: list[Token], clause: Clause) -> tuple[str, Phrase | None]:
    """The group that a clause speaks of one at a time, and the `jeden` that names it, if any."""
    for phrase in clause.phrases if len(clause.phrases) > 1 else ():
        is_one = phrase.quantity and phrase.quantity.value == 1
        if is_one and phrase.preposition not in ("o", "po", "s", "k") and not clause.says("from"):
            return (ANY_GROUP if phrase.noun is None else tokens[phrase.noun].key), phrase
    for index in clause.span if clause.says("each") else ():
        token = tokens[index]
        if token.cue == "each":
            return _PERIODS.get(token.form) or _group_after(tokens, index, clause), None
    return ANY_GROUP if clause.says("always") and any(
        p.quantity for p in clause.phrases
    ) else "", None


def _group_after(tokens: list[Token], each: int, clause: Clause) -> str:
    """`každá krabice`, `každé ze 6 hnízd`."""
    for phrase in clause.phrases:
        if phrase.preposition == "z" and 0 < phrase.start - each < 4 and phrase.noun is not None:
            return tokens[phrase.noun].key
    for index in range(each + 1, clause.span.stop):
        if tokens[index].is_noun:
            return tokens[index].key
        if tokens[index].part is not Part.ADJECTIVE:
            break
    return ANY_GROUP


def marked_group(
    tokens: list[Token],
    clause: Clause,
    phrase: Phrase,
    entity: Entity,
    group: str,
    seen: list[Fact],
) -> str:
    """The group that a number is a rate for, by its own words or its clause's; else empty."""
    neighbour = seen[-1] if seen and seen[-1].position in clause.span else None
    if phrase.quantity and phrase.quantity.kind in NUMBER_NOUNS:
        is_counted = neighbour and any(phrase.start in p.span[1:] for p in clause.phrases)
        if neighbour and is_counted:  # 7 pětikorun
            return neighbour.entity.key
        return "" if entity else _noun_at(tokens, phrase.start)
    if phrase.preposition == "po" and (entity.dimension != "time" or neighbour or group):
        before = tokens[phrase.start - 2]
        is_group = before.is_noun and before.is_plural and phrase.start - 2 in clause.free
        if is_group and (not entity if neighbour else before.case not in ("Acc", "Nom")):
            return before.key  # do sáčků po 5
        if neighbour and neighbour.entity != entity and not neighbour.is_source:
            return neighbour.entity.key
        return group or ANY_GROUP
    if neighbour and phrase.preposition == "s" and entity and entity != neighbour.entity:
        return "" if neighbour.entity == TIMES else neighbour.entity.key  # 5 stolů se 4 nohami
    if not group and seen and not clause.has_verb and seen[-1].clause.says("each"):
        group = seen[-1].per  # V každé je 5 jablek a 3 hrušky.
    if group == ANY_GROUP and phrase is clause.phrases[0] and phrase is not clause.phrases[-1]:
        return ""  # 3 děti snědly každé 4 lívance
    is_count = entity.is_named(group) or phrase.preposition in ("z", "do", "mezi", "v")
    return "" if is_count else group


def _noun_at(tokens: list[Token], index: int) -> str:
    return next((token.key for token in tokens[index : index + 3] if token.is_noun), ANY_GROUP)


def mark_implied(facts: list[Fact], question: Question, tokens: list[Token]) -> list[Fact]:
    """Finds the rates that no word marks, and the seven days in `za týden`."""
    is_daily = any("den" in (fact.per, *fact.labels) for fact in facts)
    if is_daily and "týden" in question.singulars:
        days, position = Entity("den", "den"), question.clause.span.stop
        facts = [*facts, Fact(_DAYS_IN_WEEK, days, frozenset(), question.clause, position)]
    if question.entity != TIMES and _is_repeated(facts):
        facts = [replace(facts[0], per=facts[0].per or TIMES.key), *facts[1:]]
    return [_with_implied_group(fact, facts, question, tokens) for fact in facts]


def _is_repeated(facts: list[Fact]) -> bool:
    """`Za jízdu dá 3 žetony a jede 7krát.`"""
    if [fact.entity == TIMES for fact in facts[:2]] != [False, True]:
        return False
    has_other_rate = len(facts) > 2 and any(fact.per for fact in facts)
    return not has_other_rate and not facts[1].clause.says("more", "each")


def _with_implied_group(
    fact: Fact, facts: list[Fact], question: Question, tokens: list[Token]
) -> Fact:
    """`Rohlík stojí 3 Kč` is a rate if rolls are counted elsewhere, or asked for."""
    if fact.per not in ("", ANY_GROUP) or fact.is_source:
        return fact
    others = without(facts, fact)
    is_odd_one = any(f.entity == fact.entity and f.preposition == "po" for f in others)
    if fact.base or is_odd_one:  # na 7 stranách po 4 a na poslední straně 3
        return fact
    counted = [f.entity for f in others if f.position not in fact.clause.span]
    is_divisor = all(f.entity != question.entity for f in others)
    if question.clause is not fact.clause and is_divisor:
        counted.append(question.entity)
    for index in fact.clause.free:
        token = tokens[index]
        may_be_group = not token.is_plural or fact.per or fact.verb.action == "cost"
        is_counted = any(entity.is_named(token.key) for entity in counted)
        if token.is_noun and may_be_group and is_counted and not fact.entity.is_named(token.key):
            return replace(fact, per=token.key)
    if len(facts) == 2 and fact is facts[1] and fact.preposition in ("za", "pro"):
        is_asked = fact.entity.is_named(question.entity.key) and fact.clause is facts[0].clause
        if is_asked and not question.per and not question.singulars:  # 6 lístků za 20 Kč
            return replace(fact, per=facts[0].entity.key)
    return fact

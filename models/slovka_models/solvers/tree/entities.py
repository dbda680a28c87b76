"""Phase 2: what a number counts. Where the text leaves that unsaid, the story must make sense."""

from collections.abc import Iterator

from slovka_core.czech.number_words import Kind
from slovka_models.reading import Reading
from slovka_models.reading.amounts import Given
from slovka_models.reading.clauses import UNSAID
from slovka_models.reading.phrases import NUMBER_NOUNS, Phrase
from slovka_models.reading.terms import MONEY
from slovka_models.solvers.tree.facts import Entity, Fact, Goal

TIMES = Entity("<times>")
_PIECE = Entity("<piece>")


def stated(reading: Reading, amount: Given) -> Entity:
    phrase, counted = amount.phrase, amount.counted
    if amount.numeral.kind is Kind.FACTOR:
        if not comparison(reading, amount):
            return TIMES
        if counted.noun and not counted.noun.is_plural:  # 3krát delší dobu
            return Entity()
    if amount.numeral.kind in NUMBER_NOUNS:
        return Entity(counted.unit) if counted.source == "within" else Entity()
    is_pronoun = counted.source == "before" and amount.clause.says("of_them")
    if number_noun := _number_noun(reading, phrase):
        return number_noun
    return Entity(counted.unit, counted.noun) if counted.is_stated and not is_pronoun else Entity()


def comparison(reading: Reading, amount: Given) -> str:
    """`more`, `less` or empty. `5 větších jablek` compares no amounts, and `3krát tolik` does."""
    phrase = amount.phrase
    if amount.numeral.kind is not Kind.FACTOR:
        return phrase.comparison if phrase.follows("by") else ""
    is_multiple = reading.text.terms[phrase.start].marks("multiple")
    return phrase.comparison or ("more" if is_multiple or amount.clause.says("as_much") else "")


def _number_noun(reading: Reading, phrase: Phrase) -> Entity:
    """`7 dvojic`."""
    following = phrase.start + 1
    for amount in reading.amounts if following in reading.text.numbers else ():
        if amount.phrase.start == following and amount.numeral.kind in NUMBER_NOUNS:
            return group_named_by(reading, amount.phrase)
    return Entity()


def group_named_by(reading: Reading, phrase: Phrase) -> Entity:
    """`dvojice` is a group itself, and `pětilitrová konev` describes one."""
    text = reading.text
    if text.terms[phrase.start].tag != "ADJ":
        return Entity(text.terms[phrase.start].stems[0])
    return Entity(UNSAID if phrase.noun is None else text.keys[phrase.noun])


def asked(reading: Reading) -> Entity:
    question = reading.question
    clause, phrase = question.clause, question.phrase
    if question.kind == "times":
        return TIMES
    if number_noun := _number_noun(reading, phrase):
        return number_noun
    is_price = question.unit == MONEY or clause.verb.sense == "return"
    if question.counted is None:
        is_money = is_price and MONEY in reading.text.keys and not clause.says("of_them")
        return Entity(MONEY) if is_money else Entity()
    if clause.says("how") and not clause.says("count", "number", "money"):
        return Entity()  # `Jakou délku` names no unit
    return Entity(reading.text.keys[question.counted], reading.text.terms[question.counted])


def restored(reading: Reading, amount: Given, per: str, seen: list[Fact], goal: Goal) -> Entity:
    """The noun that a bare number leaves out. What a group holds is not the group itself."""
    candidates = _candidates(reading, amount, per, seen, goal)
    return next((entity for entity in candidates if entity and not entity.is_named(per)), Entity())


def _candidates(
    reading: Reading, amount: Given, per: str, seen: list[Fact], goal: Goal
) -> Iterator[Entity]:
    if amount.numeral.kind in NUMBER_NOUNS:  # what `dvojice` is two of
        yield goal.entity
    later = (stated(reading, a) for a in reading.amounts if a.phrase.start > amount.phrase.start)
    if not seen and _is_listed(reading, amount):  # 5 bílých a 2 žluté růže
        yield from later
    if (
        len(seen) > 1
        and seen[-1].per == seen[-2].entity.key
        and not per
        and amount.clause.says("and")
    ):
        yield seen[-2].entity  # 7 krabic po 6 a 2 po 10
    if seen and _counts_goods(amount, seen[-1]):
        goods = seen[-1].per or seen[-1].clause.subject
        yield _PIECE if goods == UNSAID else Entity(goods)
    if seen and _is_last_named(reading, amount, goal.entity, seen[-1]):
        yield goal.entity
    is_of_groups = per == UNSAID and seen and _may_be_groups(seen[-1], amount, goal)
    for fact in reversed(seen[:-1] if is_of_groups else seen):
        is_setting = fact.entity.dimension in ("time", "money") or fact.entity == TIMES
        if fact is seen[0] or not (is_setting or fact.follows("place", "for")):
            yield fact.entity
    if is_of_groups and goal.entity != seen[-1].entity:
        yield goal.entity
    yield from reversed(_plurals(reading, range(amount.phrase.start)))
    yield from later
    yield goal.entity


def _plurals(reading: Reading, words: range) -> list[Entity]:
    """The things that are named there in the plural, other than as a place."""
    text = reading.text
    nouns = (i for i in words if text.terms[i].is_noun and text.terms[i].is_plural)
    return [Entity(text.keys[i], text.terms[i]) for i in nouns if not text.preposition(i)]


def _is_listed(reading: Reading, amount: Given) -> bool:
    stop = amount.phrase.span.stop
    return any(term.marks("and") for term in reading.text.terms[stop : stop + 1])


def _counts_goods(amount: Given, last: Fact) -> bool:
    """`Kalendář stojí 80 Kč. Koupila tři.`"""
    verb = amount.clause.verb
    is_price = last.entity.key == MONEY and (bool(last.per) or last.verb.action == "cost")
    is_trade = verb.action == "buy" or verb.sense == "sell"
    return is_price and is_trade and not amount.phrase.is_governed


def _is_last_named(reading: Reading, amount: Given, entity: Entity, last: Fact) -> bool:
    """`Tři kamarádi sbírají víčka. Mají jich 54`: `jich` stands for the nearer noun."""
    text = reading.text
    earlier = (c for c in reading.clauses if last.position < c.span.stop <= amount.phrase.start)
    nouns = (index for clause in earlier for index in clause.free if index > last.position)
    return any(text.terms[i].is_plural and entity.is_named(text.keys[i]) for i in nouns)


def _may_be_groups(fact: Fact, amount: Given, goal: Goal) -> bool:
    """`9 dětí, každé dostane 2` counts groups, and `56 ryb, každému dal 7` what is shared out."""
    size = amount.numeral.value
    is_shared = size and fact.value > size and fact.value % size == 0 and fact.entity != goal.entity
    return not is_shared or fact.entity.lexical_class == "person"

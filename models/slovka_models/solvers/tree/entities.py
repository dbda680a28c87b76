"""Phase 2: what a number counts, whether its noun is there or has to be restored."""

from collections.abc import Iterator

from slovka_core.czech.number_words import Kind
from slovka_models.solvers.tree.facts import ANY_GROUP, Entity, Fact, Question
from slovka_models.solvers.tree.phrases import Phrase, read_preposition
from slovka_models.solvers.tree.preprocess import Clause, Text
from slovka_models.solvers.tree.tokens import MONEY, Part, Token

TIMES = Entity("krát", "krát")


def entity_of(token: Token) -> Entity:
    return Entity(token.key, token.lemma)


def stated(tokens: list[Token], clause: Clause, phrase: Phrase) -> Entity:
    """The phrase's noun, or a genitive put first for emphasis: `Chlapců je 12.`"""
    kind = phrase.quantity.kind if phrase.quantity else None
    if kind is Kind.PREFIX and "korun" in tokens[phrase.start].form:
        return Entity(MONEY)
    is_factor = kind is Kind.FACTOR or tokens[phrase.start].marker == "how_many_times"
    if is_factor and not phrase.comparison:
        return TIMES
    if (
        phrase.comparison
        and phrase.noun is not None
        and not tokens[phrase.noun].is_plural
        and is_factor
    ):
        return Entity()  # 3krát delší dobu
    if phrase.noun is not None:
        return entity_of(tokens[phrase.noun])
    for index in () if clause.says("of_them") else clause.free:
        token = tokens[index]
        is_genitive = token.part is Part.NOUN and token.case == "Gen" and token.is_plural
        is_attribute = index > clause.span.start and tokens[index - 1].is_noun
        if is_genitive and not is_attribute and not read_preposition(tokens, index):
            return entity_of(token)
    return Entity()


def asked(text: Text) -> Entity:
    clause, tokens = text.asking, text.tokens
    entity = stated(tokens, clause, text.unknown)
    is_price = clause.verb.action in ("pay", "cost") or clause.verb.sense == "return"
    if not entity and is_price and not clause.says("of_them"):
        return Entity(MONEY) if any(token.key == MONEY for token in tokens) else entity
    if clause.says("how") and not clause.says("count") and entity.lemma not in ("číslo", "cena"):
        return Entity()  # `Jakou délku` names no unit
    return entity


def restored(text: Text, phrase: Phrase, per: str, seen: list[Fact], question: Question) -> Entity:
    """The noun that a bare number leaves out. What a group holds is not the group itself."""
    candidates = _candidates(text, phrase, per, seen, question)
    return next((entity for entity in candidates if entity and not entity.is_named(per)), Entity())


def in_number_noun(seen: list[Fact], per: str, question: Question) -> Entity:
    """What `dvojice` is two of, and `třílitrová` three of."""
    candidates = (question.entity, *(fact.entity for fact in seen))
    return next((entity for entity in candidates if entity and not entity.is_named(per)), Entity())


def _counts_goods(text: Text, phrase: Phrase, last: Fact) -> bool:
    """`Kalendář stojí 80 Kč. Koupila tři.`"""
    verb = next(clause.verb for clause in text.clauses if phrase.start in clause.span)
    is_price = last.entity.key == MONEY and (bool(last.per) or last.verb.action == "cost")
    return is_price and not phrase.preposition and (verb.action == "buy" or verb.lemma == "prodat")


def _is_last_named(text: Text, phrase: Phrase, entity: Entity, seen: list[Fact]) -> bool:
    """`Tři kamarádi sbírají víčka. Mají jich 54`: `jich` stands for the nearer noun."""
    since = seen[-1].position if seen else len(text.tokens)
    earlier = (c for c in text.clauses if since < c.span.stop <= phrase.start)
    nouns = (text.tokens[i] for clause in earlier for i in clause.free if i > since)
    return any(noun.is_plural and entity.is_named(noun.key) for noun in nouns)


def _may_be_groups(fact: Fact, phrase: Phrase, question: Question) -> bool:
    """`9 dětí, každé dostane 2` counts groups, and `56 ryb, každému dal 7` what is shared out."""
    size = phrase.quantity.value if phrase.quantity else 0
    is_shared = (
        size and fact.value > size and fact.value % size == 0 and fact.entity != question.entity
    )
    return not is_shared or fact.entity.lexical_class == "person"


def _candidates(
    text: Text, phrase: Phrase, per: str, seen: list[Fact], question: Question
) -> Iterator[Entity]:
    tokens = text.tokens
    phrases = [p for clause in text.clauses for p in clause.phrases if p.quantity]
    later = (entity_of(tokens[p.noun]) for p in phrases if p.start > phrase.start and p.noun)
    follows = tokens[phrase.span.stop : phrase.span.stop + 1]
    if not seen and follows and follows[0].marker == "and":  # 5 bílých a 2 žluté růže
        yield from later
    if (
        len(seen) > 1
        and seen[-1].per == seen[-2].entity.key
        and not per
        and tokens[phrase.start - 1].marker == "and"
    ):
        yield seen[-2].entity  # 7 krabic po 6 a 2 po 10
    if seen and _counts_goods(text, phrase, seen[-1]):
        goods = seen[-1].per or seen[-1].clause.subject
        yield Entity("kus" if goods == ANY_GROUP else goods)
    if question.entity and _is_last_named(text, phrase, question.entity, seen):
        yield question.entity
    groups = (
        seen[-1:]
        if per == ANY_GROUP and seen and _may_be_groups(seen[-1], phrase, question)
        else []
    )
    for fact in reversed(seen):
        is_setting = fact.entity.dimension in ("time", "money") or fact.entity == TIMES
        is_place = fact.preposition in ("do", "v", "mezi", "na", "za")
        if fact not in groups and (fact is seen[0] or not (is_setting or is_place)):
            yield fact.entity
    if groups and question.entity != groups[0].entity:
        yield question.entity
    for index in reversed(range(phrase.start)):
        token = tokens[index]
        if token.part is Part.NOUN and token.is_plural and not read_preposition(tokens, index):
            yield entity_of(token)
    if tokens[phrase.span[-1]].part is Part.ADJECTIVE:  # 8 zlatých
        yield entity_of(tokens[phrase.span[-1]])
    yield from later
    yield question.entity

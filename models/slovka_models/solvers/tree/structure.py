"""Phase 2: gives each number its entity, its owner and its labels, and tells rates from amounts."""

from dataclasses import replace

from slovka_core.number_words import Kind
from slovka_models.solvers.tree.comparisons import Relation, resolve_relations
from slovka_models.solvers.tree.facts import ANY_GROUP, Asks, Entity, Fact, Question, Story
from slovka_models.solvers.tree.phrases import Phrase, read_preposition
from slovka_models.solvers.tree.preprocess import Clause, Text
from slovka_models.solvers.tree.stages import Declined, Stage
from slovka_models.solvers.tree.tokens import MONEY, Part, Token

_PERIODS = {"denne": "den", "tydne": "týden", "mesicne": "měsíc", "rocne": "rok"}
_TIMES = Entity("krát", "krát")
_MOST_NUMBERS = 8


def build_story(text: Text) -> Story:
    facts: list[Fact] = []
    relations: list[Relation] = []
    for clause in text.clauses:
        group, naming = _group(text.tokens, clause)
        for phrase in clause.phrases:
            if phrase.quantity is None or phrase is naming:
                continue
            if phrase.quantity.kind in (Kind.TIME, Kind.MEASURE):
                raise Declined(Stage.PREPROCESS, "a clock time or a measure in two units")
            seen = sorted([*facts, *(r.fact for r in relations)], key=lambda fact: fact.position)
            if len(seen) == _MOST_NUMBERS:
                raise Declined(Stage.PREPROCESS, "too many numbers")
            fact = _fact(text, clause, phrase, group, seen)
            if phrase.comparison or phrase.quantity.kind is Kind.FRACTION:
                relations.append(Relation(fact, phrase, _keys(text.tokens, clause.than)))
            else:
                facts.append(fact)
    question = _question(text)
    facts = resolve_relations(facts, relations, text)
    if not facts:
        raise Declined(Stage.STRUCTURE, "no amount")
    facts = [_with_unmarked_rate(fact, facts, question, text.tokens) for fact in facts]
    return Story(facts, question, [clause for clause in text.clauses if not clause.phrases])


def _keys(tokens: list[Token], indices: list[int] | range) -> frozenset[str]:
    return frozenset(tokens[index].key for index in indices if tokens[index].key)


def _entity(token: Token) -> Entity:
    return Entity(token.key, token.lemma)


def _fact(text: Text, clause: Clause, phrase: Phrase, group: str, seen: list[Fact]) -> Fact:
    assert phrase.quantity
    tokens, kind = text.tokens, phrase.quantity.kind
    entity = _stated_entity(tokens, clause, phrase)
    if kind is Kind.FACTOR and not phrase.comparison:
        entity = _TIMES
    elif kind is Kind.PREFIX:
        entity = Entity(MONEY) if "korun" in tokens[phrase.start].form else _asked_entity(text)
    is_named = bool(entity)
    entity = entity or _restored_entity(text, clause, phrase, seen)
    labels = _keys(tokens, [*clause.free, *phrase.span])
    if clause.subject:
        labels |= {clause.subject}
    if seen and not clause.has_verb and not clause.free and not phrase.comparison:
        labels |= _keys(tokens, seen[-1].clause.free)  # Na dvoře je 5 hus a 7 kachen.
    per = _per(tokens, clause, phrase, entity, group, seen)
    amount = phrase.quantity.value
    return Fact(amount, entity, labels, clause, phrase.start, phrase.preposition, per, is_named)


def _stated_entity(tokens: list[Token], clause: Clause, phrase: Phrase) -> Entity:
    """The phrase's noun, or a genitive put first for emphasis: `Chlapců je 12.`"""
    if phrase.noun is not None:
        return _entity(tokens[phrase.noun])
    for index in clause.free:
        token = tokens[index]
        if token.part is Part.NOUN and token.case == "Gen" and token.is_plural:
            if not read_preposition(tokens, index) and "of_them" not in clause.cues:
                return _entity(token)
    return Entity()


def _restored_entity(text: Text, clause: Clause, phrase: Phrase, seen: list[Fact]) -> Entity:
    """The noun that a bare number leaves out."""
    tokens = text.tokens
    if tokens[phrase.span[-1]].part is Part.ADJECTIVE and not seen:  # 4 nové a 3 staré pastelky
        later = (p.noun for c in text.clauses for p in c.phrases if p.start > phrase.start)
        if (noun := next((noun for noun in later if noun is not None), None)) is not None:
            return _entity(tokens[noun])
    for fact in reversed(seen):
        is_measure = fact.entity.dimension in ("time", "money") or fact.entity == _TIMES
        is_group = fact.preposition in ("do", "v", "mezi", "na", "za")
        if not (is_measure or is_group) or fact is seen[0]:
            return fact.entity
    nouns = (t for t in reversed(tokens[: phrase.start]) if t.part is Part.NOUN and t.is_plural)
    return next(map(_entity, nouns), None) or _asked_entity(text)


def _group(tokens: list[Token], clause: Clause) -> tuple[str, Phrase | None]:
    """The group that a clause speaks of one at a time, and the `jeden` that names it, if any."""
    for phrase in clause.phrases:
        is_one = phrase.quantity and phrase.quantity.value == 1 and phrase.preposition != "o"
        if is_one and (len(clause.phrases) > 1) and phrase.preposition != "po":
            return (ANY_GROUP if phrase.noun is None else tokens[phrase.noun].key), phrase
    for index in clause.span if "each" in clause.cues or "time" in clause.cues else ():
        token = tokens[index]
        if token.form in _PERIODS:
            return _PERIODS[token.form], None
        if token.cue == "each":
            return _group_after(tokens, index, clause), None
    return "", None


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


def _per(
    tokens: list[Token],
    clause: Clause,
    phrase: Phrase,
    entity: Entity,
    group: str,
    seen: list[Fact],
) -> str:
    assert phrase.quantity
    neighbour = seen[-1] if seen and seen[-1].clause is clause else None
    is_later = entity.dimension == "time" and not neighbour and not group  # po 5 minutách
    if phrase.quantity.kind in (Kind.GROUP, Kind.PREFIX) or (
        phrase.preposition == "po" and not is_later
    ):
        if group or neighbour:
            return neighbour.entity.key if neighbour and neighbour.entity != entity else ANY_GROUP
        return ANY_GROUP
    if not group and seen and not clause.has_verb and seen[-1].preposition != "po":
        group = seen[-1].per  # V každé je 5 jablek a 3 hrušky.
    is_count = entity.is_named(group) or (phrase.preposition in ("z", "do", "mezi", "v") and group)
    return "" if is_count or entity == _TIMES else group


def _with_unmarked_rate(
    fact: Fact, facts: list[Fact], question: Question, tokens: list[Token]
) -> Fact:
    """`Rohlík stojí 3 Kč` is a rate if rolls are counted elsewhere."""
    if fact.per and fact.per != ANY_GROUP:
        return fact
    counted = [other.entity for other in facts if other.clause is not fact.clause]
    for index in fact.clause.free:
        token = tokens[index]
        if token.part is not Part.NOUN or fact.entity.is_named(token.key):
            continue
        if token.is_plural and not fact.per and fact.clause.verb.action != "cost":
            continue
        if any(entity.is_named(token.key) for entity in (*counted, question.entity)):
            return replace(fact, per=token.key)
    return fact


def _asked_entity(text: Text) -> Entity:
    clause = text.asking
    entity = _stated_entity(text.tokens, clause, text.unknown)
    is_price = clause.verb.action in ("pay", "cost") and "of_them" not in clause.cues
    if not entity and is_price and any(token.key == MONEY for token in text.tokens):
        return Entity(MONEY)
    return entity if "how" not in clause.cues or "count" in clause.cues else Entity()


def _question(text: Text) -> Question:
    tokens, clause, unknown = text.tokens, text.asking, text.unknown
    asks = Asks.AMOUNT
    if unknown.preposition == "o" or "difference" in clause.cues:
        asks = Asks.DIFFERENCE
    elif "how_many_times" in clause.cues and unknown.comparison:
        asks = Asks.RATIO
    singulars = [i for i in clause.free if tokens[i].part is Part.NOUN and not tokens[i].is_plural]
    return Question(
        asks,
        _asked_entity(text),
        _keys(tokens, [*clause.free, *unknown.span]),
        _keys(tokens, clause.than),
        clause,
        _group(tokens, clause)[0],
        _keys(tokens, singulars),
    )

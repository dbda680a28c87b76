"""Phase 2: gives each number its entity, its owner and its labels, and reads the question."""

from collections.abc import Iterable
from dataclasses import replace

from slovka_core.answers.expressions import Expression, Operation
from slovka_core.answers.numbers import divide
from slovka_core.czech.number_words import Kind, read_word
from slovka_core.czech.numerals import Numeral
from slovka_models.solvers.tree import entities, rates
from slovka_models.solvers.tree.comparisons import Relation, resolve_relations
from slovka_models.solvers.tree.facts import Asks, Fact, Question, Story
from slovka_models.solvers.tree.phrases import NUMBER_NOUNS, Phrase
from slovka_models.solvers.tree.preprocess import Clause, Text
from slovka_models.solvers.tree.stages import Declined, Stage
from slovka_models.solvers.tree.tokens import MONEY, Part, Token
from slovka_models.solvers.tree.verbs import Verb

# With more numbers than this, the rules are wrong more often than right.
_MOST_NUMBERS = 6


def build_story(text: Text) -> Story:
    question = _question(text)
    seen: list[Fact] = []
    relations: list[Relation] = []
    for clause, group, naming in rates.groups_of_clauses(text):
        for phrase in clause.phrases:
            if phrase.quantity is None or phrase is naming or _is_idle(text, phrase):
                continue
            if len(seen) == _MOST_NUMBERS:
                raise Declined(Stage.STRUCTURE, "too many numbers")
            seen.append(_fact(text, clause, phrase, phrase.quantity, group, seen, question))
            if phrase.comparison or phrase.quantity.kind is Kind.FRACTION:
                relations.append(Relation(seen[-1], phrase, _keys(text.tokens, clause.than)))
    stated = [fact for fact in seen if not any(fact is relation.fact for relation in relations)]
    if not stated:
        raise Declined(Stage.STRUCTURE, "no amount is given outright")
    facts = rates.mark_implied(resolve_relations(stated, relations, text), question, text.tokens)
    return Story(facts, question, [clause for clause in text.clauses if not clause.phrases])


def _is_idle(text: Text, phrase: Phrase) -> bool:
    """A number that only describes or repeats: `osmiletá Bára`, `jeden z kluků`."""
    tokens, token = text.tokens, text.tokens[phrase.start]
    if phrase.start in text.unknown.span:
        return sum(other.key == token.key for other in tokens) > 1
    if phrase.quantity and phrase.quantity.kind is Kind.PREFIX and "korun" not in token.form:
        is_age = "let" in token.form and entities.asked(text).key in ("rok", "")
        others = sum(len(clause.phrases) for clause in text.clauses) - 2  # less the unknown
        return not (token.is_plural or is_age or others < 2)
    if phrase.start > 1 and tokens[phrase.start - 1].lemma == "číslo":
        return tokens[phrase.start - 2].is_noun  # autobus číslo 12
    following = tokens[phrase.start + 1 : phrase.start + 3]
    is_one_of = len(following) == 2 and following[0].cue == "of" and following[1].is_noun
    return token.lemma == "jeden" and is_one_of


def _keys(tokens: list[Token], indices: Iterable[int]) -> frozenset[str]:
    return frozenset(tokens[index].key for index in indices if tokens[index].key)


def _fact(
    text: Text,
    clause: Clause,
    phrase: Phrase,
    quantity: Numeral,
    group: str,
    seen: list[Fact],
    question: Question,
) -> Fact:
    tokens = text.tokens
    entity = entities.stated(tokens, clause, phrase)
    per = rates.marked_group(tokens, clause, phrase, entity, group, seen)
    is_named = bool(entity)
    if not entity and quantity.kind in NUMBER_NOUNS:
        entity = entities.in_number_noun(seen, per, question)
    elif not entity:
        entity = entities.restored(text, phrase, per, seen, question)
    labels = _keys(tokens, [*clause.free, *phrase.span]) | {clause.subject} - {""}
    if seen and not clause.has_verb and not clause.free and not phrase.comparison:
        labels |= _keys(tokens, seen[-1].clause.free)  # Na dvoře je 5 hus a 7 kachen.
    is_source = _is_source(clause, phrase)
    return Fact(
        amount=_amount(quantity),
        entity=entity,
        labels=labels,
        clause=replace(clause, verb=Verb()) if is_source else clause,
        position=phrase.start,
        preposition=phrase.preposition,
        per=per,
        is_named=is_named,
        is_source=is_source,
        is_described=bool(_qualities(tokens, clause, phrase)) and clause.has_verb,
    )


def _qualities(tokens: list[Token], clause: Clause, phrase: Phrase) -> frozenset[str]:
    """The adjectives in a phrase, and those in its clause that have no noun of their own."""
    alone = [i for i in clause.free if i + 1 == len(tokens) or not tokens[i + 1].is_noun]
    return _keys(tokens, (i for i in (*phrase.span, *alone) if tokens[i].part is Part.ADJECTIVE))


def _amount(quantity: Numeral) -> Expression:
    if quantity.kind is Kind.TIME:
        raise Declined(Stage.PREPROCESS, "a time of day")
    if quantity.kind is not Kind.MEASURE:
        return quantity.value
    if len(quantity.numbers) != 2 or not quantity.numbers[0].value:
        raise Declined(Stage.PREPROCESS, "a measure in more than two units")
    larger, smaller = (number.value for number in quantity.numbers)  # 3 m 40 cm
    return Operation("+", Operation("*", larger, divide(quantity.value - smaller, larger)), smaller)


def _is_source(clause: Clause, phrase: Phrase) -> bool:
    """`Z 15 lodí 4 odpluly`, `Z krabice s 20 tužkami jsme 5 vzali`, `Z hejna 60 špačků`."""
    if phrase.preposition == "z":
        return True
    is_first_of_two = len(clause.phrases) > 1 and phrase is clause.phrases[0]
    return is_first_of_two and clause.says("from") and phrase.start < clause.verb.index


def _is_ordinal(token: Token) -> bool:
    number = read_word(token.form)
    return token.form == "." or bool(number and number[0] is Kind.ORDINAL)


def _question(text: Text) -> Question:
    tokens, clause, unknown = text.tokens, text.asking, text.unknown
    asks = Asks.AMOUNT
    if unknown.preposition == "o" or clause.says("difference"):
        asks = Asks.DIFFERENCE
    elif clause.says("how_many_times") and unknown.comparison:
        asks = Asks.RATIO
    singulars = [i for i in clause.free if tokens[i].part is Part.NOUN and not tokens[i].is_plural]
    singulars = [i for i in singulars if not _is_ordinal(tokens[i - 1])]  # not `ve třetí řadě`
    return Question(
        asks=asks,
        entity=entities.asked(text),
        labels=_keys(tokens, [*clause.free, *unknown.span])
        | ({clause.subject} if clause.has_subject else set()),
        than=_keys(tokens, clause.than),
        clause=clause,
        per=rates.group_of(tokens, clause)[0],
        singulars=_keys(tokens, singulars) - {MONEY},
        qualities=_qualities(tokens, clause, unknown),
        is_comparative=bool(unknown.comparison or clause.than) or clause.says("difference"),
    )

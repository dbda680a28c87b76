"""Phase 2: turns a reading's amounts into facts, and its question into a goal."""

from msgspec.structs import replace

from slovka_core.answers.expressions import Expression, Operation
from slovka_core.czech.number_words import Kind
from slovka_core.czech.numerals import Numeral
from slovka_core.knowledge.units import UNITS
from slovka_core.numbers import divide
from slovka_models.reading import Reading
from slovka_models.reading.amounts import Given
from slovka_models.reading.clauses import Clause
from slovka_models.reading.phrases import Phrase
from slovka_models.reading.terms import MONEY
from slovka_models.reading.verbs import Verb
from slovka_models.solvers.tree import entities, rates
from slovka_models.solvers.tree.comparisons import Relation, resolve_relations
from slovka_models.solvers.tree.facts import Fact, Goal, Story
from slovka_models.solvers.tree.stages import Declined, Stage

# With more numbers than this, the rules are wrong more often than right.
_MOST_NUMBERS = 6
_YEAR = UNITS["rok"]


def build_story(reading: Reading) -> Story:
    goal = _goal(reading)
    groups = {clause.span: group for clause, group in rates.groups_of_clauses(reading)}
    seen: list[Fact] = []
    relations: list[Relation] = []
    for amount in reading.amounts:
        if amount.number is not amount.numeral.numbers[-1] or _is_idle(reading, amount, goal):
            continue
        if len(seen) == _MOST_NUMBERS:
            raise Declined(Stage.STRUCTURE, "too many numbers")
        seen.append(_fact(reading, amount, groups[amount.clause.span], seen, goal))
        comparison = entities.comparison(reading, amount)
        if comparison or amount.numeral.kind is Kind.FRACTION:
            relations.append(Relation(seen[-1], amount.numeral, comparison))
    stated = [fact for fact in seen if not any(fact is relation.fact for relation in relations)]
    if not stated:
        raise Declined(Stage.STRUCTURE, "no amount is given outright")
    facts = rates.mark_implied(reading, resolve_relations(stated, relations, reading.text), goal)
    asides = [
        c
        for c in reading.clauses
        if c is not goal.clause and all(a.clause is not c for a in reading.amounts)
    ]
    return Story(facts, goal, asides)


def _is_idle(reading: Reading, amount: Given, goal: Goal) -> bool:
    """A number that only describes or repeats: `osmiletá Bára`, `jeden z kluků`."""
    terms, start = reading.text.terms, amount.phrase.start
    term = terms[start]
    if not amount.numeral.is_operand:
        return True
    if (
        amount.numeral.kind in (Kind.GROUP, Kind.PREFIX)
        and start - 1 == reading.question.phrase.start
    ):
        return sum(other.stems[0] == term.stems[0] for other in terms) > 1
    if amount.numeral.kind is Kind.PREFIX and not term.marks("coin"):
        is_age = term.unit == _YEAR and goal.entity.key in (_YEAR.symbol, "")
        return not (term.is_plural or is_age or len(reading.amounts) < 3)
    if start > 1 and terms[start - 1].marks("number"):
        return terms[start - 2].is_noun  # autobus číslo 12
    following = terms[start + 1 : start + 3]
    is_one_of = len(following) == 2 and following[0].cue == "of" and following[1].is_noun
    return term.marks("one") and is_one_of


def _fact(reading: Reading, amount: Given, group: str, seen: list[Fact], goal: Goal) -> Fact:
    text, clause, phrase = reading.text, amount.clause, amount.phrase
    stated = entities.stated(reading, amount)
    per = rates.marked_group(reading, amount, stated, group, seen)
    labels = text.things([*clause.free, *phrase.span]) | {clause.subject} - {""}
    if seen and not clause.has_verb and not clause.free and not phrase.comparison:
        labels |= text.things(seen[-1].clause.free)  # Na dvoře je 5 hus a 7 kachen.
    is_source = _is_source(clause, phrase)
    return Fact(
        amount=_expression(amount.numeral),
        entity=stated or entities.restored(reading, amount, per, seen, goal),
        labels=labels,
        clause=replace(clause, verb=Verb()) if is_source else clause,
        position=phrase.start,
        phrase=phrase,
        per=per,
        is_named=bool(stated),
        is_source=is_source,
        is_described=bool(_qualities(reading, clause, phrase)) and clause.has_verb,
    )


def _qualities(reading: Reading, clause: Clause, phrase: Phrase) -> frozenset[str]:
    """The adjectives in a phrase, and those in its clause that have no noun of their own."""
    terms = reading.text.terms
    alone = [i for i in clause.free if i + 1 == len(terms) or not terms[i + 1].is_noun]
    return reading.text.things(i for i in (*phrase.span, *alone) if terms[i].is_adjective)


def _expression(numeral: Numeral) -> Expression:
    if numeral.kind is Kind.TIME:
        raise Declined(Stage.PREPROCESS, "a time of day")
    if numeral.kind is not Kind.MEASURE:
        return numeral.value
    if len(numeral.numbers) != 2 or not numeral.numbers[0].value:
        raise Declined(Stage.PREPROCESS, "a measure in more than two units")
    larger, smaller = (number.value for number in numeral.numbers)  # 3 m 40 cm
    return Operation("+", Operation("*", larger, divide(numeral.value - smaller, larger)), smaller)


def _is_source(clause: Clause, phrase: Phrase) -> bool:
    """`Z 15 lodí 4 odpluly`, `Z krabice s 20 tužkami jsme 5 vzali`, `Z hejna 60 špačků`."""
    if phrase.follows("out_of"):
        return True
    is_first_of_two = len(clause.counting) > 1 and phrase is clause.counting[0]
    return is_first_of_two and clause.says("from_place") and phrase.start < clause.verb.index


def _goal(reading: Reading) -> Goal:
    text, question = reading.text, reading.question
    terms, clause, phrase = text.terms, question.clause, question.phrase
    singulars = [
        i
        for i in clause.free
        if terms[i].is_noun and not terms[i].is_name and not terms[i].is_plural
    ]
    # Not `ve třetí řadě`.
    singulars = [
        i
        for i in singulars
        if not (terms[i - 1].word == "." or (terms[i - 1].is_number and terms[i - 1].is_adjective))
    ]
    return Goal(
        kind=question.kind,
        entity=entities.asked(reading),
        labels=text.things([*clause.free, *phrase.span])
        | ({clause.subject} if clause.has_subject else set()),
        clause=clause,
        per=rates.group_of(reading, clause),
        singulars=text.things(singulars) - {MONEY},
        qualities=_qualities(reading, clause, phrase),
        is_comparative=bool(phrase.comparison or clause.than) or clause.says("difference"),
    )

"""What an answer counts, and the number with that noun in the right form."""

from dataclasses import dataclass

from slovka_core.answers.expressions import Expression, leaves, operations
from slovka_core.knowledge.units import UNITS, Unit, read_measure, read_unit
from slovka_core.numbers import Exact, write_number
from slovka_models.explanation import agreement
from slovka_models.explanation.wording import Rewording
from slovka_models.reading.terms import MONEY, Term

# The markers of the words that surely ask for a dimension.
_ASKING_FOR = {"time": ["duration"], "length": ["extent"], "mass": ["weight"], "calendar": ["age"]}


@dataclass(frozen=True, slots=True)
class AnswerNoun:
    unit: str  # a symbol, or empty
    words: list[int]  # what follows the number and the unit, in the genitive plural
    taken: list[int]  # the words of the question that these two replace
    fits_question: bool = True  # False where the question's own words would misname the amount


def answer_noun(wording: Rewording, expression: Expression, unit: Unit | None) -> AnswerNoun:
    """The story's unit is not the answer's where lengths are multiplied, as for an area."""
    counted = _find_counted(wording)
    named = {counted.unit, *(_unit_named(wording.terms[index]) for index in counted.words)}
    if unit and (unit.symbol not in named or unit.dimension == "area"):  # not `81 cm2` either
        return AnswerNoun(unit.symbol, [], [], fits_question=not counted.taken)
    if not unit and counted.unit and _multiplies_lengths(wording, expression):
        return AnswerNoun("", [], [], fits_question=False)
    return counted


def _multiplies_lengths(wording: Rewording, expression: Expression) -> bool:
    lengths = {
        phrase.numeral.value
        for clause in wording.clauses
        for phrase in clause.phrases
        if phrase.numeral and phrase.noun
        if (unit := wording.terms[phrase.noun].unit) and unit.dimension == "length"
    }
    products = (step for step in operations(expression) if step.operator == "*")
    return any(lengths.issuperset(leaves(product)) for product in products)


def _find_counted(wording: Rewording) -> AnswerNoun:
    """The question's own noun; where it has none, the one that the whole story counts in."""
    unknown, terms, noun = wording.unknown, wording.terms, wording.question.counted
    asking_word = terms[unknown.start]
    count = next((i for i in unknown.span if terms[i].marks("count")), unknown.start)
    own = list(range(count + 1, unknown.span.stop))
    if asking_word.marks("how_many_times"):
        return AnswerNoun("", own, own)
    if asking_word.marks("how") and not wording.asking.says("count"):
        return _of_story(wording)
    if noun is None:
        return AnswerNoun("", own, own) if own else _of_story(wording)
    if noun not in own:  # Kolik má kroužek nových členů?
        own = sorted({*own, *_noun_phrase(terms, noun)})
    unit = _symbol(terms[noun])
    return AnswerNoun(unit, [i for i in own if not unit or i != noun], own)


def _noun_phrase(terms: list[Term], noun: int) -> range:
    start, stop = noun, noun + 1
    while terms[start - 1].is_adjective and terms[start - 1].case == "Gen":
        start -= 1
    while stop < len(terms) and terms[stop].is_noun and terms[stop].case == "Gen":
        stop += 1
    return range(start, stop)


def _unit_named(term: Term) -> str:
    unit = read_unit(term.word)
    return unit.symbol if unit else ""


def _symbol(term: Term) -> str:
    if term.cue == "money":  # `peněz` names no currency
        return (read_unit(term.word) or UNITS["Kč"]).symbol
    unit = read_measure(term.word)
    return unit.symbol if unit else ""


def _of_story(wording: Rewording) -> AnswerNoun:
    terms, asking = wording.terms, wording.asking
    nouns = [
        p.noun
        for clause in wording.clauses
        for p in clause.phrases
        if p.numeral and p.numeral.is_operand and p.noun
    ]
    guess = read_measure(wording.question.unit)
    if guess and asking.says(*_ASKING_FOR.get(guess.dimension, ())):  # Jak dlouho ...?
        return AnswerNoun(guess.symbol, [], [])
    keys = {wording.keys[index] for index in nouns}
    is_price = asking.verb.action in ("pay", "cost") or asking.verb.sense == "return"
    if MONEY in keys and (is_price or asking.says("money")) and not asking.says("of_them"):
        price = next(index for index in nouns if wording.keys[index] == MONEY)
        return AnswerNoun(_symbol(terms[price]), [], [])
    if len(keys) != 1:
        return AnswerNoun("", [], [])
    genitives = [i for i in nouns if terms[i].case == "Gen" and terms[i].is_plural]
    unit = _symbol(terms[nouns[0]])
    pronouns = [index for index in asking.span if terms[index].marks("them")]
    if unit or (genitives and (pronouns or not (asking.free or asking.than))):
        return AnswerNoun(unit, [] if unit else genitives[:1], pronouns)
    return AnswerNoun("", [], [])


def spell_amount(
    wording: Rewording, counted: AnswerNoun, value: Exact, is_subject: bool
) -> tuple[str, str] | None:
    """`3 červená jablka`, with the gender that a verb would take; None if it is not safe."""
    number, words = write_number(value), wording.spell(counted.words)
    if counted.unit:
        unit = agreement.unit_form(counted.unit, value)
        if value == 1 and unit.endswith("a"):  # hodina or hodinu
            return None
        # Every unit is feminine or inanimate, and these two take the same verb.
        return f"{number} {unit} {words}".strip(), "Fem" if agreement.is_few(value) else ""
    if agreement.is_many(value) or not counted.words or wording.terms[counted.words[0]].comparison:
        return f"{number} {words}".strip(), ""
    nouns = [index for index in counted.words if wording.terms[index].is_noun]
    if not agreement.is_few(value) or not nouns or counted.words[-len(nouns) :] != nouns:
        return None
    inflected = agreement.noun_for_few(wording.words[nouns[0]], is_subject)
    if inflected is None:
        return None
    noun, gender = inflected
    adjectives = [
        agreement.adjective_for_few(wording.spell([index]), gender)
        for index in counted.words[: -len(nouns)]
    ]
    if not all(adjectives):
        return None
    return " ".join(filter(None, (number, *adjectives, noun, wording.spell(nouns[1:])))), gender

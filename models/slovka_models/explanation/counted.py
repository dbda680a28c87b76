"""What an answer counts, and the number with that noun in the right form."""

from dataclasses import dataclass

from slovka_core.answers.numbers import Exact, write_number
from slovka_core.knowledge.units import read_measure
from slovka_models.explanation import agreement
from slovka_models.explanation.wording import Wording
from slovka_models.solvers.tree.tokens import MONEY, Part, Token


@dataclass(frozen=True, slots=True)
class Counted:
    unit: str  # a symbol, or empty
    words: list[int]  # what follows the number and the unit, in the genitive plural
    taken: list[int]  # the words of the question that these two replace


def find_counted(wording: Wording) -> Counted:
    """The question's own noun; where it has none, the one that the whole story counts in."""
    unknown, tokens = wording.text.unknown, wording.tokens
    asking_word = tokens[unknown.start]
    own = [index for index in unknown.span[1:] if tokens[index].marker != "count"]
    if asking_word.marker == "how_many_times":
        return Counted("", own, own)
    if asking_word.marker == "how" and not wording.text.asking.says("count"):
        return _of_story(wording)
    if unknown.noun is None:
        return Counted("", own, own) if own else _of_story(wording)
    if unknown.noun not in own:  # Kolik má kroužek nových členů?
        own += _noun_phrase(tokens, unknown.noun)
    unit = _symbol(tokens[unknown.noun])
    return Counted(unit, [i for i in own if not unit or i != unknown.noun], own)


def _noun_phrase(tokens: list[Token], noun: int) -> range:
    start, stop = noun, noun + 1
    while tokens[start - 1].part is Part.ADJECTIVE and tokens[start - 1].case == "Gen":
        start -= 1
    while stop < len(tokens) and tokens[stop].is_noun and tokens[stop].case == "Gen":
        stop += 1
    return range(start, stop)


def _symbol(token: Token) -> str:
    is_unit = token.part is Part.NOUN and (token.key == MONEY or read_measure(token.form))
    return token.key if is_unit else ""


def _of_story(wording: Wording) -> Counted:
    tokens, asking = wording.tokens, wording.text.asking
    nouns = [
        p.noun for clause in wording.text.clauses for p in clause.phrases if p.quantity and p.noun
    ]
    keys = {tokens[index].key for index in nouns}
    is_price = asking.verb.action in ("pay", "cost") or asking.verb.sense == "return"
    if MONEY in keys and (is_price or asking.says("money")) and not asking.says("of_them"):
        return Counted(MONEY, [], [])
    if len(keys) != 1:
        return Counted("", [], [])
    genitives = [i for i in nouns if tokens[i].case == "Gen" and tokens[i].is_plural]
    unit = _symbol(tokens[nouns[0]])
    pronouns = [index for index in asking.span if tokens[index].form == "jich"]
    if unit or (genitives and (pronouns or not (asking.free or asking.than))):
        return Counted(unit, [] if unit else genitives[:1], pronouns)
    return Counted("", [], [])


def spell_amount(
    wording: Wording, counted: Counted, value: Exact, is_subject: bool
) -> tuple[str, str] | None:
    """`3 červená jablka`, with the gender that a verb would take; None if it is not safe."""
    number, words = write_number(value), wording.spell(counted.words)
    if counted.unit:
        unit = agreement.unit_form(counted.unit, value)
        if value == 1 and unit.endswith("a"):  # hodina or hodinu
            return None
        # Every unit is feminine or inanimate, and these two take the same verb.
        return f"{number} {unit} {words}".strip(), "Fem" if agreement.is_few(value) else ""
    if agreement.is_many(value) or not counted.words or wording.tokens[counted.words[0]].comparison:
        return f"{number} {words}".strip(), ""
    nouns = [index for index in counted.words if wording.tokens[index].is_noun]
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

"""The odpověď: the question turned into a statement, or a plainer sentence if that is not safe."""

import re

from slovka_core.czech.tokens import GAP
from slovka_core.numbers import Exact, write_number
from slovka_models.explanation import agreement
from slovka_models.explanation.counted import AnswerNoun, spell_amount
from slovka_models.explanation.wording import Rewording, capitalise

# These prepositions gain a vowel before some numbers only: `z 5`, but `ze 3`.
_CHANGING = re.compile("[ksvz]e?")


def answer_sentence(wording: Rewording, counted: AnswerNoun, value: Exact) -> str:
    statement = counted.fits_question and _statement(wording, counted, value)
    return capitalise(statement or _plain(wording, counted, value)) + "."


def _plain(wording: Rewording, counted: AnswerNoun, value: Exact) -> str:
    """A sentence in which nothing has to agree with the number."""
    unknown, number = wording.unknown, write_number(value)
    if wording.terms[unknown.start].marks("how_many_times"):
        return f"{number}krát"
    amount = f"{number} {agreement.unit_form(counted.unit, value)}".strip()
    if wording.question.kind == "difference":
        return f"rozdíl je {amount}"
    first = next((wording.terms[index] for index in counted.words), None)
    if first and not counted.unit and first.case == "Gen" and first.is_plural:
        return f"počet {wording.spell(counted.words)} je {number}"
    return f"výsledek je {amount}"


def _statement(wording: Rewording, counted: AnswerNoun, value: Exact) -> str | None:
    """`Kolik hub našla Olga?` becomes `Olga našla 12 hub`."""
    unknown = wording.unknown
    extent = wording.extent(unknown)
    is_gap = wording.terms[unknown.start].word == GAP
    rest = [i for i in wording.asked if i >= extent.stop or (is_gap and i < extent.start)]
    rest = [index for index in wording.said(rest) if index not in counted.taken]
    verbs = [index for index in rest if wording.is_verb(index)]
    if not verbs or (unknown.leading and _CHANGING.fullmatch(unknown.leading.word)):
        return None
    if wording.terms[rest[0]].marks("and") and not is_gap:  # Kolik koz a ovcí ...?
        return None
    if is_gap:
        order, place = rest, sum(index < extent.start for index in rest)
    else:
        order = wording.as_statement(rest)
        place = next(
            (n for n, i in enumerate(order) if wording.continues_comparison(i)), len(order)
        )
    agreed = _amount_and_verb(wording, counted, value, verbs)
    if agreed is None or (not is_gap and place <= order.index(verbs[0])):
        return None
    if place and wording.spell([order[place - 1]]).isdigit():  # two numbers would run together
        return None
    amount, verb = agreed
    pieces = (
        wording.spell(order[:place], respelt={verbs[0]: verb}),
        wording.spell(range(extent.start, unknown.start)),
        amount,
        wording.spell(range(unknown.span.stop, extent.stop)),
        wording.spell(order[place:], respelt={verbs[0]: verb}),
    )
    return " ".join(filter(None, pieces))


def _amount_and_verb(
    wording: Rewording, counted: AnswerNoun, value: Exact, verbs: list[int]
) -> tuple[str, str] | None:
    """The two things that change with the number."""
    unknown, number = wording.unknown, write_number(value)
    asking_word, verb = wording.terms[unknown.start], wording.spell(verbs[:1])
    own_words = wording.spell(unknown.span[1:])
    if asking_word.marks("how_many_times"):
        return f"{number}krát {own_words}".strip(), verb
    if asking_word.word == "kolika":  # na 3 talířích
        is_plural = value.denominator == 1 and value > 1 and unknown.noun in unknown.span
        return (f"{number} {own_words}", verb) if is_plural else None
    is_size = asking_word.word == "jak" and wording.terms[unknown.span[-1]].is_adjective
    if not (asking_word.word in ("kolik", GAP) or (is_size and counted.unit)):
        return None
    is_subject = not is_size and _is_subject(wording, verbs[0])
    spelt = spell_amount(wording, counted, value, bool(is_subject))
    has_pronoun = wording.asking.says("of_them") and agreement.is_many(value)  # Zbylo jich 8.
    if spelt is None or not (counted.unit or counted.words or has_pronoun):
        return None
    amount, gender = spelt
    if is_size:  # Jedle je vysoká 27 m.
        return (f"{own_words} {amount}", verb) if wording.terms[verbs[0]].sense == "be" else None
    if is_subject is False or agreement.is_many(value):
        return amount, verb
    has_predicate = any(
        wording.terms[i].is_adjective and wording.terms[i].case == "Gen"
        for i in wording.asking.free
        if i not in counted.taken
    )
    can_agree = is_subject and gender and len(verbs) == 1 and not has_predicate
    plural = agreement.verb_for_few(verb, gender) if can_agree else None
    return (amount, plural) if plural else None


def _is_subject(wording: Rewording, verb: int) -> bool | None:
    """Whether the verb must agree with the number; None if there is no telling."""
    asking, unknown, term = wording.asking, wording.unknown, wording.terms[verb]
    if (
        unknown.is_governed
        or term.sense == "possess"
        or term.word.endswith(("l", "la", "li", "ly"))
    ):
        return False
    if term.sense == "be" or asking.verb.tells_what_is_left:
        return True
    if term.word.endswith("lo"):
        return None if asking.has_subject else True
    return False if asking.has_subject else None

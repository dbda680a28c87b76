"""The odpověď: the question turned into a statement, or a plainer sentence if that is not safe."""

from slovka_core.answers.numbers import Exact, write_number
from slovka_core.czech.tokens import GAP
from slovka_models.explanation import agreement
from slovka_models.explanation.counted import Counted, find_counted, spell_amount
from slovka_models.explanation.wording import Wording, capitalise
from slovka_models.solvers.tree.tokens import Part

# These gain a vowel before some numbers only: `z 5`, but `ze 3`.
_CHANGING_PREPOSITIONS = ("k", "s", "v", "z")


def answer_sentence(wording: Wording, value: Exact) -> str:
    counted = find_counted(wording)
    return capitalise(_statement(wording, counted, value) or _plain(wording, counted, value)) + "."


def _plain(wording: Wording, counted: Counted, value: Exact) -> str:
    """A sentence in which nothing has to agree with the number."""
    unknown, number = wording.text.unknown, write_number(value)
    if wording.tokens[unknown.start].marker == "how_many_times":
        return f"{number}krát"
    amount = f"{number} {agreement.unit_form(counted.unit, value)}".strip()
    if unknown.preposition == "o":
        return f"rozdíl je {amount}"
    first = next((wording.tokens[index] for index in counted.words), None)
    if first and not counted.unit and first.case == "Gen" and first.is_plural:
        return f"počet {wording.spell(counted.words)} je {number}"
    return f"výsledek je {amount}"


def _statement(wording: Wording, counted: Counted, value: Exact) -> str | None:
    """`Kolik hub našla Olga?` becomes `Olga našla 12 hub`."""
    unknown, asking = wording.text.unknown, wording.text.asking
    extent = wording.extent(unknown)
    is_gap = wording.tokens[unknown.start].form == GAP
    rest = [i for i in asking.span if i >= extent.stop or (is_gap and i < extent.start)]
    rest = [index for index in wording.said(rest) if index not in counted.taken]
    verbs = [index for index in rest if wording.is_verb(index)]
    if not verbs or unknown.preposition in _CHANGING_PREPOSITIONS:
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
    wording: Wording, counted: Counted, value: Exact, verbs: list[int]
) -> tuple[str, str] | None:
    """The two things that change with the number."""
    unknown, number = wording.text.unknown, write_number(value)
    asking_word, verb = wording.tokens[unknown.start], wording.spell(verbs[:1])
    own_words = wording.spell(unknown.span[1:])
    if asking_word.marker == "how_many_times":
        return f"{number}krát {own_words}".strip(), verb
    if asking_word.form == "kolika":  # na 3 talířích
        is_plural = value.denominator == 1 and value > 1 and unknown.noun in unknown.span
        return (f"{number} {own_words}", verb) if is_plural else None
    is_size = asking_word.form == "jak" and wording.tokens[unknown.span[-1]].part is Part.ADJECTIVE
    if not (asking_word.form in ("kolik", GAP) or (is_size and counted.unit)):
        return None
    is_subject = not is_size and _is_subject(wording, verbs[0])
    spelt = spell_amount(wording, counted, value, bool(is_subject))
    has_pronoun = wording.text.asking.says("of_them") and agreement.is_many(value)  # Zbylo jich 8.
    if spelt is None or not (counted.unit or counted.words or has_pronoun):
        return None
    amount, gender = spelt
    if is_size:  # Jedle je vysoká 27 m.
        return (f"{own_words} {amount}", verb) if wording.tokens[verbs[0]].lemma == "být" else None
    if is_subject is False or agreement.is_many(value):
        return amount, verb
    has_predicate = any(
        wording.tokens[i].part is Part.ADJECTIVE and wording.tokens[i].case == "Gen"
        for i in wording.text.asking.free
        if i not in counted.taken
    )
    can_agree = is_subject and gender and len(verbs) == 1 and not has_predicate
    plural = agreement.verb_for_few(verb, gender) if can_agree else None
    return (amount, plural) if plural else None


def _is_subject(wording: Wording, verb: int) -> bool | None:
    """Whether the verb must agree with the number; None if there is no telling."""
    asking, unknown, token = wording.text.asking, wording.text.unknown, wording.tokens[verb]
    if unknown.preposition or token.lemma == "mít" or token.form.endswith(("l", "la", "li", "ly")):
        return False
    if token.lemma == "být" or asking.verb.tells_what_is_left:
        return True
    if token.form.endswith("lo"):
        return None if asking.has_subject else True
    return False if asking.has_subject else None

"""The odpověď: the question turned into a statement, or a plainer sentence if that is not safe."""

from dataclasses import dataclass

from slovka_core.exact import Exact, write_number
from slovka_core.tokens import GAP
from slovka_core.units import read_unit
from slovka_models.explanation import agreement
from slovka_models.explanation.wording import Wording, capitalise
from slovka_models.solvers.tree.tokens import MONEY, Part


@dataclass(frozen=True, slots=True)
class _Counted:
    """What the answer counts."""

    unit: str  # a symbol, or empty
    words: list[int]  # the words after the number or the unit


def answer_sentence(wording: Wording, value: Exact) -> str:
    counted = _counted(wording)
    return capitalise(_statement(wording, counted, value) or _plain(wording, counted, value)) + "."


def _symbol(wording: Wording, index: int) -> str:
    token = wording.tokens[index]
    return (
        token.key
        if token.part is Part.NOUN and (token.key == MONEY or read_unit(token.form))
        else ""
    )


def _counted(wording: Wording) -> _Counted:
    """The question's own noun; where it has none, the one that the whole story counts in."""
    text, tokens = wording.text, wording.tokens
    unknown = text.unknown
    words = [i for i in unknown.span[1:] if tokens[i].marker != "count"]
    if unknown.noun in words:
        unit = _symbol(wording, unknown.noun)
        return _Counted(unit, [i for i in words if not (unit and i == unknown.noun)])
    if unknown.noun is not None or words or tokens[unknown.start].marker == "how_many_times":
        return _Counted("", words)
    nouns = [p.noun for clause in text.clauses for p in clause.phrases if p.noun is not None]
    keys = {tokens[index].key for index in nouns}
    if (
        MONEY in keys
        and text.asking.verb.action in ("pay", "cost")
        and "of_them" not in text.asking.cues
    ):
        return _Counted(MONEY, [])
    if len(keys) != 1:
        return _Counted("", [])
    if unit := _symbol(wording, nouns[0]):
        return _Counted(unit, [])
    genitives = [i for i in nouns if tokens[i].case == "Gen" and tokens[i].is_plural]
    return _Counted("", genitives[:1] if "of_them" in text.asking.cues else [])


def _plain(wording: Wording, counted: _Counted, value: Exact) -> str:
    unknown = wording.text.unknown
    number = write_number(value)
    if wording.tokens[unknown.start].marker == "how_many_times":
        return f"{number}krát"
    amount = f"{number} {agreement.unit_form(counted.unit, value)}".strip()
    if unknown.preposition == "o":
        return f"rozdíl je {amount}"
    last = wording.tokens[counted.words[-1]] if counted.words else None
    if last and not counted.unit and last.case == "Gen" and last.is_plural:
        return f"počet {wording.spell(counted.words)} je {number}"
    return f"výsledek je {amount}"


def _statement(wording: Wording, counted: _Counted, value: Exact) -> str | None:
    """`Kolik knih Eva přečetla?` becomes `Eva přečetla 54 knih`."""
    text, tokens = wording.text, wording.tokens
    unknown, asking = text.unknown, text.asking
    extent = wording.extent(unknown)
    is_gap = tokens[unknown.start].form == GAP
    rest = wording.said(i for i in asking.span if i >= extent.stop or (is_gap and i < extent.start))
    verbs = [index for index in rest if wording.is_verb(index) and not wording.is_clitic(index)]
    is_asked = tokens[unknown.start].marker in ("how_many", "how_many_times")
    is_split = unknown.noun is not None and unknown.noun not in extent
    if (
        not verbs
        or is_split
        or not (is_asked or is_gap)
        or tokens[unknown.start].form.startswith("kolikat")
    ):
        return None
    is_subject = _is_subject(wording, verbs[0])
    inflected = _amount(wording, counted, value, is_subject)
    if inflected is None:
        return None
    amount, gender = inflected
    verb: str | None = wording.spell(verbs[:1])
    if verb and is_subject is not False and not agreement.is_many(value):
        verb = (
            agreement.verb_for_few(verb, gender)
            if is_subject and gender and len(verbs) == 1
            else None
        )
    if not verb:
        return None
    if is_gap:
        order, place = rest, sum(index < extent.start for index in rest)
    else:
        order = _statement_order(wording, rest, verbs)
        tail = (
            n
            for n, i in enumerate(order)
            if tokens[i].comparison and unknown.comparison or tokens[i].marker == "than"
        )
        place = next(tail, len(order))
        if place <= order.index(verbs[0]):
            return None
    if (
        not counted.words
        and not counted.unit
        and "of_them" in asking.cues
        and not agreement.is_many(value)
    ):
        return None
    before = wording.spell(order[:place], respelt={verbs[0]: verb})
    lead = wording.spell(range(extent.start, unknown.start))
    comparative = wording.spell(range(unknown.span.stop, extent.stop))
    after = wording.spell(order[place:], respelt={verbs[0]: verb})
    return " ".join(filter(None, (before, lead, amount, comparative, after)))


def _statement_order(wording: Wording, rest: list[int], verbs: list[int]) -> list[int]:
    """Opens with the subject or another constituent if there is one, and else with the verb."""
    tokens = wording.tokens
    stressed = [index for index in rest if not wording.is_clitic(index)]
    after = []
    for index in stressed[stressed.index(verbs[-1]) + 1 :]:
        if (
            tokens[index].marker == "than"
            or tokens[index].comparison
            and wording.text.unknown.comparison
        ):
            break
        after.append(index)
    if stressed[0] == verbs[0] and any(tokens[i].key or tokens[i].cue for i in after):
        subject = [n for n, i in enumerate(after) if tokens[i].key == wording.text.asking.subject]
        start = (
            subject[0]
            if subject and tokens[after[0]].part is Part.OTHER and not tokens[after[0]].case
            else 0
        )
        front = after[start : start + wording.first_constituent(after[start:])]
        rest = front + [index for index in rest if index not in front]
    return wording.clitics_second(rest)


def _is_subject(wording: Wording, verb: int) -> bool | None:
    """Whether the verb must agree with the number; None if there is no telling."""
    asking, token = wording.text.asking, wording.tokens[verb]
    if wording.text.unknown.preposition or wording.text.unknown.comparison or token.lemma == "mít":
        return False
    if wording.tokens[wording.text.unknown.start].marker == "how_many_times":
        return False
    if token.lemma == "být" or asking.verb.action == "remain" or asking.verb.sense == "lack":
        return (
            True
            if token.form.endswith(("lo", "e", "a", "i")) and not token.form.endswith(("la", "li"))
            else None
        )
    if token.form.endswith("lo"):
        return None if asking.has_subject else True
    return False if asking.has_subject or token.form.endswith(("l", "la", "li", "ly")) else None


def _amount(
    wording: Wording, counted: _Counted, value: Exact, is_subject: bool | None
) -> tuple[str, str] | None:
    """The number with its noun, and the noun's gender where a verb may need it."""
    unknown, number = wording.text.unknown, write_number(value)
    asking_word = wording.tokens[unknown.start]
    words = wording.spell(counted.words)
    if asking_word.marker == "how_many_times":
        return f"{number}krát {wording.spell(unknown.span[1:])}".strip(), ""
    if asking_word.form == "kolika":  # na 3 talířích
        return (
            (f"{number} {wording.spell(unknown.span[1:])}", "")
            if value.denominator == 1 and value > 1
            else None
        )
    if counted.unit:
        unit = agreement.unit_form(counted.unit, value)
        if value == 1 and unit.endswith("a"):
            return None
        gender = "Fem" if agreement.is_few(value) else ""
        return f"{number} {unit} {words}".strip(), gender
    if agreement.is_many(value) or not counted.words or wording.tokens[counted.words[0]].comparison:
        return f"{number} {words}".strip(), ""
    return (
        _few(wording, counted.words, number, bool(is_subject)) if agreement.is_few(value) else None
    )


def _few(
    wording: Wording, words: list[int], number: str, is_subject: bool
) -> tuple[str, str] | None:
    position = next((n for n, i in enumerate(words) if wording.tokens[i].is_noun), None)
    if position is None or any(not wording.tokens[i].is_noun for i in words[position:]):
        return None
    inflected = agreement.noun_for_few(wording.words[words[position]], is_subject)
    if inflected is None:
        return None
    noun, gender = inflected
    adjectives = [agreement.adjective_for_few(wording.spell([i]), gender) for i in words[:position]]
    if not all(adjectives):
        return None
    forms = (number, *adjectives, noun, wording.spell(words[position + 1 :]))
    return " ".join(filter(None, forms)), gender

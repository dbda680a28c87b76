"""An amount that loses fractions of itself: followed forwards, or backwards from what remains."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from slovka_core.answers.expressions import Expression, Operation, evaluate, steps
from slovka_core.numbers import Exact, divide
from slovka_models.plans.plan import GUESSED, LIKELY, Plan
from slovka_models.plans.unknowns.equations import plus, times
from slovka_models.plans.unknowns.retelling import (
    AMOUNT,
    CUES,
    Retelling,
    amounts_in,
    has_verb,
    value_of,
)
from slovka_models.reading.terms import stem

_BEYOND_FRACTION = re.compile(r"\bo (\d+) (?:\w+ )?(?:(vice?)|mene) (?:\w+ )?nez (\d+/\d+)")
_OWN_PART = re.compile(r"^(\w{3})\w* (?:vazi|stoji|meri) (\d+) \w+ , a (?:jeste )?(\d+/\d+) \1\w*$")
_HAS = re.compile(r"\b(?:ma|mel\w?|maji|mam|je|byl\w?|meri|ze?|koupil\w?|upekl\w?|dostal\w?)\b")
_NEGATED = re.compile(r"\bne(?!j|z\b|bo\b|del)\w{3,}")


class _Change(NamedTuple):
    clause: str
    gain: Exact = 0
    lost: Exact = 0  # a fraction; negative where the amount is multiplied
    is_of_whole: bool = False  # and not of what is there by then
    is_sure: bool = True


def plan_changes(story: Retelling) -> Plan | None:
    if found := _OWN_PART.match(story.text):  # Cihla váží 2 kg a půl cihly.
        is_asked = f" {found[1]}" in story.question and not AMOUNT.search(story.question)
        kept = 1 - value_of(found[3])
        whole = times(int(found[2]), divide(1, kept)) if is_asked and kept > 0 else 0
        return story.answer(whole, LIKELY)
    if AMOUNT.search(story.question) or CUES["not_a_change"].search(
        f"{story.text} {story.question}"
    ):
        return None
    clauses = [clause for clause in story.clauses if AMOUNT.search(clause)]
    if len(clauses) < 2:
        return None
    is_left = CUES["remains"].search(clauses[-1]) or (
        CUES["of_rest"].search(clauses[-2])
        and not any(map(_plain_amount, clauses[:-1]))
        and not CUES["loss"].search(clauses[-1])
        and clauses[-1] == story.sentences[-1][0]
    )
    if is_left and (end := _plain_amount(clauses[-1])):
        changes = _read_changes(story, clauses[:-1])
        return _backwards(story, changes, end) if changes else None
    first = AMOUNT.search(clauses[0])
    if (
        first
        and (start := _plain_amount(first[0]))
        and (_HAS.search(clauses[0]) or not CUES["loss"].search(clauses[0]))
    ):
        changes = _read_changes(story, [clauses[0][first.end() :], *clauses[1:]])
        return _forwards(story, changes, start) if changes else None
    return None


def _plain_amount(clause: str) -> Exact | None:
    amounts = amounts_in(clause)
    return amounts[0] if len(amounts) == 1 and not re.search(r"/|krat|\bo \d", clause) else None


def _read_changes(story: Retelling, clauses: Sequence[str]) -> list[_Change] | None:
    changes: list[_Change] = []
    for clause in filter(AMOUNT.search, clauses):
        own = list(_changes_in(story, clause, changes))
        if len(own) != len(AMOUNT.findall(clause)):
            return None
        changes += own
    return changes if any(change.lost for change in changes) else None


def _changes_in(story: Retelling, clause: str, earlier: Sequence[_Change]) -> Iterator[_Change]:
    is_gain = bool(CUES["gain"].search(clause) or CUES["to_someone"].search(clause))
    is_of_rest = CUES["of_rest"].search(clause) or CUES["riders"].search(clause)
    beyond = _BEYOND_FRACTION.search(clause)
    amount = beyond[3] if beyond else AMOUNT.findall(clause)[0]
    if not beyond and re.search(r"\bo \d|\bnez\b|\btolik\b|z (?:nich|toho)\b(?! , co)", clause):
        return
    if "krat" in amount:
        if not (CUES["more"].search(clause) or CUES["less"].search(clause)):
            yield _Change(clause, lost=1 - value_of(amount))
    elif "/" in amount and 0 < (lost := value_of(amount)) < 1:
        is_after_gain = any(change.gain > 0 or change.lost < 0 for change in earlier)
        is_of_whole = bool(earlier) and not (is_of_rest or is_after_gain)
        is_sure = not is_of_whole or bool(CUES["of_whole"].search(clause))
        is_sure |= not any(change.gain for change in earlier)
        is_share = not is_gain or re.search(r"\bdostal", clause)
        if is_share:
            yield _Change(clause, 0, lost, is_of_whole, is_sure and not is_gain)
        if is_share and beyond:
            yield _Change(clause, int(beyond[1]) * (-1 if beyond[2] else 1))
    elif "/" not in amount:
        is_sure = bool(is_gain or CUES["loss"].search(clause))
        if earlier and not (is_sure or has_verb(clause)):  # a odpoledne ještě 14
            is_gain, is_sure = earlier[-1].gain > 0, earlier[-1].is_sure
        if earlier or is_sure or (has_verb(clause) and not _HAS.search(clause)):
            yield _Change(clause, value_of(amount) * (1 if is_gain else -1), is_sure=is_sure)


def _backwards(story: Retelling, changes: Sequence[_Change], end: Exact) -> Plan | None:
    """Changes up to the last fraction of the whole are undone together."""
    joint = max((at + 1 for at, change in enumerate(changes) if change.is_of_whole), default=0)
    if any(change.lost and not change.is_of_whole for change in changes[1:joint]):
        return None
    start: Expression = end
    for change in reversed(changes[joint:]):
        if change.lost == 1:
            return None
        start = plus(times(start, divide(1, 1 - change.lost)), -change.gain)
    kept: Expression = 1
    for change in changes[:joint]:
        start, kept = plus(start, -change.gain), plus(kept, -change.lost)
    if evaluate(kept) <= 0:
        return None
    lines = steps(start := times(start, divide(1, evaluate(kept))))
    if joint:
        lost = " - ".join(str(change.lost) for change in changes[:joint] if change.lost)
        lines.insert(0, f"1 - {lost} = {evaluate(kept)}")
    amounts, portions = _follow(changes, evaluate(start))
    if not all(story.is_possible(evaluate(amount)) for amount in amounts):
        return None
    trust = _trust(changes)
    if (asked := _asked_change(story, changes)) is not None:
        return story.answer(
            _follow(changes, start)[1][asked], trust, [*lines, *steps(portions[asked])]
        )
    if CUES["loss"].search(story.question) or CUES["remains"].search(story.question):
        return None
    is_sure = CUES["beginning"].search(story.question) or not story.asks_of_something_new
    return story.answer(start, trust if is_sure else GUESSED, lines)


def _forwards(story: Retelling, changes: Sequence[_Change], start: Exact) -> Plan | None:
    if not any(change.lost and CUES["of_rest"].search(change.clause) for change in changes[1:]):
        return None  # the story solvers know a fraction of the whole
    amounts, portions = _follow(changes, start)
    if not all(story.is_possible(evaluate(amount)) for amount in amounts):
        return None
    question, trust = story.question, _trust(changes)
    rest = " ".join(c for c in story.clauses if CUES["remains"].search(c) and not AMOUNT.search(c))
    told = set(story.naming(" ".join(story.clauses[:-1])))
    is_of_rest = set(story.naming(question)) & set(story.naming(rest)) - told
    if is_of_rest or CUES["remains"].search(question) or _NEGATED.search(question):
        return story.answer(amounts[-1], trust)
    if (asked := _asked_change(story, changes)) is not None:
        return story.answer(portions[asked], trust)
    if CUES["together"].search(question) and not rest and all(c.gain <= 0 for c in changes):
        return story.answer(Operation("-", start, amounts[-1]), trust)
    return None


def _follow(
    changes: Sequence[_Change], start: Expression
) -> tuple[list[Expression], list[Expression]]:
    """The amount before and after each change, and each change's size."""
    amounts = [start]
    portions: list[Expression] = []
    for change in changes:
        whole = start if change.is_of_whole else amounts[-1]
        portions.append(times(whole, abs(change.lost)) if change.lost else abs(change.gain))
        sign = "+" if change.gain > 0 or change.lost < 0 else "-"
        amounts.append(Operation(sign, amounts[-1], portions[-1]))
    return amounts, portions


def _asked_change(story: Retelling, changes: Sequence[_Change]) -> int | None:
    """The one that the question names by a word that no other clause has."""
    words = story.question.split()
    asked = set(story.naming(" ".join(words[2:] if words[0] == "kolik" else words)))
    if whole := re.search(r"\d ([a-z]+)(?: (?:v|ve|na) ([a-z]+) (?:tvori|jsou|je)\b)?", story.text):
        asked -= set(story.naming(f"{whole[1]} {whole[2] or ''}"))
    if re.search(r"puvodn|zacat|zacin|\bnez\b|\bcel[aey]\b|celkem", story.question):
        return None
    if re.search(r"\b(?:ma|mel\w?|je|bylo?a?)\b", story.question) and not any(
        word.endswith(".") for word in words
    ):
        return None
    own = [
        asked.intersection(story.naming(change.clause)).difference(
            *(story.naming(clause) for clause in story.clauses if change.clause not in clause)
        )
        for change in changes
    ]
    named = [at for at, said in enumerate(own) if stem(words[-1]) in said]
    named = named or [at for at, said in enumerate(own) if said]
    if len(named) != 1 or not changes[named[0]].lost:
        return None
    is_extended = any(" jeste " in f" {change.clause}" for change in changes[named[0] + 1 :][:1])
    return None if is_extended else named[0]


def _trust(changes: Sequence[_Change]) -> float:
    return LIKELY if all(change.is_sure for change in changes) else GUESSED

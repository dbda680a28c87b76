"""Tells an answer's results from its working and from the numbers that repeat the exercise."""

import re
from collections.abc import Callable, Sequence
from itertools import takewhile

from slovka_core.answers.kinds import Division, Qualifier, Quantity, TimeOfDay
from slovka_core.answers.reading.clauses import Mention
from slovka_core.answers.reading.terms import Notation, WrittenAmount, WrittenTerm
from slovka_core.answers.reading.words import STEMS, WORDS
from slovka_core.czech.text import unaccented
from slovka_core.knowledge.units import UNITS, convert
from slovka_core.numbers import Exact
from slovka_core.parts.asked import Asked

_MAX_SIFTED = 30  # each is weighed against every other
_LONG_WORD = re.compile("[a-z]{4,}")
_NAME = re.compile(r"(?<=\s)[A-ZČĎŘŠŽ][^\W0-9]{2,}")


def results_among(
    mentions: Sequence[Mention], asked: Sequence[Asked], wanted: int
) -> list[Mention]:
    """Sets aside the least likely mentions, kind by kind, until only so many are left."""
    results = [mention for mention in mentions if mention.result]
    if not wanted < len(results) <= _MAX_SIFTED:
        return results
    stated = frozenset().union(*(one.phrasing.numbers for one in asked))
    question = " ".join(one.phrasing.question for one in asked)
    # The question's own verb marks its answer: "Prohrál 7, zbylo mu 5."
    cues = {*_LONG_WORD.findall(question)} - {*_LONG_WORD.findall(asked[0].phrasing.story)}
    dimensions = {one.unit.dimension if one.unit else None for one in asked}
    has_words = any(word.isalpha() for m in mentions for word in (*m.before, *m.after))

    def is_restated(mention: Mention) -> bool:
        return has_words and mention.is_lone and amount_of(mention).value in stated

    def is_in_question(mention: Mention) -> bool:
        phrase = " ".join([mention.terms[0].text, *mention.after[:1]])
        return is_restated(mention) and len(phrase) > 3 and phrase[:-1] in question

    def is_of_other_dimension(mention: Mention) -> bool:
        unit = amount_of(mention).unit
        return None not in dimensions and not (unit and unit.dimension in dimensions)

    unlikely: list[Callable[[Mention], bool]] = [
        lambda mention: mention.is_aside,
        lambda mention: amount_of(mention).form in (Notation.ORDINAL, Notation.ARTICLE),
        lambda mention: _is_repeated(mention, results),
        lambda mention: _is_step(mention, results),
        is_in_question,
        lambda mention: is_restated(mention) and _is_governed(mention),
        lambda mention: has_words and amount_of(mention).value == 1 and _is_governed(mention),
        lambda mention: cues.isdisjoint(term.text for term in mention.clause),
        is_restated,
        lambda mention: has_words and _is_governed(mention),
        lambda mention: not mention.is_lone,
        lambda mention: has_words and is_of_other_dimension(mention),
    ]
    for is_unlikely in unlikely:
        rest = [mention for mention in results if not is_unlikely(mention)]
        if len(rest) >= wanted:
            results = rest
        if len(results) == wanted:
            break
    return results


def amount_of(mention: Mention) -> WrittenAmount:
    """The mention has a result."""
    return next(term.amount for term in (mention.result, *mention.terms) if term and term.amount)


def _is_governed(mention: Mention) -> bool:
    return not WORDS["prepositions"].isdisjoint(mention.before[-1:])


def _is_repeated(mention: Mention, results: list[Mention]) -> bool:
    """Said again later: `4 + 3 = 7, v 7 hodin`, `180 minut, tj. 3 hodiny`."""
    own = amount_of(mention)
    for later in _after(mention, results):
        other = amount_of(later)
        if own.unit and other.unit and own.unit.dimension == other.unit.dimension:
            if convert(own.value, own.unit, other.unit) == other.value:
                return True
        elif own.value == other.value and (later.before or later.after or not mention.is_lone):
            return True
    return False


def _is_step(mention: Mention, results: list[Mention]) -> bool:
    value = amount_of(mention).value
    return any(
        value in (amount.value for amount in later.amounts[:-1])
        for later in _after(mention, results)
    )


def _after(mention: Mention, results: list[Mention]) -> list[Mention]:
    return [later for later in results if later.terms[0].start > mention.terms[0].start]


def answer_of(mention: Mention, asked: Asked) -> Quantity | Division | TimeOfDay:
    amount = amount_of(mention)
    if mention.remainder and mention.remainder.amount:
        return Division(amount.value, mention.remainder.amount.value)
    if not mention.is_lone:
        amount = _missing_operand(mention, asked) or amount
    answer = measure_of(amount, asked, [*mention.before, *mention.after])
    if isinstance(answer, TimeOfDay):
        return answer
    is_frost = mention.before[-2:] == ["pod", "nulou"] and answer.value > 0
    value = -answer.value if is_frost else answer.value
    return Quantity(value, answer.unit, _qualifier(mention, amount, asked))


def measure_of(
    amount: WrittenAmount, asked: Asked, words: Sequence[str] = ()
) -> Quantity | TimeOfDay:
    is_time = amount.unit is not None and amount.unit.dimension == "time"
    if amount.form is Notation.DIAL:
        return _time_of_day(amount.value, True, words)
    if amount.form is Notation.CLOCK:
        unit = asked.unit
        is_duration = (unit and unit.dimension == "time") or "dlouh" in asked.phrasing.question
        if asked.kind is not Quantity or asked.phrasing.kind is TimeOfDay or not is_duration:
            return _time_of_day(amount.value, False, words)
        # A duration. `1:30` is a minute and a half where the exercise counts in seconds.
        units = asked.phrasing.units | {asked.unit}
        in_seconds = UNITS["s"] in units and UNITS["h"] not in units
        return Quantity(amount.value, UNITS["s" if in_seconds else "min"])
    if asked.kind is TimeOfDay and amount.unit and is_time:
        minutes = convert(amount.value, amount.unit, UNITS["min"])
        has_hours = amount.unit == UNITS["h"] or amount.pieces
        if has_hours and minutes.denominator == 1 and 0 <= minutes <= 24 * 60:
            return _time_of_day(minutes, minutes < 13 * 60, words)
    return amount.quantity


def _time_of_day(minutes: Exact, is_on_dial: bool, words: Sequence[str]) -> TimeOfDay:
    if any(word.startswith(STEMS["afternoon"]) for word in words):
        return TimeOfDay(int(minutes) % 720 + 720)
    is_morning = any(word.startswith(STEMS["morning"]) for word in words)
    return TimeOfDay(int(minutes), is_on_dial and not is_morning)


def _missing_operand(mention: Mention, asked: Asked) -> WrittenAmount | None:
    """The 3 of `5 + 3 = 8`, where the exercise gives the 5 and the 8."""
    if len(mention.terms) != 5 or not mention.result or not mention.result.amount:
        return None
    if mention.terms[1].text != "+" and not asked.phrasing.mentions("gap"):
        return None
    new = [amount for amount in mention.amounts if amount.value not in asked.phrasing.numbers]
    return new[0] if len(new) == 1 and new[0] is not mention.result.amount else None


def _qualifier(mention: Mention, amount: WrittenAmount, asked: Asked) -> Qualifier:
    before = mention.before
    if amount.form is Notation.FACTOR:
        return Qualifier.TIMES
    if before[-1:] == ["nez"] and not WORDS["more"].isdisjoint(before[-2:]):
        return Qualifier.ABOVE
    if before[-1:] == ["nez"] and not WORDS["less"].isdisjoint(before[-2:]):
        return Qualifier.BELOW
    if before in (["<"], [">"], ["pres"]):
        return Qualifier.BELOW if before == ["<"] else Qualifier.ABOVE
    if before[-1:] != ["o"] or not mention.is_lone:
        return Qualifier.NONE
    said = set(takewhile("nez".__ne__, mention.after))
    is_more, is_less = (not WORDS[name].isdisjoint(said) for name in ("more", "less"))
    if is_more == is_less:
        return Qualifier.BY
    # Asked how many more Věra has, one may say that Ota has so many fewer.
    subjects = _NAME.findall(asked.phrasing.part.question.partition(" než ")[0])
    is_same_subject = len(subjects) == 1 and unaccented(subjects[0]) in before
    if before != ["o"] and not is_same_subject:
        return Qualifier.BY
    return Qualifier.MORE_BY if is_more else Qualifier.LESS_BY


def is_denied(words: Sequence[str], asked: Asked) -> bool:
    """`ne 7`, `Nezbylo mu 7`: whatever is named is what the answer is not."""
    return any(
        word.startswith("ne")
        and (word == "ne" or (len(word) > 4 and f" {word[2:]}" in asked.phrasing.question))
        and not re.search(rf"\b{word}" + r"\b" * (word == "ne"), asked.phrasing.text)
        for word in words
    )


def speaks_of_remainder(mention: Mention) -> bool:
    return any(word.startswith(STEMS["remainder"]) for word in (*mention.before, *mention.after))


def spread(mention: Mention) -> list[WrittenTerm]:
    """The several numbers that one mention may hold: `4 (zb. 3)`, `3 týdny a 4 dny`."""
    if not (result := mention.result):
        return []
    if mention.remainder:
        return [result, mention.remainder]
    return list(amount_of(mention).pieces) or [result]

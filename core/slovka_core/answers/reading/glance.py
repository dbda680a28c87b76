"""Reads the commonest answers at a glance: `12 Kč`, `Je jich 12.`, `15 - 3 = 12`.

It only saves time. Whatever it reads, the full reader reads the same.
"""

import re
from functools import lru_cache

from slovka_core.answers.kinds import Quantity
from slovka_core.answers.reading.words import PATTERNS, SCALES, WORDS
from slovka_core.czech.number_words import read_word
from slovka_core.czech.text import unaccented
from slovka_core.knowledge.units import read_unit
from slovka_core.parts.asked import Asked

_WORD = "[a-zA-Zá-žÁ-Ž]"
_ONE_NUMBER = re.compile(
    rf"((?:{_WORD}{{2,20}} ){{0,8}})([1-9][0-9]{{0,8}}|0)(?: ({_WORD}{{1,20}}))?\.?"
)
_NUMBER = "(?:[1-9][0-9]{0,8}|0)"
_SUM = rf"{_NUMBER}(?: (?:[-+·*:]|//?) {_NUMBER}){{1,6}}"
_OPERAND = rf"(?:{_NUMBER}|\({_SUM}\))"
PLAIN_EQUATION = re.compile(
    rf"(?P<sum>{_OPERAND}(?: (?:[-+·*:]|//?) {_OPERAND}){{1,6}}) = (?P<result>{_NUMBER})"
)
_TELLING = {"pres", "nez", "minus", "pod", "nulou", "mrazu", "poledne", "trictvrte", *SCALES}.union(
    WORDS["times"], WORDS["alternatives"], WORDS["remainder_marks"]
)


def glance(text: str, asked: Asked) -> Quantity | None:
    if asked.kind is not Quantity:
        return None
    if not (equation := PLAIN_EQUATION.fullmatch(text)):
        return _one_number(text)
    result = int(equation["result"])
    is_addition = text.count(" ") == 4 and "+" in text
    if asked.phrasing.mentions("gap") or (is_addition and result in asked.phrasing.numbers):
        return None  # the answer may stand on the left
    return Quantity(result)


@lru_cache(maxsize=50_000)
def _one_number(text: str) -> Quantity | None:
    if not (match := _ONE_NUMBER.fullmatch(text)):
        return None
    before, number, after = match.groups("")
    unit = read_unit(after) if after else None
    if all(map(_is_idle, before.split())) and (unit or not after or _is_idle(after)):
        return Quantity(int(number), unit)
    return None


@lru_cache(maxsize=50_000)
def _is_idle(word: str) -> bool:
    """It does nothing to the number beside it."""
    folded = unaccented(word)
    is_aside = PATTERNS["check"].match(folded) or PATTERNS["reason"].match(folded)
    is_telling = folded in _TELLING or folded.startswith("ne") or len(word) == 1
    return word.isalpha() and not (is_aside or is_telling or read_word(word))

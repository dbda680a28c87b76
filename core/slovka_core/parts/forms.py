"""The form of an exercise, told from its text."""

import re
from collections.abc import Sequence
from enum import StrEnum

from slovka_core.answers.kinds import Division, Name, Sign, TimeOfDay, Truth
from slovka_core.czech.number_words import Kind
from slovka_core.czech.numerals import read_numerals
from slovka_core.exercise import PICTURE
from slovka_core.knowledge.constants import called_for
from slovka_core.knowledge.units import read_unit
from slovka_core.parts.asked import Asked
from slovka_core.parts.part import Part
from slovka_core.parts.sums import has_arithmetic, is_sum
from slovka_core.parts.words import GAP, flat, pattern

_LONGEST_INSTRUCTION = 9  # words
_FEWEST_WORDS = 2
_WHAT_TO_ROUND = re.compile(r"aokrouhl\w+((?: (?!na )[^\W\d]+){1,6}) na ")
_SCALING = (Kind.FRACTION, Kind.FACTOR)
_WORD = re.compile(r"[^\W\d_]{3,}")
_SIGNS = re.compile(r"[=<>]|[0-9)] ?[+·⋅∙*÷] ?[0-9(]|[0-9)] [-–:.x×] [0-9(]")
_CLOCK = re.compile(
    r"[0-9]:[0-5][0-9]\b| v [0-9]+\.[0-5][0-9]\b|[vV] kolik hodin|(?:čtvrt|čtvrtě) na "
)
_MISSING = re.compile(rf"{GAP}(?!\W*$)|\b[a-z] ?[-–+·:=] |[-–+·:] [a-z] ")
_MEASURE = re.compile(r"[0-9_□] ?([^\W\d]+[23]?)")
_ROUNDING, _REMAINDER = pattern("form.rounding"), pattern("form.remainder")
_COMPARE, _SERIES = pattern("form.compare"), pattern("form.series")
_NUMBER_WORDS, _CONVERTING = pattern("form.number_words"), pattern("form.converting")
_ABOUT_NUMBERS = pattern(
    *(
        f"form.{name}"
        for name in ("rounding", "remainder", "compare", "series", "number_words", "converting")
    )
)
_POINTS_AWAY = re.compile(
    r"\b(?:viz|podle|dle|pomocí|prohlédni si|prohlédněte si|vyčti z|vyčtěte z) "
    r"(?:obr|tabul|graf|diagram|plán[ek]|náčrt|map[uy])",
    re.I,
)


class Form(StrEnum):
    STORY = "story"
    SEVERAL = "several"
    DRILL = "drill"
    GAP = "gap"
    COMPARE = "compare"
    NUMBER_WORDS = "number_words"
    ROUNDING = "rounding"
    REMAINDER = "remainder"
    UNITS = "units"
    CLOCK = "clock"
    CHOICE = "choice"
    WHO = "who"
    YES_NO = "yes_no"


_BY_KIND = {Truth: Form.YES_NO, Sign: Form.COMPARE, Division: Form.REMAINDER, TimeOfDay: Form.CLOCK}


def exercise_form(parts: Sequence[Part], asked: Sequence[Asked]) -> Form:
    first = part_form(parts[0], asked[0])
    return Form.SEVERAL if first is Form.STORY and len(parts) > 1 else first


def part_form(part: Part, asked: Asked) -> Form:
    if part.options:
        return Form.CHOICE
    if asked.kind and (form := _BY_KIND.get(asked.kind)):
        return form
    text = part.text
    if _CLOCK.search(text):
        return Form.CLOCK
    bare = is_bare(part)
    words = flat(text if bare or not part.story else part.question)
    if not (bare or _ABOUT_NUMBERS.search(words)):
        if asked.kind is Name:
            return Form.WHO
        return Form.UNITS if _mixes_units(text, asked) else Form.STORY
    for cue, form in (
        (_ROUNDING, Form.ROUNDING),
        (_REMAINDER, Form.REMAINDER),
        (_COMPARE, Form.COMPARE),
    ):
        if cue.search(words) and (bare or form is not Form.REMAINDER or "del" in words):
            return form
    if _CONVERTING.search(words) or (bare and _has_units(text)):
        return Form.UNITS if _has_units(text) else Form.NUMBER_WORDS
    if _MISSING.search(text) and (bare or _SERIES.search(words)):
        return Form.GAP
    if bare:
        return Form.DRILL
    return Form.NUMBER_WORDS if _NUMBER_WORDS.search(words) else Form.STORY


def is_bare(part: Part) -> bool:
    """Arithmetic in signs under a short instruction, which no story solver can read."""
    if not has_arithmetic(text := part.text):
        return not _WORD.search(text)  # a series
    words = len(_WORD.findall(text))
    is_short = words <= _LONGEST_INSTRUCTION and bool(_SIGNS.search(text))
    return is_short or words <= _FEWEST_WORDS or is_sum(part.question)


def rounds_what_is_not_told(part: Part) -> bool:
    """The legs of `13 psů`, or half of them: an amount that must be worked out first."""
    if not part.story or not (order := _WHAT_TO_ROUND.search(part.question)):
        return False
    is_share = any(numeral.kind in _SCALING for numeral in read_numerals(order[1]))
    return is_share or bool(called_for(f"{part.story} {order[1]}") - called_for(part.story))


def leans_on_picture(part: Part) -> bool:
    return PICTURE in part.text or bool(_POINTS_AWAY.search(part.text))


def _has_units(text: str) -> bool:
    return any(map(read_unit, _MEASURE.findall(text)))


def _mixes_units(text: str, asked: Asked) -> bool:
    given = set(filter(None, map(read_unit, _MEASURE.findall(text))))
    units = given | {asked.unit} if asked.unit else given
    return len({unit.dimension for unit in units}) < len(units)

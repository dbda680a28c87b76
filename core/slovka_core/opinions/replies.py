"""Reads a language model's reply with Slovka's own parsers. What they refuse is declined."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import TypeAlias

import msgspec

from slovka_core.answers.expression_parser import parse_expression
from slovka_core.answers.expressions import Operation, evaluate, operations, steps
from slovka_core.answers.kinds import Answer, Division, Listing, Name, Quantity, TimeOfDay
from slovka_core.answers.reading import read_answer
from slovka_core.answers.working import Working, as_division
from slovka_core.czech.text import plain, unaccented
from slovka_core.errors import UnreadableError
from slovka_core.knowledge.units import read_unit_phrase
from slovka_core.limits import MAX_DIGITS
from slovka_core.opinions.prompt import MAX_ANSWER_LENGTH
from slovka_core.parts.asked import Asked, asked_by
from slovka_core.parts.part import Part

_PLAIN_NAME = re.compile(r"[\w\-+·:,() ]+")
_STEM = re.compile(r"\b[a-z]{3}")
_NUMERIC = (Quantity, Division, TimeOfDay)


class Reply(msgspec.Struct, frozen=True, omit_defaults=True):
    """What the model said. It is untrusted text."""

    content: str = ""
    is_refusal: bool = False
    cut_off_at: int | None = None  # the limit of tokens that it ran into


class NoOpinion(StrEnum):
    REFUSED = "refused"
    CUT_OFF = "cut_off"
    BAD_REPLY = "bad_reply"
    NO_ANSWER = "no_answer"
    UNREADABLE = "unreadable_answer"


Opinion: TypeAlias = Working | NoOpinion


class _RepliedPart(msgspec.Struct, forbid_unknown_fields=True):
    reasoning: str = ""  # it helps the model, and is never shown
    calculation: str = ""
    unit: str = ""
    answer: str = ""


class _RepliedParts(msgspec.Struct, forbid_unknown_fields=True):
    parts: list[_RepliedPart]


def read_reply(reply: Reply, parts: Sequence[Part]) -> list[Opinion]:
    """One for each part."""
    if reply.is_refusal or reply.cut_off_at:
        return [NoOpinion.REFUSED if reply.is_refusal else NoOpinion.CUT_OFF] * len(parts)
    try:
        replied = msgspec.json.decode(reply.content, type=_RepliedParts).parts
    except msgspec.DecodeError:
        replied = []
    if len(replied) != len(parts):
        return [NoOpinion.BAD_REPLY] * len(parts)
    return [_read_part(said, asked_by(part)) for said, part in zip(replied, parts, strict=True)]


def _read_part(said: _RepliedPart, asked: Asked) -> Opinion:
    has_calculation, typed = bool(said.calculation.strip()), said.answer.strip()
    if not has_calculation and not typed:
        return NoOpinion.NO_ANSWER
    answer = _read_typed(typed, asked) if typed else None
    # Where it gives a number both ways, its own arithmetic counts for nothing.
    is_number = asked.kind in (Quantity, Division) or isinstance(answer, Quantity | Division)
    if has_calculation and (is_number or not typed):
        return _calculate(said, asked) or NoOpinion.UNREADABLE
    return Working(answer, []) if answer else NoOpinion.UNREADABLE


def _read_typed(typed: str, asked: Asked) -> Answer | None:
    if len(typed) > MAX_ANSWER_LENGTH or not typed.isprintable():
        return None
    try:
        answer = read_answer(typed, asked)
    except UnreadableError:
        return None
    items = answer.items if isinstance(answer, Listing) else (answer,)
    names = [item.text for item in items if isinstance(item, Name)]
    if names and (asked.kind in _NUMERIC or not all(_is_a_name(name, asked) for name in names)):
        return None
    return answer


def _is_a_name(name: str, asked: Asked) -> bool:
    """It is shown to an editor, so it is the exercise's words and at most one more: `středa`."""
    foreign = [stem for stem in _STEM.findall(unaccented(name)) if stem not in asked.phrasing.text]
    return len(foreign) <= 1 and _PLAIN_NAME.fullmatch(name) is not None


def _calculate(said: _RepliedPart, asked: Asked) -> Working | None:
    try:
        expression = parse_expression(said.calculation)
    except UnreadableError:
        return None
    values = [evaluate(step) for step in operations(expression)]
    if any(max(abs(v.numerator), v.denominator) >= 10**MAX_DIGITS for v in values):
        return None
    is_whole_part = isinstance(expression, Operation) and expression.operator == "//"
    division = as_division(expression)
    if division and (asked.kind is Division or (is_whole_part and division.remainder)):
        return Working(division, steps(expression), expression)
    named = read_unit_phrase(unaccented(plain(said.unit[:MAX_ANSWER_LENGTH])).split())
    quantity = Quantity(evaluate(expression), named[0] if named else asked.unit)
    return Working(quantity, steps(expression), expression)

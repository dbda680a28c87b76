"""Corrects a Moodle question's answers, whichever format they are written in."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from slovka_core.czech.text import plain
from slovka_core.decisions.restyling import says_the_same
from slovka_core.exercise import Exercise
from slovka_core.messages import message
from slovka_producer.readers.quiz.questions import (
    NUMBER,
    MoodleAnswer,
    as_decimal,
    right_answers,
    weighted,
)
from slovka_producer.readers.quiz.stems import one_line
from slovka_producer.writers.splices import NO_KEY_CELL, Patch, Span, Splice, czech_decimal

_WEIGHT = r"\s*%-?[0-9]{1,3}(?:[.,][0-9]+)?%"
_OPTION = re.compile(
    rf"(?P<credit>[=~]?(?:{_WEIGHT})?)(?:\s*\[[a-z]+\])?(?P<value>(?:[^\\#]|\\.)*+)", re.S
)
_RANGE = re.compile(rf"({NUMBER})\s*\.\.\s*({NUMBER})")
_MARGIN = re.compile(r" ± .*")


class AnswerSlot(NamedTuple):
    answer: MoodleAnswer
    value: Span
    credit: Span  # what says how much it is worth


class AnswerBox(NamedTuple):
    """A question's answers, or those of one of its gaps."""

    slots: Sequence[AnswerSlot]
    is_numerical: bool
    escape: Callable[[str], str]


def inline_slots(
    text: str, options: Iterator[Span], is_numerical: bool, bare: int
) -> list[AnswerSlot]:
    """Options such as `=12:0.5#Výborně` and `~%50%13`. One without a sign is worth `bare`."""
    slots = []
    for option in options:
        found = _OPTION.match(text, *option.stripped(text))
        assert found, "all of it is optional"
        value, credit = Span(*found.span("value")).stripped(text), found["credit"]
        if is_numerical and ":" in value.of(text):
            value = Span(value.start, text.index(":", value.start)).stripped(text)
        percent, _ = weighted(credit.lstrip("=~"), {"=": 100, "~": 0}.get(credit[:1], bare))
        answer = MoodleAnswer(one_line(re.sub(r"\\(.)", r"\1", value.of(text))), percent)
        slots.append(AnswerSlot(answer, value, Span(*found.span("credit"))))
    return slots


def patch_box(text: str, box: AnswerBox, exercise: Exercise, key: str) -> Patch:
    """An answer that is there already trades its worth with the key. Else the key is reworded."""
    key = _MARGIN.sub("", key)
    number = czech_decimal(key) if box.is_numerical else None
    if box.is_numerical and number is None:
        return message("decisions.not_a_number")
    if not (right := right_answers(slot.answer for slot in box.slots)):
        return NO_KEY_CELL
    old = next(slot for slot in box.slots if slot.answer == right[0])
    for slot in box.slots:
        if not _is_key(slot.answer.text, key, box, exercise):
            continue
        if slot is old:
            return []
        if slot.answer not in right:
            return [
                Splice(old.credit, slot.credit.of(text)),
                Splice(slot.credit, old.credit.of(text)),
            ]
    if number is not None:
        return [_with_value(text, old, _number(number, old.answer.text))]
    return [_with_value(text, old, box.escape(key))]


def _is_key(answer: str, key: str, box: AnswerBox, exercise: Exercise) -> bool:
    if box.is_numerical:
        return as_decimal(answer) == czech_decimal(key)
    if plain(answer).lower() == plain(key).lower():
        return True
    # Moodle matches a short answer by its letters, so there `12` is not `12 Kč`.
    is_choice = exercise.extra.get("type") in ("multichoice", "truefalse")
    return is_choice and says_the_same(replace(exercise, key_text=answer), key)


def _number(number: Decimal, old: str) -> str:
    if ends := _RANGE.fullmatch(old):
        margin = abs(Decimal(ends[2]) - Decimal(ends[1])) / 2
        return f"{number - margin:f}..{number + margin:f}"
    return f"{number:f}"


def _with_value(text: str, slot: AnswerSlot, value: str) -> Splice:
    """Markup around the old key stays."""
    written, old = slot.value.of(text), slot.answer.text
    return Splice(slot.value, written.replace(old, value) if written.count(old) == 1 else value)

"""Finds the certain faults of one row. Duplicates need the whole bank, and are found in SQL."""

import re
from typing import NamedTuple

from slovka_core.answers.expression_parser import parse_expression
from slovka_core.answers.expressions import Expression, evaluate
from slovka_core.answers.keys import Key, UnreadableKeyError, read_key
from slovka_core.answers.numbers import write_number
from slovka_core.czech.text import clean, digest, is_garbled
from slovka_core.errors import UnreadableError
from slovka_core.exercise import Exercise
from slovka_core.grading.verdicts import Category
from slovka_core.limits import MAX_DIGITS, MAX_NUMBERS, MAX_TEXT_LENGTH
from slovka_core.messages import Message, message

# Markup does not count towards the limit, but even stripping it must stay quick.
_MAX_RAW_LENGTH = 10 * MAX_TEXT_LENGTH
_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+| [0-9]{3}\b)*")
_STATES_RESULT = re.compile(r"[0-9)]\s?=\s?[0-9]")


class Fault(NamedTuple):
    category: Category
    cause: Message


class Checked(NamedTuple):
    """What could be read of a row. With an expression and no key, its value is the key."""

    key: Key | None
    expression: Expression | None
    fault: Fault | None


def text_fault(text: str) -> Fault | None:
    """A fault that keeps the text from the solvers."""
    if len(text) > _MAX_RAW_LENGTH or len(cleaned := clean(text)) > MAX_TEXT_LENGTH:
        return Fault(Category.TEXT_TOO_LONG, message("row.long_text", limit=MAX_TEXT_LENGTH))
    if not cleaned:
        return Fault(Category.EMPTY_TEXT, message("row.empty_text"))
    # Counting digits is quick, and few texts have enough of them to pass either limit.
    encoded = cleaned.encode(errors="replace")
    digits = len(encoded) - len(encoded.translate(None, b"0123456789"))
    numbers = _NUMBER.findall(cleaned) if digits > MAX_DIGITS else []
    if len(numbers) > MAX_NUMBERS:
        return Fault(Category.TEXT_TOO_LONG, message("row.many_numbers", limit=MAX_NUMBERS))
    if any(len(n) > MAX_DIGITS and sum(map(str.isdecimal, n)) > MAX_DIGITS for n in numbers):
        return Fault(Category.TEXT_TOO_LONG, message("row.long_number", limit=MAX_DIGITS))
    if is_garbled(text):
        return Fault(Category.BROKEN_ENCODING, message("row.garbled_text"))
    return None


def text_identity(text: str) -> int:
    """Equal for texts that solvers cannot tell apart."""
    return digest(clean(text) if len(text) <= _MAX_RAW_LENGTH else text)


def _written_key(exercise: Exercise) -> str:
    """Where the key is blank, the expression may state it: `3 · 4 = 12`."""
    if not exercise.key_text and _STATES_RESULT.search(exercise.expression_text):
        return exercise.expression_text
    return exercise.key_text


def check(exercise: Exercise) -> Checked:
    if exercise.unreadable:
        return Checked(None, None, Fault(Category.ROW_UNREADABLE, exercise.unreadable))
    fault = text_fault(exercise.text)
    text = "" if fault else exercise.text
    if "\ufffd" in exercise.key_text:
        fault = fault or Fault(Category.BROKEN_ENCODING, message("row.garbled_key"))
    key = expression = None
    try:
        key = read_key(_written_key(exercise), text, exercise.tolerance_text)
    except UnreadableKeyError as error:
        fault = fault or Fault(
            Category.KEY_UNREADABLE, message("row.key_unreadable", reason=str(error))
        )
    if exercise.expression_text.strip():
        try:
            expression = parse_expression(exercise.expression_text, text)
        except UnreadableError as error:
            fault = fault or Fault(
                Category.EXPRESSION_INVALID, message("row.bad_expression", reason=error.reason)
            )
    if expression is not None and not fault:
        if key is None:
            key = Key(evaluate(expression))
        elif not key.accepts(expression):
            cause = message("row.expression_gives", value=write_number(evaluate(expression)))
            fault = Fault(Category.KEY_CONTRADICTS_EXPRESSION, cause)
    return Checked(key, expression, fault)

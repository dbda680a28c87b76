"""Finds the certain faults of one row. Duplicates need the whole bank, and are found in SQL."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from slovka_core.answers.comparing import Likeness, compare
from slovka_core.answers.expression_parser import parse_expression
from slovka_core.answers.expressions import Expression, evaluate
from slovka_core.answers.kinds import Division, Quantity, number_of
from slovka_core.answers.lining_up import Piece, line_up
from slovka_core.answers.working import as_division
from slovka_core.czech.text import clean, digest, is_garbled
from slovka_core.errors import UnreadableError
from slovka_core.exercise import Exercise
from slovka_core.grading.verdicts import Category
from slovka_core.limits import MAX_DIGITS, MAX_TEXT_LENGTH
from slovka_core.messages import Message, message
from slovka_core.numbers import write_number
from slovka_core.parts.asked import Asked, asked_by
from slovka_core.parts.part import Part
from slovka_core.parts.splitting import split_exercise

# Markup does not count towards the limit, but even stripping it must stay quick.
_MAX_RAW_LENGTH = 10 * MAX_TEXT_LENGTH
_SLOVAK = re.compile(r"[kK]oľk|[äôĺŕšžť]|\b(?:sa|sú|ako|viac|menej|bol[aoi]?)\b")
_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+| [0-9]{3}\b)*")
_STATES_RESULT = re.compile(r"[0-9)]\s?=\s?[0-9]")


class Fault(NamedTuple):
    category: Category
    cause: Message


Key: TypeAlias = list[Piece | None]  # a piece for each part


class Checked(NamedTuple):
    """What could be read of a row. With an expression and no key, its value is the key."""

    keys: list[Key]  # the key, then any others that count as much; none if it cannot be read
    expression: Expression | None  # only of an exercise with one part
    fault: Fault | None

    @property
    def pieces(self) -> list[Piece]:
        """Of the first key, for the parts that have one."""
        return [piece for piece in self.keys[0] if piece] if self.keys else []


def text_fault(text: str) -> Fault | None:
    """A fault that keeps the text from the solvers."""
    if len(text) > _MAX_RAW_LENGTH or len(cleaned := clean(text)) > MAX_TEXT_LENGTH:
        return Fault(Category.TEXT_TOO_LONG, message("row.long_text", limit=MAX_TEXT_LENGTH))
    if not cleaned:
        return Fault(Category.EMPTY_TEXT, message("row.empty_text"))
    # Counting digits is quick, and few texts have enough of them to pass the limit.
    encoded = cleaned.encode(errors="replace")
    digits = len(encoded) - len(encoded.translate(None, b"0123456789"))
    numbers = _NUMBER.findall(cleaned) if digits > MAX_DIGITS else []
    if any(len(n) > MAX_DIGITS and sum(map(str.isdecimal, n)) > MAX_DIGITS for n in numbers):
        return Fault(Category.TEXT_TOO_LONG, message("row.long_number", limit=MAX_DIGITS))
    if is_garbled(text.replace("ľ", "l") if _is_slovak(text) else text):
        return Fault(Category.BROKEN_ENCODING, message("row.garbled_text"))
    return None


def _is_slovak(text: str) -> bool:
    """Its `ľ` is also what a garbled Czech `ž` becomes, but such Czech lacks the other signs."""
    return "ľ" in text and bool(_SLOVAK.search(text))


def text_identity(text: str) -> int:
    """Equal for texts that solvers cannot tell apart."""
    return digest(clean(text) if len(text) <= _MAX_RAW_LENGTH else text)


def _written_key(exercise: Exercise) -> str:
    """Where the key is blank, the expression may state it: `3 · 4 = 12`."""
    if not exercise.key_text and _STATES_RESULT.search(exercise.expression_text):
        return exercise.expression_text
    return exercise.key_text


def asked_in(text: str) -> list[Asked]:
    """What each part asks for. Of a faulty text, nothing is known."""
    return list(map(asked_by, [Part("", "")] if text_fault(text) else split_exercise(text)))


def check(exercise: Exercise, asked: Sequence[Asked] = ()) -> Checked:
    """`asked` is given by a caller that has split the text already."""
    if exercise.unreadable:
        return Checked([], None, Fault(Category.ROW_UNREADABLE, exercise.unreadable))
    fault = text_fault(exercise.text)
    text = "" if fault else exercise.text
    asked = asked or asked_in(exercise.text)
    if "\ufffd" in exercise.key_text:
        fault = fault or Fault(Category.BROKEN_ENCODING, message("row.garbled_key"))
    keys: list[Key] = []
    for written in (_written_key(exercise), *exercise.other_keys):
        try:
            keys.append(line_up(written, asked, exercise.tolerance_text))
        except UnreadableError as error:
            cause = message("row.key_unreadable", reason=error.reason)
            fault = fault or Fault(Category.KEY_UNREADABLE, cause)
            break
    expression = None
    if exercise.expression_text.strip() and len(asked) == 1:
        try:
            expression = parse_expression(exercise.expression_text, text)
        except UnreadableError as error:
            cause = message("row.bad_expression", reason=error.reason)
            fault = fault or Fault(Category.EXPRESSION_INVALID, cause)
    if expression is not None and not fault:
        value = write_number(evaluate(expression))
        if (piece := keys[0][0]) is None:
            keys = [line_up(value, asked)]
        elif _contradicts(piece, expression, asked[0]):
            cause = message("row.expression_gives", value=value)
            fault = Fault(Category.KEY_CONTRADICTS_EXPRESSION, cause)
    return Checked(keys, expression, fault)


def _contradicts(piece: Piece, expression: Expression, asked: Asked) -> bool:
    key, value = piece.answer, evaluate(expression)
    if isinstance(key, Division) and (division := as_division(expression)):
        return division != key
    if not isinstance(key, Quantity | Division) or number_of(key) == value:
        return False
    likeness = compare(key, Quantity(value, asked.unit), asked, piece.tolerance)
    return likeness not in (Likeness.SAME, Likeness.NOT_COMPARABLE)

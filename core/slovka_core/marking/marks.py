"""Marks what a pupil wrote against the bank's key. No solver has a say."""

from collections.abc import Iterable
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

from slovka_core.answers.keys import Key, UnreadableKeyError, read_key
from slovka_core.answers.numbers import Exact, write_number
from slovka_core.czech.text import plain
from slovka_core.exercise import Exercise
from slovka_core.grading.validation import check, text_fault
from slovka_core.marking.mistakes import Mistake, Mistakes, is_slip


class Mark(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    BLANK = "blank"
    UNREADABLE = "unreadable"
    NO_KEY = "no_key"


class Reading(NamedTuple):
    """An answer as a number, so that `12 Kč` and `dvanáct` count as one."""

    value: Exact
    remainder: Exact = 0

    def __str__(self) -> str:
        number = write_number(self.value)
        return f"{number} (zb. {self.remainder})" if self.remainder else number


class Judgement(NamedTuple):
    mark: Mark
    category: Mistake | None = None
    reading: Reading | None = None


class Marker:
    """Marks the answers to one problem."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        checked = check(exercise)
        _, self._expression, self.fault = checked
        self.key = None
        with suppress(UnreadableKeyError):
            written = "; ".join(piece.text for piece in checked.pieces)
            self.key = read_key(written, exercise.text, exercise.tolerance_text)

    @property
    def key_text(self) -> str:
        """The key as a number, if it is one."""
        if self.key is None:
            return self.exercise.key_text
        return str(Reading(self.key.value, self.key.remainder or 0))

    def judge(self, answers: Iterable[str]) -> dict[str, Judgement]:
        """By answer. Give all at once: what explains the wrong ones is worked out and let go."""
        if self.key is None:
            return dict.fromkeys(answers, Judgement(Mark.NO_KEY))
        text = "" if text_fault(self.exercise.text) else self.exercise.text
        mistakes = Mistakes(text, self.key, None if self.fault else self._expression)
        return {written: _judge(written, text, self.key, mistakes) for written in set(answers)}


def _judge(written: str, text: str, key: Key, mistakes: Mistakes) -> Judgement:
    try:
        answer = read_key(written, text)
    except UnreadableKeyError:
        return Judgement(Mark.UNREADABLE)
    if answer is None:
        return Judgement(Mark.BLANK)
    reading = Reading(answer.value, answer.remainder or 0)
    # A spreadsheet rounds 1/3, and that is forgiven; a margin of the pupil's own is not.
    is_rounded = answer.tolerance and "±" not in plain(written) and answer.accepts_value(key.value)
    if not (is_rounded or _has_value_of(answer, key)):
        return Judgement(Mark.WRONG, mistakes.explain(answer.value), reading)
    if _has_right_remainder(reading.remainder, key, mistakes):
        return Judgement(Mark.RIGHT, None, reading)
    return Judgement(Mark.WRONG, _remainder_mistake(answer, key), reading)


def _has_value_of(answer: Key, key: Key) -> bool:
    other = answer.other_reading
    return key.accepts_value(answer.value) or (other is not None and key.accepts_value(other))


def _has_right_remainder(remainder: Exact, key: Key, mistakes: Mistakes) -> bool:
    if key.remainder is not None:
        return remainder == key.remainder
    # Asked how many boxes are full, a pupil may add what is left over.
    return not remainder or mistakes.is_remainder(remainder)


def _remainder_mistake(answer: Key, key: Key) -> Mistake | None:
    if answer.remainder is None:
        return Mistake.WRONG_STEPS
    return Mistake.SLIP if is_slip(answer.remainder, key.remainder or 0) else None

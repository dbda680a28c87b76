"""Marks what a pupil wrote against the bank's key. No solver has a say."""

from enum import StrEnum
from typing import NamedTuple

from slovka_core.exact import Exact, write_number
from slovka_core.exercise import Exercise
from slovka_core.keys import Key, UnreadableKeyError, read_key
from slovka_core.mistakes import Mistake, Mistakes, is_slip
from slovka_core.text import plain
from slovka_core.validation import check, text_fault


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
    """Marks the answers to one problem, each distinct one once."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.key, expression, self.fault = check(exercise)
        self._text = "" if text_fault(exercise.text) else exercise.text
        trusted = None if self.fault else expression
        self._mistakes = Mistakes(self._text, self.key, trusted) if self.key else None
        self._judged: dict[str, Judgement] = {}

    @property
    def key_text(self) -> str:
        """The key as a number, if it is one."""
        if self.key is None:
            return self.exercise.key_text
        return str(Reading(self.key.value, self.key.remainder or 0))

    def judge(self, written: str) -> Judgement:
        if written not in self._judged:
            self._judged[written] = self._judge(written)
        return self._judged[written]

    def _judge(self, written: str) -> Judgement:
        if self.key is None or self._mistakes is None:
            return Judgement(Mark.NO_KEY)
        try:
            answer = read_key(written, self._text)
        except UnreadableKeyError:
            return Judgement(Mark.UNREADABLE)
        if answer is None:
            return Judgement(Mark.BLANK)
        reading = Reading(answer.value, answer.remainder or 0)
        # A spreadsheet rounds 1/3, and that is forgiven; a margin of the pupil's own is not.
        is_rounded = "±" not in plain(written) and answer.accepts_value(self.key.value)
        if not (is_rounded or _has_value_of(answer, self.key)):
            return Judgement(Mark.WRONG, self._mistakes.explain(answer.value), reading)
        if _has_right_remainder(reading.remainder, self.key, self._mistakes):
            return Judgement(Mark.RIGHT, None, reading)
        return Judgement(Mark.WRONG, _remainder_mistake(answer, self.key), reading)


def _has_value_of(answer: Key, key: Key) -> bool:
    values = (answer.value, answer.other_reading)
    return any(key.accepts_value(value) for value in values if value is not None)


def _has_right_remainder(remainder: Exact, key: Key, mistakes: Mistakes) -> bool:
    if key.remainder is not None:
        return remainder == key.remainder
    # Asked how many boxes are full, a pupil may add what is left over.
    return not remainder or mistakes.is_remainder(remainder)


def _remainder_mistake(answer: Key, key: Key) -> Mistake | None:
    if answer.remainder is None:
        return Mistake.WRONG_STEPS
    return Mistake.SLIP if is_slip(answer.remainder, key.remainder or 0) else None

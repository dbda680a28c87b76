"""What marking says about one answer."""

from enum import StrEnum
from typing import NamedTuple

from slovka_core.answers.kinds import Answer
from slovka_core.marking.mistakes import Mistake


class Mark(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    BLANK = "blank"
    UNREADABLE = "unreadable"
    NO_KEY = "no_key"


_CREDITS = {mark: int(mark is Mark.RIGHT) for mark in Mark}


class SheetReading(tuple[Answer | None, ...]):
    """An answer to each part, in one spelling, so that `12 Kč` and `dvanáct` count as one."""

    __slots__ = ()

    def __str__(self) -> str:
        return "; ".join("–" if answer is None else str(answer) for answer in self)


class Judgement(NamedTuple):
    mark: Mark
    category: Mistake | None = None  # of the first wrong part that has one
    reading: SheetReading | None = None
    parts: tuple[Mark, ...] = ()  # where there are several

    @property
    def credit(self) -> float:
        """From 0 to 1. The parts that have a key weigh the same."""
        if not self.parts:
            return _CREDITS[self.mark]
        return self.parts.count(Mark.RIGHT) / (len(self.parts) - self.parts.count(Mark.NO_KEY) or 1)

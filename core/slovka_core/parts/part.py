"""One question or one sum, with all that is needed to answer it."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Option(NamedTuple):
    letter: str  # a capital
    text: str


@dataclass(frozen=True, slots=True)
class Part:
    story: str  # the statements so far, or the instruction over a row of sums
    question: str  # with whatever follows it, such as "Výsledek zaokrouhli na desítky."
    label: str = ""  # the `a` of `a)`
    options: tuple[Option, ...] = ()
    previous: "Part | None" = field(default=None, repr=False, compare=False)
    next_question: str = field(default="", repr=False, compare=False)  # if the story is the same

    @property
    def text(self) -> str:
        return f"{self.story} {self.question}" if self.story else self.question

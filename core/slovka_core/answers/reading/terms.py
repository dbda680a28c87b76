"""What an answer is made of: words, signs and amounts."""

from enum import Enum, auto
from typing import NamedTuple

from slovka_core.answers.kinds import Quantity
from slovka_core.knowledge.units import Unit
from slovka_core.numbers import Exact


class Notation(Enum):
    NUMBER = auto()
    FACTOR = auto()  # 5krát
    ORDINAL = auto()  # 3., třetí
    ARTICLE = auto()  # "v jedné krabici": more often wording than a count
    CLOCK = auto()  # 8:15, in minutes
    DIAL = auto()  # půl osmé, in minutes


class WrittenAmount(NamedTuple):
    value: Exact
    unit: Unit | None = None
    form: Notation = Notation.NUMBER
    pieces: tuple["WrittenTerm", ...] = ()  # of `3 m 40 cm`

    @property
    def quantity(self) -> Quantity:
        return Quantity(self.value, self.unit)


class WrittenTerm(NamedTuple):
    """A word, a sign or an amount."""

    text: str
    start: int
    end: int
    amount: WrittenAmount | None = None

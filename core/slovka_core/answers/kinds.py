"""The kinds of answer. Keys, solvers and pupils all give these, and `str` writes one in Czech."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from slovka_core.knowledge.units import Unit
from slovka_core.numbers import Exact, write_number


class Qualifier(StrEnum):
    """The words around a number that change what it says. Each is its own template."""

    NONE = "{}"
    BY = "o {}"
    MORE_BY = "o {} více"
    LESS_BY = "o {} méně"
    TIMES = "{}krát"
    ABOVE = "více než {}"
    BELOW = "méně než {}"


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number, a measure or a duration. Without a unit, it is in the one that is asked for."""

    value: Exact
    unit: Unit | None = None
    qualifier: Qualifier = Qualifier.NONE

    def __str__(self) -> str:
        number = write_number(self.value)
        measure = f"{number} {self.unit.after(self.value)}" if self.unit else number
        return self.qualifier.format(measure)


@dataclass(frozen=True, slots=True)
class Division:
    quotient: Exact
    remainder: Exact

    def __str__(self) -> str:
        return f"{write_number(self.quotient)} (zb. {write_number(self.remainder)})"


@dataclass(frozen=True, slots=True)
class TimeOfDay:
    minutes: int  # since midnight
    is_on_dial: bool = False  # `půl osmé` is 7:30 and 19:30 alike

    def __str__(self) -> str:
        return f"{self.minutes // 60}:{self.minutes % 60:02}"


@dataclass(frozen=True, slots=True)
class Truth:
    holds: bool

    def __str__(self) -> str:
        return "ano" if self.holds else "ne"


@dataclass(frozen=True, slots=True)
class Name:
    """A person, a thing, a weekday, `sudé`, or `stejně` for a tie."""

    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Spelling:
    """A number whose very spelling is asked for: in Roman numerals, or in words."""

    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Sign:
    symbol: str  # one of < > = + - · :

    def __str__(self) -> str:
        return self.symbol


@dataclass(frozen=True, slots=True)
class Choice:
    letter: str  # a capital
    option: str = ""  # its text

    def __str__(self) -> str:
        return f"{self.letter}) {self.option}" if self.option else self.letter


@dataclass(frozen=True, slots=True)
class Listing:
    """Several answers to one question: the next three terms, or numbers in order."""

    items: tuple["Answer", ...]
    is_ordered: bool = True

    def __str__(self) -> str:
        return "; ".join(map(str, self.items))


Answer: TypeAlias = (
    Quantity | Division | TimeOfDay | Truth | Name | Spelling | Sign | Choice | Listing
)


def number_of(answer: Answer) -> Exact | None:
    """The one number that stands for an answer in a numeric field. A time is in minutes."""
    if isinstance(answer, Quantity):  # nearly always, and several times as quick as a pattern
        return answer.value
    match answer:
        case Division(value) | TimeOfDay(value):
            return value
        case Listing(items) if items:
            return number_of(items[0])
    return None

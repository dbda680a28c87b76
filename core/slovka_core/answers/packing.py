"""Answers as lists that JSON holds without loss: the kind's name, then its fields."""

from fractions import Fraction
from typing import Any

from slovka_core.answers.kinds import (
    Answer,
    Choice,
    Division,
    Listing,
    Name,
    Qualifier,
    Quantity,
    Sign,
    Spelling,
    TimeOfDay,
    Truth,
)
from slovka_core.knowledge.units import UNITS
from slovka_core.numbers import Exact, simplify

_PLAIN_KINDS: dict[str, type[Answer]] = {
    kind.__name__: kind for kind in (TimeOfDay, Truth, Name, Spelling, Sign, Choice)
}


def pack_answer(answer: Answer) -> list[Any]:
    match answer:
        case Quantity(value, None, Qualifier.NONE):
            return ["Quantity", _pack_number(value)]
        case Quantity(value, unit, qualifier):
            return ["Quantity", _pack_number(value), unit and unit.symbol, qualifier.name]
        case Division(quotient, remainder):
            return ["Division", _pack_number(quotient), _pack_number(remainder)]
        case Listing(items, is_ordered):
            return ["Listing", [pack_answer(item) for item in items], is_ordered]
    return [type(answer).__name__, *(getattr(answer, name) for name in answer.__match_args__)]


def unpack_answer(packed: list[Any]) -> Answer:
    match packed:
        case ["Quantity", value]:
            return Quantity(_unpack_number(value))
        case ["Quantity", value, symbol, qualifier]:
            return Quantity(_unpack_number(value), symbol and UNITS[symbol], Qualifier[qualifier])
        case ["Division", quotient, remainder]:
            return Division(_unpack_number(quotient), _unpack_number(remainder))
        case ["Listing", items, is_ordered]:
            return Listing(tuple(map(unpack_answer, items)), is_ordered)
    return _PLAIN_KINDS[packed[0]](*packed[1:])


def _pack_number(value: Exact) -> int | str:
    """A JSON reader may hold every number as a double."""
    return value if type(value) is int and abs(value) <= 2**53 else str(value)


def _unpack_number(packed: int | str) -> Exact:
    return packed if isinstance(packed, int) else simplify(Fraction(packed))

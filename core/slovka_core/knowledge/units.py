"""Units, and their sizes. They are listed in `units.toml`."""

import re
import tomllib
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from slovka_core.czech.text import fold
from slovka_core.numbers import Exact, divide

_ENDINGS = {"{m}": "(?:|u|y|e|em|ech|um)", "{f}": "(?:|a|y|u|e|ou|ach|ami|am)"}
_MEASURED = ("length", "mass", "volume", "time", "calendar")
_POWERS = {"ctverec": "²", "krychlo": "³"}


class Unit(NamedTuple):
    symbol: str
    dimension: str
    size: int  # in the smallest unit of its dimension
    forms: tuple[str, ...] = ()

    def after(self, value: Exact) -> str:
        """As it is written after that number: `2 dny`, `5 dní`."""
        if not self.forms:
            return self.symbol
        one, few, many, part = self.forms
        if value.denominator != 1:
            return part
        return one if value in (1, -1) else few if value in (2, 3, 4, -2, -3, -4) else many


def _load() -> dict[Unit, str]:
    table = tomllib.loads((files(__package__) / "units.toml").read_text("utf-8"))
    return {
        Unit(symbol, dimension, entry["size"], tuple(entry.get("forms", ()))): (
            re.sub(r"\{[mf]\}", lambda ending: _ENDINGS[ending[0]], entry["spelling"])
        )
        for dimension, units in table.items()
        for symbol, entry in units.items()
    }


_SPELLINGS = _load()
UNITS = {unit.symbol: unit for unit in _SPELLINGS}
_BY_GROUP = {f"unit{number}": unit for number, unit in enumerate(_SPELLINGS)}
_ANY_UNIT = re.compile("|".join(f"(?P<{name}>{_SPELLINGS[u]})" for name, u in _BY_GROUP.items()))


@lru_cache(maxsize=50_000)
def read_unit(word: str) -> Unit | None:
    match = _ANY_UNIT.fullmatch(fold(word))
    return _BY_GROUP[match.lastgroup] if match and match.lastgroup else None


def read_unit_phrase(words: Sequence[str]) -> tuple[Unit, int] | None:
    """The unit that unaccented words begin with, and how many it takes: `metru ctverecnich`."""
    first, second, *_ = *words, "", ""
    for noun, adjective in ((first, second), (second, first)):
        if (power := _POWERS.get(adjective[:7])) and (length := read_unit(noun)):
            return UNITS.get(length.symbol + power, length), 2
    if not (unit := read_unit(first)):
        return None
    return unit, 2 if unit.symbol == "°C" and second in ("c", "celsia") else 1


@lru_cache(maxsize=50_000)
def read_measure(word: str) -> Unit | None:
    """A unit of length, mass, capacity or time: those that stories mix and convert."""
    unit = read_unit(word)
    return unit if unit and unit.dimension in _MEASURED and "³" not in unit.symbol else None


def convert(value: Exact, unit: Unit, into: Unit) -> Exact:
    """The units are of one dimension."""
    return divide(value * unit.size, into.size)

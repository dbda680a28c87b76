"""The numbers that a problem expects a pupil to know: days in a week, legs of a dog."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from slovka_core.czech.number_words import Kind
from slovka_core.czech.numerals import Numeral
from slovka_models.solvers.ranker.terms import Term

_MAX_CONSTANTS = 4
# Pupils convert between other units in two steps, or not at all.
_CONVERSIONS = frozenset({7, 10, 12, 24, 60, 100, 1000, 3600})


class Constant(NamedTuple):
    value: int
    token: int  # the word that calls for it
    name: str
    unit: str = ""  # a conversion is so many of this unit
    per: str = ""  # in one of this


class _Rule(NamedTuple):
    name: str
    value: int
    cue: str
    needs: str = ""


def find_constants(terms: Sequence[Term], quantities: Sequence[Numeral]) -> list[Constant]:
    found: dict[int, Constant] = {}
    for constant in (*_conversions(terms, quantities), *_cued(terms)):
        found.setdefault(constant.value, constant)
    return list(found.values())[:_MAX_CONSTANTS]


def _conversions(terms: Sequence[Term], quantities: Sequence[Numeral]) -> Iterator[Constant]:
    for quantity in quantities:
        if quantity.kind is Kind.TIME:
            yield Constant(60, quantity.start, "clock", "min", "h")
    units = {term.unit: token for token, term in enumerate(terms) if term.unit}
    for larger, smaller in permutations(units, 2):
        ratio, remainder = divmod(larger.size, smaller.size)
        if larger.dimension == smaller.dimension and not remainder and ratio in _CONVERSIONS:
            yield Constant(ratio, units[larger], "conversion", smaller.symbol, larger.symbol)


def _cued(terms: Sequence[Term]) -> Iterator[Constant]:
    for token, term in enumerate(terms):
        for rule in _rules_cued_by(term.word):
            others = (other.word for other in terms if other.word != term.word)
            if not rule.needs or any(map(re.compile(rule.needs).match, others)):
                yield Constant(rule.value, token, rule.name)


@lru_cache(maxsize=50_000)
def _rules_cued_by(word: str) -> tuple[_Rule, ...]:
    return tuple(rule for cue, rule in _rules() if cue.match(word))


@cache
def _rules() -> list[tuple[re.Pattern[str], _Rule]]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return [(re.compile(entry["cue"]), _Rule(**entry)) for entry in table["constant"]]

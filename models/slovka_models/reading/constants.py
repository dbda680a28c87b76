"""The numbers that a problem expects a pupil to know: days in a week, legs of a dog."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from slovka_core.czech.number_words import Kind
from slovka_core.czech.numerals import Numeral
from slovka_core.knowledge.constants import CONVERSIONS, parts_in
from slovka_core.knowledge.units import UNITS, Unit
from slovka_models.reading.terms import Term


class Known(NamedTuple):
    value: int
    token: int  # the word that calls for it
    name: str
    unit: str = ""  # a conversion is so many of this unit
    per: str = ""  # in one of this


def find_known(terms: Sequence[Term], numerals: Sequence[Numeral]) -> list[Known]:
    """Each value once."""
    found: dict[int, Known] = {}
    for known in (*_conversions(terms, numerals), *_cued(terms)):
        found.setdefault(known.value, known)
    return list(found.values())


def units_in(larger: Unit, smaller: Unit) -> int:
    """0 unless the one is a whole number of the other."""
    ratio, remainder = divmod(larger.size, smaller.size)
    return ratio if larger.dimension == smaller.dimension and not remainder else 0


def count_in(whole: Term, part: Term) -> int:
    """4 for `psi` and `nohou`; 0 if it is not common knowledge."""
    return parts_in(whole.spellings, part.spellings)


def _conversions(terms: Sequence[Term], numerals: Sequence[Numeral]) -> Iterator[Known]:
    for numeral in numerals:
        if numeral.kind is Kind.TIME:
            yield Known(units_in(UNITS["h"], UNITS["min"]), numeral.start, "clock", "min", "h")
    units = {term.unit: token for token, term in enumerate(terms) if term.unit}
    for larger, smaller in permutations(units, 2):
        if (ratio := units_in(larger, smaller)) in CONVERSIONS:
            yield Known(ratio, units[larger], "conversion", smaller.symbol, larger.symbol)


def _cued(terms: Sequence[Term]) -> Iterator[Known]:
    for token, term in enumerate(terms):
        for constant in term.constants:
            if constant.applies_beside(t.spellings for t in terms if t.word != term.word):
                yield Known(constant.value, token, constant.name)

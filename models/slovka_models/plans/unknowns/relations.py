"""Reads a clause that ties one unknown share to another."""

import re
from typing import NamedTuple

from slovka_core.numbers import Exact, divide
from slovka_models.plans.transcript import NUMBER
from slovka_models.plans.unknowns.retelling import AMOUNT, CUES, value_of

_WAY = rf"(?:(?P<more>{CUES['more'].pattern})|{CUES['less'].pattern})"
_LARGER, _SMALLER = "vetsi", "mensi"
_FILLER = r"(?:[a-z]\S* ){0,3}?"
_FRACTION = r"\d+/\d+"
_BY = rf"\bo (?:(?P<share>{_FRACTION})|(?P<by>{NUMBER}))"
_TIMES = rf"(?P<times>{NUMBER})krat"
_THAN = r"(?: (?P<between>[a-z ]*?) ?(?:, )?nez (?P<other>.+)| [a-z ]+|)$"
_MULTIPLE = rf"(?P<multiple>{NUMBER}krat|{_FRACTION})"
_AS = r"(?:, )?(?:co|jako|kolik) (?P<other>.+)"
_SHAPES = [
    re.compile(shape)
    for shape in (
        rf"{_BY} {_FILLER}{_WAY} (?:, )?nez (?:je )?{_MULTIPLE} (?:toho , co )?(?P<other>.+)",
        rf"(?:{_BY}|{_TIMES}) (?P<within>{_FILLER}){_WAY}{_THAN}",
        rf"{_WAY} {_BY}{_THAN}",
        rf"{_MULTIPLE} (?:tolik|toho) (?P<between>{_FILLER}){_AS}",
        rf"(?<!\S)(?:stejne|tolik) (?P<between>{_FILLER}){_AS}",
        rf"{_MULTIPLE} (?:poctu|ceny|veku|delky) (?P<other>.+)",
    )
]
_OF_TWO_NUMBERS = re.compile(rf"\b(?:(rozdil)|podil) (?:[a-z]+ |2 (?=cisel)){{0,4}}({NUMBER})$")
_TRANSFERS = [
    re.compile(rf"^(?:kdyz|kdyby|pokud|jestlize) {shape} (?P<by>{NUMBER})(?!\S)[a-z ]*$")
    for shape in (
        rf"(?P<one>.+?) {CUES['giving'].pattern} (?P<other>.+?)",
        rf"{CUES['giving'].pattern} (?P<one>ze? .+?) (?P<other>(?:do|na) .+?)",
        rf"{CUES['giving'].pattern} (?P<one>\S+) (?P<other>.+?)",
    )
]


class Tie(NamedTuple):
    """One share is `factor` times the other, and `offset` more. Each is named by a phrase."""

    one: str
    other: str  # empty if it goes unsaid
    factor: Exact = 1
    offset: Exact = 0


def read_tie(clause: str, following: str) -> Tie | None:
    if found := _OF_TWO_NUMBERS.search(clause):
        size = value_of(found[2])
        return Tie(_LARGER, _SMALLER, *((1, size) if found[1] else (size, 0))) if size else None
    if following.endswith("stejne") and (found := _first(_TRANSFERS, clause)):
        return Tie(found["one"], found["other"], offset=2 * value_of(found["by"]))
    if not (found := _first(_SHAPES, clause)):
        return None
    said = {name: words for name, words in found.groupdict().items() if words}
    one = " ".join((clause[: found.start()], said.get("within", ""), said.get("between", "")))
    other, sign = said.get("other", ""), 1 if "more" in said else -1
    factor = value_of(said.get("multiple") or said.get("times", "1"))
    if "share" in said:
        factor += sign * value_of(said["share"])
    if factor <= 0 or AMOUNT.search(f"{one} {other}"):
        return None
    if "times" in said and sign < 0:
        factor = divide(1, factor)
    return Tie(one, other, factor, sign * value_of(said.get("by", "0")))


def named_alike(ties: list[Tie]) -> list[Tie]:
    """`Jejich rozdíl je 6` is of the two shares that the other tie names."""
    named = [tie for tie in ties if tie.one != _LARGER]
    if len(ties) != 2 or len(named) != 1:
        return ties
    [(one, other, factor, offset)] = named
    larger, smaller = (one, other) if (factor, offset) > (1, 0) else (other, one)
    return [tie if tie in named else tie._replace(one=larger, other=smaller) for tie in ties]


def _first(patterns: list[re.Pattern[str]], clause: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.search(clause) for pattern in patterns)), None)

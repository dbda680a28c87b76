"""Spellings of numbers that only their context explains: `8.15`, `2 mil.` and `minus 3 °C`."""

import re

from slovka_core.czech.text import fold
from slovka_core.knowledge.units import read_unit
from slovka_core.numbers import read_decimal, write_number

_DOTTED = re.compile(
    r"(?:\b(?P<preposition>ve?|od|do|kolem) )?(?<![0-9.,])"
    r"(?P<hours>[0-9]{1,2})(?P<point>[.,])(?P<minutes>[0-9]{1,2})(?![0-9]|[.,][0-9])"
    r"(?=(?:(?: do | až | ?[-–] ?)[0-9]{1,2}[.,][0-9]{1,2})? ?(?P<next>[^\W0-9]+|[°%€])?)",
    re.I,
)
_DATES = re.compile(r"[0-9]\.[0-9]{1,2}\. (?:[a-zč]+ |[0-9]{4})|[Kk]olik dn[íiůu]")
_OF_THE_CLOCK = re.compile(
    r"\b(?:hodin|minut|min\b|(?:do|od)?kdy\b|v kolik\b|cas(?!t)|odjezd|prijezd|zacatek|jak dlouho)"
)
_O_CLOCK = ("h", "hod", "hodin")

_SCALES = {"tis": 10**3, "mil": 10**6, "mld": 10**9}
_SCALED = re.compile(
    r"(?<![0-9,])([0-9]{1,9}(?:,[0-9]{1,9})?) ?(tis|mld|mil(?=\.| Kč))\b"
    r"(?:\.(?!$| (?!Kč)[A-ZÁČĎÉŘŠÚŽ]))?"
)
_MILES = re.compile(r"míl[eiío]|\bmil\b(?!\.| Kč)|\b(?:ura[zž]|uje[ld]|uplu|uplav|vzdálen)")

_MINUS = re.compile(
    r"(?<![^ (=])(?<![0-9)] )(?:–(?=[0-9])|(?i:m[ií]nus) (?=[0-9,]{1,6} ?(?:°|stup)))"
    r"|(?:(?<=\bbyl[oy] )|(?<=\bna )|(?<=\bje ))[-–] (?=[0-9,]{1,6} ?(?:°|stup))"
)


def respell_times(text: str) -> str:
    """`v 8.15` becomes `v 8:15`, and `8.15 km` stays."""
    found = list(_DOTTED.finditer(text))
    if not found or _DATES.search(text):
        return text
    dotted = [number for number in found if number["point"] == "."]
    are_all_times = all(map(_could_be_time, dotted)) and bool(
        any(number["preposition"] for number in dotted) or _OF_THE_CLOCK.search(fold(text))
    )

    def respell(number: re.Match[str]) -> str:
        if number["point"] == ",":
            is_time = bool(number["preposition"]) and number["next"] in _O_CLOCK
        else:
            is_time = are_all_times or bool(number["preposition"])
        is_time = is_time and _could_be_time(number)
        return number[0].replace(number["point"], ":") if is_time else number[0]

    return _DOTTED.sub(respell, text)


def _could_be_time(number: re.Match[str]) -> bool:
    if int(number["hours"]) > 24 or len(number["minutes"]) < 2 or int(number["minutes"]) > 59:
        return False
    word = number["next"]
    if number["preposition"] and word in (*_O_CLOCK, "s"):  # `v 8.15 s maminkou`
        return True
    return not word or word in ("hod", "hodin") or not read_unit(word)


def respell_scales(text: str) -> str:
    """`1,5 mil. Kč` becomes `1500000 Kč`. A full stop that also ends the sentence stays."""
    has_miles = _MILES.search(text)

    def respell(number: re.Match[str]) -> str:
        if number[2] == "mil" and has_miles:
            return number[0]
        return write_number(read_decimal(number[1]) * _SCALES[number[2]]) + " "

    return _SCALED.sub(respell, text)


def respell_minus(text: str) -> str:
    return _MINUS.sub("-", text)

"""Tells the options of a multiple choice from an exercise's labelled parts."""

import re
from string import ascii_uppercase
from typing import NamedTuple

from slovka_core.czech.numerals import read_numerals
from slovka_core.knowledge.units import read_unit
from slovka_core.parts.labels import Labelled
from slovka_core.parts.part import Option
from slovka_core.parts.words import GAP, any_of, flat, pattern

_ASKS = re.compile(
    rf"\?|{GAP}|. ?=$|{any_of('how_many')}|{any_of('work_out')}|{any_of('step')}|^{any_of('order')}"
)
_ORDER = pattern("work_out", "step", "order")
_PICKING = pattern("picking")
_BEGINS_PHRASE = re.compile(rf"(?!o \d|v \d){any_of('preposition')}")
# The numbers of "zvětši o 5" or "vynásob třemi", which say what to do with each item.
_SETTING = re.compile(r"\b(?:o|na|do|po|cislem) \d[\d ]*|\d+ ?krat|\w+krat|\b\w+(?:ma|mi|ti)\b")
_SUM = re.compile(r"\d ?[-–+·×*x] ?\d|\d : \d|[a-z]{4} \d.*\d")
_YES_OR_NO = re.compile(r"\bano\W+(?:nebo |ci )?ne\b")
_CLOCK_TIME = re.compile(r"\d:[0-5]\d\b")
_ASKS_TIME = re.compile(r"kolika? (?:je |bylo |bude )?hodin")
_VALUE = r"\d[\d ]{0,12}(?:[,:/]\d+)?(?: [a-z]{1,12})?"
_BETWEEN = r"(?:[,;]| /|,? nebo| [□☐]) "
_UNLETTERED = re.compile(
    rf"(?:[?.=] (?:{any_of('offering')}[:.]? ){{1,5}}\(?(?:[□☐] )?|[?=] [□☐] )"
    rf"({_VALUE}(?:{_BETWEEN}{_VALUE}){{1,5}})\)?[.?]?$"
)


class MultipleChoice(NamedTuple):
    stem: str
    options: tuple[Option, ...]


def find_choice(text: str, labelled: Labelled | None) -> MultipleChoice | None:
    if labelled:
        stem, items = labelled.lead, [item.text for item in labelled.items]
        return _lettered(stem, items) if _are_options(flat(stem), list(map(flat, items))) else None
    if re.search("[0-9]", text[-16:]) and (found := _UNLETTERED.search(flat(text))):
        items = re.split(_BETWEEN, text[found.start(1) : found.end(1)])
        return _lettered(text[: found.start() + 1], items)
    return None


def _lettered(stem: str, items: list[str]) -> MultipleChoice:
    texts = (" ".join(item.split()).rstrip(".") for item in items)
    return MultipleChoice(stem, tuple(map(Option, ascii_uppercase, texts)))


def _are_options(lead: str, items: list[str]) -> bool:
    if not lead or any(map(_ASKS.search, items)) or _YES_OR_NO.search(lead):
        return False
    if _PICKING.search(lead) and not (_ORDER.search(lead) and lead[-1].isalpha()):
        return True
    if "najd" in lead and "priklad" in lead:
        return True
    if all(map(_BEGINS_PHRASE.match, items)) and "?" not in lead:
        return False  # a) na desítky b) na stovky
    has_own_numbers = bool(read_numerals(_SETTING.sub("", lead)))
    if _ORDER.search(lead):
        return has_own_numbers and (lead[-1] in ".?!=" or bool(_SUM.search(lead.split(". ")[-1])))
    if "?" in lead or "kolik" in lead:
        return has_own_numbers or not _are_operands(lead, items)
    is_said = has_own_numbers or lead.endswith(("je:", "je"))
    return is_said or not (lead.startswith(("rovnic", "priklad")) or all(map(_SUM.search, items)))


def _are_operands(lead: str, items: list[str]) -> bool:
    """`Kolik je to minut? a) 2 h b) 3 h`, or `Kolik je a) 3 + 4 b) 5 + 6`."""
    asked = set(filter(None, map(read_unit, re.findall(r"\w+", lead))))
    given = {unit for item in items for word in item.split() if (unit := read_unit(word))}
    is_span = asked and not _ASKS_TIME.search(lead) and all(map(_CLOCK_TIME.search, items))
    is_converted = asked and given - asked
    return "?" not in lead or bool(is_span or is_converted) or all(map(_SUM.search, items))

"""A row or column of sums under one instruction."""

import re
from functools import lru_cache
from typing import NamedTuple

from slovka_core.knowledge.units import read_unit
from slovka_core.limits import RECENT_TEXTS
from slovka_core.parts.words import GAP, flat, pattern

_OPERAND_END = rf"(?:[0-9)\]?]|{GAP}|\b[a-z]\b|\d ?[^\W\d]+\d?)"
_OPERAND_START = rf"(?:-?[0-9(\[?]|{GAP}|[a-z]\b)"
_ARITHMETIC = re.compile(
    rf"""{_OPERAND_END}\s?(?:[+·⋅∙×*÷<>]|(?<=\s)[-–:./x](?=\s))\s?{_OPERAND_START}
      | [0-9][-–x][0-9]
      | {_OPERAND_END}\s?[=≐]
      | {_OPERAND_END}\s{GAP}\s[0-9(]
      | (?:/[0-9]+|%)\sze?\s[0-9]""",
    re.X,
)
_SIGN = re.compile(r"[-–+·⋅∙×*÷<>=≐:/%x_□☐▢○◯⬜…]| \.|\.\.")  # far quicker to look for
_SEPARATOR = re.compile(r"(\n|; ?|, | \| )")
_LEAD = re.compile(r".*(?:(?<! ):|(?<![ .])[.?!])\s|[^\W\d]{3,}[^0-9(\[_□☐…]*\s", re.S)
_CLOSING = re.compile(r"(?<![ .])[.?!](?:\s(?=[^\W\d]{2})|$)|\s(?=[A-ZÚČŘŠŽ][^\W\d]{3})")
_UNKNOWN = re.compile(rf"[a-z] ?= ?(?:\?|{GAP})?")  # `x = ?` after an equation
_WANTS_ONE = pattern("picking", "ordering")


class SumRow(NamedTuple):
    instruction: str
    sums: list[str]


@lru_cache(maxsize=RECENT_TEXTS)
def has_arithmetic(text: str) -> bool:
    return bool(_SIGN.search(text) and _ARITHMETIC.search(text))


def is_sum(text: str) -> bool:
    """Arithmetic in signs, with no word but units."""
    words = re.findall(r"[^\W\d_]{3,}", text)
    return has_arithmetic(text) and all(map(read_unit, words))


def find_sums(text: str) -> SumRow | None:
    """Two sums at least. `text` has its line breaks."""
    if not has_arithmetic(text):
        return None
    chunks = _SEPARATOR.split(text)
    for first in range(0, len(chunks), 2):
        lead = _LEAD.match(chunks[first])
        opening = chunks[first][lead.end() if lead else 0 :]
        if is_sum(_CLOSING.split(opening, maxsplit=1)[0]):
            before = "".join(chunks[:first]) + (lead[0] if lead else "")
            body, *after = _CLOSING.split(opening + "".join(chunks[first + 1 :]), maxsplit=1)
            instruction = " ".join(" ".join([before, *after]).split())
            sums = [one for chunk in _SEPARATOR.split(body)[::2] for one in _run_together(chunk)]
            sums = [one for one in sums if not _UNKNOWN.fullmatch(one)]
            is_row = len(sums) > 1 and all(map(is_sum, sums))
            wants_each = not _WANTS_ONE.search(flat(instruction)) or re.search(GAP, body)
            return SumRow(instruction, sums) if is_row and wants_each else None
    return None


def _run_together(chunk: str) -> list[str]:
    """`2 · 7 = 3 · 6 =` lost its line breaks."""
    chunk = chunk.strip()
    if chunk.endswith("="):
        return re.split(r"(?<==) ", chunk)
    if chunk.count("=") > 1 and re.search(rf"= {GAP}$", chunk):
        return re.findall(rf"\S.*?= {GAP}", chunk)
    return [chunk] if chunk else []

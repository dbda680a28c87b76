"""Cuts an answer into words, runs of digits and signs."""

import re
from typing import NamedTuple

from slovka_core.czech.text import unaccented

GAP = "_"
_SYMBOL = re.compile(
    r"""[0-9]{1,2}:[0-5][0-9](?::[0-5][0-9])?(?![0-9]|,[0-9](?![0-9]?:))
      | [0-9]+(?:[.,][0-9]+)?e[-+]?[0-9]{1,2}(?![0-9])
      | [0-9]+/[1-9][0-9]*
      | [1-9][0-9]{0,2}(?:(?:\ [0-9]{3})+|(?:\.[0-9]{3})+)(?![0-9])(?:[.,][0-9]+(?![0-9]|,[0-9]))?
      | (?<![0-9],)[0-9]+,[0-9]+(?![0-9/:]|,[0-9]) | [0-9]+\.[0-9]+ | [0-9]+
      | (?<=[0-9c]),[-–]+(?![0-9])
      | [kdcm]?m\^?[23](?![0-9]) | [^\W\d_]+
      | // | _+ | …+\.* | \.{3,} | [^\ ]""",
    re.X,
)
_SPELLINGS = (
    dict.fromkeys("·⋅∙•*", "·")
    | dict.fromkeys("–—", "-")
    | dict.fromkeys("≈≅~", "≐")
    | {"÷": ":", "[": "(", "]": ")"}
)


class Symbol(NamedTuple):
    text: str  # unaccented, with one spelling for each sign
    start: int
    end: int


def symbols_of(text: str) -> list[Symbol]:
    return [
        Symbol(_respell(match[0]), match.start(), match.end())
        for match in _SYMBOL.finditer(unaccented(text))
    ]


def _respell(text: str) -> str:
    if text.startswith(("_", "…", "...")):
        return GAP
    return _SPELLINGS.get(text) or (text.replace("^", "") if "m" in text else text)

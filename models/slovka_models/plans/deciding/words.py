"""The word lists of `words.toml`, and the spelling and stems by which words are matched."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from slovka_core.czech.text import fold

TABLE: dict[str, Any] = tomllib.loads((files(__package__) / "words.toml").read_text("utf-8"))
_WORD = re.compile(r"\w+")
_ENDING = re.compile(r"(?<=..)(?:[aeiuy]m)?(?:ov[ie]|[aeiy]ch|eho|ou|[aeiuy]m|[aeiouy])$")
_FLEETING_E = re.compile(r"(?<=.)e(?=[^aeiouy]$)")
_HARDENED = {"c": "k", "z": "h"}


@cache
def compiled(entry: str) -> re.Pattern[str]:
    alternatives = "|".join(entry.split()).replace("_", " ")
    return re.compile(rf"(?<!\w)(?:{alternatives})(?!\w)")


@cache
def cue(name: str) -> re.Pattern[str]:
    section, key = name.split(".")
    return compiled(TABLE[section][key])


def says(text: str, name: str) -> bool:
    return cue(name).search(text) is not None


def first_named(section: str, text: str) -> str | None:
    """The first entry of the section whose words are in the text."""
    return next((name for name in TABLE[section] if says(text, f"{section}.{name}")), None)


@lru_cache(maxsize=50_000)
def is_a(word: str, name: str) -> bool:
    return cue(name).fullmatch(word) is not None


@lru_cache(maxsize=50_000)
def spell(token: str) -> str:
    """Without accents and capitals, but `dál` does not become `dal`."""
    return str(TABLE["respelled"].get(token.lower()) or fold(token) or token)


def flat(text: str) -> str:
    return " ".join(map(spell, _WORD.findall(text)))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """What the cases of a noun share: `lístek` and `lístky`, `Lenka` and `Lence`."""
    bare = _FLEETING_E.sub("", _ENDING.sub("", TABLE["irregular"].get(word, word)))
    return bare[:-1] + _HARDENED.get(bare[-1], bare[-1])

"""The names and patterns of `words.toml`, and telling an exercise from a title."""

import re
import tomllib
from functools import lru_cache
from importlib.resources import files

from slovka_core.czech.text import fold, plain

LONGEST_NAME = 200
_WORDS: dict[str, dict[str, str]] = tomllib.loads(
    (files(__package__) / "words.toml").read_text("utf-8")
)
PATTERNS = {name: f"(?:{text})".replace("\n", "") for name, text in _WORDS["patterns"].items()}
_ASKS = re.compile(
    rf"[?=□☐]|__|[0-9] ?[+·×*] ?[0-9]|[0-9] [-–−:.x] [0-9]|{PATTERNS['order']}", re.I
)
_DIGIT = re.compile("[0-9]")


@lru_cache(maxsize=10_000)
def name_letters(name: str) -> str:
    """`Výsledek (Kč):` and a second `vysledek` are both candidates for the key."""
    return re.sub(r"\([^()]*\)|\[[^\[\]]*\]|[\W_]", "", fold(plain(name[:LONGEST_NAME])))


def meanings(group: str) -> dict[str, str]:
    """The entry that each name of a group stands under, by the name's letters."""
    entries = _WORDS[group].items()
    return {name_letters(name): entry for entry, names in entries for name in names.split(",")}


def names(entry: str) -> frozenset[str]:
    return frozenset(map(name_letters, _WORDS["names"][entry].split(",")))


def has_digit(text: str) -> bool:
    return bool(_DIGIT.search(text))


def asks(text: str) -> bool:
    """It has a question, an order, a gap or a sum."""
    return bool(_ASKS.search(text))


def is_exercise(text: str) -> bool:
    """Or a piece of one. A title has a number at times, but is no sentence."""
    return "?" in text or (has_digit(text) and (asks(text) or text.rstrip().endswith((".", "!"))))

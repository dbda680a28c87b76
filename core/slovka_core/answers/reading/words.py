"""The word lists of `words.toml`."""

import re
import tomllib
from importlib.resources import files

_TABLES = tomllib.loads((files(__package__) / "words.toml").read_text("utf-8"))

WORDS = {name: frozenset(words.split()) for name, words in _TABLES["sets"].items()}
STEMS = {name: tuple(stems.split()) for name, stems in _TABLES["stems"].items()}
FAMILIES = [words.split() for words in _TABLES["families"].values()]
PATTERNS = {name: re.compile(pattern, re.X) for name, pattern in _TABLES["patterns"].items()}
SIGN_WORDS: dict[str, str] = _TABLES["signs"]
IMPLIED_UNITS: dict[str, str] = _TABLES["implied_units"]
SCALES: dict[str, int] = _TABLES["scales"]

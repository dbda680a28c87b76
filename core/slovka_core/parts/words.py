"""The patterns of `words.toml`, and text in the spelling that they match."""

import re
import tomllib
from importlib.resources import files

from slovka_core.czech.text import fold, letter_table

_TABLE = tomllib.loads((files(__package__) / "words.toml").read_text("utf-8"))
_ACCENTED = "áäčďéěíľňóôöřšťúůüýž"
_UNACCENTED = letter_table(_ACCENTED, fold(_ACCENTED))

GAP = r"(?:_+|[□☐▢○◯⬜]|…+|\.{3,})"


def any_of(name: str) -> str:
    """`name` may be dotted, as in `form.rounding`."""
    entry = _TABLE
    for key in name.split("."):
        entry = entry[key]
    return rf"\b(?:{'|'.join(str(entry).split())})\b"


def pattern(*names: str) -> re.Pattern[str]:
    return re.compile("|".join(map(any_of, names)))


def flat(text: str) -> str:
    """Without accents and capitals, and with every character in its place. A kolík asks nothing."""
    return text.replace("İ", "i").replace("olík", "oliq").lower().translate(_UNACCENTED)

"""Tests that take microseconds, and spare a usual story a closer look. The text has no accents."""

import re
import tomllib
from importlib.resources import files

_TABLE = tomllib.loads((files(__package__) / "hints.toml").read_text("utf-8"))
_HINTS = {name: [hint.replace("~", " ") for hint in own.split()] for name, own in _TABLE.items()}
_LINKS = (" a ", " i ", " s ", " se ")
_LISTED = re.compile(rf"\w+(?:{'|'.join(_LINKS)}|, \w+ a )")
_THAN = re.compile(r" (?:nez|co|jako) (?:\w{1,2} )?(\w{3})")


def _has(name: str, text: str) -> bool:
    return any(map(text.__contains__, _HINTS[name]))


def may_ask_when(text: str) -> bool:
    return " let" in text and _has("years", text)


def may_hide_shares(text: str) -> bool:
    """A usual story compares with something that it has counted, and tells no total."""
    if not _has("comparison", text):
        return False
    story = text if ", kdyz" in text else text.rpartition(". ")[0]
    if _has("back_reference", story):
        return False
    if _has("together", story):
        return True
    if not (than := _THAN.search(story)):
        return False
    at = story.find(than[1], 0, than.start())
    return at < 0 or bool(_LISTED.match(story, at)) or story.endswith(_LINKS, 0, at)


def may_change_by_fractions(text: str) -> bool:
    return _has("fraction", text) and _has("rest", text)


def may_mix_two_kinds(text: str) -> bool:
    return _has("kinds", story := text.rpartition(". ")[0] + ".") and _has("sum", story)

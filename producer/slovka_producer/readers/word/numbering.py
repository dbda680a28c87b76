"""Automatic numbering: Word stores which list a paragraph is in, and not its number."""

import re
from collections.abc import Iterable
from string import ascii_lowercase
from typing import NamedTuple

from slovka_producer.readers.packing import XmlElement, attributes
from slovka_producer.readers.word.styles import value_of

_PLACEHOLDER = re.compile("%([1-9])")
_LONGEST_PATTERN = 50


class _Level(NamedTuple):
    start: int
    kind: str
    pattern: str  # such as `%1.%2)`


class _List(NamedTuple):
    definition: str  # lists of one definition count on from each other
    levels: dict[int, _Level]
    restarts: dict[int, int]  # by level; they apply when the list is first used


class Numbering:
    def __init__(self, parts: Iterable[XmlElement]) -> None:
        self._lists: dict[str, _List] = {}
        self._counts: dict[str, dict[int, int]] = {}
        for part in parts:
            definitions = {
                attributes(one)["abstractNumId"]: _levels(one)
                for one in part.iterchildren("{*}abstractNum")
            }
            for one in part.iterchildren("{*}num"):
                definition = value_of(one.find("{*}abstractNumId"))
                restarts = {
                    int(attributes(start.getparent())["ilvl"]): int(value_of(start))
                    for start in one.iter("{*}startOverride")
                }
                levels = definitions.get(definition, {}) | _levels(one)
                self._lists[attributes(one)["numId"]] = _List(definition, levels, restarts)

    def next_label(self, list_id: str, level: int) -> str:
        """Counts a paragraph. A bullet has no label, and Roman numerals are given in digits."""
        found = self._lists.get(list_id)
        if found is None or level not in found.levels:
            return ""
        counts = self._counts.setdefault(found.definition, {})
        own = found.levels[level]
        number = found.restarts.pop(level, counts.get(level, own.start - 1) + 1)
        for deeper in [other for other in counts if other > level]:
            del counts[deeper]
        counts[level] = number
        if own.kind in ("bullet", "none"):
            return ""

        def spelled(placeholder: re.Match[str]) -> str:
            depth = int(placeholder[1]) - 1
            about = found.levels.get(depth, own)
            count = counts.get(depth, about.start)
            letter = ascii_lowercase[(count - 1) % len(ascii_lowercase)]
            return {"lowerLetter": letter, "upperLetter": letter.upper()}.get(
                about.kind, str(count)
            )

        label = _PLACEHOLDER.sub(spelled, own.pattern).strip()
        return f"{label}." if label[-1:].isalnum() else label


def _levels(parent: XmlElement) -> dict[int, _Level]:
    return {
        int(attributes(level)["ilvl"]) % 9: _Level(
            int(value_of(level.find("{*}start")) or 0),
            value_of(level.find(".//{*}numFmt")),
            value_of(level.find("{*}lvlText"))[:_LONGEST_PATTERN],
        )
        for level in parent.iter("{*}lvl")
    }

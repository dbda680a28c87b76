"""Multiple choice: a column for each option, and a key that is a letter, a number or a value."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from slovka_core.czech.text import fold
from slovka_producer.readers.table import TableRow
from slovka_producer.readers.words import LONGEST_NAME, names

_HEADING = re.compile(rf"({'|'.join(sorted(names('option')))})?([a-h]|(?<=[a-z])[1-8])")
_OWN_LABEL = re.compile(r"\(?[A-Ha-h]\)\s*")
_NUMBER = re.compile(r"\s*([1-8])[.)]?\s*")


@dataclass(frozen=True, slots=True)
class OptionColumns:
    positions: tuple[int, ...]
    keys_are_numbers: bool  # the key 3 means the third option, and not the value 3

    def complete(self, text: str, key: str, cells: Sequence[str]) -> tuple[str, str]:
        """The text with its options, and a numbered option's letter for the key."""
        options = [cells[index] for index in self.positions]
        listed = lettered(options)
        if listed and self.keys_are_numbers and (number := _option_number(key, len(options))):
            key = ascii_uppercase[number - 1]
        # An export holds the completed text beside the options.
        return text if listed in text or not text.strip() else f"{text.rstrip()} {listed}", key


def lettered(options: Iterable[str]) -> str:
    def bare(option: str) -> str:
        label = _OWN_LABEL.match(option)
        return option[label.end() :] if label else option

    pairs = zip(ascii_uppercase, map(str.strip, options), strict=False)
    return " ".join(f"{letter}) {bare(option)}" for letter, option in pairs if option)


def option_headings(header: Sequence[str], taken: Collection[int]) -> list[int]:
    """Columns headed `A`, `B`, … or `Možnost 1`, `Možnost 2`, …, in that order."""
    series: dict[tuple[str | None, bool], dict[str, int]] = {}
    for index, name in enumerate(header):
        # Accents count in a bare letter: "Č." heads the ids.
        letters = re.sub(r"[\W_]", "", name[:LONGEST_NAME].lower())
        match = _HEADING.fullmatch(fold(letters) if len(letters) > 1 else letters)
        if match and index not in taken:
            series.setdefault((match[1], match[2].isdecimal()), {})[match[2]] = index
    for labels in series.values():
        in_order = "".join(sorted(labels))
        if len(labels) > 1 and in_order in ("abcdefgh"[: len(labels)], "12345678"[: len(labels)]):
            return [labels[label] for label in in_order]
    return []


def find_options(
    header: Sequence[str], offered: list[int], key: int | None, sample: Sequence[TableRow]
) -> OptionColumns | None:
    """Without a key column, "Odpověď 1" and "Odpověď 2" are more likely keys than options."""
    if not offered or key is None:
        return None
    rows = [
        (row.cells[key].strip(), options)
        for row in sample
        if len(row.cells) > max(key, *offered) and row.cells[key].strip()[:1].isdecimal()
        if any(options := [row.cells[index].strip() for index in offered])
    ]
    as_numbers = sum(bool(_option_number(written, len(offered))) for written, _ in rows)
    as_values = sum(written in options for written, options in rows)
    is_numbered = any(map(str.isdecimal, header[offered[0]]))
    are_numbers = as_numbers > as_values or (as_numbers == as_values > 0 and is_numbered)
    return OptionColumns(tuple(offered), are_numbers)


def _option_number(key: str, count: int) -> int | None:
    match = _NUMBER.fullmatch(key)
    return int(match[1]) if match and int(match[1]) <= count else None

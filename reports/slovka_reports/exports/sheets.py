"""A table to be saved for a spreadsheet, whatever the file's format."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

Cell: TypeAlias = str | int | float | None

_NUMBER = re.compile(r"0|-?[1-9][0-9]*|-?(?:0|[1-9][0-9]*),(?!0{4})[0-9]*[1-9]")
_SPREADSHEET_DIGITS = 15


class Tone(Enum):
    """How much attention a row asks for."""

    PLAIN = auto()
    WARNING = auto()
    FAULT = auto()


class Choices(NamedTuple):
    """A drop-down in each cell of a workbook's column."""

    values: list[str]
    hint: str  # at most 255 characters


class Heading(NamedTuple):
    name: str
    width: int = 14  # in characters
    is_share: bool = False  # 0 to 1, which a workbook shows as a percentage
    takes_text: bool = False  # `3/4` typed here must not turn into a date
    is_hidden: bool = False
    choices: Choices | None = None


class SheetRow(NamedTuple):
    cells: Sequence[Cell]
    tone: Tone = Tone.PLAIN


class Sheet(NamedTuple):
    name: str
    headings: Sequence[Heading]
    rows: Iterable[SheetRow]


def as_cell(text: str) -> Cell:
    """A number if a spreadsheet would show it just as written. `007` and `1.10` stay text."""
    if len(text) > _SPREADSHEET_DIGITS or not _NUMBER.fullmatch(text):
        return text
    return float(text.replace(",", ".")) if "," in text else int(text)

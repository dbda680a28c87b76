"""`1,200` is 1.2 in Czech, and 1200 in a file that was saved with English number formats."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from slovka_core.exercise import Exercise
from slovka_producer.readers.formats import Format
from slovka_producer.readers.origin import Origin
from slovka_producer.readers.roles import ColumnLayout
from slovka_producer.readers.table import TableRow

_GROUPED = re.compile(r"(?<![0-9,.])[1-9][0-9]{0,2}(?:,[0-9]{3})++(?:\.[0-9]++)?(?!,?[0-9])")
_THREE_DECIMALS = re.compile(r"(?<![0-9,.])([0-9]{1,3})\.([0-9]{3})(?![.,]?[0-9])")
_DECIMAL_COMMA = re.compile(r"(?<![0-9,])(?:0,[0-9]++|[0-9]++,(?![0-9]{3}\b)[0-9]++)(?!,[0-9])")
_NUMBER = re.compile(r"[0-9]++(?:\s[0-9]{3}\b)*+(?:,[0-9]++)?")
_LONGEST = 2000


class NumberStyle(Enum):
    CZECH = auto()
    ENGLISH = auto()
    ENGLISH_KEYS = auto()  # a spreadsheet formatted the keys, and a Czech typed the texts
    UNKNOWN = auto()


def number_style(sample: Sequence[TableRow], layout: ColumnLayout, origin: Origin) -> NumberStyle:
    def written(columns: Sequence[int]) -> str:
        """A number cell has the comma that the reader gave it, and so tells nothing."""
        cells = (row.cells[i] for row in sample for i in columns if _is_text(row, i))
        return " | ".join(cell[:_LONGEST] for cell in cells)

    keys = written([i for role, i in layout.positions.items() if role in ("key", "tolerance")])
    texts = written(layout.pieces)
    # Only a Czech spreadsheet separates with semicolons, and nothing formats a worksheet's numbers.
    seems_czech = origin.delimiter == ";" or origin.format is Format.DOCX
    if _DECIMAL_COMMA.search(keys) or (seems_czech and not _is_english(keys)):
        return NumberStyle.CZECH
    if _DECIMAL_COMMA.search(texts):
        return NumberStyle.ENGLISH_KEYS if _is_english(keys) else NumberStyle.UNKNOWN
    return NumberStyle.ENGLISH if _is_english(f"{keys} | {texts}") else NumberStyle.UNKNOWN


def _is_text(row: TableRow, column: int) -> bool:
    return column < len(row.cells) and column not in row.decimals


def _is_english(text: str) -> bool:
    """`1,234.5` and `1,234,567` have no Czech reading."""
    return any("." in number or number.count(",") > 1 for number in _GROUPED.findall(text))


def settle_numbers(exercise: Exercise, style: NumberStyle, is_number_cell: bool) -> str | None:
    """Rewrites English numbers the Czech way, and gives the subject of the note that says so."""
    key, text = exercise.key_text, exercise.text
    if style is NumberStyle.UNKNOWN:
        return None if is_number_cell or "," not in key else _settle_by_exercise(exercise)
    if not is_number_cell:
        exercise.key_text = _THREE_DECIMALS.sub(r"\1,\2", _in_czech(key))
    if style is NumberStyle.ENGLISH:
        exercise.text = _in_czech(text)
    return None if (exercise.key_text, exercise.text) == (key, text) else "english_numbers"


def _settle_by_exercise(exercise: Exercise) -> str | None:
    key = exercise.key_text
    if not (grouped := _GROUPED.search(key)):
        return None
    thousands = _in_czech(key)
    numbers = {"".join(number.split()) for number in _NUMBER.findall(exercise.text[:_LONGEST])}
    decimals = {number.rstrip("0") for number in numbers if "," in number}
    # A conversion's key has the digits of its number, and not its value. No price has mills.
    if grouped[0].rstrip("0") in decimals or "Kč" in key or _is_english(key):
        exercise.key_text = thousands
        return "english_numbers"
    if grouped[0].replace(",", "") in numbers:
        return None
    is_large = not decimals and any(len(number) > 2 for number in numbers)
    exercise.key_text, other = (thousands, key) if is_large else (key, thousands)
    exercise.other_keys += (other,)
    return "ambiguous_numbers"


def _in_czech(text: str) -> str:
    return _GROUPED.sub(lambda number: number[0].replace(",", " ").replace(".", ","), text)

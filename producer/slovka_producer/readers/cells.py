"""Writes the typed values of workbooks and JSON as a Czech person would type them."""

import json
import math
import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from decimal import Decimal

UNCALCULATED = "#NOT CALCULATED"
_DAY = 24 * 3600
_HALF_PAIR = re.compile("[\ud800-\udfff]")  # JSON can spell one, and no encoding can write it
_ADJOINING_NUMBERS = re.compile(r"(?<=[0-9])\n(?=[0-9]{3}(?![0-9]))")
_SHIFTS = {
    "superscript": str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"),
    "subscript": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
}


def run_text(text: str, position: str) -> str:
    """Raised digits must not join the number before them: 8⁴⁵ is not 845."""
    return text.translate(_SHIFTS[position]) if position in _SHIFTS else text


def join_lines(lines: Iterable[str]) -> str:
    """A line that ends in 240 and one that starts with 110 must not be read as 240 110."""
    return _ADJOINING_NUMBERS.sub(";\n", "\n".join(filter(None, lines)))


def duration_text(seconds: int) -> str:
    amounts = {"h": seconds // 3600, "min": seconds // 60 % 60, "s": seconds % 60}
    return " ".join(f"{amount} {unit}" for unit, amount in amounts.items() if amount) or "0 min"


def cell_text(value: object) -> str:
    if isinstance(value, str):
        return value and _HALF_PAIR.sub("\ufffd", value)
    if isinstance(value, float):
        return _number(value)
    if value is None:
        return ""
    if isinstance(value, bool | list | dict):
        return cell_text(json.dumps(value, ensure_ascii=False))
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, time):
        return _clock(value.hour * 3600 + value.minute * 60 + value.second)
    if isinstance(value, timedelta):
        seconds = round(value.total_seconds())
        return duration_text(seconds) if seconds >= _DAY else _clock(seconds)
    return str(value)


def _number(value: float) -> str:
    """With a decimal comma, or 1.125 would be read as 1125; to the 15 digits that Excel shows."""
    if value.is_integer() and abs(value) <= 2**53:
        return str(int(value))
    if not math.isfinite(value):
        return "" if math.isnan(value) else str(value)
    return format(Decimal(f"{value:.15g}"), "f").replace(".", ",")


def _clock(seconds: int) -> str:
    minutes, second = divmod(abs(seconds), 60)
    clock = f"{'-' if seconds < 0 else ''}{minutes // 60}:{minutes % 60:02}"
    return f"{clock}:{second:02}" if second else clock

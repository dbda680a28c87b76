"""Writes the typed values of workbooks and JSON as a Czech person would type them."""

import json
import math
from datetime import date, datetime, time, timedelta
from decimal import Decimal


def cell_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return _number(value)
    if value is None:
        return ""
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, time):
        return _clock(value.hour * 3600 + value.minute * 60 + value.second)
    if isinstance(value, timedelta):
        return _clock(round(value.total_seconds()))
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

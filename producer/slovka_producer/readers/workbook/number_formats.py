"""Shows a value as its number format does, except that a number is never rounded."""

import re
from datetime import datetime, time, timedelta
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from slovka_producer.readers.cells import cell_text, duration_text

# Those of the built-in formats of ECMA-376, part 1, 18.8.30, that change what is read here.
BUILT_IN = {2: "0.00", 4: "#,##0.00", 9: "0%", 10: "0.00%", 12: "# ?/?", 13: "# ??/??", 45: "mm:ss"}
_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].'
    r"|(?P<end>;)|(?P<code>General|[0#?.,/%@]|E[-+])|(?P<bare>.)",
    re.I | re.S,
)
_MINUTES = re.compile(r"\[?m+\]?(?::s+(?:\.0+)?)?(?:;@)?", re.I)
_LONGEST_FORMAT = 255


class _Picture(NamedTuple):
    before: str
    code: str  # its digits, separators and percent sign
    after: str


def shown(value: object, number_format: str) -> str:
    if isinstance(value, time | timedelta) and _MINUTES.fullmatch(number_format):
        clock = (
            datetime.combine(datetime.min, value) - datetime.min
            if isinstance(value, time)
            else value
        )
        return duration_text(round(clock.total_seconds()))
    if isinstance(value, bool) or not isinstance(value, int | float):
        return cell_text(value)
    before, code, after = _parse(number_format[:_LONGEST_FORMAT])
    if "%" in code:
        return cell_text(value * 100.0) + " %"
    number = _fraction(value) if "/" in code else _padded(cell_text(value), code)
    return f"{before}{number}{after}".strip()


@lru_cache(maxsize=1000)
def _parse(number_format: str) -> _Picture:
    before = code = after = ""
    for token in _TOKEN.finditer(number_format):
        if token["end"]:
            break
        literal = token[token.lastgroup] if token.lastgroup else ""
        if token["code"]:
            code, after = code + literal, ""
        elif code:
            after += literal
        else:
            before += literal
    return _Picture(before, code, after) if code else _Picture("", "", "")


def _padded(number: str, code: str) -> str:
    """The ids 1,1 and 1,10 differ, and so do 7 and 007."""
    whole, _, decimals = number.partition(",")
    whole_code, _, decimal_code = code.upper().partition("E")[0].partition(".")
    decimals = decimals.ljust(decimal_code.count("0"), "0")
    return whole.zfill(whole_code.count("0")) + (f",{decimals}" if decimals else "")


def _fraction(value: float) -> str:
    if not 0 < value < 1e9:
        return cell_text(value)
    exact = Fraction(value).limit_denominator(1000)
    whole, part = divmod(exact, 1)
    if not part or abs(exact - value) > 1e-9:
        return cell_text(value)
    return f"{whole} {part}" if whole else str(part)

"""Exact numbers. Whole ones stay `int`, which is many times faster than `Fraction`."""

from fractions import Fraction
from typing import TypeAlias

Exact: TypeAlias = int | Fraction
_LARGEST_DOUBLE = 1e308


def simplify(value: Exact) -> Exact:
    return value.numerator if value.denominator == 1 else value


def absolute(value: Exact) -> Exact:
    return -value if value < 0 else value


def divide(dividend: Exact, divisor: Exact) -> Exact:
    quotient, remainder = divmod(dividend, divisor)
    return Fraction(dividend, divisor) if remainder else quotient


def read_decimal(digits: str) -> Exact:
    """Reads `12`, `-4`, `12,5` or `12.5`."""
    return int(digits) if digits.isdecimal() else simplify(Fraction(digits.replace(",", ".")))


def write_number(value: Exact, point: str = ",") -> str:
    """As a pupil writes it: `12`, `12,5`, or `1/3` when the decimals would not end."""
    if value.denominator == 1:
        return str(value.numerator)
    places = value.denominator.bit_length()
    scaled, remainder = divmod(abs(value.numerator) * 10**places, value.denominator)
    if remainder:
        return str(value)
    digits = str(scaled).rjust(places + 1, "0")
    return f"{'-' if value < 0 else ''}{digits[:-places]}{point}{digits[-places:].rstrip('0')}"


def json_number(value: Exact | float) -> int | float:
    """Whole numbers stay whole while a double, and so every JSON reader, holds them exactly."""
    if -(2**53) <= value <= 2**53:
        return int(value) if value == int(value) else float(value)
    if not -_LARGEST_DOUBLE <= value <= _LARGEST_DOUBLE:
        return _LARGEST_DOUBLE if value > 0 else -_LARGEST_DOUBLE
    return float(value)

"""Reads an answer key, or a pupil's answer, as one number."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from slovka_core.exact import Exact, divide, read_decimal
from slovka_core.expressions import Expression, Operation, evaluate
from slovka_core.limits import MAX_DIGITS, MAX_KEY_LENGTH
from slovka_core.number_words import Kind
from slovka_core.quantities import Quantity, find_quantities, read_quantities
from slovka_core.text import fold, plain
from slovka_core.tokens import tokenize
from slovka_core.units import read_unit

_REMAINDER = re.compile(r"[ ,;(]*\b(?:a |se )?zb(?:ytek|ytkem|\.|\b)[ :]*([0-9]+)\)?", re.I)
_ARITHMETIC = re.compile(r"[0-9)] ?[-+*·×:] ?[0-9(]")
_DOTTED = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_LONG_DECIMAL = re.compile(r"[.,]([0-9]{6,})")
_NONE = {"zadny", "zadna", "zadne", "zadnou", "nic"}


class UnreadableKeyError(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class Key:
    value: Exact
    remainder: Exact | None = None  # `7 (zb. 2)`
    tolerance: Exact = 0  # absolute and inclusive
    other_reading: Exact | None = None  # `3 m 40 cm` is 340, and also 3,4

    def accepts_value(self, value: Exact) -> bool:
        return (
            value in (self.value, self.other_reading) or abs(value - self.value) <= self.tolerance
        )

    def accepts(self, expression: Expression) -> bool:
        is_division = isinstance(expression, Operation) and expression.operator in ("/", "//", "%")
        if self.remainder is not None and isinstance(expression, Operation) and is_division:
            division = divmod(evaluate(expression.left), evaluate(expression.right))
            return division == (self.value, self.remainder)
        return self.accepts_value(evaluate(expression))


def read_key(written: str, text: str = "", tolerance: str = "") -> Key | None:
    """None for a blank key. `text` is the problem, whose own numbers a sentence may repeat."""
    if written.isdecimal() and len(written) <= MAX_DIGITS and not tolerance:
        return Key(int(written))
    if len(written) > MAX_KEY_LENGTH:
        raise UnreadableKeyError(f"longer than {MAX_KEY_LENGTH} characters")
    if not (written := plain(written)):
        return None
    written, _, own_tolerance = written.partition("±")
    key = _read_equation(written, text)
    if margin := plain(tolerance).lstrip("±") or own_tolerance:
        try:
            return replace(key, tolerance=abs(_read_phrase(margin[:MAX_KEY_LENGTH], "").value))
        except UnreadableKeyError:
            raise UnreadableKeyError("its tolerance is not a number") from None
    if decimals := _LONG_DECIMAL.search(written):  # a spreadsheet's rounding of 1/3
        return replace(key, tolerance=Fraction(1, 10 ** min(len(decimals[1]), 12)))
    return key


def _read_equation(written: str, text: str) -> Key:
    remainder = None
    if (match := _REMAINDER.search(written)) and re.search("[0-9]", written[: match.start()]):
        remainder = int(match[1])
        written = written[: match.start()]
    *earlier, result = written.split("=")
    if earlier and _ARITHMETIC.search(result) and not _ARITHMETIC.search(earlier[0]):
        result = earlier[0]  # 12 = 3 · 4
    key = _read_phrase(result.strip().replace("–", "-"), text)
    return key if remainder is None else replace(key, remainder=remainder)


def _read_phrase(phrase: str, text: str) -> Key:
    sentences = tokenize(phrase)
    tokens = [token for sentence in sentences for token in sentence]
    if any(sum(map(str.isdecimal, token)) > MAX_DIGITS for token in tokens):
        raise UnreadableKeyError(f"a number has more than {MAX_DIGITS} digits")
    quantities = find_quantities(sentences)
    if not quantities and _NONE.intersection(map(fold, tokens)):
        return Key(0)
    if len(quantities) > 1 and _ARITHMETIC.search(phrase) and not re.search(r"[^\W0-9]", phrase):
        raise UnreadableKeyError("a calculation without its result")
    quantity = _the_answer(quantities, tokens, text)
    if _DOTTED.fullmatch(phrase):
        return Key(quantity.value, other_reading=read_decimal(phrase))
    return Key(quantity.value, other_reading=_in_larger_unit(quantity, tokens))


def _the_answer(quantities: list[Quantity], tokens: list[str], text: str) -> Quantity:
    if not quantities:
        raise UnreadableKeyError("it holds no number")
    if len({quantity.value for quantity in quantities}) == 1:
        return quantities[0]
    stated = {
        value
        for quantity in read_quantities(text)
        for value in (quantity.value, *(number.value for number in quantity.numbers))
    }
    # "Oba", "jeden sešit" and "ve 3. A" belong to the wording, like the problem's own numbers.
    counted = [
        quantity
        for quantity in quantities
        if quantity.kind not in (Kind.BOTH, Kind.ORDINAL)
        and not fold(tokens[quantity.start]).startswith(("jeden", "jedn"))
    ]
    new = [quantity for quantity in quantities if quantity.value not in stated]
    for candidates in ([quantity for quantity in new if quantity in counted], new, counted):
        if len({quantity.value for quantity in candidates}) == 1:
            return candidates[0]
    raise UnreadableKeyError("it holds several numbers")


def _in_larger_unit(quantity: Quantity, tokens: list[str]) -> Exact | None:
    if quantity.kind is Kind.TIME:
        return divide(quantity.value, 60)
    if quantity.kind is Kind.MEASURE:
        units = [unit for unit in map(read_unit, tokens[quantity.start : quantity.end + 1]) if unit]
        return divide(quantity.value * units[-1].size, units[0].size)
    return None

"""Reads an answer key, or a pupil's answer, as one number."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from slovka_core.answers.expressions import Expression, Operation, evaluate
from slovka_core.answers.numbers import Exact, divide, read_decimal, write_number
from slovka_core.czech.number_words import Kind
from slovka_core.czech.numerals import Numeral, find_numerals, read_numerals
from slovka_core.czech.text import fold, plain
from slovka_core.czech.tokens import tokenize
from slovka_core.knowledge.units import read_measure
from slovka_core.limits import MAX_DIGITS, MAX_KEY_LENGTH

_REMAINDER = re.compile(
    r"(?:(?<=[0-9]) ?|[,;(] ?| a | se )zb(?:ytek|ytkem|\.)?(?: je)?[ :=]{0,3}([0-9]{1,18})\b\)?",
    re.I,
)
_ARITHMETIC = re.compile(r"[0-9)] ?[-+*·⋅×x:÷] ?[0-9(]|[0-9)] [./] [0-9(]")
_PLUS_MINUS = re.compile(r"±|\+/?-")
_EXPONENT = re.compile(r"-?[0-9]{1,18}(?:[.,][0-9]{1,18})?[eE][-+]?[0-9]{1,2}")
_LOOSE_START = re.compile(r"(-?) ?([.,]?)(?=[0-9][0-9,.]*$)")  # `- 4` and `,5`
# Each of these holds digits, and would otherwise pass for one of its numbers.
_NOT_NUMBERS = {
    "it is a spreadsheet's error": re.compile(r"^(?:#[^\W0-9]|Err:|Chyba:)"),
    "it looks like a date": re.compile(
        r"^[0-9]{1,2}\. ?(?:[0-9]{1,2}\.(?: ?[0-9]{2,4})?|[IVX]+\.?)$|^[IVX]+\.[0-9]{2}$"
        r"|^[0-9]{4}-[0-9]{2}-[0-9]{2}|^[0-9]{1,2}/[0-9]{1,2}/[0-9]{2}"
    ),
    "a number in it is mistyped": re.compile(
        r"[0-9][OoI]+(?![^\W0-9])|\b[lIO][0-9]|[0-9],[0-9]{3}\.[0-9]|[0-9]\^|/0(?![0-9])"
    ),
    "it offers several numbers": re.compile(r"[0-9] (?:nebo|či|až) [0-9]"),
}
_CONJUNCTIONS = {"a", "i", "x", "krát"}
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
        if value in (self.value, self.other_reading):
            return True
        return -self.tolerance <= value - self.value <= self.tolerance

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
    for reason, pattern in _NOT_NUMBERS.items():
        if pattern.search(written):
            raise UnreadableKeyError(reason)
    written, *own_tolerance = _PLUS_MINUS.split(written, maxsplit=1)
    key = _read_equation(written, text)
    if margin := plain(tolerance[:MAX_KEY_LENGTH]) or "".join(own_tolerance):
        return replace(key, tolerance=_read_tolerance(margin, key.value))
    if decimals := _LONG_DECIMAL.search(written):  # a spreadsheet's rounding of 1/3
        return replace(key, tolerance=Fraction(1, 10 ** min(len(decimals[1]), 12)))
    return key


def _read_tolerance(written: str, value: Exact) -> Exact:
    try:
        margin = _read_phrase(_PLUS_MINUS.sub("", written).strip(), "").value
    except UnreadableKeyError:
        raise UnreadableKeyError("its tolerance is not a number") from None
    margin = divide(margin * value, 100) if written.endswith("%") else margin
    return max(margin, -margin)


def _read_equation(written: str, text: str) -> Key:
    remainder = None
    if (match := _REMAINDER.search(written)) and re.search("[0-9]", written[: match.start()]):
        remainder = int(match[1])
        written = written[: match.start()]
    *earlier, result = written.split("=")
    if earlier and not _ARITHMETIC.search("=".join(earlier)):
        if _ARITHMETIC.search(result) and re.search("[0-9]", earlier[0]):
            result = earlier[0]  # 12 = 3 · 4
        elif len(earlier) > 1:
            result = written  # a = 3, b = 4
    key = _read_phrase(result.strip().replace("–", "-"), text)
    return key if remainder is None else replace(key, remainder=remainder)


def _read_phrase(phrase: str, text: str) -> Key:
    if _EXPONENT.fullmatch(phrase):
        phrase = write_number(read_decimal(phrase))
    elif start := _LOOSE_START.match(phrase):
        phrase = start[1] + ("0," if start[2] else "") + phrase[start.end() :]
    sentences = tokenize(phrase)
    tokens = [token for sentence in sentences for token in sentence]
    if any(sum(map(str.isdecimal, token)) > MAX_DIGITS for token in tokens):
        raise UnreadableKeyError(f"a number has more than {MAX_DIGITS} digits")
    quantities = find_numerals(sentences)
    if not quantities and _NONE.intersection(map(fold, tokens)):
        return Key(0)
    if len(quantities) > 1 and not _is_sentence(tokens):
        if _ARITHMETIC.search(phrase):
            raise UnreadableKeyError("a calculation without its result")
        if len({quantity.value for quantity in quantities}) > 1:
            raise UnreadableKeyError("it holds several numbers")
    quantity = _the_answer(quantities, tokens, text)
    if _DOTTED.fullmatch(phrase):
        return Key(quantity.value, other_reading=read_decimal(phrase))
    return Key(quantity.value, other_reading=_in_larger_unit(quantity, tokens))


def _is_sentence(tokens: list[str]) -> bool:
    """Only a sentence may repeat the problem's numbers; `5; 7` gives two answers."""
    return any(token.isalpha() and token not in _CONJUNCTIONS for token in tokens)


def _the_answer(quantities: list[Numeral], tokens: list[str], text: str) -> Numeral:
    if not quantities:
        raise UnreadableKeyError("it holds no number")
    if len({quantity.value for quantity in quantities}) == 1:
        return quantities[0]
    stated = {
        value
        for quantity in read_numerals(text)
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


def _in_larger_unit(quantity: Numeral, tokens: list[str]) -> Exact | None:
    if quantity.kind is Kind.TIME:
        return divide(quantity.value, 60)
    if quantity.kind is Kind.MEASURE:
        units = [
            unit for unit in map(read_measure, tokens[quantity.start : quantity.end + 1]) if unit
        ]
        return divide(quantity.value * units[-1].size, units[0].size)
    return None

"""Finds the quantities in a tokenised problem."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import compress, count
from typing import NamedTuple

from slovka_core.czech.number_words import Kind, read_word
from slovka_core.czech.text import clean, fold
from slovka_core.czech.tokens import tokenize
from slovka_core.knowledge.units import read_measure
from slovka_core.numbers import Exact, divide, read_decimal, simplify

# Folded beginnings of the nouns whose ordinals can be counted with.
_POSITIONS = ("pat", "podl", "scho", "mist", "stra", "poli", "kilo", "pric", "stup", "rad", "naroz")
_ASKS_POSITION = ("kolik", "kter", "jak")
_BEFORE_YEAR = {"roce", "roku", "rok"}


class Number(NamedTuple):
    """A number as an expression uses it: `tři čtvrtiny` holds a 3 and a 4."""

    value: Exact
    token: int  # counted through the whole problem
    kind: Kind


class Numeral(NamedTuple):
    """What a phrase means. A time is in minutes, and a measure in its smallest unit."""

    value: Exact
    kind: Kind
    start: int
    end: int
    numbers: tuple[Number, ...]
    is_operand: bool = True  # False for what is seldom counted with: `ve 3. třídě`, `v roce 2019`


def find_numerals(sentences: Sequence[Sequence[str]]) -> list[Numeral]:
    tokens: list[str] = []
    quantities: list[Numeral] = []
    for sentence in sentences:
        start = len(tokens)
        tokens += sentence
        for quantity in _scan(tokens, start):
            joined = _join(quantities[-1], quantity, tokens) if quantities else None
            if joined:
                quantities[-1] = joined
            else:
                quantities.append(_with_unit_and_half(quantity, tokens))
    if all(quantity.is_operand for quantity in quantities):
        return quantities
    words = [fold(token) for token in tokens]
    return [
        quantity if quantity.is_operand else _reconsider(quantity, quantities, words)
        for quantity in quantities
    ]


def read_numerals(text: str) -> list[Numeral]:
    return find_numerals(tokenize(clean(text)))


def written_in_digits(text: str) -> list[Exact]:
    """The numbers that `NUM1`, `NUM2` and so on stand for."""
    tokens = (token for sentence in tokenize(clean(text)) for token in sentence)
    return [value for token in tokens if _is_digits(token) for value in _parts(token)]


def _is_digits(token: str) -> bool:
    return token[-1] in "0123456789" and token[0] in "-0123456789"


@lru_cache(maxsize=50_000)
def _names_number(token: str) -> bool:
    return _is_digits(token) or read_word(token) is not None


def _parts(token: str) -> list[Exact]:
    return [read_decimal(part) for part in token.replace(":", "/").split("/")]


def _scan(tokens: list[str], start: int) -> Iterator[Numeral]:
    """The quantities of the last sentence, before neighbours are joined."""
    end = start
    for index in compress(count(start), map(_names_number, tokens[start:])):
        if index < end:
            continue
        reading = read_word(tokens[index])
        quantity = _single(*reading, index) if reading else _from_digits(tokens, index)
        if quantity.kind is Kind.CARDINAL:
            quantity = _extend_cardinal(quantity, tokens)
        end = quantity.end
        yield quantity


def _single(kind: Kind, value: Exact, index: int, end: int | None = None) -> Numeral:
    return Numeral(
        Fraction(1, value) if kind is Kind.FRACTION else value,
        kind,
        index,
        end or index + 1,
        (Number(value, index, kind),),
        kind not in (Kind.ORDINAL, Kind.YEAR, Kind.BOTH),
    )


def _from_digits(tokens: list[str], index: int) -> Numeral:
    token = tokens[index]
    if "/" in token or ":" in token:
        first, second = _parts(token)
        kind = Kind.FRACTION if "/" in token else Kind.TIME
        value = divide(first, second) if kind is Kind.FRACTION else first * 60 + second
        numbers = (Number(first, index, kind), Number(second, index, kind))
        return Numeral(value, kind, index, index + 1, numbers)
    value = read_decimal(token)
    if index + 2 < len(tokens) and tokens[index + 1] == "." and tokens[index + 2][0].isalnum():
        return _single(Kind.ORDINAL, value, index, index + 2)
    if 1000 < value < 2200 and index and tokens[index - 1].lower() in _BEFORE_YEAR:
        is_duration = index > 1 and tokens[index - 2].lower() in ("za", "každý")
        return _single(Kind.CARDINAL if is_duration else Kind.YEAR, value, index)
    return _single(Kind.CARDINAL, value, index)


def _extend_cardinal(first: Numeral, tokens: list[str]) -> Numeral:
    """Reads on through `dvě stě třicet`, `12 tisíc` and `6 krát`."""
    value, kind, end = first.value, first.kind, first.end
    in_words = not _is_digits(tokens[first.start])
    while end < len(tokens) and kind is Kind.CARDINAL:
        if tokens[end].lower().startswith(("krát", "násob", "nasob")) or tokens[end] == "krat":
            if tokens[end].lower().startswith("krátk"):
                break
            kind = Kind.FACTOR
        else:
            reading = read_word(tokens[end])
            if not reading or reading[0] not in (Kind.CARDINAL, Kind.FACTOR):
                break
            is_countable = fold(tokens[end]).startswith(("stov", "tuc"))
            longer = None if is_countable else _append(value, reading[1], in_words)
            if longer is None:
                break
            kind, value = reading[0], longer
        end += 1
    return first if end == first.end else _single(kind, value, first.start, end)


def _append(value: Exact, word: int, in_words: bool) -> Exact | None:
    if word in (100, 1000, 10**6):
        below = value % (word * (10 if word == 100 else 1000))
        if 0 < below < (10 if word == 100 else 1000):
            return simplify(value - below + below * word)
    place = 10 ** len(str(word))
    return value + word if in_words and value >= 20 and value % place == 0 else None


def _join(left: Numeral, right: Numeral, tokens: list[str]) -> Numeral | None:
    """Two neighbours that are one quantity, or None."""
    if right.start - left.end > 2 or left.kind not in (Kind.CARDINAL, Kind.MEASURE):
        return None
    between = tokens[left.end : right.start]
    if right.kind is Kind.FRACTION and left.kind is Kind.CARDINAL:
        is_half = fold(tokens[right.start]) == "pul"
        if not between and len(right.numbers) == 1 and not is_half:  # tři čtvrtiny
            numerator = left.numbers[0]._replace(kind=Kind.FRACTION)
            value = simplify(left.value * right.value)
            return Numeral(value, Kind.FRACTION, left.start, right.end, (numerator, *right.numbers))
        is_mixed = not between and len(right.numbers) == 2 and right.value < 1  # 1 1/2
        after_unit = between[1:] == ["a"] and read_measure(between[0])
        if is_mixed or (is_half and (between == ["a"] or after_unit)):  # dva a půl
            return _single(Kind.CARDINAL, left.value + right.value, left.start, right.end)
    if right.kind is Kind.CARDINAL and between and between[1:] in ([], ["a"]):
        larger = read_measure(between[0])
        smaller = read_measure(tokens[right.end]) if right.end < len(tokens) else None
        if larger and smaller and larger.dimension == smaller.dimension:
            ratio = larger.size // smaller.size
            if ratio > 1 and right.value < ratio:  # 3 m 40 cm
                parts = (*left.numbers, *right.numbers)
                numbers = tuple(number._replace(kind=Kind.MEASURE) for number in parts)
                value = simplify(left.value * ratio + right.value)
                return Numeral(value, Kind.MEASURE, left.start, right.end, numbers)
    return None


def _with_unit_and_half(quantity: Numeral, tokens: list[str]) -> Numeral:
    """`hodina a půl`, where the one goes unsaid."""
    start = quantity.start
    if quantity.kind is not Kind.FRACTION or start < 2 or fold(tokens[start]) != "pul":
        return quantity
    if tokens[start - 1] == "a" and read_measure(tokens[start - 2]):
        return _single(Kind.CARDINAL, Fraction(3, 2), start)
    return quantity


def _reconsider(quantity: Numeral, quantities: list[Numeral], words: list[str]) -> Numeral:
    """Makes an ordinal, a year or `oba` an operand where the problem counts with it."""
    if quantity.kind is Kind.BOTH:
        is_lonely = sum(len(other.numbers) for other in quantities if other.is_operand) < 2
        counts = is_lonely or "po" in words[quantity.end : quantity.end + 4]
    elif quantity.start and words[quantity.start - 1].startswith("kazd"):  # každý šestý
        counts = True
    elif quantity.kind is Kind.YEAR:
        counts = any(
            asking.startswith(_ASKS_POSITION)
            and {"let", "roce", "roku", "stary", "stara"} & {*rest}
            for asking, *rest in (words[index : index + 4] for index in range(len(words)))
        )
    else:
        noun = words[quantity.end] if quantity.end < len(words) else ""
        stem = next((stem for stem in _POSITIONS if noun.startswith(stem)), None)
        after_cardinal = {other.end for other in quantities if other.kind is Kind.CARDINAL}
        counts = stem is not None and any(
            word.startswith(stem)
            and (index in after_cardinal or words[index - 1].startswith(_ASKS_POSITION))
            for index, word in enumerate(words)
        )
    return quantity._replace(is_operand=counts)

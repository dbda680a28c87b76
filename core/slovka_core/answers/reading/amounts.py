"""Finds the numbers of an answer, each with its sign, scale and unit."""

import re
from fractions import Fraction
from functools import lru_cache

from slovka_core.answers.kinds import Listing, Quantity, TimeOfDay
from slovka_core.answers.reading.cursor import Cursor
from slovka_core.answers.reading.spelled import NOON, as_numerator, read_dial, read_spelled, scaled
from slovka_core.answers.reading.terms import Notation, WrittenAmount, WrittenTerm
from slovka_core.answers.reading.words import IMPLIED_UNITS, WORDS
from slovka_core.knowledge.units import UNITS, Unit, convert, read_unit, read_unit_phrase
from slovka_core.numbers import Exact, absolute, divide, read_decimal, simplify
from slovka_core.parts.asked import Asked

_DOTTED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?:,[0-9]+)?")
_FRACTION = re.compile(r"[0-9]+/[0-9]+")
_DOTTED_CLOCK = re.compile(r"(?:[01]?[0-9]|2[0-4])[.,][0-5][0-9]")
_DOTTED_DECIMAL = re.compile(r"[0-9]\.[0-9]{1,2}(?![0-9])")
_AFTER_WHOLE_NUMBER = frozenset(["", *"+·:=);<>"])


@lru_cache(maxsize=16)  # one answer is read several ways in a row
def terms_of(text: str, asked: Asked) -> tuple[WrittenTerm, ...]:
    cursor = Cursor(text, asked)
    while cursor.at < len(cursor.words):
        first = cursor.at
        if not (amount := _amount(cursor)):
            cursor.at = first + 1
        cursor.found.append(cursor.term(first, amount))
    return tuple(cursor.found)


def _amount(cursor: Cursor) -> WrittenAmount | None:
    """The first two tests settle most symbols, and only save time."""
    word, following = cursor.peek(), cursor.peek(1)
    if word.isdecimal() and following in _AFTER_WHOLE_NUMBER:
        cursor.at += 1
        return WrittenAmount(int(word))
    may_begin = word[0].isdecimal() or word in ("-", "minus", "trictvrte", *NOON)
    if not (may_begin or following == "a" or cursor.number_word()):
        return None
    return read_dial(cursor) or _signed(cursor)


def _signed(cursor: Cursor) -> WrittenAmount | None:
    is_negative = _is_minus(cursor)
    cursor.at += is_negative
    amount = _compound(cursor)
    if amount and (cursor.take("pod", "nulou") or cursor.take("mrazu")):
        return amount._replace(value=-absolute(amount.value))
    return amount._replace(value=-amount.value) if amount and is_negative else amount


def _is_minus(cursor: Cursor) -> bool:
    if cursor.peek() not in ("-", "minus") or not cursor.peek(1):
        return False
    last = cursor.found[-1] if cursor.found else None
    if last and (last.amount or (last.text == ")" and len(cursor.found) > 2)):
        return False
    is_attached = cursor.symbols[cursor.at].end == cursor.symbols[cursor.at + 1].start
    if last and last.text.isalpha() and last.end == cursor.symbols[cursor.at].start:
        return False  # Petr-5
    is_likely = cursor.peek() == "minus" or cursor.asked.unit == UNITS["°C"]
    return is_attached or is_likely or not last or last.text in "=(;,"


def _compound(cursor: Cursor) -> WrittenAmount | None:
    first = cursor.at
    amount = _measure(cursor)
    if not amount or not amount.unit:
        return amount
    total, unit, pieces = amount.value, amount.unit, [cursor.term(first, amount)]
    while True:
        end = cursor.at
        is_joined = cursor.take("a")
        first = cursor.at
        next_ = _measure(cursor)
        if next_ and not is_joined:
            next_ = _with_implied_unit(cursor, next_, unit)
        smaller = next_ and next_.unit
        if not (next_ and smaller and smaller.dimension == unit.dimension) or not (
            smaller.size < unit.size and next_.value * smaller.size < unit.size
        ):
            cursor.at = end
            return WrittenAmount(total, unit, pieces=tuple(pieces)) if pieces[1:] else amount
        total, unit = simplify(convert(total, unit, smaller) + next_.value), smaller
        pieces.append(cursor.term(first, next_))


def _with_implied_unit(cursor: Cursor, amount: WrittenAmount, larger: Unit) -> WrittenAmount:
    is_last = cursor.at == len(cursor.words) and cursor.asked.kind is not Listing
    is_bare = amount.unit is None or (amount.unit == UNITS["h"] and larger == UNITS["Kč"])
    if is_last and is_bare and amount.value >= 10 and larger.symbol in IMPLIED_UNITS:
        return WrittenAmount(amount.value, UNITS[IMPLIED_UNITS[larger.symbol]])
    return amount


def _measure(cursor: Cursor) -> WrittenAmount | None:
    if cursor.peek(1) == "a" and cursor.peek(2) == "pul" and (unit := read_unit(cursor.peek())):
        cursor.at += 3
        return WrittenAmount(Fraction(3, 2), unit)  # hodinu a půl
    amount = _digits(cursor) if cursor.peek()[:1].isdecimal() else read_spelled(cursor)
    if not amount or amount.form in (Notation.FACTOR, Notation.ORDINAL):
        return amount
    if amount.form is Notation.CLOCK:
        if cursor.peek() in ("h", "hod", "hodin"):
            cursor.at += 1
        elif read_unit(cursor.peek()) == UNITS["min"]:
            cursor.at += 1
            return WrittenAmount(amount.value, UNITS["s"])
        return amount
    value = scaled(cursor, amount.value + Fraction(1, 2) * cursor.take("a", "pul"))
    if _is_factor(cursor):
        return WrittenAmount(value, form=Notation.FACTOR)
    if not (unit := _unit(cursor)):
        return amount._replace(value=value)
    return WrittenAmount(simplify(value + Fraction(1, 2) * cursor.take("a", "pul")), unit)


def _digits(cursor: Cursor) -> WrittenAmount:
    word = cursor.peek()
    is_clock = ":" in word or _is_dotted_clock(cursor, word)
    cursor.at += 1
    if is_clock:
        hours, minutes, *seconds = map(int, re.split("[:.,]", word))
        if seconds and seconds[0]:
            return WrittenAmount((hours * 60 + minutes) * 60 + seconds[0], UNITS["s"])
        return WrittenAmount(hours * 60 + minutes, form=Notation.CLOCK)
    if "/" in word:
        return WrittenAmount(_fraction(word))
    if _DOTTED_THOUSANDS.fullmatch(word) and _dots_group_thousands(cursor, word):
        word = word.replace(".", "")
    if word.count(".") + word.count(",") > 1:
        word = word.replace(".", "", word.count(".") + word.count(",") - 1)
    value = read_decimal(word.replace(" ", ""))
    if word.isdecimal() and _FRACTION.fullmatch(cursor.peek()) and 0 < _fraction(cursor.peek()) < 1:
        value += _fraction(cursor.peek())
        cursor.at += 1
    elif word.isdecimal() and _is_ordinal_dot(cursor):
        cursor.at += 1
        return WrittenAmount(value, form=Notation.ORDINAL)
    return WrittenAmount(as_numerator(cursor, value))


def _is_dotted_clock(cursor: Cursor, word: str) -> bool:
    if not _DOTTED_CLOCK.fullmatch(word):
        return False
    if cursor.asked.kind is TimeOfDay:
        return True
    follows_preposition = cursor.peek(-1) in ("v", "ve") and "." in word
    return follows_preposition and cursor.asked.phrasing.mentions("clock")


def _dots_group_thousands(cursor: Cursor, word: str) -> bool:
    """`1.200` is 1200, unless the answer is known to be a decimal or the text has such dots."""
    if isinstance(cursor.asked.known, Quantity):
        return cursor.asked.known.value.denominator == 1 or len(word) > 7
    return not _DOTTED_DECIMAL.search(cursor.asked.phrasing.text)


def _is_ordinal_dot(cursor: Cursor) -> bool:
    """The dot of `3. třída` and `3. B`, but not that of `Má 3. Zbylo 5.`"""
    if cursor.peek() != "." or not cursor.peek(1).isalpha():
        return False
    dot, following = cursor.symbols[cursor.at : cursor.at + 2]
    word = cursor.text[following.start : following.end]
    is_class = word in "ABCDE" and not (word == "A" and cursor.peek(2) == "kolik")
    return dot.start == cursor.symbols[cursor.at - 1].end and (word.islower() or is_class)


def _is_factor(cursor: Cursor) -> bool:
    ahead = int(cursor.peek() == "-")
    if cursor.peek(ahead) not in WORDS["times"]:
        return False
    following = cursor.peek(ahead + 1)
    if following[:1].isdecimal() or following == "(" or cursor.number_word(ahead + 1):
        return False  # 5 × 3
    cursor.at += ahead + 1
    return True


def _unit(cursor: Cursor) -> Unit | None:
    is_crowns = cursor.peek().startswith(",-")
    cursor.at += is_crowns
    is_bracketed = cursor.peek() == "(" and cursor.peek(2) == ")"
    start = cursor.at + is_bracketed
    found = read_unit_phrase(cursor.words[start : start + 2])
    is_other_word = cursor.peek(1) == "=" and cursor.peek() in ("s", "t") and _is_capital(cursor)
    if not found or is_other_word or (cursor.peek() == "s" and cursor.peek(1)[2:].isalpha()):
        return UNITS["Kč"] if is_crowns else None
    cursor.at = start + found[1] + is_bracketed
    if cursor.peek() == "." and cursor.words[cursor.at - 1] in ("hod", "min", "hal"):
        cursor.at += cursor.peek(1)[:1].isdecimal()
    if cursor.peek().startswith(",-"):
        cursor.at += 1
    elif cursor.peek() == "/" and cursor.peek(1).isalpha():  # km/h
        cursor.at += 2
    return found[0]


def _is_capital(cursor: Cursor) -> bool:
    return cursor.text[cursor.symbols[cursor.at].start].isupper()


def _fraction(word: str) -> Exact:
    numerator, _, denominator = word.partition("/")
    return divide(int(numerator), int(denominator))

"""Reads numbers and times that are written in words. Each reader moves the cursor past them."""

import re
from fractions import Fraction

from slovka_core.answers.kinds import TimeOfDay
from slovka_core.answers.reading.cursor import Cursor
from slovka_core.answers.reading.terms import Notation, WrittenAmount
from slovka_core.answers.reading.words import SCALES, STEMS, WORDS
from slovka_core.czech.number_words import Kind
from slovka_core.numbers import Exact, divide, simplify

NOON = {"poledne": 720, "pulnoc": 0, "pulnoci": 0}


def read_dial(cursor: Cursor) -> WrittenAmount | None:
    """`čtvrt na osm`, `půl osmé`, `tři čtvrtě na osm`, `poledne`."""
    word = cursor.peek()
    if word in NOON and cursor.asked.kind is TimeOfDay and not any(map(str.isdecimal, cursor.text)):
        cursor.at += 1
        return WrittenAmount(NOON[word], form=Notation.CLOCK)
    three_quarters = word in ("tri", "3") and cursor.peek(1) == "ctvrte"
    length = 1 + three_quarters
    if word == "pul" and cursor.peek(1).endswith(("e", "i")) and cursor.number_word(1):
        before = 30
    elif cursor.peek(length) == "na" and (three_quarters or word in ("trictvrte", "3/4")):
        before, length = 15, length + 1
    elif cursor.peek(1) == "na" and word in ("ctvrt", "1/4"):
        before, length = 45, 2
    else:
        return None
    if not (hour := _small_number(cursor, length)):
        return None
    cursor.at += length + 1
    return WrittenAmount(hour * 60 - before, form=Notation.DIAL)


def _small_number(cursor: Cursor, ahead: int) -> int | None:
    word = cursor.peek(ahead)
    reading = cursor.number_word(ahead)
    value = int(word) if word.isdecimal() else reading[1] if reading else 0
    return value if 1 <= value <= 12 else None


def read_spelled(cursor: Cursor) -> WrittenAmount | None:
    first = cursor.peek()
    if not (reading := cursor.number_word()) or first.startswith(STEMS["place_values"]):
        return None
    kind, value = reading
    if cursor.found and cursor.found[-1].amount and _is_counted(cursor):
        return None
    if kind is Kind.CARDINAL:
        start = cursor.at
        number: Exact = _cardinal(cursor)
        if cursor.peek() in WORDS["whole"] and cursor.number_word(1):
            cursor.at += 1
            decimals = _cardinal(cursor)
            part = as_numerator(cursor, decimals)
            number += part if part != decimals else divide(part, 10 ** len(str(part)))
        else:
            number = as_numerator(cursor, number)
        is_article = first in WORDS["wording"] and cursor.at == start + 1
        return WrittenAmount(number, form=Notation.ARTICLE if is_article else Notation.NUMBER)
    if kind not in (Kind.FRACTION, Kind.FACTOR, Kind.ORDINAL):
        return None
    cursor.at += 1
    if kind is Kind.FRACTION:
        return WrittenAmount(Fraction(1, value))
    return WrittenAmount(value, form=Notation.FACTOR if kind is Kind.FACTOR else Notation.ORDINAL)


def _cardinal(cursor: Cursor) -> int:
    """`dvanáct tisíc šest set padesát`: each word is smaller than the last, or scales it."""
    total = group = 0
    start = cursor.at
    while (reading := cursor.number_word()) and reading[0] is Kind.CARDINAL:
        word = reading[1]
        if cursor.at > start and cursor.peek().startswith(("stov", "tuc")):
            break
        if word >= 1000:
            total, group = total + (group or 1) * word, 0
        elif word == 100 and 0 < group < 10:
            group *= 100
        elif cursor.at == start or (
            (total or group >= 20) and group % 10 ** len(str(word)) == 0 and word
        ):
            group += word
        else:
            break
        cursor.at += 1
    return total + group


def as_numerator(cursor: Cursor, value: Exact) -> Exact:
    """`tři čtvrtiny`."""
    reading = cursor.number_word()
    if not reading or reading[0] is not Kind.FRACTION or _is_counted(cursor):
        return value
    cursor.at += 1
    return divide(value, reading[1])


def _is_counted(cursor: Cursor) -> bool:
    """In `Kolik tisíců má číslo?` the thousands are the things counted."""
    return (
        re.search(rf"kolik (?:\w+ )?{re.escape(cursor.peek()[:4])}", cursor.asked.phrasing.question)
        is not None
    )


def scaled(cursor: Cursor, value: Exact) -> Exact:
    reading = cursor.number_word()
    is_scale = reading and reading[0] is Kind.CARDINAL and reading[1] >= 1000
    scale = reading[1] if reading and is_scale else SCALES.get(cursor.peek())
    if not scale or _is_counted(cursor):
        return simplify(value)
    if any(word.startswith(STEMS["place_values"]) for word in cursor.words):
        cursor.at += 1
        return simplify(value)
    cursor.at += 1
    if cursor.words[cursor.at - 1] in SCALES:
        cursor.take(".")
    rest = cursor.peek()
    if rest.isdecimal() and int(rest) < 1000:  # 2 miliony 500 tisíc
        cursor.at += 1
        return simplify(value * scale + scaled(cursor, int(rest)))
    return simplify(value * scale)

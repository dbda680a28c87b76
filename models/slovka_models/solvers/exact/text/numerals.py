"""Whole numbers in Roman numerals and in Czech words, both ways."""

from collections.abc import Sequence

from slovka_core.czech.number_words import Kind, read_word
from slovka_core.czech.text import fold

MAX_ROMAN = 3999
_ROMAN = dict(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        "M CM D CD C XC L XL X IX V IV I".split(),
        strict=True,
    )
)
_SMALL = """nula jedna dva tři čtyři pět šest sedm osm devět deset jedenáct dvanáct třináct čtrnáct
    patnáct šestnáct sedmnáct osmnáct devatenáct""".split()
_TENS = "dvacet třicet čtyřicet padesát šedesát sedmdesát osmdesát devadesát".split()
_HUNDREDS = ["sto", "dvě stě", "tři sta", "čtyři sta", *(f"{word} set" for word in _SMALL[5:10])]
_SCALES = {10**6: ("milion", "miliony", "milionů"), 1000: ("tisíc", "tisíce", "tisíc")}
MAX_IN_WORDS = 10**9 - 1


def write_roman(value: int) -> str:
    letters = ""
    for size, group in _ROMAN.items():
        count, value = divmod(value, size)
        letters += group * count
    return letters


def read_roman(word: str) -> int | None:
    """Only the usual spelling is read: `IIII` is not."""
    value, rest = 0, word
    for size, group in _ROMAN.items():
        while rest.startswith(group):
            value, rest = value + size, rest[len(group) :]
    return value if 0 < value <= MAX_ROMAN and write_roman(value) == word else None


def write_in_words(value: int) -> str:
    if value < 20:
        return _SMALL[value]
    size = next(size for size in (*_SCALES, 100, 10) if value >= size)
    count, rest = divmod(value, size)
    if size in _SCALES:
        one, few, many = _SCALES[size]
        head = one if count == 1 else f"{write_in_words(count)} {few if count < 5 else many}"
    else:
        head = _HUNDREDS[count - 1] if size == 100 else _TENS[count - 2]
    return f"{head} {write_in_words(rest)}" if rest else head


def join_number_words(words: Sequence[str]) -> tuple[int, int]:
    """How many of the first words spell one number, at least one, and that number."""
    total = group = length = 0
    scale = 10**9
    for word in words:
        reading = read_word(word)
        # `6 tisíců` and `3 stovky` count places, which the grammar does.
        if (
            not reading
            or reading[0] is not Kind.CARDINAL
            or fold(word).startswith(("stov", "tisicu", "tuc"))
        ):
            break
        value = reading[1]
        if value in _SCALES and value < scale:
            total, group, scale = total + (group or 1) * value, 0, value
        elif value == 100 and 0 < group < 10:
            group *= 100
        elif length == 0 or (
            0 < value < 1000
            and group != 10
            and group % 10 ** len(str(value)) == 0
            and group % 100 != 10
            and (group or total)
        ):
            group += value
        else:
            break
        length += 1
    return max(length, 1), total + group

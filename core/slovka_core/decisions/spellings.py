"""Guesses at how a key would read if it gave another answer, the most faithful first."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from slovka_core.answers.kinds import Answer, Choice, Division, Listing, Quantity, TimeOfDay, Truth
from slovka_core.knowledge.units import convert
from slovka_core.numbers import Exact, simplify, write_number
from slovka_core.parts.asked import Asked

_NUMBER = re.compile(
    r"(?<![\w.,])(?:(?<![0-9)] )[-−–])?[0-9]+(?:[ \u00a0][0-9]{3}(?![0-9]))*"
    r"(?:[.,][0-9]+|/[1-9][0-9]*)?"
)
_CLOCK = re.compile(r"(?<![0-9])[0-9]{1,2}([:.])[0-9]{2}(?![0-9])")
_GROUPING = re.compile(r"(?<=[0-9])\s(?=[0-9]{3}(?![0-9]))")
_OPERATION = re.compile(r"[0-9)] ?[-–−+·×*x:] ?[0-9(]|[0-9] \. [0-9]")


def in_style_of(key: str, old: Answer, right: Answer, asked: Asked) -> Iterator[str]:
    numbers = list(_NUMBER.finditer(key))
    match old, right:
        case Quantity(), Quantity():
            yield from _with_result(key, numbers, old, right, asked)
            yield from _in_two_units(key, numbers, old, right, asked)
            if old.unit:
                yield str(Quantity(right.value, right.unit or asked.unit or old.unit))
        case TimeOfDay(), TimeOfDay() if len(_CLOCK.findall(key)) == 1:
            yield _CLOCK.sub(lambda clock: str(right).replace(":", clock[1]), key)
        case Truth(), Truth():  # a reason given for the old answer cannot stay
            yield str(right).capitalize() if key[:1].isupper() else str(right)
        case _ if len(values := _values(right)) == len(numbers) > 0:
            yield from _with_numbers(key, dict(zip(numbers, values, strict=True)))


def as_choice(key: str, old: Answer, right: Choice) -> Iterator[str]:
    """A letter for a letter, and an option's text for an option's text."""
    letter = old.letter if isinstance(old, Choice) else None
    if letter and (found := re.fullmatch(rf"(\W*|\w+: )({letter})(\W*)(\w.*)?", key, re.I)):
        before, written, after, option = found.groups()
        own = right.letter.lower() if written.islower() else right.letter
        if after or not option:
            yield before + own + after + (right.option if option else "")
    yield right.option


def _with_result(
    key: str, numbers: Sequence[re.Match[str]], old: Quantity, right: Quantity, asked: Asked
) -> Iterator[str]:
    """Working or a remark that rests on the old result must not go stale unseen."""
    results = [found for found in numbers if _value(found[0]) == old.value] or [*numbers[:1]]
    others = {_value(found[0]) for found in numbers if found not in results}
    if "=" in key or (others <= asked.phrasing.numbers and not _OPERATION.search(key)):
        for chosen in (results, results[-1:], results[:1]):
            yield from _with_numbers(key, dict.fromkeys(chosen, right.value))


def _in_two_units(
    key: str, numbers: Sequence[re.Match[str]], old: Quantity, right: Quantity, asked: Asked
) -> Iterator[str]:
    """`2 h 35 min`, which is read in its smaller unit."""
    unit = right.unit or asked.unit
    if len(numbers) != 2 or not (unit and old.unit) or unit.dimension != old.unit.dimension:
        return
    large, small = (_value(found[0]) for found in numbers)
    if large and (ratio := Fraction(old.value - small) / large) > 1:
        whole, rest = divmod(Fraction(convert(right.value, unit, old.unit)), ratio)
        yield from _with_numbers(key, {numbers[0]: whole, numbers[1]: simplify(rest)})


def _values(answer: Answer) -> list[Exact]:
    if isinstance(answer, Division):
        return [answer.quotient, answer.remainder]
    if isinstance(answer, Listing):
        return [value for item in answer.items for value in _values(item)]
    return [answer.value] if isinstance(answer, Quantity) else []


def _value(written: str) -> Exact:
    digits = re.sub("[−–]", "-", re.sub(r"\s", "", written)).replace(",", ".")
    return simplify(Fraction(digits))


def _with_numbers(key: str, values: Mapping[re.Match[str], Exact]) -> Iterator[str]:
    """First with the key's own decimal sign, thousands space and fraction bar."""
    space = _GROUPING.search(key)
    for keeps_signs in (True, False):
        guess = key
        for found, value in reversed(list(values.items())):
            number = _spelled(value, found[0], space[0] if space else "") if keeps_signs else None
            guess = guess[: found.start()] + (number or write_number(value)) + guess[found.end() :]
        yield guess


def _spelled(value: Exact, model: str, space: str) -> str:
    if "/" in model:
        return str(value)
    whole, comma, decimals = write_number(value).partition(",")
    if space and whole.isdecimal():
        whole = f"{int(whole):,}".replace(",", space)
    return whole + (comma and ("." if "." in model else ",")) + decimals

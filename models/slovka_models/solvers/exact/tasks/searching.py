"""Finds the numbers that fit a description, among all whole numbers or among those given."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import lcm

from slovka_core.answers.kinds import Name, Quantity, Truth
from slovka_models.solvers.exact.grammar import Rules
from slovka_models.solvers.exact.phrases.properties import Property
from slovka_models.solvers.exact.phrases.values import apply
from slovka_models.solvers.exact.terms import (
    Formula,
    Magnitude,
    SenselessError,
    Solved,
    combine,
    described,
    listed,
    solved,
    whole,
    work_out,
)

_MAX_TRIED = 1500  # enough to reach 98 765 from 99 999
_MAX_LISTED = 30

Description = tuple[Property, ...]

rules = Rules(
    quality="property | denial",
    description="qualities",
    extreme="$MOST | $LEAST",
    next_extreme="~AND extreme",
    calculation="both_extremes",
)


@rules("description", "qualities no_repeats")
def _without_repeats(qualities: Description, distinct: Property) -> Description:
    """Cards are used once each already, and two of them may be alike."""
    return qualities if any(one.among for one in qualities) else (*qualities, distinct)


@rules("qualities", "quality quality? quality? quality?")
def _qualities(*qualities: Property) -> Description:
    return qualities


def _fitting(description: Description, from_largest: bool = False) -> Iterator[int]:
    """Raises SenselessError if the search would be long or endless."""
    highs = [one.high for one in description if one.high is not None]
    low = max((one.low for one in description if one.low is not None), default=0)
    stride = lcm(*(one.stride for one in description))
    first = -(-low // stride) * stride
    candidates: Sequence[int] | None = next((one.among for one in description if one.among), None)
    if candidates is None:
        if from_largest and not highs:
            raise SenselessError
        candidates = range(first, min(highs, default=first + stride * _MAX_TRIED) + 1, stride)
    for tried, number in enumerate(reversed(candidates) if from_largest else candidates):
        if tried == _MAX_TRIED:
            raise SenselessError
        if all(one.holds(number) for one in description):
            if number == 0:  # schools differ on whether it counts
                raise SenselessError
            yield number


def _text(description: Description) -> str:
    return ", ".join(one.text for one in description)


@rules("phrase", "description? extreme !next_extreme description?")
def _extreme(*captured: Description | str) -> Magnitude | None:
    description = tuple(one for item in captured if not isinstance(item, str) for one in item)
    is_largest = "MOST" in captured
    number = next(_fitting(description, is_largest), None)
    if number is None:
        return None
    return described(number, f"{'největší' if is_largest else 'nejmenší'} ({_text(description)})")


@rules("extremes", "extreme AND extreme")
def _extremes(*extremes: str) -> tuple[str, ...]:
    return extremes


@rules("both_extremes", "description? extremes description?")
def _both_extremes(*captured: tuple[Property | str, ...]) -> tuple[Formula, ...] | None:
    items = [one for item in captured for one in item]
    description = tuple(one for one in items if isinstance(one, Property))
    found = [_extreme(description, one) for one in items if isinstance(one, str)]
    return None if None in found else tuple(filter(None, found))


@rules("phrase", "operation both_extremes")
def _of_both(operation: str, extremes: Sequence[Formula]) -> Formula | None:
    return apply(operation, *extremes)


@rules("phrase", "both_extremes THEIR operation")
def _of_both_after(extremes: Sequence[Formula], operation: str) -> Formula | None:
    return apply(operation, *sorted(extremes, key=whole, reverse=True))


@rules("phrase", "description AFTER AFTER? digits", "description NEAREST? MORE digits")
def _next_such(description: Description, number: Magnitude) -> Magnitude | None:
    return _extreme((*description, Property(f"větší než {number}", low=whole(number) + 1)), "LEAST")


@rules("phrase", "description BEFORE digits", "NEAREST LESS description digits")
def _previous_such(description: Description, number: Magnitude) -> Magnitude | None:
    return _extreme((*description, Property(f"menší než {number}", high=whole(number) - 1)), "MOST")


rules("phrase", "NEAREST MORE description digits")(_next_such)


def _all_fitting(description: Description) -> list[int]:
    if not any(one.high is not None or one.among for one in description):
        raise SenselessError
    return list(_fitting(description))


def _listing(numbers: Sequence[int], description: Description) -> Solved | None:
    if not 0 < len(numbers) <= _MAX_LISTED:
        return None
    answer = listed([Solved(Quantity(number), ()) for number in numbers], is_ordered=False).answer
    return Solved(answer, (f"{_text(description)}: {', '.join(map(str, numbers))}",))


@rules("task", "!HOW_MANY !SIGN thought? description (wondering | WHO)* GAP?")
def _the_number(*captured: Formula | Description) -> Solved | None:
    description = next(item for item in captured if isinstance(item, tuple))
    numbers = _all_fitting(description)
    return _listing(numbers, description) if len(numbers) == 1 else None


@rules("task", "(&EACH | &LISTING | &PLURAL !ONE_TERM | WHAT ~PLURAL) !HOW_MANY !SIGN description")
def _all_numbers(description: Description) -> Solved | None:
    return _listing(_all_fitting(description), description)


@rules("task", "HOW_MANY ROUND? description")
def _count(description: Description) -> Solved | None:
    numbers = _all_fitting(description)
    if len(numbers) < 2 or (len(description) == 1 and description[0].text.startswith("mezi")):
        return None
    span = f"{numbers[0]}, {numbers[1]}, …, {numbers[-1]}"
    return solved(described(len(numbers), f"počet čísel {span}"))


@rules("phrase", "SUM EACH description")
@rules("gathered", "ADD_UP EACH description")
def _total(description: Description) -> Formula | None:
    numbers = _all_fitting(description)
    return (
        combine("+", [Magnitude(n) for n in numbers]) if 1 < len(numbers) <= _MAX_LISTED else None
    )


@rules("phrase", "$ORDINAL MULTIPLE digits")
def _nth_multiple(count: int, number: Magnitude) -> Formula:
    return combine("*", [Magnitude(count), number])


@rules("task", "(FIRST $NUMBER | $NUMBER FIRST) description")
def _first_few(count: int, description: Description) -> Solved | None:
    if count not in range(2, _MAX_LISTED):
        return None
    numbers = list(islice(_fitting(description), int(count)))
    return _listing(numbers, description) if len(numbers) == count else None


def fits(description: Description, value: Formula) -> bool:
    number = whole(value)
    return all(one.holds(number) for one in description)


@rules("task", "description plain_values")
def _selected(description: Description, values: Sequence[Formula]) -> Solved | None:
    numbers = [whole(value) for value in values if fits(description, value)]
    return _listing(numbers, description) if len(values) > 1 else None


@rules("task", "plain_values description")
def _selected_after(values: Sequence[Formula], description: Description) -> Solved | None:
    return _selected(description, values)


@rules("task", "HOW_MANY plain_values description")
def _count_selected(values: Sequence[Formula], description: Description) -> Solved | None:
    numbers = [str(whole(value)) for value in values if fits(description, value)]
    return (
        solved(described(len(numbers), f"počet čísel {', '.join(numbers)}")) if values[1:] else None
    )


@rules("task", "digits ~BELOW gap ~BELOW digits")
def _strictly_between(low: Magnitude, _: Formula, high: Magnitude) -> Solved | None:
    return _the_number(_between(low, high))


def _between(low: Magnitude, high: Magnitude) -> Description:
    return (Property(f"mezi {low} a {high}", low=whole(low) + 1, high=whole(high) - 1),)


@rules("task", "(&EACH | &LISTING | &PLURAL) !HOW_MANY AFTER? digits ~BELOW gap ~BELOW digits")
def _all_between(low: Magnitude, _: Formula, high: Magnitude) -> Solved | None:
    return _all_numbers(_between(low, high))


@rules("task", "!ROUND plain_values NEAREST TO? digits")
def _closest(values: Sequence[Formula], target: Magnitude) -> Solved | None:
    distances = {whole(value): abs(whole(value) - whole(target)) for value in values}
    nearest = [number for number, away in distances.items() if away == min(distances.values())]
    steps = tuple(f"{number}: o {away}" for number, away in distances.items())
    return Solved(Quantity(nearest[0]), steps) if values[1:] and len(nearest) == 1 else None


@rules("verdict", "value description")
def _judged(value: Formula, description: Description) -> Solved:
    holds = fits(description, value)
    line = f"{whole(value)} {'je' if holds else 'není'} {_text(description)}"
    return Solved(Truth(holds), (*work_out(value).steps, line))


@rules("task", "value (EVEN OR? ODD | ODD OR? EVEN)", "(EVEN OR? ODD | ODD OR? EVEN) value")
def _parity(value: Formula) -> Solved:
    word = "liché" if whole(value) % 2 else "sudé"
    return Solved(Name(word), (*work_out(value).steps, f"{whole(value)} je {word}"))

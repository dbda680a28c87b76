"""The largest or smallest of some values, and all of them in order."""

from collections.abc import Sequence
from itertools import pairwise

from slovka_core.answers.kinds import Listing, Quantity
from slovka_models.solvers.exact.grammar import Rules
from slovka_models.solvers.exact.terms import (
    Formula,
    Magnitude,
    SenselessError,
    Solved,
    in_one_unit,
    steps_of,
    work_out,
)

_FROM_LARGEST = {"MORE", "MOST", "FALLING", "ABOVE"}

rules = Rules(
    order="$RISING | $FALLING | (FROM | BEGIN) extreme ((AFTER | UP_TO | TO) (MOST | LEAST))?",
    sorting_word="SORT | so_far | COMPARE | in_roman | order",
    picking_word="so_far | COMPARE | PAIR | BOTH | IN_DIGITS | in_roman",
)


def ranked(values: Sequence[Formula], end: str) -> tuple[list[int], tuple[str, ...]]:
    """The values' positions, beginning at that end, and the steps."""
    amounts = in_one_unit([work_out(value) for value in values])
    if len(amounts) < 2:
        raise SenselessError
    is_falling = end in _FROM_LARGEST
    order = sorted(range(len(amounts)), key=lambda index: amounts[index].value, reverse=is_falling)
    line = str(amounts[order[0]])
    for before, index in pairwise(order):
        is_tie = amounts[before].value == amounts[index].value
        line += f" {'=' if is_tie else '>' if is_falling else '<'} {amounts[index]}"
    return order, (*steps_of(amounts), line)


def _quantity(value: Formula) -> Quantity:
    amount: Magnitude = work_out(value)
    return Quantity(amount.value, amount.unit)


@rules("task", "sorting_word* values sorting_word*")
@rules("framed", "values SORT NOUN sorting_word+")
def _sorted(*captured: str | tuple[Formula, ...]) -> Solved | None:
    values = next(item for item in captured if not isinstance(item, str))
    ends = [item for item in captured if isinstance(item, str)]
    if len({end in _FROM_LARGEST for end in ends}) != 1:
        return None
    order, steps = ranked(values, ends[0])
    return Solved(Listing(tuple(_quantity(values[index]) for index in order)), steps)


@rules("wanted", "picking_word* (direction | extreme) picking_word*")
def _wanted(end: str) -> tuple[tuple[str, int]]:
    return ((end, 0),)


@rules("wanted", "SECOND extreme")
def _runner_up(end: str) -> tuple[tuple[str, int]]:
    return ((end, 1),)


@rules("wanted", "extremes")
def _both_ends(ends: Sequence[str]) -> tuple[tuple[str, int], ...]:
    return tuple((end, 0) for end in ends)


@rules("picking", "!THAN !COMPOSE !FROM wanted")
def _picking(wanted: tuple[tuple[str, int], ...]) -> tuple[tuple[str, int], ...]:
    return wanted


def position_of(values: Sequence[Formula], end: str, rank: int) -> tuple[int, tuple[str, ...]]:
    """Raises SenselessError where two values share the rank."""
    order, steps = ranked(values, end)
    amounts = [amount.value for amount in in_one_unit([work_out(value) for value in values])]
    if any(amounts.count(amounts[index]) > 1 for index in order[: rank + 1]):
        raise SenselessError
    return order[rank], steps


@rules("task", "picking values")
def _picked(wanted: Sequence[tuple[str, int]], values: Sequence[Formula]) -> Solved:
    found = [position_of(values, end, rank) for end, rank in wanted]
    answers = tuple(_quantity(values[index]) for index, _ in found)
    return Solved(answers[0] if len(answers) == 1 else Listing(answers), found[0][1])


@rules("task", "picking_word* values picking")
def _picked_after(values: Sequence[Formula], wanted: Sequence[tuple[str, int]]) -> Solved:
    return _picked(wanted, values)

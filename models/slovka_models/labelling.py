"""Finds the calculation behind a key, so that a bank without expressions can be learned from.

The plainest calculation that reaches the key is the author's about nine times in ten. Wrong keys
add a little noise, which training bears. A far-fetched calculation is not taken.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from slovka_core.answers.expressions import OPERATORS, Expression, Operation
from slovka_core.numbers import Exact
from slovka_models.document import Document
from slovka_models.solvers.ranker.encoding import EVERYDAY
from slovka_models.solvers.ranker.features import describe

_MOST_LEAVES = 5
_MOST_NUMBERS = 6  # more of them combine into any key
# What makes a calculation far-fetched.
_STEP, _LEFT_OUT, _KNOWN, _EVERYDAY, _REPEATED, _ROUNDED = 1.0, 0.6, 0.2, 2.0, 1.1, 1.2
_FAR_FETCHED = 4.5

_Ways = dict[Exact, tuple[float, Expression]]  # the cheapest way to each value


def expression_behind(document: Document, key: Exact) -> Expression | None:
    description = describe(document)
    if description is None:
        return None
    written = [operand.value for operand in description.operands if operand.is_written]
    known = [operand.value for operand in description.operands if not operand.is_written]
    if len(written) > _MOST_NUMBERS:
        return None
    allows_decimals = any(value.denominator != 1 for value in (key, *written))
    search = _Search(allows_decimals)
    for cost, leaves in sorted(_choices(written, known), key=lambda choice: choice[0]):
        if cost >= search.best_cost:
            break
        search.consider(leaves, cost, key)
    return search.best


def _choices(written: list[Exact], known: list[Exact]) -> Iterator[tuple[float, tuple[Exact, ...]]]:
    """Some of the text's numbers, and at most one that it does not give, or gives only once."""
    extras = [(_KNOWN, value) for value in known]
    extras += [(_EVERYDAY, value) for value in EVERYDAY]
    for size in range(1, min(len(written), _MOST_LEAVES) + 1):
        for chosen in combinations(written, size):
            cost = _STEP * (size - 1) + _LEFT_OUT * min(len(written) - size, 2)
            if size > 1:
                yield cost, chosen
            if size < _MOST_LEAVES:
                for price, extra in (*extras, *((_REPEATED, value) for value in chosen)):
                    yield cost + _STEP + price, (*chosen, extra)


class _Search:
    def __init__(self, allows_decimals: bool) -> None:
        self._allows_decimals = allows_decimals
        self._ways: dict[tuple[Exact, ...], _Ways] = {}
        self.best: Expression | None = None
        self.best_cost = _FAR_FETCHED

    def consider(self, leaves: tuple[Exact, ...], cost: float, key: Exact) -> None:
        if (way := self._reach(leaves).get(key)) and cost + way[0] < self.best_cost:
            self.best_cost, self.best = cost + way[0], way[1]

    def _reach(self, leaves: tuple[Exact, ...]) -> _Ways:
        """Every value that uses each of the leaves once."""
        if len(leaves) == 1:
            return {leaves[0]: (0, leaves[0])}
        if leaves not in self._ways:
            ways: _Ways = {}
            for first, second in _halves(leaves):
                for left, (left_cost, left_way) in self._reach(first).items():
                    for right, (right_cost, right_way) in self._reach(second).items():
                        for sign, price in self._signs(left, right):
                            value, cost = (
                                OPERATORS[sign](left, right),
                                left_cost + right_cost + price,
                            )
                            if value not in ways or cost < ways[value][0]:
                                ways[value] = cost, Operation(sign, left_way, right_way)
            self._ways[leaves] = ways
        return self._ways[leaves]

    def _signs(self, left: Exact, right: Exact) -> Iterator[tuple[str, float]]:
        """Sums are commoner than products, and those than quotients."""
        yield "+", 0
        if left >= right:
            yield "-", 0.01
        if left in (0, 1) or right in (0, 1):
            return
        yield "*", 0.02
        if self._allows_decimals or not left % right:
            yield "/", 0.03
        elif left > right:
            yield "//", _ROUNDED
            yield "%", _ROUNDED


def _halves(leaves: Sequence[Exact]) -> Iterator[tuple[tuple[Exact, ...], tuple[Exact, ...]]]:
    """The longest first half comes first, so that a sum is added up from the left."""
    places = range(len(leaves))
    for size in reversed(range(1, len(leaves))):
        for first in combinations(places, size):
            yield (
                tuple(leaves[at] for at in first),
                tuple(leaves[at] for at in places if at not in first),
            )

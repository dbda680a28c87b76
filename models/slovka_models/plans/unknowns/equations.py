"""Finds shares from their links, by counting equal parts as a pupil does."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from slovka_core.answers.expressions import Expression, Operation, evaluate
from slovka_core.numbers import Exact, divide, simplify


class Link(NamedTuple):
    """Share `one` is `factor` times share `other`, and `offset` more."""

    one: int
    other: int
    factor: Exact
    offset: Exact

    def reversed(self) -> "Link":
        return Link(self.other, self.one, divide(1, self.factor), divide(-self.offset, self.factor))


class Total(NamedTuple):
    value: Expression
    counts: Sequence[Exact]  # how many times it holds each share


class _Size(NamedTuple):
    """So many equal parts, and something over."""

    parts: Exact
    over: Exact

    def through(self, link: Link) -> "_Size":
        return _Size(
            simplify(self.parts * link.factor), simplify(self.over * link.factor + link.offset)
        )


class _Layout(NamedTuple):
    sizes: dict[int, _Size]  # the first is one part
    path: list[Link]  # each leads from a share that is known by then
    spare: list[Link]


def find_shares(count: int, links: Sequence[Link], total: Total | None) -> list[Expression] | None:
    """None unless there are just enough facts."""
    layouts = (_lay_out(base, links) for base in range(count))
    sizes, path, spare = min(layouts, key=_awkwardness)
    if len(sizes) < count or len(spare) + bool(total) != 1:
        return None
    part = _from_total(sizes, total) if total else _from_link(sizes, spare[0])
    if part is None:
        return None
    shares = {next(iter(sizes)): part}
    for link in path:
        shares[link.one] = plus(times(shares[link.other], link.factor), link.offset)
    return [shares[index] for index in range(count)]


def _lay_out(base: int, links: Sequence[Link]) -> _Layout:
    sizes, path, spare = {base: _Size(1, 0)}, [], list(links)
    while link := next((k for k in spare if (k.one in sizes) != (k.other in sizes)), None):
        spare.remove(link)
        path.append(link := link if link.other in sizes else link.reversed())
        sizes[link.one] = sizes[link.other].through(link)
    return _Layout(sizes, path, spare)


def _awkwardness(layout: _Layout) -> tuple[int, int]:
    sizes = layout.sizes.values()
    return (
        sum(size.parts.denominator + size.over.denominator for size in sizes),
        sum(size.over < 0 for size in sizes),
    )


def _from_total(sizes: dict[int, _Size], total: Total) -> Expression:
    """What is over is taken off, and the rest is divided by the number of parts."""
    rest = total.value
    for index, size in sizes.items():
        rest = plus(rest, -size.over * total.counts[index])
    parts = [simplify(size.parts * total.counts[index]) for index, size in sizes.items()]
    return Operation("/", rest, len(parts) if set(parts) == {1} else added(parts))


def _from_link(sizes: dict[int, _Size], link: Link) -> Expression | None:
    """A share is told in two ways, so what the parts differ by is known."""
    fewer, more = sorted((sizes[link.one], sizes[link.other].through(link)))
    if fewer.parts == more.parts:
        return None
    gap = plus(fewer.over, -more.over) if fewer.over else -more.over
    return Operation("/", gap, Operation("-", more.parts, fewer.parts))


def plus(expression: Expression, amount: Exact) -> Expression:
    sign = "+" if amount > 0 else "-"
    return Operation(sign, expression, simplify(abs(amount))) if amount else expression


def times(expression: Expression, factor: Exact) -> Expression:
    """Two thirds are found by dividing by three, and then doubling."""
    if factor.denominator != 1:
        expression = Operation("/", expression, factor.denominator)
    return Operation("*", expression, factor.numerator) if factor.numerator != 1 else expression


def added(terms: Sequence[Expression]) -> Expression:
    return reduce(lambda left, right: Operation("+", left, right), terms)


def by_size(shares: Sequence[Expression]) -> list[Expression]:
    return sorted(shares, key=evaluate)

"""A small grammar engine that finds every reading of a row of symbols.

A rule is a pattern, and a function of what the pattern captures:

    TAG       a symbol with that tag; harmless symbols before it are passed over
    ~TAG      the very next symbol
    $TAG      captures the symbol's value (`~$TAG` does both)
    name      another rule, whose result is captured
    &TAG      the text has this tag somewhere; !TAG: it has not
    &name     that rule matches here, and is not consumed; !name: it does not
    ( | ) ? * +   as in regular expressions

A function that returns None or False, or raises ArithmeticError, rejects that reading. One that
returns True only checks, and nothing is captured. No rule may begin with itself.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeAlias, TypeVar

from slovka_models.solvers.exact.text.symbols import TaggedSymbol

MAX_EFFORT = 20_000  # partial readings of one text; usual ones take hundreds

_MAX_DEPTH = 45  # rules within rules: about a dozen pairs of brackets

_Action = TypeVar("_Action", bound=Callable[..., Hashable])
_Found: TypeAlias = Sequence[
    tuple[int, tuple[Any, ...]]
]  # where each reading ends, and its captures
_Matcher: TypeAlias = Callable[["Chart", int], _Found]


class TooAmbiguousError(Exception):
    """The text has more readings, or deeper ones, than any instruction does."""


class Rules:
    """The rules of one family of exercises."""

    def __init__(self, **patterns: str) -> None:
        """The patterns given here have no function: they pass on what they capture."""
        self.entries = [(name, _compile(pattern)) for name, pattern in patterns.items()]

    def __call__(self, name: str, *patterns: str) -> Callable[[_Action], _Action]:
        def add(action: _Action) -> _Action:
            self.entries.append((name, _applying(action, _compile(" | ".join(patterns)))))
            return action

        return add


class SchoolGrammar:
    def __init__(self, families: Iterable[Rules]) -> None:
        self.rules: dict[str, list[_Matcher]] = defaultdict(list)
        for family in families:
            for name, matcher in family.entries:
                self.rules[name].append(matcher)
        self.rules = dict(self.rules)

    def read(self, name: str, symbols: Sequence[TaggedSymbol]) -> list[Any]:
        """What each reading of all the symbols means. Raises TooAmbiguousError."""
        chart = Chart(self.rules, symbols)
        found = chart.expand(name, 0)
        return list(dict.fromkeys(captures[0] for end, captures in found if end >= chart.end))


class Chart:
    """What has been found in one text, so that no rule is tried twice in one place."""

    def __init__(self, rules: dict[str, list[_Matcher]], symbols: Sequence[TaggedSymbol]) -> None:
        self.rules, self.symbols = rules, symbols
        self.tags = {tag for symbol in symbols for tag in symbol.senses}
        self.end = max((i + 1 for i, s in enumerate(symbols) if not s.is_skippable), default=0)
        self.found: dict[tuple[str, int], _Found] = {}
        self.effort = self.depth = 0
        # For each place, where each tag can be reached by passing over harmless symbols.
        self.reach: list[dict[str, tuple[int, ...]]] = [{}]
        for index in reversed(range(len(symbols))):
            beyond = self.reach[-1] if symbols[index].is_skippable else {}
            own = {tag: (index, *beyond.get(tag, ())) for tag in symbols[index].senses}
            self.reach.append(beyond | own)
        self.reach.reverse()

    def expand(self, name: str, start: int) -> _Found:
        found = self.found.get((name, start))
        if found is None:
            self.depth += 1
            if self.depth > _MAX_DEPTH:
                raise TooAmbiguousError
            readings = [reading for rule in self.rules[name] for reading in rule(self, start)]
            found = self.found[name, start] = list(dict.fromkeys(readings)) if readings else ()
            self.depth -= 1
        return found

    def spend(self, readings: int) -> None:
        self.effort += readings
        if self.effort > MAX_EFFORT:
            raise TooAmbiguousError


def _compile(pattern: str) -> _Matcher:
    pieces = re.findall(r"[~$&!]*\w+|\S", pattern)[::-1]
    matcher = _alternatives(pieces)
    if pieces:
        raise ValueError(f"Unbalanced brackets in {pattern!r}")
    return matcher


def _alternatives(pieces: list[str]) -> _Matcher:
    branches: list[list[_Matcher]] = [[]]
    while pieces and pieces[-1] != ")":
        piece = pieces.pop()
        if piece == "|":
            branches.append([])
        elif piece in "?*+":
            branches[-1].append(_repeated(branches[-1].pop(), piece))
        elif piece == "(":
            branches[-1].append(_alternatives(pieces))
            pieces.pop()
        else:
            branches[-1].append(_element(piece))
    matchers = [_sequence(branch) for branch in branches]
    if len(matchers) == 1:
        return matchers[0]
    return lambda chart, start: [found for match in matchers for found in match(chart, start)]


def _element(piece: str) -> _Matcher:
    name = piece.lstrip("~$&!")
    is_wanted = piece[0] == "&"
    if piece[0] in "&!" and name.islower():
        return lambda chart, start: (
            [(start, ())] if bool(chart.expand(name, start)) == is_wanted else ()
        )
    if name.islower():
        return lambda chart, start: chart.expand(name, start)
    if piece[0] in "&!":
        return lambda chart, start: [(start, ())] if (name in chart.tags) == is_wanted else ()
    is_adjacent, is_captured = "~" in piece, "$" in piece

    def match(chart: Chart, start: int) -> _Found:
        places = chart.reach[start].get(name)
        if not places:
            return ()
        return [
            (place + 1, (chart.symbols[place].senses[name],) if is_captured else ())
            for place in places
            if place == start or not is_adjacent
        ]

    return match


def _advance(chart: Chart, found: _Found, matcher: _Matcher) -> _Found:
    longer = [(end, head + tail) for start, head in found for end, tail in matcher(chart, start)]
    chart.spend(len(longer))
    return longer


def _sequence(matchers: list[_Matcher]) -> _Matcher:
    first, *rest = matchers

    def match(chart: Chart, start: int) -> _Found:
        found = first(chart, start)
        for matcher in rest:
            if not found:
                break
            found = _advance(chart, found, matcher)
        return found

    return match if rest else first


def _repeated(matcher: _Matcher, how: str) -> _Matcher:
    def match(chart: Chart, start: int) -> _Found:
        found = [] if how == "+" else [(start, ())]
        latest = matcher(chart, start)
        while latest:
            found += latest
            latest = () if how == "?" else list(dict.fromkeys(_advance(chart, latest, matcher)))
        return found

    return match


def _applying(action: Callable[..., Hashable], matcher: _Matcher) -> _Matcher:
    def match(chart: Chart, start: int) -> _Found:
        found = []
        for end, captures in matcher(chart, start):
            try:
                meaning = action(*captures)
            except ArithmeticError:
                continue
            if meaning is not None and meaning is not False:
                found.append((end, () if meaning is True else (meaning,)))
        return found

    return match

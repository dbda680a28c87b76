"""Where words that the grammar does not know can be passed over, and the quick test for a story."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

from slovka_models.solvers.exact.text.lexicon import (
    BESIDE_AN_INNER_GAP,
    BESIDE_ANY_FORMULA,
    STRANGE,
    senses_of,
)
from slovka_models.solvers.exact.text.symbols import OPERATORS, RELATIONS, TaggedSymbol

Symbols: TypeAlias = Sequence[TaggedSymbol]

# What a story lacks, and every task that may hold unknown words has.
_HINT = re.compile(
    r"""[+=<>·×*⋅÷≐→_…□☐○] | \.\.\. | [0-9)]\ ?[-–:x/]\ ?[0-9(] | [0-9]\ [?.]\ [0-9]  # a formula
      | [0-9][,;]\ [0-9]+[,;] | [IVX]{2}                                       # a list, a numeral
      | aokrouhl | [čČc][ií]sl | ímsk | tvrd[ií]
      | [pP][řr]e(?:ve[ďd]|po[čc]|pi[šs]) | [vV]yj[aá]d[řr] | (?:api[šs]|ve[ďd])(?:te)?\ je[hj]
      | Kolik\ \w+\ (?:m[ěe][řr][ií]|v[aá][žz][ií]|trv[aá])\? | mysl[ií]
      | olik\ (?:\w+\ )?(?:je\ to|to\ je|to\ bylo) | ^Kolik\ \w+\ (?:je|jsou|m[aá]|maj[ií])\b""",
    re.X,
)
_WORD = re.compile(r"[^\W0-9_]{2,}")
_VERBS = ("ADD", "ADD_UP", "SUBTRACT", "MULTIPLY", "DIVIDE")


def may_be_exercise(text: str) -> bool:
    """False for nearly every story, in microseconds."""
    return all(_may_be_known(word[0]) for word in _WORD.finditer(text)) or bool(_HINT.search(text))


def _may_be_known(word: str) -> bool:
    """Scanning cuts `pětkrát` and `půlhodina` in two, and reads Roman numerals."""
    is_compound = word.endswith(("krát", "krat")) or word.startswith(("půl", "čtvrt"))
    return senses_of(word) is not STRANGE or is_compound or word.isupper()


def _skipping(symbols: Symbols, is_idle: Callable[[int, TaggedSymbol], bool]) -> Symbols:
    return [
        replace(symbol, is_skippable=True) if is_idle(index, symbol) else symbol
        for index, symbol in enumerate(symbols)
    ]


def _is_strange(symbol: TaggedSymbol) -> bool:
    return symbol.means("STRANGE") and not symbol.is_skippable


def is_all_known(symbols: Symbols) -> bool:
    return not any(one.means("STRANGE", "WARY") and not one.is_skippable for one in symbols)


def _has(symbols: Symbols, *tags: str) -> bool:
    return any(symbol.means(*tags) for symbol in symbols)


def _has_pair(symbols: Symbols, firsts: Sequence[str], seconds: Sequence[str]) -> bool:
    return any(one.means(*firsts) and other.means(*seconds) for one, other in pairwise(symbols))


def without_chatter(symbols: Symbols) -> Symbols | None:
    """Skips opening sentences that say nothing of numbers, and the name of who speaks."""
    start = 0
    for index, symbol in enumerate(symbols):
        if not symbol.is_skippable and not symbol.means("STRANGE"):
            break
        if symbol.text in (".", "!"):
            start = index + 1
    names = tuple(
        first.text[:-1] or first.text
        for first, second in pairwise(symbols)
        if first.text.istitle() and second.means("SPEAKS", "ASIDE")
    )
    lenient = _skipping(
        symbols, lambda at, one: _is_strange(one) and (at < start or one.text.startswith(names))
    )
    return None if any(map(_is_strange, lenient)) else lenient


def _asks_something_else(symbols: Symbols) -> bool:
    """`Kolik gólů`, `kolik desítek`, `o kolik`, `výsledky sečti`."""
    return (
        _has_pair(symbols, ["HOW_MANY"], ["STRANGE", "PLACE", "TIMES"])
        or _has_pair(symbols, ["WHAT"], ["PLACE"])
        or (_has_pair(symbols, ["WHAT"], ["OPERATION"]) and not _has(symbols, "GAP"))
        or _has_pair(symbols, ["BY"], ["HOW_MANY"])
        or _has_pair(symbols, _VERBS, ["RESULT"])
        or _has_pair(symbols, ["RESULT"], _VERBS)
    )


def around_formula(symbols: Symbols) -> Symbols | None:
    """Skips the words before and after a formula in signs."""
    span = _formula_span(symbols)
    if not span or _asks_something_else(symbols):
        return None
    heading, formula = symbols[: span.start], symbols[span.start : span.stop]
    has_inner_gap = _has(formula, "EQUALS") and (
        _has_pair(formula, ["GAP"], [*OPERATORS, "EQUALS"])
        or _has_pair(formula, OPERATORS, ["GAP"])
    )
    names_the_drill = has_inner_gap or _repeats_operand(heading, formula)
    idle = BESIDE_ANY_FORMULA | BESIDE_AN_INNER_GAP if has_inner_gap else BESIDE_ANY_FORMULA

    def is_idle(index: int, symbol: TaggedSymbol) -> bool:
        if index in span:
            return False
        if symbol.means("NUMBER") and not symbol.means("PLACE"):
            # `tři čísla`, `dvakrát podtrhni`
            counts = _has(symbols[index + 1 : index + 3], "NOUN", "CALCULATE", "UNDERLINE")
            return (symbol.is_word and counts) or (names_the_drill and index < span.start)
        return not idle.isdisjoint(symbol.senses)

    return _skipping(symbols, is_idle)


def _formula_span(symbols: Symbols) -> range:
    """From the first sign's operand to the last one's."""
    firm = {index: symbol for index, symbol in enumerate(symbols) if not symbol.is_skippable}
    signs = [i for i, s in firm.items() if s.means(*OPERATORS, *RELATIONS, "GAP") and not s.is_word]
    if not signs:
        return range(0)
    operands = {
        index
        for index, symbol in firm.items()
        if symbol.means("NUMBER", "FRACTION", "OPEN", "CLOSE", "UNIT", "PART")
    }
    start, stop = signs[0], signs[-1] + 1
    while start - 1 in operands:
        start -= 1
    while stop in operands:
        stop += 1
    return range(start, stop)


def _repeats_operand(heading: Symbols, formula: Symbols) -> bool:
    """`Násob deseti: 37 · 10` names what is practised. `Vynásob deseti: 3 + 4` is an order."""
    numbers = {symbol.number for symbol in heading} - {None}
    return not _has(heading, "RESULT", "ADD", "SUBTRACT") and any(
        sign.means("TIMES", "OVER") and operand.number in numbers
        for sign, operand in pairwise(formula)
    )


def is_sum_asked_for(symbols: Symbols) -> bool:
    """Whether `3 : 2` without an equals sign is a sum: a word says so, or it stands apart."""
    span = _formula_span(symbols)
    if _has(symbols[span.start : span.stop], "UNIT") and any(map(_is_strange, symbols)):
        return False
    is_last = all(symbol.is_skippable for symbol in symbols[span.stop :])
    stands_apart = is_last and (span.start == 0 or symbols[span.start - 1].means("STOP"))
    return stands_apart or _has(symbols, "CALCULATE", *_VERBS)


def around_one_value(symbols: Symbols) -> Symbols | None:
    """Skips the sentence that gives a value to be rounded or converted: `Kniha stojí 287 Kč.`"""
    asking = [
        symbol for symbol in symbols if not symbol.means("COUNT")
    ]  # `počet diváků` is the value
    if _asks_something_else(asking) or _has(symbols, *OPERATORS):
        return None
    has_several = sum(symbol.means("NUMBER") for symbol in symbols) > 1
    if has_several and _has(symbols, "ROUND") and _has(asking, "HOW_MANY", "TOTAL"):
        return None  # it is their sum or difference that is to be rounded
    stops = [index for index, symbol in enumerate(symbols[:-1]) if symbol.means("STOP")]
    if _has(symbols, "ROUND"):
        frame = range(len(symbols))
    elif not stops and _has(symbols[-3:-2], "UNIT"):  # `Kolik gramů má půl kila salámu?`
        frame = range(len(symbols) - 2, len(symbols))
    else:
        frame = range(stops[0] if len(stops) == 1 else 0)
    return _skipping(symbols, lambda at, one: at in frame and one.means("STRANGE", "FITS"))

"""Number series, answered only when a simple rule fits more terms than it takes to fix it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise, takewhile

from slovka_core.answers.kinds import Listing, Quantity
from slovka_core.numbers import Exact, absolute, divide, simplify, write_number
from slovka_models.solvers.exact.terms import Solved
from slovka_models.solvers.exact.text.symbols import TaggedSymbol

_MAX_TERMS = 30
_MAX_ADDED = 10
# With these, something other than the missing terms is asked for.
_OTHER_TASKS = (
    *(
        "WARY",
        "MEND",
        "ROUGHLY",
        "ESTIMATE",
        "WHO",
        "NOT",
        "FALSE",
        "HOW_MANY",
        "SORT",
        "MOST",
        "LEAST",
        "ROUND",
        "UNIT",
        "RELATION",
    ),
    *("EQUALS", "COMPARE", "MEAN", "ADD_UP", "DIGIT", "WHETHER", "REMAINDER"),
)


def solve_series(symbols: Sequence[TaggedSymbol], has_options: bool) -> Solved | None:
    start, end = _longest_run(symbols)
    items = [symbol for symbol in symbols[start:end] if symbol.means("NUMBER", "GAP")]
    if sum(item.means("NUMBER") for item in items) < 3:
        return None
    words = [*symbols[:start], *symbols[end:]]
    terms = _with_wanted_terms(items, words, has_options)
    if terms is None or len(terms) > _MAX_TERMS or None not in terms:
        return None
    completions = {tuple(filled): lines for filled, lines in _completions(terms)}
    if len(completions) != 1:
        return None
    [(filled, lines)] = completions.items()
    if not _words_agree(words, filled, terms.count(None)):
        return None
    missing = [index for index, term in enumerate(terms) if term is None]
    answers = tuple(Quantity(filled[index]) for index in missing)
    steps = tuple(lines[max(index - 1, 0)] for index in missing)
    return Solved(answers[0] if len(answers) == 1 else Listing(answers), steps)


def _longest_run(symbols: Sequence[TaggedSymbol]) -> tuple[int, int]:
    """Of numbers and gaps, with or without commas."""
    separators = (
        ("COMMA", "ARROW", "MINUS") if any(one.means("SERIES") for one in symbols) else ("COMMA",)
    )
    best, start = (0, 0), 0
    for index, symbol in enumerate(symbols):
        is_term = symbol.means("NUMBER", "GAP") and not symbol.is_word
        if not is_term and not (symbol.means(*separators) and index > start):
            start = index + 1
        elif is_term and index + 1 - start > best[1] - best[0]:
            best = start, index + 1
    return best


def _with_wanted_terms(
    items: Sequence[TaggedSymbol], words: Sequence[TaggedSymbol], has_options: bool
) -> list[Exact | None] | None:
    """The terms, with None for each that is asked for. Nothing, if that is left open."""
    terms = [item.number for item in items]
    tail = list(takewhile(lambda item: item.means("GAP"), reversed(items)))
    if len(tail) > 1 or (tail and not tail[0].means("DOTS") and not _stated_count(words)):
        return terms
    if None in terms[: len(terms) - len(tail)]:
        return terms
    if not _asks_for_next(words) and (
        not tail or any(word.means("BEFORE", "RULE") for word in words)
    ):
        return None
    asks_several = any(word.means("PLURAL") for word in words) and not has_options
    count = _stated_count(words) or (0 if asks_several else 1)
    return [*terms[: len(terms) - len(tail)], *[None] * count] if count else None


def _asks_for_next(words: Sequence[TaggedSymbol]) -> bool:
    """`následujících` may only point at the numbers."""
    return any(word.means("NEXT") and not word.is_skippable for word in words) or any(
        (first.means("NEXT") and second.means("ONE_TERM"))
        or (first.means("NUMBER") and second.means("NEXT"))
        for first, second in pairwise(words)
    )


def _stated_count(words: Sequence[TaggedSymbol]) -> int:
    for before, word, after in zip(
        [words[0], *words] if words else [], words, [*words[1:], *words[-1:]], strict=False
    ):
        count = word.number
        is_counting = after.means("NOUN", "NEXT", "SERIES") or before.means("NEXT")
        if is_counting and count in range(1, _MAX_ADDED + 1):
            return int(count or 0)
    return 0


def _words_agree(words: Sequence[TaggedSymbol], terms: Sequence[Exact], asked: int) -> bool:
    """Every number in the instruction is the count of the terms asked for, or their step."""
    steps = {absolute(b - a) for a, b in pairwise(terms)}
    ratios = {divide(max(a, b), min(a, b)) for a, b in pairwise(terms) if a and b}
    allowed = {asked, *(steps if len(steps) <= 2 else ()), *(ratios if len(ratios) == 1 else ())}
    for word in words:
        if word.means(*_OTHER_TASKS, "ORDINAL", "FRACTION") and not word.means(
            "FIRST", "AND", "WITH"
        ):
            return False
        if word.means("SUM", "PRODUCT", "DIFFERENCE") and not any(w.means("BEFORE") for w in words):
            return False
        if word.means("NUMBER") and word.number not in allowed | ({2} if word.is_word else set()):
            return False
    return True


def _completions(terms: Sequence[Exact | None]) -> Iterator[tuple[list[Exact], list[str]]]:
    """The whole series under each rule that fits, with a line for each step."""
    known = [(index, term) for index, term in enumerate(terms) if term is not None]
    for moves in _rules(known, len(terms)):
        first, value = known[0]
        for sign, by in reversed(moves[:first]):
            value = value - by if sign == "+" else divide(value, by)
        filled = [simplify(value)]
        for sign, by in moves:
            filled.append(simplify(filled[-1] + by if sign == "+" else filled[-1] * by))
        is_plain = all("/" not in write_number(term) for term in filled)
        if is_plain and all(filled[index] == term for index, term in known):
            yield (
                filled,
                [_line(a, *move, b) for (a, b), move in zip(pairwise(filled), moves, strict=True)],
            )


_Move = tuple[str, Exact]


def _rules(known: Sequence[tuple[int, Exact]], length: int) -> Iterator[list[_Move]]:
    """The moves from each term to the next, under each rule that enough terms are known for."""
    places = range(length - 1)
    (first, a), (second, b) = known[:2]
    yield [("+", divide(b - a, second - first))] * len(places)
    steps = {i: (x, y) for (i, x), (j, y) in pairwise(known) if j == i + 1}
    if not steps:
        return
    at, (x, y) = next(iter(steps.items()))
    if x and y:
        yield [("*", divide(y, x))] * len(places)
    if at + 1 not in steps:
        return
    z = steps[at + 1][1]
    growth = (z - y) - (y - x)
    if len(known) > 3 or y - x == growth == 1:  # after 1, 2, 4, both 7 and 8 are natural
        yield [("+", y - x + growth * (place - at)) for place in places]
    if len(known) < 5:
        return
    for even in _moves_between(x, y):
        for odd in _moves_between(y, z):
            yield [odd if (place - at) % 2 else even for place in places]
    if at + 2 in steps and len(known) > 5:  # two series in turn
        turns = (z - x, steps[at + 2][1] - y)
        woven = [
            (y if (i - at) % 2 else x) + (i - at) // 2 * turns[(i - at) % 2] for i in range(length)
        ]
        yield [("+", later - earlier) for earlier, later in pairwise(woven)]
    if x != y and (ratio := divide(z - y, y - x)) in (2, 3):
        yield [("+", simplify((y - x) * Fraction(ratio) ** (place - at))) for place in places]
    if at == 0:  # each is the sum of the two before it
        sums = [x, y]
        while len(sums) < length:
            sums.append(sums[-1] + sums[-2])
        yield [("+", later - earlier) for earlier, later in pairwise(sums)]


def _moves_between(earlier: Exact, later: Exact) -> Iterator[_Move]:
    yield "+", later - earlier
    if earlier and later:
        yield "*", divide(later, earlier)


def _line(earlier: Exact, sign: str, by: Exact, later: Exact) -> str:
    if sign == "+":
        sign, by = "-" if by < 0 else "+", absolute(by)
    else:
        sign, by = (":", divide(1, by)) if absolute(by) < 1 else ("·", by)
    return f"{write_number(earlier)} {sign} {write_number(by)} = {write_number(later)}"

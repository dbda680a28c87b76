"""A problem's type: the formula over its numbers that solves it, such as `NUM1 - NUM2`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from slovka_core.answers.expressions import Expression, Operation, evaluate
from slovka_core.numbers import Exact
from slovka_models.document import Document
from slovka_models.solvers.base import Example

# A number of the text ("NUM1"), a constant, or [operator, left, right]. It is its own JSON.
Formula: TypeAlias = str | int | list[Any]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.intp]

COUNTS = range(1, 7)  # of numbers in a problem that can have a type
_SLOTS = {f"NUM{count}": count - 1 for count in COUNTS}
# Formulas that agree on these numbers, in both orders, are one type: `a + b - c` and `a - c + b`.
_PROBE = (987_654_319, 8_765_441, 76_543, 6_553, 541, 43)
_ON_ARRAYS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "//": np.floor_divide,
    "%": np.mod,
}
_HUGE = 10**30
_MIN_EXAMPLES = 3
_MAX_TYPES = 40  # of a family; the SVM's cost grows with the square


@dataclass(frozen=True)
class Family:
    """Examples, and the types that compete for them."""

    types: list[Formula]  # the commonest first
    documents: list[Document]
    labels: Indices  # into `types`; -1 for an example of a type too rare to learn
    stories: Indices

    def only(self, chosen: Flags | Indices) -> "Family":
        rows = np.arange(len(self.labels))[chosen]
        documents = [self.documents[row] for row in rows]
        return Family(self.types, documents, self.labels[rows], self.stories[rows])

    def folds(self, count: int) -> Indices:
        """Each example's fold, with a story's examples in one."""
        folds: Indices = np.unique(self.stories, return_inverse=True)[1] % count
        return folds

    def sample(self, size: int, seed: int) -> Indices:
        """The rows of `size` examples at most."""
        return np.sort(np.random.default_rng(abs(seed)).permutation(len(self.labels))[:size])


class Typed(NamedTuple):
    formula: Formula
    meaning: tuple[Exact, ...]  # equal for formulas that are algebraically equal


def families(examples: Iterable[Example]) -> dict[int, Family]:
    """By the count of numbers: a type competes only for problems with as many as its own have."""
    by_count: defaultdict[int, list[Example]] = defaultdict(list)
    for example in examples:
        by_count[len(example.document.numbers)].append(example)
    found = {count: family_of(by_count[count]) for count in COUNTS}
    return {count: family for count, family in found.items() if family.types}


def family_of(examples: Sequence[Example]) -> Family:
    typed = [type_of(example) for example in examples]
    spellings: defaultdict[tuple[Exact, ...], list[Formula]] = defaultdict(list)
    for formula, meaning in filter(None, typed):
        spellings[meaning].append(formula)
    commonest = sorted(spellings, key=lambda meaning: -len(spellings[meaning]))[:_MAX_TYPES]
    kept = [meaning for meaning in commonest if len(spellings[meaning]) >= _MIN_EXAMPLES]
    labels = {meaning: label for label, meaning in enumerate(kept)}
    return Family(
        [_usual(spellings[meaning]) for meaning in kept],
        [example.document for example in examples],
        np.array([labels.get(found.meaning, -1) if found else -1 for found in typed], np.intp),
        np.array([example.story for example in examples], np.intp),
    )


def _usual(formulas: list[Formula]) -> Formula:
    uses = Counter(map(repr, formulas))
    return max(formulas, key=lambda formula: uses[repr(formula)])


def type_of(example: Example) -> Typed | None:
    """None if no formula gives the example a feasible answer."""
    values = [number.value for number in example.document.numbers][: len(_SLOTS)]
    uses = [0] * len(values)

    def abstract(expression: Expression) -> Formula:
        if isinstance(expression, Operation):
            return [expression.operator, abstract(expression.left), abstract(expression.right)]
        places = [place for place, value in enumerate(values) if value == expression]
        if not places:
            return int(expression)
        place = min(places, key=uses.__getitem__)
        uses[place] += 1
        return f"NUM{place + 1}"

    formula = abstract(example.expression)
    rebuilt = instantiate(formula, example.document)
    if not slots(formula) or rebuilt is None or evaluate(rebuilt) != evaluate(example.expression):
        return None
    try:
        meaning = tuple(evaluate(_fill(formula, probe)) for probe in (_PROBE, _PROBE[::-1]))
    except ZeroDivisionError:
        return None
    return Typed(formula, meaning)


def slots(formula: Formula) -> set[str]:
    """The numbers of the text that it uses."""
    if isinstance(formula, list):
        return slots(formula[1]) | slots(formula[2])
    return {formula} if isinstance(formula, str) else set()


def instantiate(formula: Formula, document: Document) -> Expression | None:
    """None if infeasible: negative, or not whole although the text's numbers are."""
    values = [number.value for number in document.numbers]
    try:
        expression = _fill(formula, values)
        value = evaluate(expression)
    except (IndexError, ZeroDivisionError):  # too few numbers, or a zero among them
        return None
    return expression if value >= 0 and (value.denominator == 1 or _has_decimals(values)) else None


def _has_decimals(values: Sequence[Exact]) -> bool:
    return any(value.denominator != 1 for value in values)


def _larger_goes_first(formula: list[Any]) -> bool:
    """`NUM1 - NUM2` and `NUM2 - NUM1` are one type, because only one of them is ever feasible."""
    sign, left, right = formula
    return sign not in "+*" and isinstance(left, str) and isinstance(right, str)


def _fill(formula: Formula, values: Sequence[Exact], is_whole: bool = True) -> Expression:
    if not isinstance(formula, list):
        return values[_SLOTS[formula]] if isinstance(formula, str) else formula
    sides = [_fill(formula[1], values, False), _fill(formula[2], values, False)]
    if is_whole and _larger_goes_first(formula):
        sides.sort(key=evaluate, reverse=True)
    return Operation(formula[0], *sides)


def feasibility(types: Sequence[Formula], documents: Sequence[Document]) -> Flags:
    """Documents by types, in floating point for speed; `instantiate` has the last word."""
    numbers = np.array([_floats(document) for document in documents]).T
    with np.errstate(all="ignore"):
        values = np.array([_compute(formula, numbers) for formula in types])
        is_whole = np.abs(values - np.rint(values)) < 1e-9
        has_decimals = (numbers % 1 > 0).any(axis=0)
        feasible: Flags = np.isfinite(values) & (values > -1e-9) & (is_whole | has_decimals)
    return feasible.T


def _floats(document: Document) -> list[float]:
    """One a slot. Not a number where the text has none, or one that floats cannot count with."""
    values = (number.value for number in document.numbers)
    floats = [float(value) if -_HUGE < value < _HUGE else np.nan for value in values]
    return (floats + [np.nan] * len(_SLOTS))[: len(_SLOTS)]


def _compute(formula: Formula, numbers: Floats, is_whole: bool = True) -> Floats:
    if isinstance(formula, str):
        column: Floats = numbers[_SLOTS[formula]]
        return column
    if isinstance(formula, int):
        return np.full(numbers.shape[1], float(formula))
    left, right = _compute(formula[1], numbers, False), _compute(formula[2], numbers, False)
    if is_whole and _larger_goes_first(formula):
        left, right = np.maximum(left, right), np.minimum(left, right)
    return _ON_ARRAYS[formula[0]](left, right)

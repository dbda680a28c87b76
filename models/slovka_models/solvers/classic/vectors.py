"""Word-frequency vectors: for each type, the sum of α·ω over a problem's terms."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from slovka_models.document import Document
from slovka_models.solvers.base import Example, OnProgress, Recipe, State, check_shape
from slovka_models.solvers.classic.genetic import MAX_WEIGHT, Weights, evolve
from slovka_models.solvers.classic.problem_types import (
    Family,
    Floats,
    Formula,
    Indices,
    families,
    feasibility,
    slots,
)
from slovka_models.solvers.classic.terms import GENES, terms

# α for GENES, as the genetic search found it on the corpus, starting from equal weights.
SHIPPED_WEIGHTS: Weights = (2, 2, 8, 7, 5, 5, 5, 5, 5, 4, 2, 1, 5, 5, 5, 6)

_MIN_PROBLEMS = 2  # a term that fewer problems hold says nothing
_SMOOTHING = 2  # times the root of the family's size: average problems added to every type
_FOLDS = 10


@dataclass(frozen=True)
class Frequencies:
    """How many problems of each type of one family hold each term."""

    types: list[Formula]
    vocabulary: list[str]  # the first term is empty, and every problem holds it
    counts: NDArray[np.uint32]  # terms by types
    weights: Weights

    @classmethod
    def load(cls, state: State) -> Self:
        data = state.data
        vocabulary = data["vocabulary"].split("\n")
        check_shape("counts", state.arrays["counts"], (len(vocabulary), len(data["types"])))
        return cls(data["types"], vocabulary, state.arrays["counts"], tuple(data["weights"]))

    def dump(self) -> State:
        data = {"types": self.types, "weights": list(self.weights)}
        return State(data | {"vocabulary": "\n".join(self.vocabulary)}, {"counts": self.counts})

    def vectors(self, documents: Sequence[Document]) -> Floats:
        rows = [_rows(self._index, terms(document)) for document in documents]
        starts = np.cumsum([0, *map(len, rows[:-1])])
        return np.add.reduceat(self._table[np.fromiter(chain(*rows), np.intp)], starts)

    @cached_property
    def _index(self) -> dict[str, int]:
        return _index(self.vocabulary)

    @cached_property
    def _table(self) -> Floats:
        return _omega(self.counts) * _alpha(self.weights)[_genes(self.vocabulary), None]


class TermCounts:
    """Counts a family's terms, and gives its examples the vectors that new problems would get."""

    def __init__(self, family: Family) -> None:
        self.family = family = _ordinary(family)
        self.feasible = feasibility(family.types, family.documents)
        found = [terms(document) for document in family.documents]
        uses = Counter(chain.from_iterable(found))
        self._vocabulary = ["", *sorted(term for term in uses if uses[term] >= _MIN_PROBLEMS)]
        index = _index(self._vocabulary)
        self._rows = [_rows(index, held) for held in found]
        self._counts = self._count(np.arange(len(found)))

    def frequencies(self, weights: Weights) -> Frequencies:
        return Frequencies(self.family.types, self._vocabulary, self._counts, weights)

    def vectors(self, weights: Weights) -> Floats:
        """Each from the counts of other stories, because its own words give its type away."""
        return _alpha(weights) @ self._omega_by_gene

    @cached_property
    def _omega_by_gene(self) -> Floats:
        genes, folds = _genes(self._vocabulary), self.family.folds(_FOLDS)
        sums = np.zeros((len(self._rows), len(GENES) + 1, len(self.family.types)))
        for fold in range(_FOLDS):
            members = np.flatnonzero(folds == fold)
            examples, rows = self._occurrences(members)
            omega = _omega(self._counts - self._count(members))
            np.add.at(sums, (examples, genes[rows]), omega[rows])
        return sums

    def _count(self, members: Indices) -> NDArray[np.uint32]:
        counts = np.zeros((len(self._vocabulary), len(self.family.types)), np.uint32)
        examples, rows = self._occurrences(members)
        np.add.at(counts, (rows, self.family.labels[examples]), 1)
        return counts

    def _occurrences(self, members: Indices) -> tuple[Indices, Indices]:
        """The example and the row of every term that these examples hold."""
        rows = [self._rows[member] for member in members]
        examples = np.repeat(members, np.fromiter(map(len, rows), np.intp))
        return examples, np.fromiter(chain.from_iterable(rows), np.intp)


def count_and_weigh(
    examples: Sequence[Example],
    count_right: Callable[[TermCounts, Weights], int],
    recipe: Recipe,
    progress: OnProgress,
) -> tuple[dict[int, TermCounts], Weights]:
    """Each family's tally, and α: as shipped, or evolved so that more examples come out right."""
    tallies = {count: TermCounts(family) for count, family in families(examples).items()}
    if not recipe.evolve:
        return tallies, SHIPPED_WEIGHTS

    def fitness(weights: Weights) -> int:
        return sum(count_right(tally, weights) for tally in tallies.values())

    return tallies, evolve(fitness, SHIPPED_WEIGHTS, recipe.seed, progress)


def _ordinary(family: Family) -> Family:
    """The examples that have a type, less every other one that leaves a number unused.

    A corpus holds many such traps to teach with, and a classifier of words would come to
    expect them in problems that have none.
    """
    typed = family.only(family.labels >= 0)
    used = np.array([len(slots(formula)) for formula in typed.types])[typed.labels]
    traps = np.flatnonzero(used < [len(document.numbers) for document in typed.documents])
    return typed.only(np.delete(np.arange(len(used)), traps[1::2]))


def _omega(counts: NDArray[Any]) -> Floats:
    """The logarithm of how many times commoner each term is in each type than in all."""
    sizes = counts[0].astype(float)
    totals = counts.sum(axis=1, keepdims=True)
    usual = np.maximum(totals, 1) / max(sizes.sum(), 1)
    added = _SMOOTHING * np.sqrt(sizes.sum() + 1)
    omega: Floats = np.log((counts / usual + added) / (sizes + added))
    omega[totals[:, 0] < _MIN_PROBLEMS] = 0
    omega[0] = np.log(sizes + 1)  # the empty term tells how common the type itself is
    return omega


def _alpha(weights: Weights) -> Floats:
    """Scaled so that a middling weight is 1, which the empty term always has."""
    return np.append(np.divide(weights, MAX_WEIGHT / 2), 1)


def _genes(vocabulary: list[str]) -> Indices:
    positions = _index([*GENES, ""])
    return np.array([positions[term[:2]] for term in vocabulary])


def _index(vocabulary: list[str]) -> dict[str, int]:
    return {term: row for row, term in enumerate(vocabulary)}


def _rows(index: dict[str, int], held: Iterable[str]) -> list[int]:
    return [0, *filter(None, map(index.get, held))]

"""Word-frequency vectors: for each type, the sum of α·ω over a problem's terms."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from slovka_models.document import Document
from slovka_models.solvers.base import State
from slovka_models.solvers.problem_types import Family, Flags, Floats, Formula, Indices
from slovka_models.solvers.terms import GENES, terms

Weights: TypeAlias = tuple[int, ...]  # α, one for each of GENES
SHIPPED_WEIGHTS: Weights = (5,) * len(GENES)

_MIN_PROBLEMS = 2
_SMOOTHING = 30  # problems of average wording that are added to every type
_FOLDS = 10


@dataclass(frozen=True)
class Frequencies:
    """How many problems of each type of one family hold each term."""

    types: list[Formula]
    vocabulary: list[str]
    counts: NDArray[np.uint16]  # terms by types; the first term is empty, and in every problem
    weights: Weights

    @classmethod
    def load(cls, state: State, name: str) -> Self:
        data = state.data[name]
        vocabulary = data["vocabulary"].split("\n")
        return cls(data["types"], vocabulary, state.arrays[f"{name}_counts"], (*data["weights"],))

    def dump(self, name: str) -> State:
        data = {
            "types": self.types,
            "vocabulary": "\n".join(self.vocabulary),
            "weights": list(self.weights),
        }
        return State({name: data}, {f"{name}_counts": self.counts})

    def vectors(self, documents: Sequence[Document]) -> Floats:
        return _sum_rows(self._table, [_rows(self._index, terms(d)) for d in documents])

    @cached_property
    def _index(self) -> dict[str, int]:
        return _index(self.vocabulary)

    @cached_property
    def _table(self) -> Floats:
        alpha = np.array([*self.weights, np.mean(self.weights)]) / np.mean(self.weights)
        table: Floats = _omega(self.counts) * alpha[_genes(self.vocabulary), None]
        return table


class Tally:
    """Counts a family's terms, and gives its examples the vectors that new problems would get."""

    def __init__(self, family: Family) -> None:
        self.family = family = family.only(family.labels >= 0)
        found = [terms(document) for document in family.documents]
        uses = Counter(chain.from_iterable(found))
        self._vocabulary = ["", *sorted(term for term in uses if uses[term] >= _MIN_PROBLEMS)]
        index = _index(self._vocabulary)
        self._rows = [_rows(index, held) for held in found]
        self._counts = self._count(np.arange(len(found)))
        self.folds: Indices = np.unique(family.stories, return_inverse=True)[1] % _FOLDS

    def frequencies(self, weights: Weights) -> Frequencies:
        counts = np.minimum(self._counts, np.iinfo(np.uint16).max).astype(np.uint16)
        return Frequencies(self.family.types, self._vocabulary, counts, weights)

    def vectors(self, weights: Weights) -> Floats:
        """Each from the counts of other stories: its own words would give its type away."""
        alpha = np.array([*weights, np.mean(weights)]) / np.mean(weights)
        vectors: Floats = alpha @ self._by_gene
        return vectors

    @cached_property
    def _by_gene(self) -> Floats:
        genes = _genes(self._vocabulary)
        sums = np.zeros((len(self._rows), len(GENES) + 1, len(self.family.types)))
        for fold in range(_FOLDS):
            members = np.flatnonzero(self.folds == fold)
            examples, rows = self._occurrences(members)
            omega = _omega(self._counts - self._count(members))
            np.add.at(sums, (examples, genes[rows]), omega[rows])
        return sums

    def _occurrences(self, members: Indices) -> tuple[Indices, Indices]:
        rows = [self._rows[member] for member in members]
        examples = np.repeat(members, np.fromiter(map(len, rows), np.intp))
        return examples, np.fromiter(chain.from_iterable(rows), np.intp)

    def _count(self, members: Indices) -> Indices:
        counts = np.zeros((len(self._vocabulary), len(self.family.types)), np.intp)
        examples, rows = self._occurrences(members)
        np.add.at(counts, (rows, self.family.labels[examples]), 1)
        return counts


def _omega(counts: NDArray[Any]) -> Floats:
    """The logarithm of how many times commoner each term is in each type than in all."""
    sizes = counts[0].astype(float)
    totals = counts.sum(axis=1, keepdims=True)
    usual = np.maximum(totals, 1) / max(sizes.sum(), 1)
    omega: Floats = np.log((counts / usual + _SMOOTHING) / (sizes + _SMOOTHING))
    omega[totals[:, 0] < _MIN_PROBLEMS] = 0
    omega[0] = np.log(sizes + 1)
    return omega


def _genes(vocabulary: list[str]) -> Indices:
    positions = {gene: position for position, gene in enumerate([*GENES, ""])}
    return np.array([positions[term[:2]] for term in vocabulary])


def _index(vocabulary: list[str]) -> dict[str, int]:
    return {term: row for row, term in enumerate(vocabulary)}


def _rows(index: dict[str, int], held: list[str]) -> list[int]:
    return [0, *filter(None, map(index.get, held))]


def _sum_rows(table: Floats, rows: list[list[int]]) -> Floats:
    starts = np.cumsum([0, *map(len, rows[:-1])])
    return np.add.reduceat(table[np.fromiter(chain.from_iterable(rows), np.intp)], starts)


def relative(vectors: Floats, feasible: Flags) -> Floats:
    """From 1 for the best feasible type down towards 0, which is what infeasible types get."""
    best = np.max(vectors, axis=1, keepdims=True, where=feasible, initial=-np.inf)
    return np.exp((vectors - best) / _SOFTNESS, where=feasible, out=np.zeros_like(vectors))


_SOFTNESS = 8

"""The paper's sMAX: the type is the largest component of the word-frequency vector."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from slovka_core.grading.predictions import Prediction
from slovka_models.document import Document
from slovka_models.solvers.base import Example, OnProgress, Recipe, State
from slovka_models.solvers.classic.classifying import (
    NO_FEASIBLE_EXPRESSION,
    best_first,
    classify,
    join_states,
    split_states,
)
from slovka_models.solvers.classic.genetic import Weights
from slovka_models.solvers.classic.problem_types import Formula, feasibility
from slovka_models.solvers.classic.terms import terms
from slovka_models.solvers.classic.vectors import Frequencies, TermCounts, count_and_weigh


@dataclass(frozen=True)
class MaxSolver:
    frequencies: dict[int, Frequencies]  # by the count of numbers

    @classmethod
    def train(cls, examples: Sequence[Example], recipe: Recipe, progress: OnProgress) -> Self:
        tallies, weights = count_and_weigh(examples, _count_right, recipe, progress)
        return cls({count: tally.frequencies(weights) for count, tally in tallies.items()})

    @classmethod
    def load(cls, state: State) -> Self:
        return cls({count: Frequencies.load(part) for count, part in split_states(state).items()})

    @staticmethod
    def features(document: Document) -> object:
        return sorted(terms(document)), [str(number.value) for number in document.numbers]

    def dump(self) -> State:
        return join_states(self.frequencies)

    def solve(self, documents: Sequence[Document]) -> list[Prediction]:
        classifiers = {count: partial(_rank, found) for count, found in self.frequencies.items()}
        return classify(documents, classifiers, NO_FEASIBLE_EXPRESSION)


def _rank(frequencies: Frequencies, documents: Sequence[Document]) -> Iterator[Iterator[Formula]]:
    types = frequencies.types
    return best_first(types, frequencies.vectors(documents), feasibility(types, documents))


def _count_right(tally: TermCounts, weights: Weights) -> int:
    chosen = np.where(tally.feasible, tally.vectors(weights), -np.inf).argmax(axis=1)
    return int((chosen == tally.family.labels).sum())

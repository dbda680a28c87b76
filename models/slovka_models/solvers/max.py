"""The paper's sMAX: the type is the largest component of the word-frequency vector."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

from slovka_core.predictions import Prediction
from slovka_models.document import Document
from slovka_models.solvers.base import Example, OnProgress, Recipe, State
from slovka_models.solvers.problem_types import (
    Formula,
    best_first,
    classify,
    families,
    feasibility,
)
from slovka_models.solvers.vectors import SHIPPED_WEIGHTS, Frequencies, Tally


@dataclass(frozen=True)
class MaxSolver:
    frequencies: dict[int, Frequencies]  # by the count of numbers

    @classmethod
    def train(cls, examples: Sequence[Example], recipe: Recipe, progress: OnProgress) -> Self:
        tallies = [Tally(family) for family in families(examples)]
        return cls({tally.family.count: tally.frequencies(SHIPPED_WEIGHTS) for tally in tallies})

    @classmethod
    def load(cls, state: State) -> Self:
        return cls({int(count): Frequencies.load(state, count) for count in state.data})

    def dump(self) -> State:
        state = State()
        for count, frequencies in self.frequencies.items():
            part = frequencies.dump(str(count))
            state.data.update(part.data)
            state.arrays.update(part.arrays)
        return state

    def solve(self, documents: Sequence[Document]) -> list[Prediction]:
        classifiers = {count: partial(_rank, found) for count, found in self.frequencies.items()}
        return classify(documents, classifiers, declined="no_feasible_expression")


def _rank(frequencies: Frequencies, documents: Sequence[Document]) -> Iterator[Iterator[Formula]]:
    types = frequencies.types
    return best_first(types, frequencies.vectors(documents), feasibility(types, documents))

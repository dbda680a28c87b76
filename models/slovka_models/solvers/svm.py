"""The paper's sSVM: an RBF support vector machine on standardised word-frequency vectors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from slovka_core.predictions import Prediction
from slovka_models.document import Document
from slovka_models.solvers.base import Example, OnProgress, Recipe, State
from slovka_models.solvers.problem_types import (
    Floats,
    Formula,
    best_first,
    classify,
    families,
    feasibility,
)
from slovka_models.solvers.support_vectors import Machine
from slovka_models.solvers.vectors import SHIPPED_WEIGHTS, Frequencies, Tally, Weights, relative


@dataclass(frozen=True)
class FamilySvm:
    frequencies: Frequencies
    scale: Floats
    machine: Machine

    @classmethod
    def fit(cls, tally: Tally, weights: Weights) -> Self:
        family = tally.family
        vectors = relative(tally.vectors(weights), feasibility(family.types, family.documents))
        scale = np.maximum(vectors.std(axis=0), 0.1)
        return cls(tally.frequencies(weights), scale, Machine.fit(vectors / scale, family.labels))

    def __call__(self, documents: Sequence[Document]) -> Iterator[Iterator[Formula]]:
        types = self.frequencies.types
        feasible = feasibility(types, documents)
        vectors = relative(self.frequencies.vectors(documents), feasible) / self.scale
        return best_first(types, self.machine.votes(vectors, feasible), feasible)


@dataclass(frozen=True)
class SvmSolver:
    machines: dict[int, FamilySvm]  # by the count of numbers

    @classmethod
    def train(cls, examples: Sequence[Example], recipe: Recipe, progress: OnProgress) -> Self:
        tallies = [Tally(family) for family in families(examples)]
        return cls({t.family.count: FamilySvm.fit(t, SHIPPED_WEIGHTS) for t in tallies})

    @classmethod
    def load(cls, state: State) -> Self:
        return cls(
            {
                int(count): FamilySvm(
                    Frequencies.load(state, count),
                    state.arrays[f"{count}_scale"],
                    Machine(*(state.arrays[f"{count}_{f.name}"] for f in fields(Machine))),
                )
                for count in state.data
            }
        )

    def dump(self) -> State:
        state = State()
        for count, svm in self.machines.items():
            part = svm.frequencies.dump(str(count))
            state.data.update(part.data)
            state.arrays.update(part.arrays)
            state.arrays[f"{count}_scale"] = svm.scale
            for f in fields(Machine):
                state.arrays[f"{count}_{f.name}"] = getattr(svm.machine, f.name)
        return state

    def solve(self, documents: Sequence[Document]) -> list[Prediction]:
        return classify(documents, self.machines, declined="no_feasible_expression")

"""The paper's sSVM: an RBF support vector machine on word-frequency vectors."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, fields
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
from slovka_models.solvers.classic.problem_types import Flags, Floats, Formula, feasibility
from slovka_models.solvers.classic.support_vectors import Machine
from slovka_models.solvers.classic.terms import terms
from slovka_models.solvers.classic.vectors import Frequencies, TermCounts, count_and_weigh

_SOFTNESS = 12  # the lag behind the best component at which another falls to 1/e
_MAX_FITTED = 2000  # examples of a family, which bounds its support vectors and so its cost
_SEARCHED = 4000  # examples in all that the genetic search cross-validates on
_FOLDS = 3


@dataclass(frozen=True)
class FamilySvm:
    frequencies: Frequencies
    machine: Machine

    @classmethod
    def fit(cls, tally: TermCounts, weights: Weights, seed: int) -> Self:
        rows = tally.family.sample(_MAX_FITTED, seed)
        vectors = _relative(tally.vectors(weights), tally.feasible)[rows]
        return cls(tally.frequencies(weights), Machine.fit(vectors, tally.family.labels[rows]))

    @classmethod
    def load(cls, state: State) -> Self:
        machine = Machine(*(state.arrays[field.name] for field in fields(Machine)))
        frequencies = Frequencies.load(state)
        machine.check_shapes(len(frequencies.types))
        return cls(frequencies, machine)

    def dump(self) -> State:
        state = self.frequencies.dump()
        return State(state.data, state.arrays | asdict(self.machine))

    def __call__(self, documents: Sequence[Document]) -> Iterator[Iterator[Formula]]:
        types = self.frequencies.types
        feasible = feasibility(types, documents)
        vectors = _relative(self.frequencies.vectors(documents), feasible)
        return best_first(types, _scores(self.machine, vectors, feasible), feasible)


@dataclass(frozen=True)
class SvmSolver:
    machines: dict[int, FamilySvm]  # by the count of numbers

    @classmethod
    def train(cls, examples: Sequence[Example], recipe: Recipe, progress: OnProgress) -> Self:
        share = _SEARCHED / max(len(examples), 1)
        count_right = partial(_cross_validate, share=share, seed=recipe.seed)
        tallies, weights = count_and_weigh(examples, count_right, recipe, progress)
        machines = {}
        for done, (count, tally) in enumerate(tallies.items(), 1):
            machines[count] = FamilySvm.fit(tally, weights, recipe.seed)
            progress("fitting the SVM", done, len(tallies))
        return cls(machines)

    @classmethod
    def load(cls, state: State) -> Self:
        return cls({count: FamilySvm.load(part) for count, part in split_states(state).items()})

    @staticmethod
    def features(document: Document) -> object:
        return sorted(terms(document)), [str(number.value) for number in document.numbers]

    def dump(self) -> State:
        return join_states(self.machines)

    def solve(self, documents: Sequence[Document]) -> list[Prediction]:
        return classify(documents, self.machines, NO_FEASIBLE_EXPRESSION)


def _relative(vectors: Floats, feasible: Flags) -> Floats:
    """From 1 for the best feasible type down towards 0, which is what infeasible types get."""
    best = np.max(vectors, axis=1, keepdims=True, where=feasible, initial=-np.inf)
    relative = np.zeros_like(vectors)
    np.exp((vectors - best) / _SOFTNESS, where=feasible, out=relative)
    return relative


def _scores(machine: Machine, vectors: Floats, feasible: Flags) -> Floats:
    """The votes among feasible types. The vector, worth less than a vote, settles a tie."""
    return np.where(feasible, machine.votes(vectors, feasible) + vectors / 2, -1)


def _cross_validate(tally: TermCounts, weights: Weights, share: float, seed: int) -> int:
    """How many of a sample of the examples are typed right by machines fitted to other stories."""
    rows = tally.family.sample(round(share * len(tally.feasible)), seed)
    family, feasible = tally.family.only(rows), tally.feasible[rows]
    vectors = _relative(tally.vectors(weights)[rows], feasible)
    folds = family.folds(_FOLDS)
    right = 0
    for fold in np.unique(folds) if folds.any() else ():
        held = folds == fold
        machine = Machine.fit(vectors[~held], family.labels[~held])
        chosen = _scores(machine, vectors[held], feasible[held]).argmax(axis=1)
        right += int((chosen == family.labels[held]).sum())
    return right

"""The solver: describes problems, searches for their expressions and sums up what it found."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from slovka_core.expressions import evaluate
from slovka_core.predictions import Prediction, reading_of
from slovka_models.document import Document
from slovka_models.solvers.base import Example, OnProgress, Recipe, State
from slovka_models.solvers.ranker.derivations import expression_of
from slovka_models.solvers.ranker.encoding import Problem, Vocabulary, batches
from slovka_models.solvers.ranker.features import Description, describe
from slovka_models.solvers.ranker.linear import Linear
from slovka_models.solvers.ranker.network import Network
from slovka_models.solvers.ranker.numpy_backend import NumpyBackend
from slovka_models.solvers.ranker.scope import trust, unfamiliarity
from slovka_models.solvers.ranker.search import Candidate, Findings, Scorer, search

_DECLINED = Prediction(declined="no_feasible_expression")
_BATCH = 48
_LONG = 120  # words; such a text is read alone, so that no other is padded to its length
_READINGS = 4
_TEMPERATURE = 1.3  # the scorers are too sure of themselves
_HOPELESS = -1000  # the score of an expression that divides by zero is far below this


class RankerSolver:
    def __init__(self, state: State) -> None:
        self._state = state
        self._vocabulary = Vocabulary(state.data["vocabulary"])
        self._scorers = _scorers(state)

    @classmethod
    def train(cls, examples: Sequence[Example], recipe: Recipe, progress: OnProgress) -> Self:
        from slovka_models.solvers.ranker.training import train_ranker

        return cls(train_ranker(examples, recipe, progress))

    @classmethod
    def load(cls, state: State) -> Self:
        return cls(state)

    def dump(self) -> State:
        return self._state

    def solve(self, documents: Sequence[Document]) -> list[Prediction]:
        described = [(at, d) for at, d in enumerate(map(describe, documents)) if d]
        problems = [self._vocabulary.encode(description) for _, description in described]
        lengths = [len(problem.words) for problem in problems]
        predictions = [_DECLINED] * len(documents)
        for batch in batches(problems, _BATCH, lengths):
            alone = [[index] for index in batch if lengths[index] > _LONG]
            for part in filter(None, [batch[: len(batch) - len(alone)], *alone]):
                found = search(self._scorers, [problems[index] for index in part])
                for index, findings in zip(part, found, strict=True):
                    at, description = described[index]
                    predictions[at] = self._sum_up(findings, problems[index], description)
        return predictions

    def _sum_up(self, findings: Findings, problem: Problem, description: Description) -> Prediction:
        """Expressions with one value pool their probability, and the likeliest speaks for them."""
        by_value: defaultdict[float, list[Candidate]] = defaultdict(list)
        for candidate in findings.candidates:
            if candidate.score > _HOPELESS:
                by_value[reading_of(candidate.value)].append(candidate)
        if not by_value:
            return _DECLINED
        top = max(candidate.score for candidate in findings.candidates)
        masses = {
            v: sum(math.exp((c.score - top) / _TEMPERATURE) for c in group)
            for v, group in by_value.items()
        }
        total = sum(masses.values())
        readings = [(value, round(mass / total, 4)) for value, mass in masses.items()]
        readings.sort(key=lambda reading: (-reading[1], reading[0]))
        best = max(by_value[readings[0][0]], key=lambda candidate: round(candidate.score, 6))
        expression = expression_of(best.steps, problem.values, problem.written)
        try:
            readings[0] = reading_of(evaluate(expression)), readings[0][1]
        except ZeroDivisionError:  # floats hid a zero
            return _DECLINED
        used = {node for step in best.steps for node in step[:2]}
        unfamiliar = unfamiliarity(description, self._vocabulary)
        signals = {
            "fit": max(top + math.log(total), -10),
            "doubt": min(best.doubt, 10),
            "steps": len(best.steps),
            "unused": sum(node not in used for node in range(problem.written)),
            "words": len(problem.words),
            "unfamiliar": unfamiliar,
            "trust": trust(description, unfamiliar) * min(findings.completeness * 1.25, 1),
        }
        return Prediction(
            expression,
            round(readings[0][1] * signals["trust"], 4),
            readings=tuple(readings[:_READINGS]),
            signals={name: round(value, 2) for name, value in signals.items()},
        )


def _scorers(state: State) -> list[Scorer]:
    """A bundle holds one array named `linear`, or the networks' arrays as `0.name`, `1.name`."""
    if "linear" in state.arrays:
        return [Linear(state.arrays["linear"].astype(np.float32))]
    networks: defaultdict[str, dict[str, NDArray[Any]]] = defaultdict(dict)
    for key, array in state.arrays.items():
        member, name = key.split(".")
        networks[member][name] = array
    return [Network(NumpyBackend(weights)) for weights in networks.values()]

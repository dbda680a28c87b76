"""Decides on one answer from the solvers' predictions.

With the ranker, every value that some solver proposes competes with "none of these" in a softmax.
A value scores by the ranker's probability and the other solvers' votes, and "none" by the ranker's
signals. The weights are fitted on held-out stories, so the result is a calibrated confidence.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Self

import numpy as np

from slovka_core.answers.expressions import evaluate
from slovka_core.grading.predictions import Decision, Prediction, reading_of
from slovka_models.solvers.base import State

Predictions = Mapping[str, Prediction]
Evidence = dict[str, float]

RANKER = "ranker"
COMBINATION = "combination"  # its part of a bundle
MIN_CALIBRATION = 100  # held-out problems; with fewer, confidence is a guess and accuses no key
_FLOOR = 0.002  # the ranker's search drops what is less likely than this
# Where the weights start, and what they are drawn to when there is little data.
_PRIOR = {"log_probability": 0.6, "none": -2.5}
_PRIOR_STRENGTH = 1.5


def first_answer(predictions: Predictions) -> Decision | None:
    """The paper's rule: the first solver that answers is believed."""
    for solver, prediction in predictions.items():
        if prediction.expression is not None:
            return Decision(solver, prediction.expression, prediction.confidence)
    return None


@dataclass(frozen=True)
class Combination:
    weights: dict[str, Evidence]  # for each set of solvers beside the ranker
    is_calibrated: bool

    @classmethod
    def fit(cls, problems: Sequence[Predictions], answers: Sequence[float]) -> Self:
        """`problems` holds predictions for stories that no solver was trained on."""
        others = sorted({name for predictions in problems for name in predictions} - {RANKER})
        cases = [(p, a) for p, a in zip(problems, answers, strict=True) if p[RANKER].readings]
        weights = {
            ",".join(subset): _fit([({n: p[n] for n in (*subset, RANKER)}, a) for p, a in cases])
            for size in range(len(others) + 1)
            for subset in combinations(others, size)
        }
        return cls(weights, len(cases) >= MIN_CALIBRATION)

    @classmethod
    def load(cls, state: State) -> Self:
        return cls(**state.data)

    def dump(self) -> State:
        return State({"weights": self.weights, "is_calibrated": self.is_calibrated})

    def decide(self, predictions: Predictions) -> Decision | None:
        if RANKER not in predictions or not predictions[RANKER].readings:
            return first_answer(predictions)
        weights = self.weights[",".join(sorted(predictions.keys() - {RANKER}))]
        proposers = _proposers(predictions)
        options = _options(predictions, proposers)
        odds = {
            value: math.exp(sum(weights.get(name, 0) * x for name, x in evidence.items()))
            for value, evidence in options.items()
        }
        best = max(proposers, key=odds.__getitem__)
        # No held-out story is in another language or lacks its picture, so this is not learned.
        total = max(
            sum(odds.values()), odds[best] / max(predictions[RANKER].signals["trust"], 0.01)
        )
        solver = proposers[best][0]
        expression = predictions[solver].expression
        assert expression is not None
        alternatives = tuple(
            (value, round(weight / total, 4))
            for value, weight in odds.items()
            if value is not None and value != best
        )
        confidence = round(odds[best] / total, 4)
        return Decision(solver, expression, confidence, self.is_calibrated, alternatives)


def _proposers(predictions: Predictions) -> dict[float, list[str]]:
    """The solvers that give each value, the ranker first."""
    proposers = {predictions[RANKER].readings[0][0]: [RANKER]}
    for name, prediction in predictions.items():
        if name != RANKER and prediction.expression is not None:
            proposers.setdefault(reading_of(evaluate(prediction.expression)), []).append(name)
    return proposers


def _options(
    predictions: Predictions, proposers: Mapping[float, Sequence[str]]
) -> dict[float | None, Evidence]:
    """The evidence for each value, and under None for the answer being none of them."""
    ranker = predictions[RANKER]
    probabilities, signals = dict(ranker.readings), ranker.signals
    options: dict[float | None, Evidence] = {
        value: {"log_probability": math.log(probabilities.get(value, 0) + _FLOOR)}
        | dict.fromkeys(proposers.get(value, ()), 1.0)
        for value in (*probabilities, *proposers)
    }
    leader = options[ranker.readings[0][0]]
    leader["leader_fit"], leader["leader_doubt"] = signals["fit"], signals["doubt"]
    options[None] = {
        "none": 1,
        "steps": math.log(signals["steps"]),
        "unused": min(signals["unused"], 3),
        "words": math.log(signals["words"] / 20),
        "unfamiliar": 5 * signals["unfamiliar"],
        "trust": 1 - signals["trust"],
        "fit": signals["fit"],
        "leans": signals.get("leans", 0),
    }
    return options


def _fit(cases: Sequence[tuple[Predictions, float]]) -> Evidence:
    from scipy import optimize, special

    if not cases:
        return _PRIOR
    tables = [_options(predictions, _proposers(predictions)) for predictions, _ in cases]
    names = sorted({name for table in tables for evidence in table.values() for name in evidence})
    features = np.zeros((len(tables), max(map(len, tables)), len(names)))
    absent = np.full(features.shape[:2], -np.inf)
    right = np.zeros(features.shape[:2])
    for row, (table, (_, answer)) in enumerate(zip(tables, cases, strict=True)):
        features[row, : len(table)] = [[e.get(name, 0) for name in names] for e in table.values()]
        absent[row, : len(table)] = 0
        right[row, list(table).index(answer if answer in table else None)] = 1
    prior = np.array([_PRIOR.get(name, 0) for name in names])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = features @ weights
        errors = special.softmax(scores + absent, axis=1) - right
        surprise = special.logsumexp(scores + absent, axis=1).sum() - (scores * right).sum()
        drift = weights - prior
        gradient = np.einsum("po,pof->f", errors, features) + 2 * _PRIOR_STRENGTH * drift
        return surprise + _PRIOR_STRENGTH * drift @ drift, gradient

    fitted = optimize.minimize(loss, prior, jac=True, method="L-BFGS-B").x
    return dict(zip(names, fitted.round(3).tolist(), strict=True))

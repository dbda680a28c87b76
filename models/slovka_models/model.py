"""A trained model: its solvers and the rule that combines them."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from slovka_core.grading.predictions import Decision, Prediction
from slovka_models.bundle import Bundle
from slovka_models.combination import COMBINATION, Combination, first_answer
from slovka_models.document import Document
from slovka_models.solvers import solver_class
from slovka_models.solvers.base import Solver

# The other solvers' confidence is their held-out precision.
_KNOWS_ITS_CONFIDENCE = {"ranker"}


class Model:
    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle
        self._solvers: dict[str, Solver] = {}

    def solver(self, name: str) -> Solver:
        if name not in self._solvers:
            self._solvers[name] = solver_class(name).load(self.bundle.state(name))
        return self._solvers[name]

    def predict(self, name: str, documents: Sequence[Document]) -> list[Prediction]:
        predictions = self.solver(name).solve(documents) if documents else []
        if name in _KNOWS_ITS_CONFIDENCE:
            return predictions
        precision = round(self.bundle.manifest.scores[name].precision, 4)
        return [
            p if p.expression is None else Prediction(p.expression, precision) for p in predictions
        ]

    def decide(self, problems: Sequence[Mapping[str, Prediction]]) -> list[Decision | None]:
        """A problem has its predictions by solver, in the order of `SOLVERS`, or has none."""
        decide = self._combination.decide if self._combination else first_answer
        return [decide(predictions) for predictions in problems]

    @cached_property
    def _combination(self) -> Combination | None:
        has_one = self.bundle.has(COMBINATION)
        return Combination.load(self.bundle.state(COMBINATION)) if has_one else None

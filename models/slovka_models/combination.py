"""Decides on one answer from the solvers' predictions."""

from collections.abc import Mapping

from slovka_core.predictions import Decision, Prediction


def first_answer(predictions: Mapping[str, Prediction]) -> Decision | None:
    """The paper's rule: the first solver that answers is believed."""
    for solver, prediction in predictions.items():
        if prediction.expression is not None:
            return Decision(solver, prediction.expression, prediction.confidence)
    return None

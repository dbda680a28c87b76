"""From a story solver's expression back to the story as it was told."""

from collections.abc import Mapping

from slovka_core.answers.expressions import Expression, Operation, evaluate, steps
from slovka_core.answers.kinds import Quantity
from slovka_core.answers.working import Working
from slovka_core.knowledge.units import Unit
from slovka_core.numbers import Exact


def worked_out(expression: Expression, unit: Unit | None) -> Working:
    value, lines = evaluate(expression), steps(expression)
    if unit and not lines[-1].endswith(")"):
        lines[-1] += f" {unit.after(value)}"
    return Working(Quantity(value, unit), lines, expression)


def put_back(expression: Expression, originals: Mapping[Exact, Exact]) -> Expression:
    """With the story's own numbers in place of those that stood in for them."""
    if not isinstance(expression, Operation):
        return originals.get(expression, expression)
    sign, left, right = expression
    return Operation(sign, put_back(left, originals), put_back(right, originals))

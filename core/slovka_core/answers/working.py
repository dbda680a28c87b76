"""An answer with the steps that lead to it."""

from typing import NamedTuple

from slovka_core.answers.expressions import Expression, Operation, evaluate
from slovka_core.answers.kinds import Answer, Division


class Working(NamedTuple):
    answer: Answer
    steps: list[str]  # in Czech, as a pupil writes them
    expression: Expression | None = None  # where one calculation gives the answer's number


def as_division(expression: Expression | None) -> Division | None:
    """The quotient and remainder of an expression that ends in dividing."""
    if not isinstance(expression, Operation) or expression.operator not in ("/", "//", "%"):
        return None
    return Division(*divmod(evaluate(expression.left), evaluate(expression.right)))

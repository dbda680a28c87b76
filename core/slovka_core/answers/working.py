"""An answer with the steps that lead to it."""

from typing import NamedTuple

from slovka_core.answers.expressions import Expression
from slovka_core.answers.kinds import Answer


class Working(NamedTuple):
    answer: Answer
    steps: list[str]  # in Czech, as a pupil writes them
    expression: Expression | None = None  # where one calculation gives the answer's number

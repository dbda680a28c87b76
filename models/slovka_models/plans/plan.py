"""How a part is answered from plain one-number questions, which the story solvers can solve."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from slovka_core.answers.expressions import Expression
from slovka_core.answers.working import Working


class Plan(NamedTuple):
    questions: list[str]  # each a whole problem: a story and one question
    # From an expression for each question, which may be a bare number. None if they make no sense.
    conclude: Callable[[Sequence[Expression]], Working | None]
    trust: float = 1.0  # how often such a plan is the right one

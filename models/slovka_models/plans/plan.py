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


# How often a plan is right: every word that matters is understood, the usual reading is taken,
# or there is no more to go by than the order of telling.
SURE, LIKELY, GUESSED = 1.0, 0.98, 0.8


def stated(working: Working, trust: float = SURE) -> Plan:
    """A plan that needs no story solver."""
    return Plan([], lambda _: working, trust)

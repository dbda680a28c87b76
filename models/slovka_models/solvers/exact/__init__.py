"""The exact solver: it understands a part's whole instruction and is certain, or it declines."""

from slovka_core.answers.working import Working
from slovka_core.parts.part import Part


def solve_exactly(part: Part) -> Working | None:
    return None

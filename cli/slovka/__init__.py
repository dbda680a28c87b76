"""Slovka solves Czech primary-school maths word problems and grades exercise banks.

What this package exports is the whole public Python interface.
"""

from slovka.api.grading import Summary, grade
from slovka.api.solving import Solution, solve
from slovka_core.errors import SlovkaError
from slovka_producer.readers import ReadOptions

__all__ = ["ReadOptions", "SlovkaError", "Solution", "Summary", "grade", "solve"]

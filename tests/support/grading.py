"""Grades exercises in this process, with the bundled model."""

from functools import cache

from slovka_core.exercise import Exercise
from slovka_core.grading.judging import judge
from slovka_core.grading.suspicion import DEFAULT_THRESHOLD
from slovka_models.bundle import BUNDLED_MODEL, read_bundle
from slovka_models.model import Model
from slovka_models.parser import load_parser
from slovka_models.solvers import grading_solvers
from slovka_worker.stages.batch import solve_texts


@cache
def bundled_model():
    return Model(read_bundle(BUNDLED_MODEL))


def solved(text, solvers=None):
    [parts] = solve_texts(load_parser(), bundled_model(), grading_solvers(solvers), [text])
    return parts


def graded(text, key="", solvers=None, **cells):
    return judge(Exercise(1, "1", text, key, **cells), solved(text, solvers), DEFAULT_THRESHOLD)

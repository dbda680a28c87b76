"""On PYTHONPATH, this makes the real SVM slow, or fatally allergic to one word.

SABOTAGE names a JSON file that is read before every batch, so a test can change it mid-run.
START_METHOD=spawn makes a worker start its children as on macOS.
"""

import ctypes
import json
import os
import re
import time
from functools import cache
from pathlib import Path

import billiard

from slovka_models.model import Model
from slovka_models.solvers.classic.svm import SvmSolver

HARMS = {
    "segfault": lambda: ctypes.string_at(0),
    "exception": lambda: 1 / 0,
    "hang": lambda: re.match("(a+)+b", "a" * 80),  # holds the GIL, like a hang in C
}
_solve, _solver = SvmSolver.solve, Model.solver


def read_plan():
    return json.loads(Path(os.environ["SABOTAGE"]).read_text())


@cache
def load_slowly():
    time.sleep(read_plan()["loading"])


def solver(self, name):
    load_slowly()
    return _solver(self, name)


def solve(self, documents):
    plan = read_plan()
    time.sleep(plan["delay"])
    words = {word.form for document in documents for word in document.words}
    for word in words.intersection(plan["allergies"]):
        HARMS[plan["allergies"][word]]()
    return _solve(self, documents)


SvmSolver.solve, Model.solver = solve, solver
if method := os.environ.pop("START_METHOD", None):  # a spawned child is told by its parent
    billiard.set_start_method(method)

"""A new verb or constant is one edit in one data file, and both story solvers gain from it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import slovka_core
import slovka_models

VERB = "Eva měla 20 kuliček. Pak 6 kuliček zčajzla. Kolik kuliček má?"
CONSTANT = "V moři plave 7 olihní. Kolik mají chapadel?"
SOLVE = """
import json, sys
from slovka_core.answers.expressions import evaluate
from slovka_core.knowledge.constants import hinted_at
from slovka_models.bundle import BUNDLED_MODEL, read_bundle
from slovka_models.fingerprint import find_drift
from slovka_models.model import Model
from slovka_models.parser import load_parser

model, documents = Model(read_bundle(BUNDLED_MODEL)), load_parser().parse(sys.argv[1:])
found = {
    name: [p.expression and str(evaluate(p.expression)) for p in model.predict(name, documents)]
    for name in ("tree", "ranker")
}
known = 10 in hinted_at(sys.argv[2])
print(json.dumps(found | {"diagnosis": known, "drift": find_drift(model.bundle, "builtin")}))
"""


def solve(site):
    command = [sys.executable, "-c", SOLVE, VERB, CONSTANT]
    environment = os.environ | {"PYTHONPATH": str(site)}
    return json.loads(subprocess.check_output(command, cwd=site, env=environment))


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    """What a copy of the packages finds, before and after two edits."""
    site = tmp_path_factory.mktemp("site")
    for package in (slovka_core, slovka_models):
        shutil.copytree(Path(package.__file__).parent, site / package.__name__)
    before = solve(site)
    verbs = site / "slovka_models" / "lexicon" / "verbs.toml"
    taught = verbs.read_text("utf-8").replace('get = """', 'get = """zčajznout')
    verbs.write_text(taught, "utf-8")
    with (site / "slovka_core" / "knowledge" / "constants.toml").open(
        "a", encoding="utf-8"
    ) as file:
        file.write(
            '[[constant]]\nname = "legs"\nvalue = 10\ncue = "oliheň olihn"\nhas = "chapad"\n'
        )
    return before, solve(site)


@pytest.mark.parametrize("solver", ["tree", "ranker"])
@pytest.mark.parametrize(("problem", "answer"), [(0, "26"), (1, "70")], ids=["verb", "constant"])
def test_the_solver_gains(lesson, solver, problem, answer):
    before, after = lesson
    assert before[solver][problem] != after[solver][problem] == answer


def test_the_diagnosis_of_keys_knows_the_constant(lesson):
    assert [found["diagnosis"] for found in lesson] == [False, True]


def test_no_model_is_outdated(lesson):
    assert lesson[1]["drift"] is None

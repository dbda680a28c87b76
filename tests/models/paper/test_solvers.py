import subprocess
import sys

import pytest

from slovka_core.answers.expressions import evaluate
from slovka_models.bundle import BUNDLED_MODEL, read_bundle
from slovka_models.parser import load_parser
from slovka_models.solvers import solver_class
from slovka_models.solvers.base import State

NAMES = ["pattern", "svm", "max"]
DECLINED = {"pattern": "no_match", "svm": "no_feasible_expression", "max": "no_feasible_expression"}
AWKWARD = [
    "",
    "Kolik?",
    "5",
    "Kolik je 0 a 0?",
    "Rozděl 0 jablek mezi 0 dětí po 0. Kolik dostane každý?",
    "Má 999999999999999999 hub po 999999999999999998 a 7. Kolik jich je?",
    f"Má {'9' * 900} hub a {'7' * 900} šišek. Kolik jich je?",
    f"Má 0,{'0' * 900}1 hub a 3 šišky. Kolik jich je?",
    "Ráno bylo -4 °C a v 8:15 o 1/0 méně. Kolik bylo?",
    f"Má {', '.join(map(str, range(40)))} hub. Kolik jich je?",
    "Tom has 3 apples and buys 4 more. How many does he have?",
    "小明有 3 个苹果 4 个梨?",
    "každý o více než " * 110 + "3 a 4. Kolik?",
]


@pytest.fixture(scope="module")
def shipped():
    bundle = read_bundle(BUNDLED_MODEL)
    return {name: solver_class(name).load(bundle.state(name)) for name in NAMES}


def judged(solvers, examples):
    """For each example, whether the first solver that answers is right; None if none does."""
    documents = [example.document for example in examples]
    for example, *predictions in zip(examples, *(s.solve(documents) for s in solvers), strict=True):
        given = [p.expression for p in predictions if p.expression is not None]
        yield evaluate(given[0]) == evaluate(example.expression) if given else None


@pytest.mark.parametrize(
    ("names", "least"), [("pattern,svm", 0.75), ("svm", 0.72), ("pattern,max", 0.65), ("max", 0.6)]
)
def test_accuracy_on_unseen_plain_problems(solvers, unseen, names, least):
    results = list(judged([solvers[name] for name in names.split(",")], unseen))
    assert results.count(True) >= least * len(unseen)


def test_patterns_fire_often_and_are_seldom_wrong(solvers, shipped, unseen):
    for solver, precision in ((solvers["pattern"], 0.85), (shipped["pattern"], 0.9)):
        fired = [result for result in judged([solver], unseen) if result is not None]
        assert len(fired) >= 0.3 * len(unseen)
        assert sum(fired) >= precision * len(fired)


def test_the_shipped_pair_is_as_accurate_as_published(shipped, unseen):
    results = list(judged([shipped["pattern"], shipped["svm"]], unseen))
    assert results.count(True) >= 0.75 * len(unseen)


def test_the_shipped_pair_holds_on_problems_from_outside(shipped, read, examples_of, shared):
    pair = [shipped["pattern"], shipped["svm"]]
    school = read(shared / "dev" / "school.csv")
    assert list(judged(pair, school)).count(True) >= 0.47 * len(school)
    lines = (shared / "dev" / "paper.txt").read_text("utf-8").splitlines()[:3]
    assert list(judged(pair, examples_of(line.split(" | ")[::2] for line in lines))) == [True] * 3


@pytest.mark.parametrize("name", NAMES)
def test_a_stored_solver_predicts_the_same_in_any_batch(solvers, plain, name):
    documents = [example.document for example in plain[::2]]
    stored = type(solvers[name]).load(State.from_bytes(*solvers[name].dump().to_bytes()))
    assert [stored.solve([d])[0] for d in documents] == solvers[name].solve(documents)
    assert stored.solve([]) == []


@pytest.mark.parametrize("name", NAMES)
def test_training_twice_gives_the_same_bytes(train, plain, name):
    first, second = (train(name, plain[::4], seed=3).dump().to_bytes() for _ in range(2))
    assert first == second


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", NAMES)
def test_any_text_gets_an_answer_or_a_reason(solvers, name):
    for prediction in solvers[name].solve(load_parser().parse(AWKWARD)):
        assert prediction.declined == DECLINED[name] or evaluate(prediction.expression) >= 0


@pytest.mark.parametrize("evolve", [False, True])
@pytest.mark.parametrize("name", NAMES)
def test_one_story_of_one_type_is_enough_to_train_on(train, examples_of, answers, name, evolve):
    pairs = [
        (f"Rozděl {3 * n} hub mezi 3 děti. Kolik má každé?", f"{3 * n} / 3") for n in range(2, 40)
    ]
    solver = train(name, examples_of(pairs), evolve=evolve)
    texts = [f"Rozděl {n} hub mezi 4 děti. Kolik má každé?" for n in (20, 21)]
    assert answers(solver, *texts) == [5, DECLINED[name]]


@pytest.mark.parametrize("name", NAMES)
def test_a_solver_that_learned_nothing_declines(train, answers, name):
    assert answers(train(name, []), "Má 3 huby a 4 šišky. Kolik má?") == [DECLINED[name]]


def test_solving_imports_neither_scikit_learn_nor_scipy(solvers, tmp_path):
    for name, solver in solvers.items():
        for suffix, content in zip(("json", "npz"), solver.dump().to_bytes(), strict=True):
            (tmp_path / f"{name}.{suffix}").write_bytes(content)
    script = f"""
import sys
from pathlib import Path
from slovka_models.parser import load_parser
from slovka_models.solvers import solver_class
from slovka_models.solvers.base import State
for name in {NAMES}:
    state = State.from_bytes(Path(name + ".json").read_bytes(), Path(name + ".npz").read_bytes())
    solver_class(name).load(state).solve(load_parser().parse(["Má 3 a 4. Kolik má?"]))
assert not {{"sklearn", "scipy"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)

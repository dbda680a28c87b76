"""Neither the solver nor the explanation raises, whatever the text."""

import csv
import random
import re
from pathlib import Path

import pytest

from slovka_core.answers.expressions import Operation, evaluate, leaves
from slovka_core.czech.text import fold
from slovka_core.limits import MAX_TEXT_LENGTH
from slovka_models.explanation import draw_tree, explain
from slovka_models.parser import load_parser
from slovka_models.solvers.tree import TreeSolver

TRAIN = Path(__file__).parents[3] / "models" / "corpus" / "train"
ODD_WORDS = """0 0 1 1 -3 0,5 1/2 0/4 8:15 3. 0krát nula polovina dvojice pětikoruna oba než o po z
    každý jeden kolik kolikrát ___ , . ? ( a více méně což ů km cm 999999999999999999""".split()
ODD_TEXTS = [
    "",
    "?",
    "Kolik?",
    "___",
    "Kolik má?",
    "John has 5 apples and eats 2. How many are left?",
    "У Пети 5 яблок. Kolik 苹果 má?",
    "Má 0 m 40 cm a 1 km 200 m 5 cm. Kolik je to?",
    "Petr má " + ", ".join(f"{n} jablek" for n in range(40)) + ". Kolik jich má?",
    "Petr má 1 jablko" + ", Jana 2krát více" * 40 + ". Kolik mají dohromady?",
    "Kolik je " + "dům otce " * 200 + "5?",
]


def mangled(problems, rng):
    words = re.findall(r"\w+|\S", rng.choice(problems))
    donor = re.findall(r"\w+|\S", rng.choice(problems))
    for _ in range(rng.randint(1, 6)):
        place = rng.randrange(len(words) + 1)
        new = rng.choice([[], [rng.choice(ODD_WORDS)], [rng.choice(donor)], donor[:8]])
        words[place : place + rng.randint(0, 2)] = new
    text = " ".join(words)
    if rng.random() < 0.2:
        text = re.sub(r"\d+", lambda number: rng.choice(["0", "1", number[0]]), text)
    return (fold(text) if rng.random() < 0.1 else text)[:MAX_TEXT_LENGTH]


def check(texts):
    documents = load_parser().parse(texts)
    for document, prediction in zip(documents, TreeSolver().solve(documents), strict=True):
        if prediction.expression is None:
            assert prediction.declined in ("parse", "preprocess", "structure", "evaluate")
        else:
            assert evaluate(prediction.expression) >= 0
            assert len(leaves(prediction.expression)) < 200
        for expression in (prediction.expression or Operation("/", 5, 2), Operation("+", 1, 2)):
            explanation = explain(document, expression)
            assert explanation.steps and explanation.answer
        assert len([line for line in draw_tree(document).split("\n") if line]) == len(
            document.words
        )


def test_odd_texts():
    check(ODD_TEXTS)


@pytest.mark.parametrize("seed", range(2))
def test_mangled_problems(seed):
    problems = []
    for path in sorted(TRAIN.glob("*.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            problems += [row["text"] for row in csv.DictReader(file)]
    rng = random.Random(seed)
    check([mangled(problems, rng) for _ in range(500)])

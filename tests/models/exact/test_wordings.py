import csv
from pathlib import Path

import pytest

from slovka_core.answers.expressions import evaluate
from slovka_core.answers.kinds import Quantity
from slovka_core.numbers import read_decimal
from slovka_core.parts.part import Part
from slovka_core.parts.splitting import split_exercise
from slovka_models.solvers.exact import solve_exactly

ROOT = Path(__file__).parents[3]
LINES = (ROOT / "tests/fixtures/exact.tsv").read_text("utf-8").splitlines()
EXAMPLES = [line.split("\t") for line in LINES if not line.startswith("#")]


@pytest.mark.parametrize(("text", "expected"), EXAMPLES)
def test_an_exercise_is_answered_or_declined(text, expected):
    workings = [solve_exactly(part) for part in split_exercise(text)]
    assert "; ".join(str(one.answer) if one else "?" for one in workings) == expected
    for working in filter(None, workings):
        assert working.steps
        if working.expression is not None and isinstance(working.answer, Quantity):
            assert evaluate(working.expression) == working.answer.value


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("6 + 4 · 9 =", ["4 · 9 = 36", "6 + 36 = 42"]),
        ("3 · x + 20 = 95", ["95 - 20 = 75", "75 : 3 = 25"]),
        ("3 kg - 450 g =", ["3 kg = 3000 g", "3000 g - 450 g = 2550 g"]),
        ("4 075 g = __ kg __ g", ["4075 g = 4 kg 75 g"]),
        ("1/10 + 2/10 =", ["1/10 + 1/5 = 3/10"]),
        ("Vypočítej 3/4 z 60.", ["60 : 4 = 15", "15 · 3 = 45"]),
        ("Zaokrouhli 47 na desítky.", ["47 ≐ 50"]),
    ],
)
def test_steps_are_what_a_pupil_writes(text, steps):
    assert solve_exactly(Part("", text)).steps == steps


def test_what_it_answers_among_the_training_problems_is_right():
    answered = 0
    for path in (ROOT / "models/corpus/train").glob("*.csv"):
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                if working := solve_exactly(Part("", row["text"])):
                    answered += 1
                    assert working.answer.value == read_decimal(row["answer"]), row["text"]
    assert answered > 100

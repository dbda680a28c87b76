import csv
from pathlib import Path

import pytest

from slovka_core.answers.expressions import evaluate
from slovka_models.parser import load_parser
from slovka_models.solvers import solver_class
from slovka_models.solvers.base import Recipe
from slovka_models.training import make_examples
from slovka_models.training_rows import TrainingRow


@pytest.fixture(scope="session")
def corpus():
    return Path(__file__).parents[3] / "models" / "corpus"


@pytest.fixture(scope="session")
def examples_of():
    """Examples from pairs of a text and its expression."""
    return lambda pairs: make_examples([TrainingRow(*pair) for pair in pairs], load_parser())


@pytest.fixture(scope="session")
def read(examples_of):
    def read(path):
        with path.open(encoding="utf-8") as file:
            return examples_of((row["text"], row["expression"]) for row in csv.DictReader(file))

    return read


@pytest.fixture(scope="session")
def plain(corpus, read):
    return read(corpus / "train" / "plain.csv")


@pytest.fixture(scope="session")
def unseen(corpus, read):
    return read(corpus / "test" / "plain.csv")


@pytest.fixture(scope="session")
def train():
    def train(name, examples, progress=lambda *_: None, **recipe):
        return solver_class(name).train(examples, Recipe(**recipe), progress)

    return train


@pytest.fixture(scope="session")
def solvers(train, plain):
    return {name: train(name, plain) for name in ("pattern", "svm", "max")}


@pytest.fixture(scope="session")
def answers():
    """The value that a solver gives each text, or its reason for giving none."""

    def answers(solver, *texts):
        predictions = solver.solve(load_parser().parse(texts))
        return [p.declined or evaluate(p.expression) for p in predictions]

    return answers

import csv
from pathlib import Path

import pytest

from slovka_models.bundle import BUNDLED_MODEL, read_bundle
from slovka_models.model import Model
from slovka_models.parser import load_parser
from slovka_models.training import make_examples
from slovka_models.training_rows import TrainingRow


@pytest.fixture(scope="session")
def examples():
    """The first problems of a file of the corpus, such as `train/plain`."""

    def examples(name, count):
        path = Path(__file__).parents[3] / "models" / "corpus" / f"{name}.csv"
        with path.open(encoding="utf-8") as file:
            rows = [TrainingRow(row["text"], row["expression"]) for row in csv.DictReader(file)]
        return make_examples(rows[:count], load_parser())

    return examples


@pytest.fixture(scope="session")
def model():
    return Model(read_bundle(BUNDLED_MODEL))


@pytest.fixture(scope="session")
def decide(model):
    """What the bundled model's solvers together say about a text."""

    def decide(text):
        documents = load_parser().parse([text])
        said = {name: model.predict(name, documents)[0] for name in model.bundle.manifest.solvers}
        return model.decide([said])[0]

    return decide

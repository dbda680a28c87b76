"""The paper's dependency-tree solver: preprocess, create the structure, evaluate."""

from collections.abc import Sequence
from typing import Self

from slovka_core.grading.predictions import Prediction
from slovka_models.document import Document
from slovka_models.reading import Reading, read
from slovka_models.solvers.base import Example, OnProgress, Recipe, State
from slovka_models.solvers.tree.evaluate import answer
from slovka_models.solvers.tree.stages import Declined, Stage
from slovka_models.solvers.tree.structure import build_story


class TreeSolver:
    """Rules only: training learns nothing."""

    @classmethod
    def train(cls, examples: Sequence[Example], recipe: Recipe, progress: OnProgress) -> Self:
        return cls()

    @classmethod
    def load(cls, state: State) -> Self:
        return cls()

    def dump(self) -> State:
        return State()

    def solve(self, documents: Sequence[Document]) -> list[Prediction]:
        return [_predict(document) for document in documents]


def _predict(document: Document) -> Prediction:
    try:
        return Prediction(answer(build_story(_preprocess(document))), confidence=1.0)
    except Declined as declined:
        return Prediction(declined=declined.stage.value)


def _preprocess(document: Document) -> Reading:
    if len(document.questions) != 1:
        raise Declined(Stage.PREPROCESS, "not exactly one question")
    reading = read(document)
    if not reading.has_verb:
        raise Declined(Stage.PARSE, "no verb")
    return reading

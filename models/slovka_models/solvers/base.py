"""What a solver is, what it learns from and how it is stored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, Self

from numpy.typing import NDArray

from slovka_core.expressions import Expression
from slovka_core.predictions import Prediction
from slovka_models.document import Document


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    document: Document
    expression: Expression
    story: int  # examples that retell one story share it, and stay on one side of any split


@dataclass(frozen=True)
class Recipe:
    """How to train. A bundle records it."""

    seed: int = 0
    evolve: bool = False  # search for the word-class weights with the genetic algorithm
    network: bool = False  # train the ranker's network, which needs PyTorch


# Called with what is being done, the steps finished and the steps in all.
OnProgress = Callable[[str, int, int], None]


@dataclass(frozen=True)
class State:
    """All that was learned, as JSON and plain arrays, so that loading it runs no code."""

    data: dict[str, Any] = field(default_factory=dict)
    arrays: dict[str, NDArray[Any]] = field(default_factory=dict)


class Solver(Protocol):
    @classmethod
    def train(cls, examples: Sequence[Example], recipe: Recipe, progress: OnProgress) -> Self: ...

    @classmethod
    def load(cls, state: State) -> Self: ...

    def dump(self) -> State: ...

    def solve(self, documents: Sequence[Document]) -> list[Prediction]:
        """One prediction a document, which does not depend on the rest of the batch."""

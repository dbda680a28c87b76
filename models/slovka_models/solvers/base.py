"""What a solver is, what it learns from and how it is stored."""

import io
import json
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, Self, runtime_checkable

import msgspec
import numpy as np
from numpy.typing import NDArray

from slovka_core.answers.expressions import Expression
from slovka_core.grading.predictions import Prediction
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

    def to_bytes(self) -> tuple[bytes, bytes]:
        """The JSON file and the `.npz` file. Equal states give equal bytes."""
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, array in self.arrays.items():
                content = io.BytesIO()
                np.save(content, array, allow_pickle=False)
                # A bare ZipInfo carries no time stamp, unlike `np.savez`.
                archive.writestr(
                    zipfile.ZipInfo(f"{name}.npy"), content.getvalue(), zipfile.ZIP_DEFLATED
                )
        return json.dumps(self.data, ensure_ascii=False).encode(), buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes, arrays: bytes) -> Self:
        """Raises ValueError for a number that is not finite."""
        with np.load(io.BytesIO(arrays), allow_pickle=False) as archive:
            # Unlike `json`, msgspec reads neither NaN nor an infinity.
            state = cls(msgspec.json.decode(data, type=dict[str, Any]), dict(archive))
        for name, array in state.arrays.items():
            if not np.isfinite(array).all():
                raise ValueError(f"the array {name} holds a weight that is not a number")
        return state


def check_shape(name: str, array: NDArray[Any], shape: tuple[int, ...]) -> None:
    """A short array may fail only on a rare word, long after it was loaded."""
    if array.shape != shape:
        raise ValueError(f"the array {name} has the shape {array.shape}, not {shape}")


class Solver(Protocol):
    @classmethod
    def train(cls, examples: Sequence[Example], recipe: Recipe, progress: OnProgress) -> Self: ...

    @classmethod
    def load(cls, state: State) -> Self: ...

    def dump(self) -> State: ...

    def solve(self, documents: Sequence[Document]) -> list[Prediction]:
        """One prediction a document, which does not depend on the rest of the batch."""


@runtime_checkable
class Learner(Protocol):
    """A solver whose state makes sense only beside the features that it was trained on."""

    @staticmethod
    def features(document: Document) -> object:
        """All that it sees of a problem, as numbers, strings and lists in a settled order."""

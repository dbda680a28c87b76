"""Runs and stores one classifier of types for each count of numbers."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Protocol, TypeAlias

import numpy as np

from slovka_core.grading.predictions import Prediction
from slovka_models.document import Document
from slovka_models.solvers.base import State
from slovka_models.solvers.classic.problem_types import Flags, Floats, Formula, instantiate

NO_MATCH = "no_match"
NO_FEASIBLE_EXPRESSION = "no_feasible_expression"

# Gives each document of one family the types to try, the best first.
Classifier: TypeAlias = Callable[[Sequence[Document]], Iterable[Iterable[Formula]]]
_BATCH = 128  # keeps a batch's matrices in the processor's cache


def classify(
    documents: Sequence[Document], classifiers: Mapping[int, Classifier], declined: str
) -> list[Prediction]:
    """Answers with the first feasible type that the classifier for the count of numbers gives."""
    predictions = [Prediction(declined=declined)] * len(documents)
    for count, rows in _batches(documents):
        if count not in classifiers:
            continue
        rankings = classifiers[count]([documents[row] for row in rows])
        for row, formulas in zip(rows, rankings, strict=True):
            for formula in formulas:
                if (expression := instantiate(formula, documents[row])) is not None:
                    predictions[row] = Prediction(expression)
                    break
    return predictions


def _batches(documents: Sequence[Document]) -> Iterator[tuple[int, list[int]]]:
    by_count: defaultdict[int, list[int]] = defaultdict(list)
    for row, document in enumerate(documents):
        by_count[len(document.numbers)].append(row)
    for count, rows in by_count.items():
        for start in range(0, len(rows), _BATCH):
            yield count, rows[start : start + _BATCH]


def best_first(
    types: Sequence[Formula], scores: Floats, allowed: Flags
) -> Iterator[Iterator[Formula]]:
    """For each row of scores, its allowed types from the highest score down."""
    orders = np.argsort(np.where(allowed, -scores, np.inf), axis=1, kind="stable")
    for order, length in zip(orders.tolist(), allowed.sum(axis=1).tolist(), strict=True):
        yield map(types.__getitem__, order[:length])


class Stored(Protocol):
    def dump(self) -> State: ...


def join_states(by_count: Mapping[int, Stored]) -> State:
    joined = State()
    for count, stored in by_count.items():
        state = stored.dump()
        joined.data[str(count)] = state.data
        joined.arrays.update({f"{count}.{name}": array for name, array in state.arrays.items()})
    return joined


def split_states(joined: State) -> dict[int, State]:
    states = {int(count): State(data) for count, data in joined.data.items()}
    for key, array in joined.arrays.items():
        count, name = key.split(".")
        states[int(count)].arrays[name] = array
    return states

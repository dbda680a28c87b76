"""The pattern solver: a problem that contains a mined pattern is of that pattern's type."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from slovka_core.predictions import Prediction
from slovka_models.document import Document
from slovka_models.solvers.base import Example, OnProgress, Recipe, State
from slovka_models.solvers.pattern.mining import Pattern, mine
from slovka_models.solvers.pattern.sequences import Alphabet, contains, split
from slovka_models.solvers.problem_types import Formula, classify, families


class PatternList:
    """The patterns for problems with one count of numbers, in the order in which they are tried."""

    def __init__(self, types: list[Formula], patterns: list[Pattern]) -> None:
        self.types = types
        self.patterns = patterns
        self._alphabet = Alphabet((*pattern.body, *pattern.question) for pattern in patterns)
        self._bodies = [self._alphabet.spell(pattern.body) for pattern in patterns]
        self._questions = [self._alphabet.spell(pattern.question) for pattern in patterns]

    def __call__(self, documents: Sequence[Document]) -> Iterator[Iterator[Formula]]:
        parts = [split(document) for document in documents]
        spell = self._alphabet.spell
        matched = contains([spell(pair.body) for pair in parts], self._bodies)
        matched &= contains([spell(pair.question) for pair in parts], self._questions)
        for row in matched:
            yield (self.types[self.patterns[index].label] for index in np.flatnonzero(row))


@dataclass(frozen=True)
class PatternSolver:
    lists: dict[int, PatternList]  # by the count of numbers

    @classmethod
    def train(cls, examples: Sequence[Example], recipe: Recipe, progress: OnProgress) -> Self:
        lists = {}
        found = families(examples)
        for done, family in enumerate(found, 1):
            if patterns := mine(family, recipe.seed):
                lists[family.count] = PatternList(family.types, patterns)
            progress("Mining patterns", done, len(found))
        return cls(lists)

    @classmethod
    def load(cls, state: State) -> Self:
        return cls(
            {
                int(count): PatternList(data["types"], [Pattern(*row) for row in data["patterns"]])
                for count, data in state.data.items()
            }
        )

    def dump(self) -> State:
        return State(
            {
                str(count): {"types": found.types, "patterns": [list(p) for p in found.patterns]}
                for count, found in self.lists.items()
            }
        )

    def solve(self, documents: Sequence[Document]) -> list[Prediction]:
        return classify(documents, self.lists, declined="no_match")

"""The pattern solver: a problem that contains a mined pattern is of that pattern's type."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from slovka_core.grading.predictions import Prediction
from slovka_models.document import Document
from slovka_models.solvers.base import Example, OnProgress, Recipe, State
from slovka_models.solvers.classic.classifying import NO_MATCH, classify, join_states, split_states
from slovka_models.solvers.classic.pattern.mining import Pattern, mine
from slovka_models.solvers.classic.pattern.sequences import Alphabet, contains
from slovka_models.solvers.classic.problem_types import Formula, families
from slovka_models.solvers.classic.wording import Parts, read_wording


class PatternList:
    """Patterns in the order in which they are tried."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self.patterns = patterns
        self._alphabet = Alphabet((*pattern.body, *pattern.question) for pattern in patterns)
        self._bodies = [self._alphabet.spell(pattern.body) for pattern in patterns]
        self._questions = [self._alphabet.spell(pattern.question) for pattern in patterns]

    @classmethod
    def load(cls, state: State) -> Self:
        return cls([Pattern(**pattern) for pattern in state.data["patterns"]])

    def dump(self) -> State:
        return State({"patterns": [pattern._asdict() for pattern in self.patterns]})

    def __call__(self, documents: Sequence[Document]) -> Iterator[Iterator[Formula]]:
        return self.match([read_wording(document)[1] for document in documents])

    def match(self, problems: Sequence[Parts[list[str]]]) -> Iterator[Iterator[Formula]]:
        """For each problem, the types of the patterns that it contains."""
        spell = self._alphabet.spell
        matched = contains([spell(parts.body) for parts in problems], self._bodies)
        matched &= contains([spell(parts.question) for parts in problems], self._questions)
        for row in matched:
            yield (self.patterns[index].formula for index in row.nonzero()[0])


@dataclass(frozen=True)
class PatternSolver:
    lists: dict[int, PatternList]  # by the count of numbers

    @classmethod
    def train(cls, examples: Sequence[Example], recipe: Recipe, progress: OnProgress) -> Self:
        lists = {}
        found = families(examples)
        for done, (count, family) in enumerate(found.items(), 1):
            lists[count] = PatternList(mine(family, recipe.seed))
            progress("mining patterns", done, len(found))
        return cls(lists)

    @classmethod
    def load(cls, state: State) -> Self:
        return cls({count: PatternList.load(part) for count, part in split_states(state).items()})

    @staticmethod
    def features(document: Document) -> object:
        return read_wording(document)[1], [str(number.value) for number in document.numbers]

    def dump(self) -> State:
        return join_states(self.lists)

    def solve(self, documents: Sequence[Document]) -> list[Prediction]:
        return classify(documents, self.lists, NO_MATCH)

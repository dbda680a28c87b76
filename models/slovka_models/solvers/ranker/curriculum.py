"""Mixes the corpus, retellings of it and generated problems into epochs of training."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Self

import numpy as np

from slovka_core.expressions import Expression
from slovka_models.document import Document
from slovka_models.parser import load_parser
from slovka_models.solvers.base import Example
from slovka_models.solvers.ranker.augmentation import Reteller
from slovka_models.solvers.ranker.encoding import Vocabulary
from slovka_models.solvers.ranker.features import describe
from slovka_models.solvers.ranker.generator import generate
from slovka_models.solvers.ranker.lessons import Lesson, make_lessons
from slovka_models.solvers.ranker.search import Indices

_MIN_GENERATED = 1500  # a small corpus leans on the generator
_RETOLD_GENERATED = 0.4
_WITHHELD = 0.12  # of the corpus; in about half of them the lost number was needed
_GENERATED_IN_VOCABULARY = 2500
_CLOSING_EPOCHS = 2  # these have less generated text, whose Czech is stiff


@dataclass(frozen=True)
class Curriculum:
    vocabulary: Vocabulary
    corpus: list[Lesson]
    retold: list[Lesson]
    generated: list[Lesson]

    @classmethod
    def of(cls, examples: Sequence[Example], copies: int, seed: int) -> Self:
        """Makes `copies` retold and as many generated problems for each example."""
        rng = random.Random(seed)
        reteller = Reteller((example.text for example in examples), rng)
        corpus = [(example.document, example.expression) for example in examples]
        generated = _parsed(
            (reteller.retell(text) if rng.random() < _RETOLD_GENERATED else text, expression)
            for text, expression in generate(max(copies * len(examples), _MIN_GENERATED), rng)
        )
        documents = [document for document, _ in corpus + generated[:_GENERATED_IN_VOCABULARY]]
        vocabulary = Vocabulary.of(filter(None, map(describe, documents)))
        retold = _parsed(
            (
                reteller.withhold(e.text) if rng.random() < _WITHHELD else reteller.retell(e.text),
                e.expression,
            )
            for e in list(examples) * copies
        )
        return cls(vocabulary, *(make_lessons(s, vocabulary) for s in (corpus, retold, generated)))

    def feature_counts(self) -> Indices:
        """In how many of the corpus's problems each feature occurs."""
        counts = np.zeros(self.vocabulary.size, np.intp)
        for problem, _, _ in self.corpus:
            for table in (problem.words, problem.whole, problem.singles, problem.pairs):
                counts[table] += 1
        return counts

    def epochs(self, count: int, seed: int) -> list[list[Lesson]]:
        """The first holds generated problems alone."""
        rng = random.Random(seed)

        def some(lessons: list[Lesson], number: int) -> list[Lesson]:
            return rng.sample(lessons, min(number, len(lessons)))

        half = len(self.corpus) // 2
        drill = max(half * 4 // 5, _MIN_GENERATED // 4)
        epochs = [self.generated]
        for left in reversed(range(count - 1)):
            generated = some(self.generated, drill // 3 if left < _CLOSING_EPOCHS else drill)
            epochs.append(some(self.corpus, half) + some(self.retold, half) + generated)
        return epochs


def _parsed(problems: Iterable[tuple[str, Expression]]) -> list[tuple[Document, Expression]]:
    solved: list[tuple[Document, Expression]] = []
    remaining = iter(problems)
    while chunk := dict(islice(remaining, 1000)):
        solved += zip(load_parser().parse(list(chunk)), chunk.values(), strict=True)
    return solved

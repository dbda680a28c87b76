"""Mixes the corpus, retellings of it and generated problems into epochs of training."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Self

import numpy as np

from slovka_core.answers.expressions import Expression
from slovka_core.czech.text import clean
from slovka_models.document import Document
from slovka_models.parser import load_parser
from slovka_models.solvers.base import Example
from slovka_models.solvers.ranker.accents import Spellings, restore_accents, usual_spellings
from slovka_models.solvers.ranker.augmentation import Reteller
from slovka_models.solvers.ranker.elaboration import elaborate
from slovka_models.solvers.ranker.encoding import Indices, Vocabulary
from slovka_models.solvers.ranker.features import describe
from slovka_models.solvers.ranker.generator import generate
from slovka_models.solvers.ranker.lessons import Lesson, make_lessons

# A small corpus leans on the generator, and a large one learns more from its own stories.
_MIN_GENERATED, _MAX_GENERATED = 1500, 24_000
_RETOLD_GENERATED = 0.4
_ELABORATED = 0.35
_WITHHELD = 0.1  # of the corpus; in about half of them the lost number was needed
_GENERATED_IN_VOCABULARY = 2500
_CLOSING_EPOCHS = 2  # these have less generated text, whose Czech is stiff


@dataclass(frozen=True)
class Curriculum:
    vocabulary: Vocabulary
    spellings: Spellings
    corpus: list[Lesson]
    retold: list[Lesson]
    generated: list[Lesson]

    @classmethod
    def of(cls, examples: Sequence[Example], copies: int, seed: int) -> Self:
        """Makes `copies` retold and about as many generated problems for each example."""
        rng = random.Random(seed)
        reteller = Reteller((example.text for example in examples), rng)
        spellings = usual_spellings(example.document for example in examples)
        corpus = [(example.document, example.expression) for example in examples]
        wanted = min(max(copies * len(examples), _MIN_GENERATED), _MAX_GENERATED)
        drills = (
            (reteller.retell(text) if rng.random() < _RETOLD_GENERATED else text, expression)
            for text, expression in generate(wanted, rng)
        )
        generated = list(_parsed(drills, spellings))
        documents = [document for document, _ in corpus + generated[:_GENERATED_IN_VOCABULARY]]
        vocabulary = Vocabulary.of(filter(None, map(describe, documents)))
        retold = _parsed((_vary(e, reteller, rng) for e in list(examples) * copies), spellings)
        lessons = (make_lessons(solved, vocabulary) for solved in (corpus, retold, generated))
        return cls(vocabulary, spellings, *lessons)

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
        drill = min(max(half * 4 // 5, _MIN_GENERATED // 4), _MAX_GENERATED // 4)
        epochs = [self.generated]
        for left in reversed(range(count - 1)):
            generated = some(self.generated, drill // 3 if left < _CLOSING_EPOCHS else drill)
            epochs.append(some(self.corpus, half) + some(self.retold, half) + generated)
        return epochs


def _vary(example: Example, reteller: Reteller, rng: random.Random) -> tuple[str, Expression]:
    text, expression = clean(example.text), example.expression
    if rng.random() < _WITHHELD:
        return reteller.withhold(text), expression
    if rng.random() < _ELABORATED:
        text, expression = elaborate(text, expression, rng)
    return reteller.retell(text, len(example.document.questions) == 1), expression


def _parsed(
    problems: Iterator[tuple[str, Expression]], spellings: Spellings
) -> Iterator[tuple[Document, Expression]]:
    while chunk := dict(islice(problems, 1000)):
        for document, expression in zip(
            load_parser().parse(list(chunk)), chunk.values(), strict=True
        ):
            yield restore_accents(document, spellings), expression

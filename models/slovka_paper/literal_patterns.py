"""The paper's own pattern miner, with its threshold chosen by cross-validation."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, compress
from random import Random

import numpy as np

from slovka_models.document import Document
from slovka_models.solvers.classic.classifying import Classifier
from slovka_models.solvers.classic.pattern import PatternList
from slovka_models.solvers.classic.pattern.mining import Pattern
from slovka_models.solvers.classic.pattern.sequences import Alphabet, longest_common_subsequence
from slovka_models.solvers.classic.problem_types import Family, Formula, instantiate
from slovka_models.solvers.classic.wording import PLACEHOLDERS, Parts, split

THRESHOLDS = (2, 1, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01, 0.005, 0.002, 0.001)
_MAX_PAIRS = 5000  # of a type; every pair of a hundred problems
_FOLDS = 4


def sequences(document: Document) -> Parts[list[str]]:
    return split(document, [PLACEHOLDERS.get(word.upos, word.lemma) for word in document.words])


class Miner:
    """Counts the longest common subsequence of every pair of problems of one type."""

    def __init__(self, family: Family, seed: int) -> None:
        problems = [sequences(document) for document in family.documents]
        self._types = family.types
        self._alphabet = Alphabet(chain.from_iterable(problems))
        bodies = [self._alphabet.spell(parts.body) for parts in problems]
        questions = [self._alphabet.spell(parts.question) for parts in problems]
        members = [family.labels == label for label in range(len(family.types))]
        random = Random(seed)
        self._bodies = [_count([*compress(bodies, own)], random) for own in members]
        self._questions = [_count([*compress(questions, own)], random) for own in members]

    def patterns(self, threshold: float) -> list[Pattern]:
        """The question patterns, then the body patterns."""
        questions = [Pattern((), *found) for found in self._select(self._questions, threshold)]
        bodies = self._select(self._bodies, threshold)
        return questions + [Pattern(body, (), formula) for body, formula in bodies]

    def _select(
        self, counts: list[Counter[str]], threshold: float
    ) -> list[tuple[tuple[str, ...], Formula]]:
        frequent = [
            (spelling, formula)
            for formula, of_type in zip(self._types, counts, strict=True)
            for spelling, count in of_type.items()
            if spelling and count > threshold * len(of_type)
        ]
        owners = Counter(spelling for spelling, _ in frequent)
        # The longest first, which puts a pattern before its own subsequences.
        frequent.sort(key=lambda found: -len(found[0]))
        return [(self._alphabet.read(s), formula) for s, formula in frequent if owners[s] == 1]


def _count(spellings: list[str], random: Random) -> Counter[str]:
    if len(spellings) * (len(spellings) - 1) // 2 <= _MAX_PAIRS:
        pairs: Iterator[Sequence[str]] = combinations(spellings, 2)
    else:
        pairs = (random.sample(spellings, 2) for _ in range(_MAX_PAIRS))
    return Counter(longest_common_subsequence(*pair) for pair in pairs)


def choose_threshold(family: Family, seed: int) -> float:
    """The one whose right answers most exceed its wrong ones, on stories not mined from."""
    folds = family.folds(_FOLDS)
    merit = dict.fromkeys(THRESHOLDS, 0)
    for fold in np.unique(folds):
        miner = Miner(family.only(folds != fold), seed)
        held = family.only(folds == fold)
        problems = [sequences(document) for document in held.documents]
        truths = [held.types[label] if label >= 0 else None for label in held.labels]
        for threshold in THRESHOLDS:
            matches = PatternList(miner.patterns(threshold)).match(problems)
            for formulas, document, truth in zip(matches, held.documents, truths, strict=True):
                feasible = (f for f in formulas if instantiate(f, document) is not None)
                if (first := next(feasible, None)) is not None:
                    merit[threshold] += 1 if first == truth else -1
    return max(merit, key=merit.__getitem__)


def classifier(patterns: list[Pattern]) -> Classifier:
    found = PatternList(patterns)
    return lambda documents: found.match([sequences(document) for document in documents])

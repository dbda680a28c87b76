"""The paper's own sMAX and sSVM: raw counts of the lemmas of five word classes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from slovka_models.document import Document
from slovka_models.solvers.base import OnProgress
from slovka_models.solvers.classic.classifying import Classifier, best_first
from slovka_models.solvers.classic.genetic import MAX_WEIGHT, Weights, evolve
from slovka_models.solvers.classic.problem_types import (
    Family,
    Floats,
    Formula,
    Indices,
    feasibility,
)
from slovka_models.solvers.classic.terms import CLASS_OF, GENES

_GENES = {gene: place for place, gene in enumerate(GENES[:10])}
_C = 10
_FOLDS = 3
_SEARCHED = 400  # examples that the genetic search cross-validates on


class Omega:
    """ω(lemma, part, type): how many training problems of the type have the lemma in the part."""

    def __init__(self, family: Family) -> None:
        self.types = family.types
        self._counts: defaultdict[tuple[int, str], Floats] = defaultdict(
            partial(np.zeros, len(self.types))
        )
        for document, label in zip(family.documents, family.labels, strict=True):
            for word in set(_words(document)):
                self._counts[word][label] += 1

    def by_gene(self, documents: Sequence[Document]) -> Floats:
        """Documents by genes by types, so that α times this is the vectors."""
        sums = np.zeros((len(documents), len(_GENES), len(self.types)))
        for row, document in enumerate(documents):
            for gene, lemma in _words(document):
                if (gene, lemma) in self._counts:
                    sums[row, gene] += self._counts[gene, lemma]
        return sums * feasibility(self.types, documents)[:, None, :]


def _words(document: Document) -> Iterator[tuple[int, str]]:
    for index, word in enumerate(document.words):
        gene = CLASS_OF.get(word.upos, "") + ("q" if index in document.question else "b")
        if gene in _GENES:
            yield _GENES[gene], word.lemma


def learn_weights(family: Family, seed: int, progress: OnProgress) -> Weights:
    """α by the genetic search, whose fitness is the SVM's accuracy on stories not trained on."""
    family = family.only(family.sample(_SEARCHED, seed))
    folds = family.folds(_FOLDS)
    trials = []
    for fold in np.unique(folds):
        known, held = family.only(folds != fold), family.only(folds == fold)
        if len(set(known.labels)) > 1:
            omega = Omega(known)
            sums = omega.by_gene(known.documents), omega.by_gene(held.documents)
            trials.append((*sums, known.labels, held.labels))

    def fitness(weights: Weights) -> int:
        alpha = np.array(weights)
        return sum(
            int((_fit(alpha @ known, labels).predict(alpha @ held) == truths).sum())
            for known, held, labels, truths in trials
        )

    return evolve(fitness, (MAX_WEIGHT // 2,) * len(_GENES), seed, progress)


def _fit(vectors: Floats, labels: Indices) -> Pipeline:
    return make_pipeline(StandardScaler(), SVC(C=_C)).fit(vectors, labels)


def classifiers(family: Family, weights: Weights) -> tuple[Classifier, Classifier]:
    """sMAX and sSVM, from examples that all have a type."""
    omega, alpha = Omega(family), np.array(weights)
    svm = _fit(alpha @ omega.by_gene(family.documents), family.labels)

    def by_maximum(documents: Sequence[Document]) -> Iterator[Iterator[Formula]]:
        vectors = alpha @ omega.by_gene(documents)
        return best_first(family.types, vectors, feasibility(family.types, documents))

    def by_svm(documents: Sequence[Document]) -> list[list[Formula]]:
        return [[family.types[label]] for label in svm.predict(alpha @ omega.by_gene(documents))]

    return by_maximum, by_svm

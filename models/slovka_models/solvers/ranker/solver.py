"""The solver: describes problems, searches for their expressions and sums up what it found."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Self

import numpy as np

from slovka_core.answers.expressions import evaluate
from slovka_core.grading.predictions import Prediction, reading_of
from slovka_models.document import Document
from slovka_models.solvers.base import Example, OnProgress, Recipe, State, check_shape
from slovka_models.solvers.ranker.accents import Spellings, restore_accents
from slovka_models.solvers.ranker.derivations import expression_of
from slovka_models.solvers.ranker.encoding import Encoded, Vocabulary, Weights, batches, outline
from slovka_models.solvers.ranker.features import describe
from slovka_models.solvers.ranker.linear import LINEAR_SHAPES, Linear
from slovka_models.solvers.ranker.network import Network, weight_shapes
from slovka_models.solvers.ranker.numpy_backend import NumpyBackend
from slovka_models.solvers.ranker.opinions import Opinion
from slovka_models.solvers.ranker.scope import TextScope
from slovka_models.solvers.ranker.search import Findings, Scorer, search

_DECLINED = Prediction(declined="no_feasible_expression")
_BATCH = 96
_LONG = 120  # words; such a text is read alone, so that no other is padded to its length
_READINGS = 4
_SETTLED = 0.6  # when the first scorer is this certain, the others are not asked


class RankerSolver:
    def __init__(self, state: State) -> None:
        self._state = state
        self._vocabulary = Vocabulary(state.data["vocabulary"])
        self._spellings: Spellings = state.data["spellings"]
        self._scorers = _scorers(state, self._vocabulary)

    @classmethod
    def train(cls, examples: Sequence[Example], recipe: Recipe, progress: OnProgress) -> Self:
        from slovka_models.solvers.ranker.training import train_ranker

        return cls(train_ranker(examples, recipe, progress))

    @classmethod
    def load(cls, state: State) -> Self:
        return cls(state)

    @staticmethod
    def features(document: Document) -> object:
        description = describe(document)
        return description and outline(description)

    def dump(self) -> State:
        return self._state

    def solve(self, documents: Sequence[Document]) -> list[Prediction]:
        problems: dict[int, Encoded] = {}
        scopes: dict[int, TextScope] = {}
        # A description is large. It is used up at once, while it is in the processor's cache.
        for at, document in enumerate(documents):
            if description := describe(restore_accents(document, self._spellings)):
                problems[at] = self._vocabulary.encode(description)
                scopes[at] = TextScope.of(description, self._vocabulary)
        opinions: defaultdict[int, list[Opinion]] = defaultdict(list)
        unsettled = list(problems)
        for scorer in self._scorers:
            for index, findings in _consult(scorer, [problems[at] for at in unsettled]):
                if opinion := Opinion.of(findings):
                    opinions[unsettled[index]].append(opinion)
            unsettled = [
                at for at in unsettled if at in opinions and opinions[at][0].certainty < _SETTLED
            ]
        return [
            self._predict(Opinion.pooled(opinions[at]), problems[at], scopes[at])
            if at in opinions
            else _DECLINED
            for at in range(len(documents))
        ]

    def _predict(self, opinion: Opinion, problem: Encoded, scope: TextScope) -> Prediction:
        (value, probability), *others = islice(opinion.probabilities.items(), _READINGS)
        steps = opinion.spokesmen[value].steps
        expression = expression_of(steps, problem.values, problem.written)
        try:
            readings = [(reading_of(evaluate(expression)), probability), *others]
        except ZeroDivisionError:  # floats hid a zero
            return _DECLINED
        used = {node for step in steps for node in step[:2]}
        signals = {
            "fit": max(opinion.fit, -10),
            "doubt": opinion.doubt,
            "steps": len(steps),
            "unused": sum(node not in used for node in range(problem.written)),
            "words": len(problem.words),
            "unfamiliar": scope.unfamiliar,
            "leans": int(scope.leans),
            "trust": scope.trust(opinion.completeness),
        }
        return Prediction(
            expression,
            round(probability * signals["trust"], 4),
            readings=tuple((value, round(share, 4)) for value, share in readings),
            signals={name: round(signal, 2) for name, signal in signals.items()},
        )


def _consult(scorer: Scorer, problems: Sequence[Encoded]) -> Iterator[tuple[int, Findings]]:
    lengths = [len(problem.words) for problem in problems]
    for batch in batches(problems, _BATCH, lengths):
        alone = [[index] for index in batch if lengths[index] > _LONG]
        for part in filter(None, [batch[: len(batch) - len(alone)], *alone]):
            yield from zip(part, search(scorer, [problems[index] for index in part]), strict=True)


def _scorers(state: State, vocabulary: Vocabulary) -> list[Scorer]:
    members: defaultdict[str, Weights] = defaultdict(dict)
    for key, array in state.arrays.items():
        member, name = key.split(".")
        members[member][name] = array
    if not members:
        raise ValueError("the ranker has no weights")
    for own in members.values():
        for name, shape in (
            LINEAR_SHAPES if "linear" in own else weight_shapes(vocabulary.size)
        ).items():
            check_shape(name, own[name], shape)
    return [
        Linear(own["linear"].astype(np.float32)) if "linear" in own else Network(NumpyBackend(own))
        for own in members.values()
    ]

"""Trains every system of the paper on one split of a corpus, and counts how each does."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from slovka_core.answers.expressions import evaluate, expression_type
from slovka_core.errors import SlovkaError
from slovka_core.grading.predictions import Prediction
from slovka_models.document import Document
from slovka_models.solvers import solver_class
from slovka_models.solvers.base import Example, OnProgress, Recipe
from slovka_models.solvers.classic.classifying import (
    NO_FEASIBLE_EXPRESSION,
    NO_MATCH,
    Classifier,
    classify,
)
from slovka_models.solvers.classic.genetic import Weights
from slovka_models.solvers.classic.problem_types import COUNTS, family_of
from slovka_models.stories import set_aside
from slovka_paper import literal_patterns, literal_vectors

Solve: TypeAlias = Callable[[Sequence[Document]], list[Prediction]]

PAPER_SIZE = 250  # problems on each side of the paper's split
RIGHT, WRONG = "right", "wrong"
# The paper's names stand for its literal methods, and the solvers' names for the product's.
_WITH_PATTERNS = {
    "sMAX+PAT": ("PAT", "sMAX"),
    "sSVM+PAT": ("PAT", "sSVM"),
    "pattern,max": ("pattern", "max"),
    "pattern,svm": ("pattern", "svm"),
}


@dataclass(frozen=True)
class Scores:
    problems: int
    types: dict[str, int]  # problems by the type of their expression, the commonest first
    outcomes: dict[str, Counter[str]]  # by system: `right`, `wrong` or why it declined
    errors: dict[str, Counter[str]]  # by system and type: problems that are not right


@dataclass(frozen=True)
class Experiment:
    title: str
    threshold: float  # the literal miner's
    weights: Weights  # the literal vectors'
    train: Scores
    test: Scores


def paper_setting(
    train: Sequence[Example], test: Sequence[Example], seed: int
) -> tuple[list[Example], list[Example]]:
    """250 problems a side at most. Stories that training does not need fill up the test side."""
    chosen = _draw(train, PAPER_SIZE, seed)
    stories = {example.story for example in chosen}
    spare = [example for example in train if example.story not in stories]
    tested = _draw(test, PAPER_SIZE, seed)
    return chosen, tested + _draw(spare, PAPER_SIZE - len(tested), seed)


def _draw(examples: Sequence[Example], size: int, seed: int) -> list[Example]:
    stories = set_aside([example.story for example in examples], size / (len(examples) or 1), seed)
    return [example for example in examples if example.story in stories]


def run_experiment(
    title: str, train: Sequence[Example], test: Sequence[Example], seed: int, progress: OnProgress
) -> Experiment:
    family = family_of(train)
    if len(family.types) < 2:
        raise SlovkaError(f"{title}: there are not two types with enough problems. Add problems.")
    progress("choosing the threshold", 0, 1)
    threshold = literal_patterns.choose_threshold(family, seed)
    patterns = literal_patterns.Miner(family, seed).patterns(threshold)
    typed = family.only(family.labels >= 0)
    weights = literal_vectors.learn_weights(typed, seed, progress)
    by_maximum, by_svm = literal_vectors.classifiers(typed, weights)
    systems = {
        "PAT": _solver(literal_patterns.classifier(patterns), NO_MATCH),
        "sMAX": _solver(by_maximum, NO_FEASIBLE_EXPRESSION),
        "sSVM": _solver(by_svm, NO_FEASIBLE_EXPRESSION),
    }
    for name in ("pattern", "max", "svm", "tree"):
        systems[name] = solver_class(name).train(train, Recipe(seed=seed), progress).solve
    scores = (_score(systems, examples, progress) for examples in (train, test))
    return Experiment(title, threshold, weights, *scores)


def _solver(classifier: Classifier, declined: str) -> Solve:
    """The paper has one classifier, whatever the count of numbers."""
    return partial(classify, classifiers=dict.fromkeys(COUNTS, classifier), declined=declined)


def _score(systems: dict[str, Solve], examples: Sequence[Example], progress: OnProgress) -> Scores:
    documents = [example.document for example in examples]
    outcomes: dict[str, list[str]] = {}
    for name, solve in systems.items():
        progress(f"scoring {name}", len(outcomes), len(systems))
        outcomes[name] = list(map(_outcome, solve(documents), examples))
    for name, (first, second) in _WITH_PATTERNS.items():
        pairs = zip(outcomes[first], outcomes[second], strict=True)
        outcomes[name] = [other if own == NO_MATCH else own for own, other in pairs]
    types = [expression_type(example.expression) for example in examples]
    return Scores(
        len(examples),
        dict(Counter(types).most_common()),
        {name: Counter(found) for name, found in outcomes.items()},
        {
            name: Counter(t for t, outcome in zip(types, found, strict=True) if outcome != RIGHT)
            for name, found in outcomes.items()
        },
    )


def _outcome(prediction: Prediction, example: Example) -> str:
    if prediction.expression is None:
        return str(prediction.declined)
    return RIGHT if evaluate(prediction.expression) == evaluate(example.expression) else WRONG

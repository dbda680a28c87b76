"""Trains the ranker: an ensemble of networks, or a linear scorer where PyTorch is missing."""

import os
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from slovka_models.solvers.base import Example, OnProgress, Recipe, State
from slovka_models.solvers.ranker.curriculum import Curriculum
from slovka_models.solvers.ranker.encoding import Weights
from slovka_models.solvers.ranker.linear import train_linear

_MEMBERS = 2
_NETWORK_COPIES, _NETWORK_EPOCHS = 2, 42
_LINEAR_COPIES, _LINEAR_EPOCHS = 1, 7


def train_ranker(examples: Sequence[Example], recipe: Recipe, progress: OnProgress) -> State:
    progress("ranker: retelling and generating", 0, 1)
    copies = _NETWORK_COPIES if recipe.network else _LINEAR_COPIES
    curriculum = Curriculum.of(examples, copies, recipe.seed)
    if recipe.network:
        return state_of(curriculum, _train_ensemble(curriculum, recipe.seed, progress))
    epochs = curriculum.epochs(_LINEAR_EPOCHS, recipe.seed)
    weights = train_linear(epochs, recipe.seed, lambda done: progress("ranker", done, len(epochs)))
    return state_of(curriculum, [{"linear": weights}])


def state_of(curriculum: Curriculum, scorers: Sequence[Weights]) -> State:
    """The scorers' arrays are named `0.name`, `1.name` and so on."""
    data = {"vocabulary": curriculum.vocabulary.values, "spellings": curriculum.spellings}
    arrays = {f"{i}.{name}": array for i, own in enumerate(scorers) for name, array in own.items()}
    return State(data, arrays)


def _train_ensemble(curriculum: Curriculum, seed: int, progress: OnProgress) -> list[Weights]:
    """The first member trains here and reports progress, while the others use the spare cores."""
    from slovka_models.solvers.ranker.network_training import train_network

    first, *others = (
        (curriculum.epochs(_NETWORK_EPOCHS, member), curriculum.feature_counts(), member)
        for member in range(seed * _MEMBERS, (seed + 1) * _MEMBERS)
    )
    workers = min(len(others), os.cpu_count() or 1)
    with ProcessPoolExecutor(workers, mp_context=get_context("spawn")) as pool:
        pending = [pool.submit(train_network, *task) for task in others]
        own = train_network(*first, lambda done: progress("ranker", done, _NETWORK_EPOCHS))
        return [own, *(future.result() for future in pending)]

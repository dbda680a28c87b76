"""Trains one network. Only this module and its backend need PyTorch."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from slovka_models.solvers.ranker.encoding import Indices, Weights
from slovka_models.solvers.ranker.lessons import Lesson, rounds, shuffled_batches
from slovka_models.solvers.ranker.muon import Muon
from slovka_models.solvers.ranker.network import Network, Tensor
from slovka_models.solvers.ranker.search import Outcomes, allowed_steps
from slovka_models.solvers.ranker.torch_backend import TorchBackend

_BATCH = 128
_LEARNING_RATE = 5e-3
_FEATURE_RATE = 2  # times the learning rate: most features are rare
_WEIGHT_DECAY = 0.15
_NARROW = 32  # a matrix with fewer rows or columns is a look-up table, or gives final scores
_WARM_UP = 100
_USAGE_WEIGHT = 0.3


def train_network(
    epochs: Sequence[Sequence[Lesson]],
    counts: Indices,
    seed: int,
    on_epoch: Callable[[int], None] | None = None,
) -> Weights:
    torch.set_num_threads(1)  # the matrices are too small to share, and the result is repeatable
    torch.set_flush_denormal(True)
    rng = random.Random(seed)
    backend = TorchBackend(counts, np.random.default_rng(rng.getrandbits(64)))
    optimiser = _Optimiser(backend.weights)
    schedule = [shuffled_batches(epoch, _BATCH, rng) for epoch in epochs]
    rates = _learning_rates(sum(map(len, schedule)))
    for number, epoch in enumerate(schedule):
        if on_epoch:
            on_epoch(number)
        for batch in epoch:
            optimiser.descend(_loss(backend, batch, rng) / _BATCH, next(rates))
    torch.set_flush_denormal(False)
    return {name: w.detach().numpy().astype(np.float16) for name, w in backend.weights.items()}


def _learning_rates(steps: int) -> Iterator[float]:
    for step in range(steps):
        yield _LEARNING_RATE * min((step + 1) / _WARM_UP, 1, 1.5 * (1 - step / steps))


class _Optimiser:
    """Muon learns the hidden layers from fewer examples than AdamW does, and suits only them."""

    def __init__(self, weights: Mapping[str, Tensor]) -> None:
        self._weights = vectors, *layers = list(weights.values())
        self._muon = Muon([layer for layer in layers if _is_hidden(layer)], _WEIGHT_DECAY)
        rest = [layer for layer in layers if not _is_hidden(layer)]
        self._adam = torch.optim.AdamW(
            [{"params": [vectors]}, {"params": rest}],
            betas=(0.9, 0.98),
            weight_decay=_WEIGHT_DECAY,
            fused=True,
        )

    def descend(self, loss: Tensor, rate: float) -> None:
        for weight in self._weights:
            weight.grad = None
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._weights, 2, foreach=True)
        of_vectors, of_rest = self._adam.param_groups
        of_vectors["lr"], of_rest["lr"] = _FEATURE_RATE * rate, rate
        self._adam.step()
        self._muon.step(rate)


def _is_hidden(layer: Tensor) -> bool:
    return bool(layer.ndim == 2 and min(layer.shape) >= _NARROW)


def _loss(backend: TorchBackend, batch: Sequence[Lesson], rng: random.Random) -> Tensor:
    """Any step that leads to the answer is right."""
    state = Network(backend).begin([lesson.problem for lesson in batch])
    is_hopeless = np.array([lesson.plan is None for lesson in batch])
    loss = _finishing_loss(backend, state, is_hopeless)
    state = state.select(np.flatnonzero(~is_hopeless))
    usage = torch.tensor([use for lesson in batch for use in lesson.usage], dtype=torch.long)
    logits = state.usage().flatten(0, 1)
    loss = loss + _USAGE_WEIGHT * functional.cross_entropy(logits, usage, reduction="sum")
    for right_ones, taken, is_last in rounds(batch, rng):
        logits = state.next_steps() + backend.tensor(allowed_steps(right_ones.shape[1]))
        of_right = logits.masked_fill(torch.from_numpy(~right_ones), -2e4)
        loss = loss + (logits.flatten(1).logsumexp(1) - of_right.flatten(1).logsumexp(1)).sum()
        joined = state.after(np.arange(len(is_last)), *taken)
        loss = loss + _finishing_loss(backend, joined, is_last)
        state = joined.select(np.flatnonzero(~is_last))
    return loss


def _finishing_loss(backend: TorchBackend, state: Outcomes, stops: NDArray[np.bool_]) -> Tensor:
    target = backend.tensor(stops)
    return functional.binary_cross_entropy_with_logits(state.finished(), target, reduction="sum")

"""Runs a network on PyTorch, with gradients and with the noise that keeps it from memorising."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import sparse
from torch.nn import functional

from slovka_models.solvers.ranker.encoding import Indices, Integers
from slovka_models.solvers.ranker.features import SPELLING_FEATURES
from slovka_models.solvers.ranker.network import Tensor, weight_shapes

_DROPOUT = 0.15
_FEATURE_DROPOUT = 0.1
# A feature seen this often is hidden half the time. Rare words name a story's topic, and a network
# that could rely on them would learn stories by heart.
_RARE = 12
_NOISE = 2**21  # masks are cut from one long draw, which is many times faster than drawing each


class TorchBackend:
    def __init__(self, counts: Indices, rng: np.random.Generator) -> None:
        """`counts` says how often each feature occurs in the corpus."""
        self._kept = ((1 - _FEATURE_DROPOUT) * (counts + 2) / (counts + 2 + _RARE)).astype(
            np.float32
        )
        self._rng = rng
        self.weights: Mapping[str, Tensor] = {
            name: self.tensor(_initial(name, shape, rng)).requires_grad_()
            for name, shape in weight_shapes(len(counts)).items()
        }
        self._noise = self.tensor((rng.random(_NOISE) > _DROPOUT) / (1 - _DROPOUT))

    def tensor(self, array: NDArray[Any]) -> Tensor:
        return torch.from_numpy(array.astype(np.float32))

    def embed(self, tables: Sequence[Integers]) -> list[Tensor]:
        draws = [self._rng.random(table.shape, np.float32) for table in tables]
        draws[0][..., :SPELLING_FEATURES] = draws[0][..., :1]  # a word's spellings go together
        kept = [
            table * (draw < self._kept[table]) for table, draw in zip(tables, draws, strict=True)
        ]
        bags = [table.reshape(-1, table.shape[-1]) for table in kept]
        features = np.concatenate([bag[bag > 0] for bag in bags])
        ends = np.concatenate([[0], *((bag > 0).sum(axis=1) for bag in bags)]).cumsum()
        vectors = self.weights["features"]
        counts = sparse.csr_array(
            (np.ones(len(features), np.float32), features, ends), (len(ends) - 1, len(vectors))
        )
        sums = _SparseProduct.apply(vectors, counts).split([len(bag) for bag in bags])
        return [s.view(*table.shape[:-1], -1) for s, table in zip(sums, tables, strict=True)]

    def linear(self, name: str, inputs: Tensor) -> Tensor:
        return functional.linear(inputs, self.weights[name].T, self.weights[f"{name}_bias"])

    def mean(self, members: NDArray[np.bool_], states: Tensor) -> Tensor:
        return self.tensor(members / np.maximum(members.sum(axis=-1, keepdims=True), 1)) @ states

    def lstm(self, name: str, inputs: Tensor, lengths: Indices) -> Tensor:
        loop, bias = self.weights[f"{name}_loop"], self.weights[f"{name}_bias"]
        weights = [
            self.weights[name].T.contiguous(),
            loop.T.contiguous(),
            bias,
            torch.zeros_like(bias),
        ]
        start = torch.zeros(1, len(inputs), len(loop))
        return torch.lstm(inputs, (start, start), weights, True, 1, 0.0, True, False, True)[0]

    def concat(self, parts: Sequence[Tensor], axis: int = -1) -> Tensor:
        return torch.cat(list(parts), axis)

    def relu(self, inputs: Tensor) -> Tensor:
        return inputs.relu()

    def sigmoid(self, inputs: Tensor) -> Tensor:
        return inputs.sigmoid()

    def normalise(self, inputs: Tensor) -> Tensor:
        return functional.layer_norm(inputs, inputs.shape[-1:])

    def largest(self, inputs: Tensor, axis: int) -> Tensor:
        return inputs.amax(axis)

    def dropout(self, inputs: Tensor) -> Tensor:
        size = inputs.numel()
        noise = self._noise if size < _NOISE else self._noise.repeat(size // _NOISE + 1)
        start = self._rng.integers(len(noise) - size)
        return inputs * noise[start : start + size].view(inputs.shape)

    def rows(self, inputs: Tensor, *indices: Indices) -> Tensor:
        # One flat look-up: its gradient is far cheaper than that of indexing by several arrays.
        leading, rest = inputs.shape[: len(indices)], inputs.shape[len(indices) :]
        flat = np.ravel_multi_index(indices, leading)
        found = inputs.reshape(-1, *rest).index_select(0, torch.from_numpy(flat.ravel()))
        return found.view(*flat.shape, *rest)


class _SparseProduct(torch.autograd.Function):
    """SciPy's sparse product is several times faster on a CPU than PyTorch's embedding bag."""

    @staticmethod
    def forward(context: Any, vectors: Tensor, counts: sparse.csr_array) -> Tensor:
        context.counts = counts
        return torch.from_numpy(counts @ vectors.detach().numpy())

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return torch.from_numpy(context.counts.T @ gradients[0].contiguous().numpy()), None


def _initial(name: str, shape: tuple[int, ...], rng: np.random.Generator) -> Tensor:
    if name.endswith("_bias"):
        return np.zeros(shape)
    if name == "features":
        return rng.normal(0, 0.07, shape) * (np.arange(shape[0]) > 0)[:, None]
    if name in ("everyday", "operators", "parts"):
        return rng.normal(0, 0.5, shape)
    return rng.uniform(-1, 1, shape) / np.sqrt(shape[0])

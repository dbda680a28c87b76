"""Runs a trained network on NumPy alone, with results that do not depend on the batch.

BLAS adds in an order that depends on the size of the matrices, and rounding makes the order
matter. So weights and inputs are snapped to grids on which float32 adds their products exactly,
as long as the sums stay below 128, which the bundled networks' do.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from slovka_models.solvers.ranker.encoding import Indices, Integers
from slovka_models.solvers.ranker.network import LSTMS, Tensor

# Beside each of these, float32 has no digits finer than its grid: 2⁻⁸ and 2⁻⁹.
_INPUT_SHIFT, _WEIGHT_SHIFT = np.float32(1.5 * 2**15), np.float32(1.5 * 2**14)


def _snap(array: Tensor, shift: np.float32 = _INPUT_SHIFT) -> Tensor:
    snapped = np.add(array, shift, order="C")
    snapped -= shift
    return snapped


def _gates(weights: Mapping[str, Tensor], name: str) -> Tensor:
    """Each gate's weights for the input, the state and a 1.

    The three sigmoids come first, with their weights halved: a sigmoid is (1 + tanh(x / 2)) / 2.
    """
    joined = np.vstack([weights[name], weights[f"{name}_loop"], weights[f"{name}_bias"]])
    enter, keep, new, show = np.hsplit(joined, 4)
    return np.stack([enter / 2, keep / 2, show / 2, new])


class NumpyBackend:
    def __init__(self, weights: Mapping[str, NDArray[Any]]) -> None:
        self.weights: Mapping[str, Tensor] = {
            name: _snap(self.tensor(array), _WEIGHT_SHIFT) for name, array in weights.items()
        }
        self._gates = {name: _gates(self.weights, name) for name in LSTMS}

    def tensor(self, array: NDArray[Any]) -> Tensor:
        return array.astype(np.float32)

    def embed(self, tables: Sequence[Integers]) -> list[Tensor]:
        vectors = self.weights["features"]
        return [vectors.take(np.moveaxis(table, -1, 0), axis=0).sum(axis=0) for table in tables]

    def linear(self, name: str, inputs: Tensor) -> Tensor:
        outputs = _snap(inputs).reshape(-1, inputs.shape[-1]) @ self.weights[name]
        outputs += self.weights[f"{name}_bias"]
        return outputs.reshape(*inputs.shape[:-1], -1)

    def mean(self, members: NDArray[np.bool_], states: Tensor) -> Tensor:
        chosen = self.tensor(members)
        return chosen @ _snap(states) / np.maximum(chosen.sum(axis=-1, keepdims=True), 1)

    def lstm(self, name: str, inputs: Tensor, lengths: Indices) -> Tensor:
        weights = self._gates[name]
        texts, positions, width = inputs.shape
        # At each position, the texts before the first one that is still going are skipped.
        first = np.argmax(lengths[:, None] > np.arange(positions), axis=0)
        rows = np.zeros((positions + 1, texts, weights.shape[1]), np.float32)
        rows[:-1, :, :width], rows[..., -1] = _snap(inputs).swapaxes(0, 1), 1
        states = rows[..., width:-1]
        cells = np.zeros_like(states[0])
        for position, skipped in enumerate(first.tolist()):
            gates = rows[position, skipped:] @ weights
            np.tanh(gates, out=gates)
            sigmoids, cell = gates[:3], cells[skipped:]
            sigmoids *= 0.5
            sigmoids += 0.5
            enter, keep, show, new = gates
            cell *= keep
            cell += enter * new
            states[position + 1, skipped:] = _snap(show * np.tanh(cell))
        return states[1:].swapaxes(0, 1)

    def concat(self, parts: Sequence[Tensor], axis: int = -1) -> Tensor:
        return np.concatenate(parts, axis)

    def relu(self, inputs: Tensor) -> Tensor:
        return np.maximum(inputs, 0)

    def sigmoid(self, inputs: Tensor) -> Tensor:
        return (1 + np.tanh(inputs / 2)) / 2

    def normalise(self, inputs: Tensor) -> Tensor:
        width = inputs.shape[-1]  # `mean` takes twice as long on arrays this small
        centred = inputs - inputs.sum(axis=-1, keepdims=True) / width
        return centred / np.sqrt((centred * centred).sum(axis=-1, keepdims=True) / width + 1e-5)

    def largest(self, inputs: Tensor, axis: int) -> Tensor:
        return inputs.max(axis=axis)

    def dropout(self, inputs: Tensor) -> Tensor:
        return inputs

    def rows(self, inputs: Tensor, *indices: Indices) -> Tensor:
        return inputs[indices]

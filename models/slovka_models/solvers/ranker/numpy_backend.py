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
from slovka_models.solvers.ranker.network import Tensor

# Beside each of these, float32 has no digits finer than its grid: 2⁻⁸ and 2⁻⁹.
_INPUT_SHIFT, _WEIGHT_SHIFT = np.float32(1.5 * 2**15), np.float32(1.5 * 2**14)
# Three of an LSTM's four gates are sigmoids, and a sigmoid is a scaled and shifted tanh.
_GATE_SCALE = np.array([0.5, 0.5, 1, 0.5], np.float32)[:, None, None]
_GATE_SHIFT = 1 - _GATE_SCALE


def _snap(array: Tensor, shift: np.float32 = _INPUT_SHIFT) -> Tensor:
    snapped = np.add(array, shift, order="C")
    snapped -= shift
    return snapped


class NumpyBackend:
    def __init__(self, weights: Mapping[str, NDArray[Any]]) -> None:
        self.weights: Mapping[str, Tensor] = {
            name: _snap(self.tensor(array), _WEIGHT_SHIFT) for name, array in weights.items()
        }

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
        loop = self.weights[f"{name}_loop"]
        size = len(loop)
        # At each position, the texts before the first one that is still going are skipped.
        first = np.argmax(lengths[:, None] > np.arange(inputs.shape[1]), axis=0)
        is_read = np.arange(len(inputs)) >= first[:, None]
        gates = self.linear(name, inputs.swapaxes(0, 1)[is_read])
        states = np.zeros((len(first) + 1, len(inputs), size), np.float32)
        cells = np.zeros_like(states[0])
        for position, skipped in enumerate(first.tolist()):
            cell = cells[skipped:]
            incoming, gates = gates[: len(cell)], gates[len(cell) :]
            incoming += states[position, skipped:] @ loop
            gate = np.multiply(incoming.reshape(-1, 4, size).swapaxes(0, 1), _GATE_SCALE, order="C")
            np.tanh(gate, out=gate)
            gate *= _GATE_SCALE
            gate += _GATE_SHIFT
            enter, keep, new, show = gate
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

"""Runs a trained network on NumPy alone.

It multiplies matrices in float64: BLAS adds in an order that depends on the size of the batch, and
in float32 the difference would show in a rounded confidence.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from slovka_models.solvers.ranker.encoding import Floats, Integers
from slovka_models.solvers.ranker.network import Tensor
from slovka_models.solvers.ranker.search import Indices

# Three of an LSTM's four gates are sigmoids, and a sigmoid is a scaled and shifted tanh.
_GATE_SCALE = np.array([0.5, 0.5, 1, 0.5], np.float32)[:, None, None]


class NumpyBackend:
    def __init__(self, weights: Mapping[str, NDArray[Any]]) -> None:
        self.weights: Mapping[str, Tensor] = {
            name: array.astype(np.float32 if name == "features" else np.float64)
            for name, array in weights.items()
        }

    def tensor(self, array: NDArray[Any]) -> Floats:
        return array.astype(np.float64, copy=False)

    def embed(self, tables: Sequence[Integers]) -> list[Floats]:
        vectors = self.weights["features"]
        return [
            self.tensor(vectors.take(np.moveaxis(t, -1, 0), axis=0).sum(axis=0)) for t in tables
        ]

    def linear(self, name: str, inputs: Floats) -> Tensor:
        outputs = inputs.reshape(-1, inputs.shape[-1]) @ self.weights[name]
        outputs += self.weights[f"{name}_bias"]
        return outputs.reshape(*inputs.shape[:-1], -1)

    def lstm(self, name: str, inputs: Floats) -> Floats:
        loop = self.weights[f"{name}_loop"]
        size = len(loop)
        gates = self.linear(name, inputs.swapaxes(0, 1))
        states = np.zeros((len(gates) + 1, gates.shape[1], size))
        cell = np.zeros(states.shape[1:], np.float32)
        for position, incoming in enumerate(gates):
            incoming += states[position] @ loop
            # In float32, tanh is six times as fast.
            gate = incoming.reshape(-1, 4, size).swapaxes(0, 1).astype(np.float32, order="C")
            gate *= _GATE_SCALE
            np.tanh(gate, out=gate)
            gate *= _GATE_SCALE
            gate += 1 - _GATE_SCALE
            enter, keep, new, show = gate
            cell = keep * cell + enter * new
            states[position + 1] = show * np.tanh(cell)
        return states[1:].swapaxes(0, 1)

    def concat(self, parts: Sequence[Floats], axis: int = -1) -> Floats:
        return np.concatenate(parts, axis)

    def relu(self, inputs: Floats) -> Floats:
        return np.maximum(inputs, 0)

    def sigmoid(self, inputs: Floats) -> Tensor:
        return (1 + np.tanh(inputs / 2)) / 2

    def normalise(self, inputs: Floats) -> Tensor:
        centred = inputs - inputs.mean(axis=-1, keepdims=True)
        return centred / np.sqrt((centred * centred).mean(axis=-1, keepdims=True) + 1e-5)

    def largest(self, inputs: Floats, axis: int) -> Tensor:
        return inputs.max(axis=axis)

    def dropout(self, inputs: Floats) -> Floats:
        return inputs

    def rows(self, inputs: Floats, *indices: Indices) -> Floats:
        return inputs[indices]

"""Muon (Jordan and others, 2024): momentum, with each matrix's update made nearly orthogonal.

PyTorch's own works in bfloat16, which is 16 times slower on a processor that lacks it.
"""

import math
from collections.abc import Sequence

import torch

from slovka_models.solvers.ranker.network import Tensor

_MOMENTUM = 0.95
_ADAM_SIZE = 0.2  # the usual size of AdamW's updates, so that one learning rate suits both
# Each round maps a singular value s to as + bs³ + cs⁵. Five bring nearly all of them close to 1.
_ROUNDS, _A, _B, _C = 5, 3.4445, -4.775, 2.0315


class Muon:
    def __init__(self, matrices: Sequence[Tensor], weight_decay: float) -> None:
        self._velocities = [(matrix, torch.zeros_like(matrix)) for matrix in matrices]
        self._weight_decay = weight_decay

    def step(self, rate: float) -> None:
        with torch.no_grad():
            for matrix, velocity in self._velocities:
                if matrix.grad is None:  # no problem of the batch needed this layer
                    continue
                velocity.mul_(_MOMENTUM).add_(matrix.grad)
                direction = orthogonalised(matrix.grad.add(velocity, alpha=_MOMENTUM))
                matrix.mul_(1 - rate * self._weight_decay)
                matrix.sub_(direction, alpha=rate * _ADAM_SIZE * math.sqrt(max(matrix.shape)))


def orthogonalised(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalised(matrix.T).T  # the same result, from smaller products
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(_ROUNDS):
        square = matrix @ matrix.T
        matrix = matrix.addmm(square.addmm(square, square, beta=_B, alpha=_C), matrix, beta=_A)
    return matrix

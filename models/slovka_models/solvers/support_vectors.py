"""An RBF support vector machine: fitted by scikit-learn, applied with NumPy alone."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from slovka_models.solvers.problem_types import Flags, Floats, Indices

if TYPE_CHECKING:
    from sklearn.svm import SVC

_C = 1.0
_G = 0.3


def new_svc(dimensions: int) -> "SVC":
    from sklearn.svm import SVC

    return SVC(C=_C, gamma=_G / dimensions)


@dataclass(frozen=True)
class Machine:
    """libsvm's one-against-one model for the classes 0, 1, 2 and so on."""

    support: NDArray[np.float16]  # the support vectors, class after class
    sizes: NDArray[np.int32]  # how many each class has
    coefficients: NDArray[np.float32]  # a vector's weight against each of the other classes
    intercepts: Floats  # for the pairs (0, 1), (0, 2) ... (1, 2) ...

    @classmethod
    def fit(cls, vectors: Floats, labels: Indices) -> Self:
        """Needs every class. Half precision halves the model, and is exact if fitted so."""
        rounded = vectors.astype(np.float16)
        if not labels.any():
            return cls(
                rounded[:0], np.zeros(1, np.int32), np.zeros((0, 0), np.float32), np.zeros(0)
            )
        svc = new_svc(vectors.shape[1]).fit(rounded, labels)
        sign = -1 if len(svc.classes_) == 2 else 1  # scikit-learn flips a binary model
        coefficients = (sign * svc.dual_coef_).astype(np.float32)
        return cls(rounded[svc.support_], svc.n_support_, coefficients, sign * svc.intercept_)

    def votes(self, vectors: Floats, allowed: Flags) -> Floats:
        """Vectors by classes: how many of the allowed classes each one beats."""
        kernel = self._kernel(vectors)
        classes = len(self.sizes)
        # pulls[:, i, j] is what the support vectors of class i add to the contest of i and j.
        pulls = np.zeros((len(vectors), classes, classes))
        for own, (columns, weights) in enumerate(self._classes):
            pulls[:, own] = kernel[:, columns] @ weights
        first, second = np.triu_indices(classes, 1)
        first_wins = pulls[:, first, second] + pulls[:, second, first] + self.intercepts > 0
        beats = np.zeros(pulls.shape, bool)
        beats[:, first, second] = first_wins
        beats[:, second, first] = ~first_wins
        votes: Floats = (beats & allowed[:, None, :]).sum(axis=2, dtype=float)
        return votes

    def _kernel(self, vectors: Floats) -> Floats:
        """exp(-γ·|x - s|²), with the square expanded into one product of matrices."""
        extended = np.column_stack([vectors, (vectors**2).sum(axis=1), np.ones(len(vectors))])
        exponents: Floats = extended @ self._extended_support
        return np.exp(exponents, out=exponents)

    @cached_property
    def _extended_support(self) -> Floats:
        support = self.support.astype(float)
        extended = np.vstack([2 * support.T, -np.ones(len(support)), -(support**2).sum(axis=1)])
        return extended * _G / support.shape[1]

    @cached_property
    def _classes(self) -> list[tuple[slice, Floats]]:
        ends = np.cumsum(self.sizes)
        spans = [slice(end - size, end) for end, size in zip(ends, self.sizes, strict=True)]
        return [
            (span, np.insert(self.coefficients[:, span].T.astype(float), own, 0, axis=1))
            for own, span in enumerate(spans)
        ]

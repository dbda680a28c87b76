"""An RBF support vector machine: fitted by scikit-learn, applied with NumPy alone."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from slovka_models.solvers.base import check_shape
from slovka_models.solvers.classic.problem_types import Flags, Floats, Indices

if TYPE_CHECKING:
    from sklearn.svm import SVC

_C = 3.0
_GAMMA = 0.3  # divided by the number of dimensions
_MIN_SCALE = 0.1  # a component that hardly varies must not be blown up


def fit_svc(vectors: Floats, labels: Indices) -> "SVC":
    from sklearn.svm import SVC

    return SVC(C=_C, gamma=_GAMMA / vectors.shape[1]).fit(vectors, labels)


@dataclass(frozen=True)
class Machine:
    """libsvm's one-against-one model, on standardised vectors."""

    scale: Floats  # of each component; the kernel does not depend on the means
    classes: Indices
    sizes: NDArray[np.int32]  # how many support vectors each class has
    support: NDArray[np.float16]  # class after class
    coefficients: NDArray[np.float32]  # a support vector's weight against each other class
    intercepts: Floats  # for the pairs of classes (0, 1), (0, 2) ... (1, 2) ...

    @classmethod
    def fit(cls, vectors: Floats, labels: Indices) -> Self:
        scale = np.maximum(vectors.std(axis=0), _MIN_SCALE)
        # Rounded before fitting, so that storing the support vectors small loses nothing.
        rounded = (vectors / scale).astype(np.float16)
        classes = np.unique(labels)
        if len(classes) == 1:
            no_weights = np.zeros((0, 0), np.float32)
            return cls(scale, classes, np.zeros(1, np.int32), rounded[:0], no_weights, np.zeros(0))
        svc = fit_svc(rounded.astype(float), labels)
        sign = -1 if len(classes) == 2 else 1  # scikit-learn flips a binary model
        weights = np.abs(svc.dual_coef_).astype(np.float32)  # a sign tells only the class
        support = rounded[svc.support_]
        return cls(scale, classes, svc.n_support_, support, weights, sign * svc.intercept_)

    def check_shapes(self, dimensions: int) -> None:
        classes, vectors = len(self.classes), int(self.sizes.sum())
        check_shape("scale", self.scale, (dimensions,))
        check_shape("sizes", self.sizes, (classes,))
        check_shape("support", self.support, (vectors, dimensions))
        check_shape("coefficients", self.coefficients, (classes - 1, vectors))
        check_shape("intercepts", self.intercepts, (classes * (classes - 1) // 2,))

    def votes(self, vectors: Floats, allowed: Flags) -> Floats:
        """How many of the allowed labels each label beats; vectors by labels, like `allowed`."""
        kernel = self._kernel(vectors / self.scale)
        # pulls[i, :, j] is what the support vectors of class i say for it against class j.
        pulls = np.stack([kernel[:, span] @ weights for span, weights in self._by_class])
        pulls += self._head_starts[:, None, :]
        beats = (pulls > pulls.transpose(2, 1, 0)) & allowed[:, self.classes]
        votes = np.zeros(allowed.shape)
        votes[:, self.classes] = beats.sum(axis=2).T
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
        return extended * (_GAMMA / len(self.scale))

    @cached_property
    def _by_class(self) -> list[tuple[slice, Floats]]:
        """Where each class's support vectors are, and their weights against every class."""
        weights = self.coefficients.T.astype(float)
        ends = np.cumsum(self.sizes)
        spans = [slice(end - size, end) for end, size in zip(ends, self.sizes, strict=True)]
        return [(span, np.insert(weights[span], own, 0, axis=1)) for own, span in enumerate(spans)]

    @cached_property
    def _head_starts(self) -> Floats:
        head_starts = np.zeros((len(self.classes), len(self.classes)))
        head_starts[np.triu_indices(len(self.classes), 1)] = self.intercepts
        return head_starts

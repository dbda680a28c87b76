"""The linear scorer, which trains without PyTorch: a weight for each feature and operator."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from slovka_models.solvers.ranker.derivations import OPERATORS
from slovka_models.solvers.ranker.encoding import EVERYDAY, Encoded, Floats, Indices
from slovka_models.solvers.ranker.lessons import Lesson, rounds, shuffled_batches
from slovka_models.solvers.ranker.search import allowed_steps, log_softmax

_BUCKETS = 2**18 - 5  # a prime; features and their conjunctions are hashed into so many rows
LINEAR_SHAPES: dict[str, tuple[int, ...]] = {"linear": (_BUCKETS, len(OPERATORS))}
_LEADING = 6  # the first features of a description, which are also taken in pairs
_UNUSED, _USED, _RESULT = range(3)  # a result's kind also says its operator and whether it is used
_BATCH = 16
_LEARNING_RATE = 0.08
_FEATURE_DROPOUT = 0.25


def _hash(salt: int, first: Indices | int, second: Indices | int = 0) -> Indices:
    """Row 0, whose weights stay zero, for a first feature that does not apply."""
    mixed = (np.asarray(first) * 1_000_003 + np.asarray(second) * 7919 + salt * 104_729) * 48_271
    return np.where(first, 1 + mixed % (_BUCKETS - 1), 0)


def _with_conjunctions(salt: int, features: Indices) -> Indices:
    first, second = np.triu_indices(_LEADING, 1, 2 * _LEADING)
    pairs = _hash(salt, features[..., first], features[..., second])
    return np.concatenate([_hash(salt, features), pairs], axis=-1)


@dataclass(frozen=True)
class Linear:
    weights: NDArray[np.float32]  # [buckets, operators]

    def begin(self, problems: Sequence[Encoded]) -> "LinearScores":
        extra = (0, len(EVERYDAY))
        singles = np.pad(np.stack([p.singles for p in problems]), [(0, 0), extra, (0, 0)])
        singles[:, -len(EVERYDAY) :, 0] = [-value for value in EVERYDAY]
        whole = np.stack([problem.whole for problem in problems]).astype(np.intp)
        pairs = np.pad(np.stack([p.pairs for p in problems]), [(0, 0), extra, extra, (0, 0)])
        return LinearScores(
            self.weights,
            whole,
            singles.astype(np.intp),
            pairs.astype(np.intp),
            problems=np.arange(len(problems)),
            heads=np.tile(np.arange(singles.shape[1]), (len(problems), 1)),
            kinds=np.full(singles.shape[:2], _UNUSED),
        )


@dataclass(frozen=True)
class LinearScores:
    weights: NDArray[np.float32]
    whole: Indices
    singles: Indices
    pairs: Indices
    problems: Indices  # of each expression
    heads: Indices  # [expressions, nodes]: a result has the features of its left part
    kinds: Indices

    def step_features(self) -> list[Indices]:
        """Arrays that broadcast to [expressions, left node, right node, features]."""
        singles = self.singles[self.problems[:, None], self.heads]
        pairs = self.pairs[
            self.problems[:, None, None], self.heads[:, :, None], self.heads[:, None]
        ]
        kinds = 1 + self.kinds[:, :, None, None] * 100 + self.kinds[:, None, :, None]
        is_result = (self.kinds >= _RESULT)[..., None].astype(np.intp)
        return [
            _hash(1, _with_conjunctions(1, singles), is_result)[:, :, None],
            _hash(2, _with_conjunctions(2, singles), is_result)[:, None],
            _with_conjunctions(3, pairs),
            _hash(4, pairs[..., :_LEADING], kinds),
            _hash(5, kinds, self.whole[self.problems, None, None, :3]),
        ]

    def finish_features(self) -> Indices:
        singles = self.singles[self.problems]
        is_unused = self.kinds[:, : singles.shape[1], None] == _UNUSED
        salt = 6 if self.kinds.shape[1] > singles.shape[1] else 10
        left_over = _with_conjunctions(salt, singles * is_unused).reshape(len(singles), -1)
        last = self.kinds[:, -1:] * 100 + self.kinds.shape[1] - singles.shape[1]
        used = _hash(7, singles[..., :_LEADING] * ~is_unused, last[..., None])
        loose_ends = 1 + (self.kinds[:, singles.shape[1] :] % 2 == _RESULT % 2).sum(axis=1)
        whole = _hash(8, self.whole[self.problems], last)
        loose = _hash(9, loose_ends[:, None], np.arange(8))
        return np.concatenate([left_over, used.reshape(len(singles), -1), whole, loose], axis=1)

    def next_steps(self) -> Floats:
        return _total(self.weights, self.step_features())

    def finished(self) -> Floats:
        return _total(self.weights, [self.finish_features()])[:, 0]

    def after(
        self, parents: Indices, left: Indices, right: Indices, operator: Indices
    ) -> "LinearScores":
        chosen, rows = self.select(parents), np.arange(len(parents))
        for node in (left, right):
            chosen.kinds[rows, node] |= _USED
        return replace(
            chosen,
            heads=np.column_stack([chosen.heads, chosen.heads[rows, left]]),
            kinds=np.column_stack([chosen.kinds, _RESULT + 2 * operator]),
        )

    def select(self, rows: Indices) -> "LinearScores":
        return replace(
            self, problems=self.problems[rows], heads=self.heads[rows], kinds=self.kinds[rows]
        )


def _total(weights: NDArray[np.float32], groups: Sequence[Indices]) -> Floats:
    sums = (weights.take(np.moveaxis(g, -1, 0), axis=0).sum(axis=0, dtype=float) for g in groups)
    return np.asarray(sum(sums))


class _Adagrad:
    """Fits the weights, with some features hidden from every step."""

    def __init__(self, seed: int) -> None:
        self.weights = np.zeros((_BUCKETS, len(OPERATORS)), np.float32)
        self._squares = np.full(_BUCKETS, 0.3, np.float32)
        self._rng = np.random.default_rng(seed)

    def thin(self, features: Indices) -> Indices:
        return features * (self._rng.random(features.shape, np.float32) > _FEATURE_DROPOUT)

    def descend(self, features: Indices, gradient: Floats) -> None:
        shared = tuple(axis for axis, size in enumerate(features.shape[:-1]) if size == 1)
        gradient = gradient.sum(axis=shared, keepdims=True)
        matters = np.abs(gradient).max(axis=-1) > 0.003
        rows, inverse = np.unique(features[matters].ravel(), return_inverse=True)
        columns = np.repeat(gradient[matters], features.shape[-1], axis=0).T
        total = np.stack([np.bincount(inverse, column) for column in columns], axis=1)
        self._squares[rows] += (total * total).sum(axis=1)
        self.weights[rows] -= _LEARNING_RATE * total / np.sqrt(self._squares[rows, None])
        self.weights[0] = 0


def train_linear(
    epochs: Sequence[Sequence[Lesson]], seed: int, on_epoch: Callable[[int], None]
) -> NDArray[np.float16]:
    rng = random.Random(seed)
    fit = _Adagrad(rng.getrandbits(64))
    for number, epoch in enumerate(epochs):
        on_epoch(number)
        for batch in shuffled_batches(epoch, _BATCH, rng):
            _learn(fit, batch, rng)
    return (fit.weights * (1 - _FEATURE_DROPOUT)).astype(np.float16)


def _learn(fit: _Adagrad, batch: Sequence[Lesson], rng: random.Random) -> None:
    state = Linear(fit.weights).begin([lesson.problem for lesson in batch])
    state = _learn_to_finish(fit, state, np.array([lesson.plan is None for lesson in batch]))
    for right_ones, taken, is_last in rounds(batch, rng):
        groups = [fit.thin(group) for group in state.step_features()]
        logits = _total(fit.weights, groups) + allowed_steps(right_ones.shape[1])
        wanted = np.exp(log_softmax(np.where(right_ones, logits, -1e9)))
        gradient = (np.exp(log_softmax(logits)) - wanted).reshape(logits.shape)
        for group in groups:
            fit.descend(group, gradient)
        state = state.after(np.arange(len(is_last)), *taken)
        state = _learn_to_finish(fit, state, is_last)


def _learn_to_finish(fit: _Adagrad, state: LinearScores, stops: NDArray[np.bool_]) -> LinearScores:
    """Returns the expressions that go on."""
    features = fit.thin(state.finish_features())
    gradient = np.zeros((len(stops), len(OPERATORS)))
    gradient[:, 0] = (1 + np.tanh(_total(fit.weights, [features])[:, 0] / 2)) / 2 - stops
    fit.descend(features, gradient)
    return state.select(np.flatnonzero(~stops))

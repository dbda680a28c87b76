"""The neural scorer. It is written once, over a `Backend`: NumPy grades, and PyTorch trains.

An LSTM reads the words both ways, and each word hears from the others that name the same
thing. Operands then exchange a round of messages. Every step makes a new node from the two that it
joins and tells the other nodes, so the next step is chosen knowing what has been used.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from slovka_models.solvers.ranker.derivations import OPERATORS
from slovka_models.solvers.ranker.encoding import EVERYDAY, Encoded, Indices, Integers

Tensor: TypeAlias = Any  # an array of the backend

WORD, NODE, PAIR = 64, 128, 64
LSTMS = ("forwards", "backwards")
_LSTM, _LINK = 64, 32
_STATE = 2 * _LSTM + _LINK
# A node is the left or right of a step with some operator, its result, or a bystander.
_PARTS = 2 * len(OPERATORS) + 2
_LAYERS = {
    "mention": (WORD, WORD),
    "link": (2 * _LSTM, _LINK),
    "goal": (2 * _STATE + WORD, NODE),
    "operand": (2 * _STATE + WORD, NODE),
    "goal_to_node": (NODE, NODE),
    "pair": (WORD, PAIR),
    "pair_sides": (NODE, 2 * PAIR),
    "message": (PAIR, PAIR),
    "listen": (NODE + PAIR, NODE),
    "sides": (NODE, 2 * PAIR),
    "step": (PAIR, len(OPERATORS)),
    "join": (2 * NODE + PAIR, NODE),
    "result": (NODE, NODE + PAIR),
    "news": (NODE, PAIR),
    "hear": (NODE + PAIR, PAIR),
    "update": (PAIR, NODE),
    "review": (NODE, PAIR),
    "objection": (PAIR, 8),
    "finish": (8, 1),
    "usage": (NODE, 3),
}


def weight_shapes(features: int) -> dict[str, tuple[int, ...]]:
    shapes: dict[str, tuple[int, ...]] = {
        "features": (features, WORD),
        "everyday": (len(EVERYDAY), NODE),
        "operators": (len(OPERATORS), NODE),
        "parts": (_PARTS, PAIR),
    }
    for name, (inputs, outputs) in _LAYERS.items():
        shapes |= {name: (inputs, outputs), f"{name}_bias": (outputs,)}
    for name in LSTMS:
        shapes |= {
            name: (WORD, 4 * _LSTM),
            f"{name}_loop": (_LSTM, 4 * _LSTM),
            f"{name}_bias": (4 * _LSTM,),
        }
    return shapes


class Backend(Protocol):
    weights: Mapping[str, Tensor]

    def tensor(self, array: NDArray[Any]) -> Tensor: ...
    def embed(self, tables: Sequence[Integers]) -> list[Tensor]:
        """Sums the features' vectors along each table's last axis. The words' table is first."""

    def linear(self, name: str, inputs: Tensor) -> Tensor: ...
    def mean(self, members: NDArray[np.bool_], states: Tensor) -> Tensor:
        """For each row of `members`, the mean of the states that it marks."""

    def lstm(self, name: str, inputs: Tensor, lengths: Indices) -> Tensor:
        """What it gives past the end of a text is of no use."""

    def concat(self, parts: Sequence[Tensor], axis: int = -1) -> Tensor: ...
    def relu(self, inputs: Tensor) -> Tensor: ...
    def sigmoid(self, inputs: Tensor) -> Tensor: ...
    def normalise(self, inputs: Tensor) -> Tensor: ...
    def largest(self, inputs: Tensor, axis: int) -> Tensor: ...
    def dropout(self, inputs: Tensor) -> Tensor: ...
    def rows(self, inputs: Tensor, *indices: Indices) -> Tensor:
        """`inputs[indices]`, for indices into the leading axes."""


@dataclass(frozen=True)
class Network:
    backend: Backend

    def begin(self, problems: Sequence[Encoded]) -> "Nodes":
        b = self.backend
        places = np.stack([problem.places for problem in problems], dtype=np.intp)
        words, whole, singles, pairs = b.embed(
            [
                _padded([problem.words for problem in problems]),
                np.stack([problem.whole for problem in problems]),
                np.stack([problem.singles for problem in problems]),
                np.stack([problem.pairs for problem in problems]),
            ]
        )
        position = np.arange(words.shape[1])
        lengths = np.array([len(problem.words) for problem in problems])
        at_operand = position[:, None] == places[:, None, :, 0]
        words = words + b.tensor(at_operand) @ b.linear("mention", singles)
        states = self._read(b.dropout(words), lengths, _padded([p.keys for p in problems]))

        spans = np.array(
            [[(p.question.start, p.question.stop), (0, len(p.words))] for p in problems]
        )
        spans = np.concatenate([spans, places[..., 1:]], axis=1)
        pooled = b.mean((spans[..., :1] <= position) & (position < spans[..., 1:]), states)
        goal = b.concat([pooled[:, 0], pooled[:, 1], whole])
        goal = b.linear("goal_to_node", b.relu(b.linear("goal", b.dropout(goal))))
        own = b.concat(
            [
                b.rows(states, np.arange(len(problems))[:, None], places[..., 0]),
                pooled[:, 2:],
                singles,
            ]
        )
        everyday = b.weights["everyday"] + 0 * goal[:, None]
        nodes = b.concat([b.linear("operand", b.dropout(own)), everyday], axis=1)
        return self._converse(b.relu(b.normalise(nodes + goal[:, None])), b.linear("pair", pairs))

    def _read(self, words: Tensor, lengths: Indices, keys: Integers) -> Tensor:
        b = self.backend
        # Each text is reversed within its own length, so that padding is read last either way.
        reverse = (lengths[:, None] - 1 - np.arange(words.shape[1])) % words.shape[1]
        problem = np.arange(len(lengths))[:, None]
        backwards = b.lstm("backwards", b.rows(words, problem, reverse), lengths)
        states = 3 * b.concat(
            [b.lstm("forwards", words, lengths), b.rows(backwards, problem, reverse)]
        )
        same = (keys[:, :, None] == keys[:, None]) & (keys[:, None] > 0)
        same &= ~np.eye(keys.shape[1], dtype=bool)
        return b.concat([states, b.relu(b.mean(same, b.linear("link", states)))])

    def _converse(self, nodes: Tensor, pairs: Tensor) -> "Nodes":
        b = self.backend
        for axis in (1, 2):  # the everyday constants have no features in common with anything
            shape = list(pairs.shape)
            shape[axis] = len(EVERYDAY)
            pairs = b.concat([pairs, b.tensor(np.zeros(shape))], axis)
        sides = b.linear("pair_sides", nodes)
        pairs = b.relu(pairs + sides[:, :, None, :PAIR] + sides[:, None, :, PAIR:])
        heard = b.relu(b.largest(b.linear("message", pairs), axis=2))
        nodes = nodes + b.relu(b.normalise(b.linear("listen", b.concat([nodes, heard]))))
        return Nodes(b, b.dropout(nodes), pairs)


@dataclass(frozen=True)
class Nodes:
    """The network's `StepScores`."""

    backend: Backend
    nodes: Tensor  # [expressions, nodes, NODE]
    pairs: Tensor  # [expressions, nodes, nodes, PAIR]

    def usage(self) -> Tensor:
        return self.backend.linear("usage", self.nodes)

    def next_steps(self) -> Tensor:
        b = self.backend
        sides = b.linear("sides", self.nodes)
        hidden = self.pairs + sides[:, :, None, :PAIR]
        hidden += sides[:, None, :, PAIR:]
        return b.linear("step", b.relu(hidden))

    def after(self, parents: Indices, left: Indices, right: Indices, operator: Indices) -> "Joined":
        b, rows = self.backend, np.arange(len(parents))
        nodes = b.rows(self.nodes, parents)
        joined = [b.rows(nodes, rows, left), b.rows(nodes, rows, right)]
        hidden = b.linear("join", b.concat([*joined, b.rows(self.pairs, parents, left, right)]))
        made = b.linear("result", b.relu(hidden + b.rows(b.weights["operators"], operator)))
        result = b.relu(b.normalise(made[:, :NODE])) + (joined[0] + joined[1]) / 2

        # The result stands to the other nodes as one or the other of its parts did.
        share = b.sigmoid(made[:, None, NODE:])

        def inherit(of_left: Tensor, of_right: Tensor) -> Tensor:
            return of_right + share * (of_left - of_right)

        others = (parents[:, None], np.arange(nodes.shape[1]))
        outwards = inherit(*(b.rows(self.pairs, parents, part) for part in (left, right)))
        inwards = inherit(*(b.rows(self.pairs, *others, part[:, None]) for part in (left, right)))
        itself = inherit(*(b.rows(outwards, rows, part)[:, None] for part in (left, right)))
        inwards = b.concat([inwards, itself], axis=1)

        nodes = b.concat([nodes, result[:, None]], axis=1)
        parts = np.zeros(nodes.shape[:2], np.intp)
        parts[rows, left], parts[rows, right], parts[:, -1] = 2 + 2 * operator, 3 + 2 * operator, 1
        heard = b.linear("hear", b.concat([nodes, inwards])) + b.rows(b.weights["parts"], parts)
        heard = b.relu(heard + b.linear("news", result)[:, None])
        return Joined(self, parents, nodes + b.linear("update", heard), outwards, inwards)

    def finished(self) -> Tensor:
        return _finished(self.backend, self.nodes)

    def select(self, rows: Indices) -> "Nodes":
        b = self.backend
        return Nodes(b, b.rows(self.nodes, rows), b.rows(self.pairs, rows))


@dataclass(frozen=True)
class Joined:
    """Just after a step. Most expressions end here, so their pairs are not put together yet."""

    before: Nodes
    parents: Indices
    nodes: Tensor
    outwards: Tensor  # the pairs of the result with each earlier node
    inwards: Tensor  # and of each node with the result

    def finished(self) -> Tensor:
        return _finished(self.before.backend, self.nodes)

    def select(self, rows: Indices) -> Nodes:
        b = self.before.backend
        pairs = b.rows(self.before.pairs, self.parents[rows])
        pairs = b.concat([pairs, b.rows(self.outwards, rows)[:, None]], axis=1)
        pairs = b.concat([pairs, b.rows(self.inwards, rows)[:, :, None]], axis=2)
        return Nodes(b, b.rows(self.nodes, rows), pairs)


def _finished(b: Backend, nodes: Tensor) -> Tensor:
    # Any one node can object to stopping, such as a number that is still needed.
    objections = b.linear("objection", b.relu(b.linear("review", nodes)))
    return b.linear("finish", b.largest(objections, axis=1))[:, 0]


def _padded(arrays: Sequence[Integers]) -> Integers:
    padded = np.zeros((len(arrays), max(map(len, arrays)), *arrays[0].shape[1:]), np.int32)
    for row, array in zip(padded, arrays, strict=True):
        row[: len(array)] = array
    return padded

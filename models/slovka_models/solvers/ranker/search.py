"""Composes expressions step by step, keeping the likeliest beginnings."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from slovka_models.solvers.ranker.arithmetic import IMPOSSIBLE, calculate, leniency_of
from slovka_models.solvers.ranker.derivations import COMMUTATIVE, MAX_STEPS, OPERATORS
from slovka_models.solvers.ranker.encoding import Encoded, Floats, Indices

_BEAM = 3
_UNUSED = -0.6  # for each number left out: training holds more distractors than real banks do
_NEGLIGIBLE = 5.0  # a beginning this far below the best, in log-probability, is dropped


class Outcomes(Protocol):
    """A scorer's view of some expressions, which all have equally many nodes."""

    def finished(self) -> Floats:
        """The logit of stopping: with the answer or, before any step, for want of a number."""

    def select(self, rows: Indices) -> "StepScores":
        """The expressions that go on."""


class StepScores(Outcomes, Protocol):
    def next_steps(self) -> Floats:
        """Logits of shape [expressions, left node, right node, operator]."""

    def after(self, parents: Indices, left: Indices, right: Indices, operator: Indices) -> Outcomes:
        """The given expressions, each one step further."""


class Scorer(Protocol):
    def begin(self, problems: Sequence[Encoded]) -> StepScores: ...


class Candidate(NamedTuple):
    value: float
    score: float  # a log-probability, with the evidence of the arithmetic added
    steps: list[list[int]]


class Findings(NamedTuple):
    candidates: list[Candidate]
    completeness: float  # the probability that the text holds all that its solution needs


class _Beam(NamedTuple):
    problems: Indices
    scores: Floats
    values: Floats  # [expressions, nodes]
    steps: Indices  # [expressions, steps, 3]


def search(scorer: Scorer, problems: Sequence[Encoded]) -> list[Findings]:
    """The likely expressions of each problem. The problems have equally many operands."""
    size = len(problems)
    values = np.array([problem.values for problem in problems], float)
    leniency = np.array([leniency_of(problem) for problem in problems])
    is_written = np.arange(values.shape[1]) < np.array([[problem.written] for problem in problems])
    beam = _Beam(np.arange(size), np.zeros(size), values, np.zeros((size, 0, 3), np.intp))
    view = scorer.begin(problems)
    completeness = np.exp(-np.logaddexp(0, view.finished(), dtype=float))
    found: list[list[Candidate]] = [[] for _ in problems]
    best = np.full(size, -np.inf)
    for _ in range(MAX_STEPS):
        beam, parents = _extend(beam, view.next_steps(), leniency, best)
        outcomes = view.after(parents, *beam.steps[:, -1].T)
        stopping = outcomes.finished().astype(float)
        ended = beam.scores - np.logaddexp(0, -stopping) + _tidiness(beam, is_written)
        np.maximum.at(best, beam.problems, ended)
        bar = best[beam.problems] - _NEGLIGIBLE
        kept = (
            array[ended > bar].tolist()
            for array in (beam.problems, beam.values[:, -1], ended, beam.steps)
        )
        for problem, *candidate in zip(*kept, strict=True):
            found[problem].append(Candidate(*candidate))
        beam = beam._replace(scores=beam.scores - np.logaddexp(0, stopping))
        alive = np.flatnonzero(beam.scores > bar)
        if not len(alive):
            break
        beam, view = _Beam._make(array[alive] for array in beam), outcomes.select(alive)
    return list(map(Findings, found, completeness.tolist()))


def _extend(beam: _Beam, logits: Floats, leniency: Floats, best: Floats) -> tuple[_Beam, Indices]:
    """The likeliest continuations, and the row of the beam that each continues."""
    scores = log_softmax(logits + allowed_steps(logits.shape[1]))
    width = 3 * _BEAM  # room for those that the arithmetic rules out
    shortlist = np.argpartition(-scores, width, axis=1)[:, :width].ravel()
    parents = np.repeat(np.arange(len(scores)), width)
    left, right, operator = np.unravel_index(shortlist, logits.shape[1:])
    problems = beam.problems[parents]
    results, evidence = calculate(
        beam.values[parents, left], beam.values[parents, right], operator, leniency[problems]
    )
    totals = beam.scores[parents] + scores[parents, shortlist] + evidence
    leader = best.copy()
    np.maximum.at(leader, problems, totals)
    order = np.lexsort((shortlist, -totals, problems))
    rank = np.arange(len(order)) - np.searchsorted(problems[order], problems[order])
    is_likely = totals[order] > leader[problems[order]] - _NEGLIGIBLE
    kept = order[(rank < _BEAM) & (is_likely | (rank == 0))]
    parents = parents[kept]
    values = np.column_stack([beam.values[parents], results[kept]])
    step = np.stack([left[kept], right[kept], operator[kept]], axis=1)
    steps = np.concatenate([beam.steps[parents], step[:, None]], axis=1)
    return _Beam(problems[kept], totals[kept], values, steps), parents


def _tidiness(beam: _Beam, is_written: NDArray[np.bool_]) -> Floats:
    """A finished expression uses every result that it worked out, and preferably every number."""
    operands, earlier = is_written.shape[1], np.arange(beam.values.shape[1] - 1)
    is_unused = (beam.steps[:, :, :2, None] != earlier).all(axis=(1, 2))
    left_out = (is_unused[:, :operands] & is_written[beam.problems]).sum(axis=1)
    return np.where(is_unused[:, operands:].any(axis=1), -np.inf, _UNUSED * left_out)


@cache
def allowed_steps(nodes: int) -> Floats:
    """0 for a step that may be taken and a huge negative number for one that may not."""
    mask = np.zeros((nodes, nodes, len(OPERATORS)))
    mask[np.tri(nodes, k=-1, dtype=bool), :COMMUTATIVE] = IMPOSSIBLE
    mask[np.eye(nodes, dtype=bool), COMMUTATIVE:] = IMPOSSIBLE
    return mask


def log_softmax(logits: Floats) -> Floats:
    flat = logits.reshape(len(logits), -1)
    flat = flat - flat.max(axis=1, keepdims=True)
    result: Floats = flat - np.log(np.exp(flat).sum(axis=1, keepdims=True))
    return result

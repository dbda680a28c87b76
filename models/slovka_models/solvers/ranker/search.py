"""Composes expressions step by step, keeping the likeliest beginnings."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from slovka_models.solvers.ranker.derivations import COMMUTATIVE, MAX_STEPS, OPERATORS, Step
from slovka_models.solvers.ranker.encoding import Floats, Problem

Indices = NDArray[np.intp]

_BEAM = 6
_NEGLIGIBLE = 6.0  # a beginning this far below the best, in log-probability, is dropped
# The scorers never see whether a step comes out even. These are the log-odds that it adds.
_NEGATIVE = -6.0
_INEXACT = -5.0
_SHORT_DECIMAL = -3.0
_ZERO = -1.5
_EVEN_DIVISION = 0.5  # times the log of the divisor: the larger it is, the less likely is a fluke
_MAX_EVEN_DIVISION = 1.2
_USAGE_WEIGHT = 0.5
_REVERSED_USAGE = np.array([0, 2, 1])


class Scores(Protocol):
    """A scorer's view of some unfinished expressions, which all have equally many nodes."""

    def usage(self) -> Floats:
        """Before any step: logits that each operand is unused, raises the answer or lowers it."""

    def next_steps(self) -> Floats:
        """Logits of shape [expressions, left node, right node, operator]."""

    def after(self, parents: Indices, left: Indices, right: Indices, operator: Indices) -> "Scores":
        """The given expressions, each one step further."""

    def finished(self) -> Floats:
        """The logit of stopping: with the answer or, before any step, for want of a number."""

    def select(self, rows: Indices) -> "Scores": ...


class Scorer(Protocol):
    def begin(self, problems: Sequence[Problem]) -> Scores: ...


class Candidate(NamedTuple):
    value: float
    score: float  # a log-probability, with the evidence of the arithmetic added
    steps: tuple[Step, ...]
    doubt: float  # how far the scorers disagree about it


class Findings(NamedTuple):
    candidates: list[Candidate]
    completeness: float  # the probability that the text holds all that its solution needs


@dataclass(frozen=True)
class _Beam:
    problems: Indices
    scores: Floats  # [expressions, scorers], without the evidence
    evidence: Floats
    values: Floats  # [expressions, nodes]
    steps: Indices  # [expressions, steps, 3]
    usage: Indices  # [expressions, nodes, operands], as `usage_of` gives it

    @property
    def totals(self) -> Floats:
        totals: Floats = self.scores.mean(axis=1) + self.evidence
        return totals

    def select(self, rows: Indices) -> "_Beam":
        return _Beam(*(array[rows] for array in vars(self).values()))


def search(scorers: Sequence[Scorer], problems: Sequence[Problem]) -> list[Findings]:
    """The likely expressions of each problem. The problems have equally many operands."""
    size = len(problems)
    values = np.array([[float(value) for value in problem.values] for problem in problems])
    beam = _Beam(
        np.arange(size),
        np.zeros((size, len(scorers))),
        np.zeros(size),
        values,
        np.zeros((size, 0, 3), np.intp),
        np.tile(np.eye(values.shape[1], dtype=np.intp), (size, 1, 1)),
    )
    views = [scorer.begin(problems) for scorer in scorers]
    expected_usage = np.mean([log_softmax(view.usage().reshape(-1, 3)) for view in views], axis=0)
    expected_usage = _USAGE_WEIGHT * expected_usage.reshape(*values.shape, 3)
    hopeless = np.mean([view.finished() for view in views], axis=0)
    found: list[list[Candidate]] = [[] for _ in problems]
    best = np.full(size, -np.inf)
    for _ in range(MAX_STEPS):
        beam, parents = _extend(beam, views, values, best)
        views = [view.after(parents, *beam.steps[:, -1].T) for view in views]
        logits = np.stack([view.finished() for view in views], axis=1)
        ended = beam.scores - np.logaddexp(0, -logits)
        totals = np.where(_uses_every_result(beam.steps, beam.values.shape[1]), 0, -np.inf)
        fit = np.take_along_axis(expected_usage[beam.problems], beam.usage[:, -1, :, None], axis=2)
        totals += ended.mean(axis=1) + beam.evidence + fit.sum(axis=(1, 2))
        np.maximum.at(best, beam.problems, totals)
        for row in np.flatnonzero(totals > best[beam.problems] - _NEGLIGIBLE).tolist():
            steps = tuple(map(Step._make, beam.steps[row].tolist()))
            doubt = float(np.ptp(ended[row]))
            candidate = Candidate(float(beam.values[row, -1]), float(totals[row]), steps, doubt)
            found[beam.problems[row]].append(candidate)
        beam.scores[:] -= np.logaddexp(0, logits)
        alive = np.flatnonzero(beam.totals > best[beam.problems] - _NEGLIGIBLE)
        if not len(alive):
            break
        beam, views = beam.select(alive), [view.select(alive) for view in views]
    return list(map(Findings, found, np.exp(-np.logaddexp(0, hopeless)).tolist()))


def _extend(
    beam: _Beam, views: Sequence[Scores], operands: Floats, best: Floats
) -> tuple[_Beam, Indices]:
    """The likeliest continuations, and the row of the beam that each continues."""
    nodes = beam.values.shape[1]
    by_scorer = [log_softmax(view.next_steps() + allowed_steps(nodes)) for view in views]
    scores = sum(by_scorer) / len(views) + beam.totals[:, None]
    width = 2 * _BEAM  # room for those that the arithmetic rules out
    shortlist = np.argpartition(-scores, width, axis=1)[:, :width].ravel()
    parents = np.repeat(np.arange(len(scores)), width)
    left, right, operator = np.unravel_index(shortlist, (nodes, nodes, len(OPERATORS)))
    problems = beam.problems[parents]
    results, evidence = _calculate(
        beam.values[parents, left], beam.values[parents, right], operator, operands[problems]
    )
    totals = scores[parents, shortlist] + evidence
    leader = best.copy()
    np.maximum.at(leader, problems, totals)
    order = np.lexsort((shortlist, -totals.round(9), problems))
    rank = np.arange(len(order)) - np.searchsorted(problems[order], problems[order])
    is_likely = totals[order] > leader[problems[order]] - _NEGLIGIBLE
    kept = order[(rank < _BEAM) & (is_likely | (rank == 0))]
    parents = parents[kept]
    steps = np.stack([left[kept], right[kept], operator[kept]], axis=1)
    of_left, of_right = (beam.usage[parents, node[kept]] for node in (left, right))
    of_right = np.where(steps[:, 2:] < COMMUTATIVE, of_right, _REVERSED_USAGE[of_right])
    usage = np.where(of_left, of_left, of_right)
    return _Beam(
        problems[kept],
        beam.scores[parents] + np.stack([s[parents, shortlist[kept]] for s in by_scorer], axis=1),
        beam.evidence[parents] + evidence[kept],
        np.column_stack([beam.values[parents], results[kept]]),
        np.concatenate([beam.steps[parents], steps[:, None]], axis=1),
        np.concatenate([beam.usage[parents], usage[:, None]], axis=1),
    ), parents


def allowed_steps(nodes: int) -> Floats:
    """0 for a step that may be taken and a huge negative number for one that may not."""
    mask = np.zeros((nodes, nodes, len(OPERATORS)))
    mask[np.tri(nodes, k=-1, dtype=bool), :COMMUTATIVE] = -1e4
    mask[np.eye(nodes, dtype=bool), COMMUTATIVE:] = -1e4
    return mask


def log_softmax(logits: Floats) -> Floats:
    flat = logits.reshape(len(logits), -1)
    flat = flat - flat.max(axis=1, keepdims=True)
    result: Floats = flat - np.log(np.exp(flat).sum(axis=1, keepdims=True))
    return result


def _uses_every_result(steps: Indices, nodes: int) -> NDArray[np.bool_]:
    earlier = np.arange(nodes - steps.shape[1], nodes - 1)
    return np.asarray((steps[:, :, :2, None] == earlier).any(axis=(1, 2)).all(axis=1))


def _calculate(
    left: Floats, right: Floats, operator: Indices, operands: Floats
) -> tuple[Floats, Floats]:
    """The results, and the evidence that they give: school problems come out even."""
    with np.errstate(all="ignore"):
        quotient = left / right
        whole = np.floor(quotient + 1e-9)
        outcomes = [left + right, left * right, left - right, quotient, whole, left - whole * right]
        results = np.choose(operator, outcomes)
        is_even = _is_whole(quotient)
        has_decimals = ~_is_whole(operands).all(axis=1)
        divides, rounds = operator == OPERATORS.index("/"), operator > OPERATORS.index("/")
        evidence = np.select(
            [
                ~np.isfinite(results),
                (results < -1e-9) & (operands >= 0).all(axis=1),
                rounds & (is_even | (whole == 0)),
                divides & ~_is_whole(quotient * 1000),
                divides & ~is_even & ~has_decimals,
                np.abs(results) < 1e-9,
                divides & is_even,
            ],
            [
                -1e4,
                _NEGATIVE,
                _INEXACT,
                _INEXACT,
                _SHORT_DECIMAL,
                _ZERO,
                np.clip(_EVEN_DIVISION * np.log(np.abs(right)), 0, _MAX_EVEN_DIVISION),
            ],
        )
    return np.nan_to_num(results, posinf=0, neginf=0), evidence


def _is_whole(values: Floats) -> NDArray[np.bool_]:
    return np.abs(values - values.round()) < 1e-7

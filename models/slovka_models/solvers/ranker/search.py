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
_NEGLIGIBLE = 7.0  # a beginning this far below the best, in log-probability, is dropped
# The scorers never see whether a step comes out even. These are the log-odds that it adds.
_NEGATIVE = -10.0
_INEXACT = -9.0
_SHORT_DECIMAL = -4.0  # 7,5 may be metres or crowns, but hardly children
_ZERO = -1.5
_MAX_EVEN_DIVISION = 3.0  # it adds the log of the divisor: one division in so many is even by luck


class Scores(Protocol):
    """A scorer's view of some unfinished expressions, which all have equally many nodes."""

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
    )
    leniency = np.array([_leniency(problem) for problem in problems])
    views = [scorer.begin(problems) for scorer in scorers]
    hopeless = np.mean([view.finished() for view in views], axis=0)
    found: list[list[Candidate]] = [[] for _ in problems]
    best = np.full(size, -np.inf)
    for _ in range(MAX_STEPS):
        beam, parents = _extend(beam, views, leniency, best)
        views = [view.after(parents, *beam.steps[:, -1].T) for view in views]
        logits = np.stack([view.finished() for view in views], axis=1)
        ended = beam.scores - np.logaddexp(0, -logits)
        totals = np.where(_uses_every_result(beam.steps, beam.values.shape[1]), 0, -np.inf)
        totals += ended.mean(axis=1) + beam.evidence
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
    beam: _Beam, views: Sequence[Scores], leniency: Floats, best: Floats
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
        beam.values[parents, left], beam.values[parents, right], operator, leniency[problems]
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
    return _Beam(
        problems[kept],
        beam.scores[parents] + np.stack([s[parents, shortlist[kept]] for s in by_scorer], axis=1),
        beam.evidence[parents] + evidence[kept],
        np.column_stack([beam.values[parents], results[kept]]),
        np.concatenate([beam.steps[parents], steps[:, None]], axis=1),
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


def _leniency(problem: Problem) -> tuple[float, float]:
    """The evidence of a negative result and of a decimal one, which depends on the text."""
    negative = 0 if min(problem.values) < 0 else _NEGATIVE
    if any(value.denominator != 1 for value in problem.values):
        return negative, 0
    return negative, _INEXACT if problem.counts_things else _SHORT_DECIMAL


def _calculate(
    left: Floats, right: Floats, operator: Indices, leniency: Floats
) -> tuple[Floats, Floats]:
    """The results, and the evidence that they give: school problems come out even."""
    with np.errstate(all="ignore"):
        quotient = left / right
        whole = np.floor(quotient + 1e-9)
        outcomes = [left + right, left * right, left - right, quotient, whole, left - whole * right]
        results = np.choose(operator, outcomes)
        is_even = _is_whole(quotient)
        divides, rounds = operator == OPERATORS.index("/"), operator > OPERATORS.index("/")
        evidence = np.select(
            [
                ~np.isfinite(results),
                results < -1e-9,
                rounds & (is_even | (whole == 0)),
                divides & ~_is_whole(quotient * 1000),
                divides & ~is_even,
                np.abs(results) < 1e-9,
                divides & is_even,
            ],
            [
                -1e4,
                leniency[:, 0],
                _INEXACT,
                _INEXACT,
                leniency[:, 1],
                _ZERO,
                np.clip(np.log(np.abs(right)), 0, _MAX_EVEN_DIVISION),
            ],
        )
    return np.nan_to_num(results, posinf=0, neginf=0), evidence


def _is_whole(values: Floats) -> NDArray[np.bool_]:
    return np.abs(values - values.round()) < 1e-7

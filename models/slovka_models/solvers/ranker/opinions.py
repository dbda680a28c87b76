"""Pools what the scorers found into a probability for each value."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from slovka_core.grading.predictions import reading_of
from slovka_models.solvers.ranker.arithmetic import IMPOSSIBLE
from slovka_models.solvers.ranker.search import Candidate, Findings

_TEMPERATURE = 1.3  # the scorers are too sure of themselves
_UNSEEN = 0.01  # the probability of a value that only another scorer found


@dataclass(frozen=True, slots=True)
class Opinion:
    probabilities: dict[float, float]  # by value, the likeliest first
    spokesmen: dict[float, Candidate]  # the likeliest expression of each value
    fit: float  # the log of the probability that went to expressions which come out well
    completeness: float
    doubt: float = 0  # how far the scorers disagree about the likeliest value

    @classmethod
    def of(cls, findings: Findings) -> Self | None:
        candidates = sorted(findings.candidates, key=lambda candidate: -candidate.score)
        if not candidates or candidates[0].score < IMPOSSIBLE / 2:
            return None
        top = candidates[0].score
        masses: dict[float, float] = {}
        spokesmen: dict[float, Candidate] = {}
        for candidate in candidates:
            value = reading_of(candidate.value)
            masses[value] = masses.get(value, 0) + math.exp((candidate.score - top) / _TEMPERATURE)
            spokesmen.setdefault(value, candidate)
        fit = top + math.log(sum(masses.values()))
        return cls(_normalised(masses), spokesmen, fit, findings.completeness)

    @classmethod
    def pooled(cls, opinions: Sequence[Self]) -> Self:
        """By the geometric mean, so a value needs the support of all."""
        if len(opinions) == 1:
            return opinions[0]
        spokesmen = {v: c for opinion in reversed(opinions) for v, c in opinion.spokesmen.items()}
        logs = {
            value: [
                math.log(max(opinion.probabilities.get(value, 0), _UNSEEN)) for opinion in opinions
            ]
            for value in spokesmen
        }
        probabilities = _normalised({value: math.exp(_mean(own)) for value, own in logs.items()})
        leader = logs[next(iter(probabilities))]
        return cls(
            probabilities,
            spokesmen,
            _mean([opinion.fit for opinion in opinions]),
            _mean([opinion.completeness for opinion in opinions]),
            max(leader) - min(leader),
        )

    @property
    def certainty(self) -> float:
        return max(self.probabilities.values()) * min(math.exp(self.fit), 1)


def _mean(numbers: Sequence[float]) -> float:
    return sum(numbers) / len(numbers)


def _normalised(masses: dict[float, float]) -> dict[float, float]:
    total = sum(masses.values())
    return {value: masses[value] / total for value in sorted(masses, key=lambda v: -masses[v])}

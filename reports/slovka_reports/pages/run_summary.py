"""Reads a run once, and keeps what its report shows. Memory does not grow with the run."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from slovka_core.exercise import Exercise
from slovka_core.grading.results import Outcome, Result, Tally
from slovka_core.grading.verdicts import Category, Verdict

# Faults are limited by category, so that a flood of one kind hides no other.
LISTED = defaultdict(lambda: 300, {Verdict.INVALID: 500, Verdict.KEY_SUSPECT: 2000})
_BATCH = 2000

_Entry = tuple[float, int, Exercise, Outcome]


@dataclass
class RunSummary:
    tally: Tally = field(default_factory=Tally)
    scored_by_type: Counter[str | None] = field(default_factory=Counter)
    right_by_type: Counter[str | None] = field(default_factory=Counter)
    shortlists: dict[tuple[Verdict, Category | None], list[_Entry]] = field(default_factory=dict)

    @property
    def is_uncalibrated(self) -> bool:
        """Answers differ from keys, and the solvers could not weigh which is wrong."""
        differing = self.shortlists.get((Verdict.DISAGREES, None), [])
        is_unweighed = all(outcome.suspicion is None for *_, outcome in differing)
        return bool(differing) and is_unweighed and not self.count(Verdict.KEY_SUSPECT)

    def count(self, *verdicts: Verdict) -> int:
        return sum(self.tally.verdicts.get(verdict, 0) for verdict in verdicts)

    def listed(self, *verdicts: Verdict) -> list[Result]:
        """By verdict; within one, the likeliest wrong keys first, and else in input order."""
        return [
            Result(exercise, outcome)
            for verdict in verdicts
            for _, _, exercise, outcome in heapq.merge(
                *(entries for (own, _), entries in self.shortlists.items() if own is verdict)
            )
        ]


def summarise(results: Iterable[Result]) -> RunSummary:
    summary = RunSummary()
    graded = (
        (-_doubt(outcome), position, exercise, outcome)
        for position, (exercise, outcome) in enumerate(results)
        if outcome
    )
    while batch := list(islice(graded, _BATCH)):
        _count(summary, [outcome for *_, outcome in batch])
        _shortlist(summary, batch)
    return summary


def _count(summary: RunSummary, outcomes: list[Outcome]) -> None:
    summary.tally = Tally.total([summary.tally, Tally.of(outcomes)])
    summary.scored_by_type.update(o.expression_type for o in outcomes if o.is_scored)
    summary.right_by_type.update(o.expression_type for o in outcomes if o.verdict is Verdict.AGREES)


def _shortlist(summary: RunSummary, batch: list[_Entry]) -> None:
    for entry in batch:
        outcome = entry[-1]
        group = outcome.category if outcome.verdict is Verdict.INVALID else None
        summary.shortlists.setdefault((outcome.verdict, group), []).append(entry)
    for (verdict, _), entries in summary.shortlists.items():
        entries.sort()
        del entries[LISTED[verdict] :]


def _doubt(outcome: Outcome) -> float:
    if outcome.suspicion is not None:
        return outcome.suspicion
    # A model that is not calibrated has only its confidence to rank by.
    return (outcome.confidence or 0) if outcome.verdict is Verdict.DISAGREES else 0

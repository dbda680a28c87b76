"""Reads a run once, and keeps what its report shows. Only a shortlist of rows stays in memory."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from slovka_core.decisions.decision import Reviewed
from slovka_core.grading.results import Outcome, Tally, is_certain
from slovka_core.grading.verdicts import Category, Verdict

# Faults are limited by category, so that a flood of one kind hides no other.
LISTED = defaultdict(lambda: 300, {Verdict.INVALID: 500, Verdict.KEY_SUSPECT: 2000})
_BATCH = 2000


class ReportSection(StrEnum):
    SUSPECTS = "suspects"
    FAULTS = "faults"
    UNCONFIRMED = "unconfirmed"
    KEPT = "kept"
    FINE = "fine"


# A section lists its verdicts in this order.
_SECTIONS = {
    Verdict.KEY_SUSPECT: ReportSection.SUSPECTS,
    Verdict.INVALID: ReportSection.FAULTS,
    Verdict.FAILED: ReportSection.UNCONFIRMED,
    Verdict.DISAGREES: ReportSection.UNCONFIRMED,
    Verdict.UNSOLVED: ReportSection.UNCONFIRMED,
    Verdict.SOLVED: ReportSection.FINE,
    Verdict.AGREES: ReportSection.FINE,
}


class _Shelf(NamedTuple):
    section: ReportSection
    verdict: Verdict
    fault: Category | None


class _Ranked(NamedTuple):
    trust: float  # in its key
    is_guess: bool
    row: Reviewed  # which sorts by position


@dataclass
class RunSummary:
    tally: Tally = field(default_factory=Tally)
    scored_by_type: Counter[str | None] = field(default_factory=Counter)
    right_by_type: Counter[str | None] = field(default_factory=Counter)
    sizes: Counter[ReportSection] = field(default_factory=Counter)
    to_fix: list[int] = field(default_factory=list)  # positions
    weighed: Counter[bool] = field(default_factory=Counter)  # of the answers that differ
    shortlists: dict[_Shelf, list[_Ranked]] = field(default_factory=dict)

    @property
    def is_uncalibrated(self) -> bool:
        """Answers differ from keys, and the solvers could not weigh which is wrong."""
        return bool(self.weighed[False]) and not self.weighed[True]

    @property
    def faults(self) -> set[Category]:
        return {shelf.fault for shelf in self.shortlists if shelf.fault}

    def count(self, *verdicts: Verdict) -> int:
        return sum(self.tally.verdicts.get(verdict, 0) for verdict in verdicts)

    def listed(self, section: ReportSection) -> list[Reviewed]:
        """By verdict; within one, the likeliest wrong keys first, and else in input order."""
        return [
            entry.row
            for verdict in _SECTIONS
            for entry in heapq.merge(
                *(rows for on, rows in self.shortlists.items() if on[:2] == (section, verdict))
            )
        ]


def summarise(rows: Iterable[Reviewed]) -> RunSummary:
    summary = RunSummary()
    graded = ((row, row.outcome) for row in rows if row.outcome)
    while batch := list(islice(graded, _BATCH)):
        _count(summary, [outcome for _, outcome in batch])
        _shortlist(summary, batch)
    return summary


def _count(summary: RunSummary, outcomes: list[Outcome]) -> None:
    summary.tally = Tally.total([summary.tally, Tally.of(outcomes)])
    summary.scored_by_type.update(o.expression_type for o in outcomes if o.is_scored)
    summary.right_by_type.update(o.expression_type for o in outcomes if o.verdict is Verdict.AGREES)
    summary.weighed.update(
        o.suspicion is not None
        for o in outcomes
        if o.verdict in (Verdict.DISAGREES, Verdict.KEY_SUSPECT) and not is_certain(o)
    )


def _shortlist(summary: RunSummary, batch: list[tuple[Reviewed, Outcome]]) -> None:
    for row, outcome in batch:
        section = _SECTIONS[outcome.verdict]
        if row.is_kept and section is not ReportSection.FINE:
            section = ReportSection.KEPT
        summary.sizes[section] += 1
        if row.is_to_fix:
            summary.to_fix.append(row.position)
        fault = outcome.category if outcome.verdict is Verdict.INVALID else None
        entries = summary.shortlists.setdefault(_Shelf(section, outcome.verdict, fault), [])
        entries.append(_Ranked(-_doubt(outcome), not is_certain(outcome), row))
    for shelf, entries in summary.shortlists.items():
        entries.sort()
        del entries[LISTED[shelf.verdict] :]


def _doubt(outcome: Outcome) -> float:
    if outcome.suspicion is not None:
        return outcome.suspicion
    # A model that is not calibrated has only its confidence to rank by.
    return (outcome.confidence or 0) if outcome.verdict is Verdict.DISAGREES else 0

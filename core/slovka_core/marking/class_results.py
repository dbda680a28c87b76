"""A class's marked answers, their totals, and the keys that the class disputes."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import msgspec

from slovka_core.grading.results import Outcome
from slovka_core.marking.marker import Marker
from slovka_core.marking.marks import Judgement, Mark, SheetReading
from slovka_core.marking.mistakes import Mistake
from slovka_core.messages import Message, message


class Note(StrEnum):
    UNKNOWN_ID = "unknown_id"
    REPEATED = "repeated"  # the pupil has answered this problem before
    ROW_UNREADABLE = "row_unreadable"


class MarkedAnswer(msgspec.Struct, gc=False):
    row: int
    pupil: str
    id: str
    written: str
    judgement: Judgement
    note: Note | None = None
    counts: bool = True  # False for all but one of a pupil's attempts at a problem


class WrongAnswer(NamedTuple):
    reading: SheetReading
    category: Mistake | None
    pupils: int


@dataclass(frozen=True, slots=True)
class Totals:
    """Of a pupil, a problem or the class."""

    marks: Counter[Mark]
    categories: Counter[Mistake]
    points: float  # one for a right answer, and a share of one for each right part

    @classmethod
    def of(cls, answers: Collection[MarkedAnswer]) -> "Totals":
        judgements = [answer.judgement for answer in answers]
        marks = Counter([judgement.mark for judgement in judgements])
        partly = [j.credit for j in judgements if j.parts and j.mark is not Mark.RIGHT]
        categories = Counter([judgement.category for judgement in judgements if judgement.category])
        return cls(marks, categories, marks[Mark.RIGHT] + sum(partly))

    @property
    def with_key(self) -> int:
        return self.marks.total() - self.marks[Mark.NO_KEY]

    @property
    def score(self) -> float | None:
        """The share of the points. Blank and unreadable answers count against it."""
        return self.points / self.with_key if self.with_key else None


@dataclass(frozen=True)
class PupilResult:
    answers: dict[str, MarkedAnswer]  # those that count, by problem id

    @cached_property
    def totals(self) -> Totals:
        return Totals.of(self.answers.values())

    @property
    def mistakes(self) -> list[MarkedAnswer]:
        missed = (Mark.WRONG, Mark.UNREADABLE, Mark.BLANK)
        return [answer for answer in self.answers.values() if answer.judgement.mark in missed]


@dataclass(frozen=True)
class ProblemResult:
    id: str  # as the marks name it: with its sheet, where the bank has the id more than once
    marker: Marker
    answers: list[MarkedAnswer]  # those that count
    totals: Totals
    solved: Outcome | None = None  # what the solvers made of it

    @property
    def answered(self) -> int:
        return self.totals.with_key - self.totals.marks[Mark.BLANK]

    @cached_property
    def wrong_answers(self) -> list[WrongAnswer]:
        """The commonest first."""
        judgements = (answer.judgement for answer in self.answers)
        wrong = Counter((j.reading, j.category) for j in judgements if j.mark is Mark.WRONG)
        return [
            WrongAnswer(reading, category, pupils)
            for (reading, category), pupils in wrong.most_common()
            if reading
        ]

    @property
    def unreadable(self) -> list[tuple[str, int]]:
        unread = (a.written for a in self.answers if a.judgement.mark is Mark.UNREADABLE)
        return Counter(unread).most_common()

    @property
    def rivals(self) -> list[WrongAnswer]:
        """The wrong answers that more pupils give than the key, and two at least."""
        fewest = max(self.totals.marks[Mark.RIGHT], 1) + 1
        if self.totals.marks[Mark.WRONG] < fewest:
            return []
        return [wrong for wrong in self.wrong_answers if wrong.pupils >= fewest]

    @property
    def disputed_by(self) -> WrongAnswer | None:
        """Most pupils' answer. With the solver on its side, it need only outnumber the key."""
        likely = (w for w in self.rivals if 2 * w.pupils > self.answered or self.solver_gives(w))
        return next(likely, None)

    def solver_gives(self, wrong: WrongAnswer) -> bool:
        if not self.solved or not (written := _solvers_answer(self.solved)):
            return False
        return self.marker.judge([written])[written].reading == wrong.reading


def _solvers_answer(solved: Outcome) -> str:
    if solved.parts[1:]:
        return "; ".join(f"{n}) {part.answer_text or ''}" for n, part in enumerate(solved.parts, 1))
    return solved.answer_text or ""


class Dispute(NamedTuple):
    problem: ProblemResult
    answer: WrongAnswer
    solver_agrees: bool

    @property
    def summary(self) -> Message:
        return message(
            "marking.dispute_with_solver" if self.solver_agrees else "marking.dispute",
            pupils=self.answer.pupils,
            answered=self.problem.answered,
            answer=str(self.answer.reading),
            key=self.problem.marker.key_text,
        )


@dataclass(frozen=True)
class ClassResults:
    answers: list[MarkedAnswer]  # every attempt, in input order
    pupils: dict[str, PupilResult]
    problems: list[ProblemResult]  # those answered, in the bank's order

    @cached_property
    def overall(self) -> Totals:
        return Totals.of([answer for answer in self.answers if answer.counts])

    @cached_property
    def hardest(self) -> list[ProblemResult]:
        """The problems that someone missed, the lowest score first. A doubtful key is no guide."""
        disputed = {dispute.problem.id for dispute in self.disputes}
        missed = [
            problem
            for problem in self.problems
            if problem.totals.score not in (None, 1) and problem.id not in disputed
        ]
        return sorted(missed, key=lambda problem: problem.totals.score or 0)

    @cached_property
    def disputes(self) -> list[Dispute]:
        """Those with the solver on the pupils' side first, then the most unanimous."""
        found = [
            Dispute(problem, wrong, problem.solver_gives(wrong))
            for problem in self.problems
            if (wrong := problem.disputed_by)
        ]
        return sorted(
            found, key=lambda d: (not d.solver_agrees, -d.answer.pupils / d.problem.answered)
        )

"""A class's marked answers, their totals, and the keys that the class disputes."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import msgspec

from slovka_core.answers.numbers import json_number
from slovka_core.exercise import Exercise
from slovka_core.grading.results import Outcome
from slovka_core.marking.marks import Judgement, Mark, Marker, Reading
from slovka_core.marking.mistakes import Mistake

_NO_KEY = Judgement(Mark.NO_KEY)
_UNREADABLE = Judgement(Mark.UNREADABLE)


class Note(StrEnum):
    UNKNOWN_ID = "unknown_id"
    REPEATED = "repeated"  # the pupil has answered this problem before
    ROW_UNREADABLE = "row_unreadable"


class PupilAnswer(msgspec.Struct, frozen=True, gc=False):
    row: int
    pupil: str
    id: str  # the bank's own, if it has the problem
    written: str
    is_raw_row: bool = False  # the row could not be split, so `written` holds all of it


class MarkedAnswer(msgspec.Struct, frozen=True, gc=False):
    row: int
    pupil: str
    id: str
    written: str
    judgement: Judgement
    note: Note | None


class WrongAnswer(NamedTuple):
    reading: Reading
    category: Mistake | None
    pupils: int


@dataclass(frozen=True, slots=True)
class Totals:
    """Of a pupil, a problem or the class."""

    marks: Counter[Mark]
    categories: Counter[Mistake]

    @classmethod
    def of(cls, judgements: Collection[Judgement]) -> "Totals":
        return cls(
            Counter(judgement.mark for judgement in judgements),
            Counter(judgement.category for judgement in judgements if judgement.category),
        )

    @property
    def with_key(self) -> int:
        return self.marks.total() - self.marks[Mark.NO_KEY]

    @property
    def score(self) -> float | None:
        """The share of right answers. Blank and unreadable ones count against it."""
        return self.marks[Mark.RIGHT] / self.with_key if self.with_key else None


@dataclass(frozen=True)
class ProblemResult:
    marker: Marker
    totals: Totals
    wrong_answers: list[WrongAnswer]  # the commonest first
    solved: Outcome | None  # what the solvers made of it

    @property
    def answered(self) -> int:
        return self.totals.with_key - self.totals.marks[Mark.BLANK]

    @property
    def disputed_by(self) -> WrongAnswer | None:
        """Most pupils' answer. With the solver on its side, it need only outnumber the key."""
        for wrong in self.wrong_answers:
            beats_key = wrong.pupils > self.totals.marks[Mark.RIGHT] and self.solver_gives(wrong)
            if wrong.pupils > 1 and (2 * wrong.pupils > self.answered or beats_key):
                return wrong
        return None

    def solver_gives(self, wrong: WrongAnswer) -> bool:
        if self.solved is None:
            return False
        if wrong.reading.remainder or (self.marker.key and self.marker.key.remainder):
            return self.solved.answer_text == str(wrong.reading)
        return self.solved.answer == json_number(wrong.reading.value)


class Dispute(NamedTuple):
    problem: ProblemResult
    answer: WrongAnswer
    solver_agrees: bool

    def __str__(self) -> str:
        ally = ", and so does the solver" if self.solver_agrees else ""
        return (
            f"{self.answer.pupils} of {self.problem.answered} pupils answer {self.answer.reading}"
            f"{ally}. The key says {self.problem.marker.key_text}."
        )


@dataclass(frozen=True)
class ClassResults:
    answers: list[MarkedAnswer]  # every one, in input order
    # These count one answer for each pupil and problem: the last that is not blank.
    pupils: dict[str, Totals]
    problems: list[ProblemResult]  # those answered, in the bank's order

    @cached_property
    def overall(self) -> Totals:
        """Of every answer, repeated ones too."""
        return Totals.of([answer.judgement for answer in self.answers])

    @cached_property
    def hardest(self) -> list[ProblemResult]:
        """The problems that someone missed, the lowest score first."""
        missed = [problem for problem in self.problems if problem.totals.score not in (None, 1)]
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


def mark_class(
    answers: Iterable[PupilAnswer], bank: Mapping[str, Exercise], solved: Mapping[str, Outcome]
) -> ClassResults:
    """`bank` and `solved` are by problem id."""
    sheet = list(answers)
    written = defaultdict(list)
    for answer in sheet:
        written[answer.id].append(answer.written)
    markers = {id_: Marker(exercise) for id_, exercise in bank.items() if id_ in written}
    judged = {id_: marker.judge(written[id_]) for id_, marker in markers.items()}
    counted: defaultdict[str, dict[str, Judgement]] = defaultdict(dict)
    marked = [_mark(answer, judged, counted) for answer in sheet]
    by_problem = _by_problem(counted.values())
    return ClassResults(
        marked,
        {pupil: Totals.of(own.values()) for pupil, own in counted.items()},
        [_problem_result(markers[id_], by_problem[id_], solved.get(id_)) for id_ in markers],
    )


def _mark(
    answer: PupilAnswer,
    judged: Mapping[str, Mapping[str, Judgement]],
    counted: defaultdict[str, dict[str, Judgement]],
) -> MarkedAnswer:
    """Also enters the answer in `counted`, which is by pupil and problem."""
    row, pupil, id_, written, is_raw_row = msgspec.structs.astuple(answer)
    if is_raw_row:
        return MarkedAnswer(row, pupil, id_, written, _UNREADABLE, Note.ROW_UNREADABLE)
    own = counted[pupil]
    if id_ in judged:
        judgement, note = judged[id_][written], Note.REPEATED if id_ in own else None
    else:
        judgement, note = _NO_KEY, Note.UNKNOWN_ID
    if note is not Note.REPEATED or judgement.mark is not Mark.BLANK:
        own[id_] = judgement
    return MarkedAnswer(row, pupil, id_, written, judgement, note)


def _by_problem(pupils: Iterable[Mapping[str, Judgement]]) -> dict[str, list[Judgement]]:
    found = defaultdict(list)
    for own in pupils:
        for id_, judgement in own.items():
            found[id_].append(judgement)
    return found


def _problem_result(
    marker: Marker, judgements: list[Judgement], solved: Outcome | None
) -> ProblemResult:
    wrong = Counter(judgement for judgement in judgements if judgement.mark is Mark.WRONG)
    wrong_answers = [
        WrongAnswer(reading, category, pupils)
        for (_, category, reading), pupils in wrong.most_common()
        if reading
    ]
    return ProblemResult(marker, Totals.of(judgements), wrong_answers, solved)

"""Marks a whole class's answers, and picks the attempts that count."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

import msgspec

from slovka_core.exercise import Exercise
from slovka_core.grading.results import Outcome
from slovka_core.marking.class_results import (
    ClassResults,
    MarkedAnswer,
    Note,
    ProblemResult,
    PupilResult,
    Totals,
)
from slovka_core.marking.marker import NO_KEY, UNREADABLE, Marker
from slovka_core.marking.marks import Mark


class PupilAnswer(msgspec.Struct, frozen=True, gc=False):
    row: int
    pupil: str
    id: str  # the bank's own, if it has the problem
    written: str
    is_raw_row: bool = False  # the row could not be split, so `written` holds all of it
    is_draft: bool = False  # of an attempt that was never handed in


def mark_class(
    answers: Iterable[PupilAnswer],
    bank: Mapping[str, Exercise],
    solved: Callable[[], Mapping[str, Outcome]],
) -> ClassResults:
    """`bank` and `solved` are by problem id. The solvers matter only to a key that is disputed."""
    marked: list[MarkedAnswer] = []
    by_problem = defaultdict(list)
    drafts = set()
    for answer in answers:
        row, pupil, id_, written, is_raw_row, is_draft = msgspec.structs.astuple(answer)
        if is_raw_row:
            marked.append(MarkedAnswer(row, pupil, id_, written, UNREADABLE, Note.ROW_UNREADABLE))
            continue
        marked.append(one := MarkedAnswer(row, pupil, id_, written, NO_KEY))
        by_problem[id_].append(one)
        if is_draft:
            drafts.add(row)
    problems = []
    for id_, exercise in bank.items():
        if own := by_problem.pop(id_, None):
            marker = Marker(exercise)
            judged = marker.judge([answer.written for answer in own])
            for one in own:
                one.judgement = judged[one.written]
            counted = _counted(own, drafts)
            problems.append(ProblemResult(id_, marker, counted, Totals.of(counted)))
    if any(problem.rivals for problem in problems):
        outcomes = solved()
        problems = [
            replace(one, solved=outcomes.get(one.id)) if one.rivals else one for one in problems
        ]
    for unknown in by_problem.values():
        _counted(unknown, drafts)
        for one in unknown:
            one.note = Note.UNKNOWN_ID
    return ClassResults(marked, _by_pupil(marked), problems)


def _counted(answers: list[MarkedAnswer], drafts: set[int]) -> list[MarkedAnswer]:
    """Each pupil's last attempt that is neither blank nor a draft, if there is one."""

    def standing(answer: MarkedAnswer) -> tuple[bool, bool]:
        return answer.row not in drafts, answer.judgement.mark is not Mark.BLANK

    counted: dict[str, MarkedAnswer] = {}
    for answer in answers:
        if (earlier := counted.setdefault(answer.pupil, answer)) is not answer:
            answer.note = Note.REPEATED
            if standing(answer) >= standing(earlier):
                counted[answer.pupil], earlier.counts = answer, False
            else:
                answer.counts = False
    return list(counted.values())


def _by_pupil(answers: list[MarkedAnswer]) -> dict[str, PupilResult]:
    found: defaultdict[str, dict[str, MarkedAnswer]] = defaultdict(dict)
    for answer in answers:
        if answer.counts and answer.pupil:
            found[answer.pupil][answer.id] = answer
    return {pupil: PupilResult(own) for pupil, own in found.items()}


def anonymise(results: ClassResults) -> ClassResults:
    """Numbers the pupils by score, since a sheet's own order is the class register's."""
    ranked = sorted(results.pupils.items(), key=lambda pupil: -(pupil[1].totals.score or 0))
    numbers = {name: f"#{number}" for number, (name, _) in enumerate(ranked, 1)}
    for answer in results.answers:
        answer.pupil = numbers.get(answer.pupil, "")
        if answer.note is Note.ROW_UNREADABLE:
            answer.written = ""
    pupils = {numbers[name]: result for name, result in ranked}
    return ClassResults(results.answers, pupils, results.problems)

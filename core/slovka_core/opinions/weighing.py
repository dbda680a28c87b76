"""Judges an exercise again, with a language model's opinion beside Slovka's own answers."""

from collections.abc import Sequence

from msgspec.structs import replace

from slovka_core.answers.comparing import Likeness, compare
from slovka_core.answers.working import Working
from slovka_core.exercise import Exercise
from slovka_core.grading.judging import judge, outcome_of_parts
from slovka_core.grading.predictions import LLM, Attempt, Conclusion, SolvedPart
from slovka_core.grading.results import Outcome, PartOutcome, is_in_doubt
from slovka_core.grading.verdicts import Verdict
from slovka_core.opinions.replies import NoOpinion, Opinion
from slovka_core.parts.asked import asked_by

_STEP = 0.0001  # to which a suspicion is rounded


def judge_with_opinions(
    exercise: Exercise, solved: Sequence[SolvedPart], opinions: Sequence[Opinion], threshold: float
) -> Outcome:
    """For a valid row. A part that Slovka is sure of gains a prediction, and nothing else."""
    solved = list(map(_with_attempt, solved, opinions))
    own = judge(exercise, solved, threshold)
    by_model = [
        _concluded_by_model(each, opinion)
        if is_in_doubt(part) and isinstance(opinion, Working)
        else each
        for each, opinion, part in zip(solved, opinions, own.parts, strict=True)
    ]
    models = judge(exercise, by_model, threshold)
    parts = [
        _weigh(ours, theirs, _do_agree(each), threshold) if theirs.solver == LLM else ours
        for ours, theirs, each in zip(own.parts, models.parts, solved, strict=True)
    ]
    # The kind of answer guides the reading of a key, so the two may have read it differently.
    reader = models if parts[0].solver == LLM else own
    outcome = outcome_of_parts(parts)
    cause = own.cause if outcome.category is own.category else None
    return replace(outcome, cause=cause, form=own.form, key=reader.key, tolerance=reader.tolerance)


def _weigh(ours: PartOutcome, theirs: PartOutcome, do_agree: bool, threshold: float) -> PartOutcome:
    """Nobody has measured how often a model is right, so these suspicions are only ranks."""
    theirs = replace(theirs, confidence=None)
    if theirs.verdict in (Verdict.AGREES, Verdict.SOLVED):
        return theirs
    if theirs.verdict is not Verdict.DISAGREES:  # it cannot be compared with the key
        is_only_answer = theirs.verdict is Verdict.UNSOLVED and ours.solver is None
        return theirs if is_only_answer else ours
    if do_agree and ours.verdict in (Verdict.DISAGREES, Verdict.KEY_SUSPECT):
        raised = round((1 + max(ours.suspicion or 0, threshold)) / 2, 4)
        both = f"{ours.solver}+{LLM}"
        return replace(ours, verdict=Verdict.KEY_SUSPECT, suspicion=raised, solver=both)
    if ours.verdict is Verdict.KEY_SUSPECT:
        return ours  # a third answer does nothing for the key
    return replace(theirs, suspicion=round(max(threshold - _STEP, 0), 4))


def _with_attempt(solved: SolvedPart, opinion: Opinion) -> SolvedPart:
    if isinstance(opinion, NoOpinion):
        attempt = Attempt(declined=opinion.value)
    else:
        attempt = Attempt(opinion.answer, opinion.expression)
    return solved._replace(attempts=solved.attempts | {LLM: attempt})


def _concluded_by_model(solved: SolvedPart, working: Working) -> SolvedPart:
    return solved._replace(conclusion=Conclusion(LLM, working, confidence=0), obstacle=None)


def _do_agree(solved: SolvedPart) -> bool:
    theirs = solved.attempts[LLM].answer
    if solved.conclusion is None or theirs is None:
        return False
    ours = solved.conclusion.working.answer
    return compare(ours, theirs, asked_by(solved.part).given(ours)) is Likeness.SAME

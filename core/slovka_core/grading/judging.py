"""Judges each part's answer against its piece of the key, and the exercise by its parts."""

from collections.abc import Sequence

from msgspec.structs import replace

from slovka_core.answers.kinds import Answer
from slovka_core.answers.lining_up import Piece
from slovka_core.exercise import Exercise
from slovka_core.grading.part_judging import PartJudge, json_value
from slovka_core.grading.predictions import SolvedPart
from slovka_core.grading.results import Outcome, PartOutcome, SolverResult
from slovka_core.grading.validation import Fault, check
from slovka_core.grading.verdicts import Category, Verdict
from slovka_core.messages import message
from slovka_core.numbers import json_number
from slovka_core.parts.asked import Asked, asked_by
from slovka_core.parts.forms import exercise_form

_GRAVEST_FIRST = (
    Verdict.KEY_SUSPECT,
    Verdict.DISAGREES,
    Verdict.UNSOLVED,
    Verdict.AGREES,
    Verdict.SOLVED,
)


def judge(
    exercise: Exercise,
    solved: Sequence[SolvedPart],
    suspect_threshold: float,
    duplicate: Fault | None = None,
) -> Outcome:
    """A row whose text is faulty has no parts. Any other invalid row keeps its answer."""
    parts = [each.part for each in solved]
    asked = list(map(asked_by, parts))
    form = exercise_form(parts, asked) if parts else None
    asked = list(map(_as_answered, asked, solved))
    keys, expression, fault = check(exercise, asked)
    fault = fault or duplicate
    judges = [
        PartJudge(*each, expression, suspect_threshold) for each in zip(solved, asked, strict=True)
    ]
    first = keys[0][0] if keys else None
    if fault:
        judged = [one.without_key(Verdict.INVALID, fault.category) for one in judges]
        outcome = outcome_of_parts(judged) if judged else Outcome(Verdict.INVALID, fault.category)
        outcome = replace(outcome, cause=fault.cause)
    else:
        # Of several keys that all count, one must be right.
        outcomes = [outcome_of_parts(list(map(PartJudge.against, judges, key))) for key in keys]
        outcome = next((one for one in outcomes if one.verdict is Verdict.AGREES), outcomes[0])
        if outcome.category is Category.UNANSWERABLE:
            word = solved[outcome.parts.index(deciding_part(outcome.parts))].untold
            outcome = replace(outcome, cause=message("row.unanswerable", word=word))
    return replace(outcome, form=form, key=json_value(_answer(first)), tolerance=_tolerance(first))


def deciding_part(parts: Sequence[PartOutcome]) -> PartOutcome:
    """The part whose verdict is the exercise's. Where there is a key, only its parts count."""
    keyed = [part for part in parts if part.key_text is not None] or parts
    if len(keyed) == 1 or keyed[0].verdict is Verdict.INVALID:
        return keyed[0]
    return min(keyed, key=lambda part: (_GRAVEST_FIRST.index(part.verdict), -(part.suspicion or 0)))


def failure(exercise: Exercise, cause: Category) -> Outcome:
    """For a problem that kept crashing or hanging a stage, and so is not read again."""
    key = exercise.key_text
    number = int(key) if key.isdecimal() and len(key) < 16 else None
    return Outcome(Verdict.FAILED, cause, message(f"row.{cause}"), key=number)


def _as_answered(asked: Asked, solved: SolvedPart) -> Asked:
    """A certain answer shows what was asked better than the question's words do."""
    conclusion = solved.conclusion
    return asked.given(conclusion.working.answer) if conclusion else asked


def outcome_of_parts(parts: list[PartOutcome]) -> Outcome:
    first, deciding = parts[0], deciding_part(parts)
    confidences = [part.confidence for part in parts if part.confidence is not None]
    is_lone = len(parts) == 1
    return Outcome(
        verdict=deciding.verdict,
        category=deciding.category,
        answer=first.answer,
        answer_text=first.answer_text if is_lone else _all_answers(parts),
        expression=first.expression,
        steps=first.steps if is_lone else list(dict.fromkeys(s for p in parts for s in p.steps)),
        solver=deciding.solver,
        confidence=min(confidences, default=None),
        suspicion=deciding.suspicion,
        expression_type=first.expression_type,
        predictions=first.predictions if is_lone else _on_all_parts(parts),
        parts=parts,
    )


def _all_answers(parts: list[PartOutcome]) -> str | None:
    if all(part.answer_text is None for part in parts):
        return None
    return "; ".join(
        (f"{part.label}) " if part.label else "") + (part.answer_text or "?") for part in parts
    )


def _on_all_parts(parts: list[PartOutcome]) -> dict[str, SolverResult]:
    """Each solver's result on the first part, and whether it got every keyed part right."""
    keyed = [part.predictions for part in parts if part.key_text is not None]
    return {
        solver: replace(
            result, right=all(p.get(solver, SolverResult()).right for p in keyed) if keyed else None
        )
        for solver, result in parts[0].predictions.items()
    }


def _answer(piece: Piece | None) -> Answer | None:
    return piece.answer if piece else None


def _tolerance(piece: Piece | None) -> int | float | None:
    return json_number(piece.tolerance) if piece and piece.answer else None

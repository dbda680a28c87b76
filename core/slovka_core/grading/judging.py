"""Judges the solvers' answers against the key."""

from collections.abc import Mapping

from slovka_core.answers.expression_parser import parse_rendered
from slovka_core.answers.expressions import (
    answer_text,
    evaluate,
    expression_type,
    render,
    steps,
)
from slovka_core.answers.keys import Key
from slovka_core.answers.numbers import json_number
from slovka_core.exercise import Exercise
from slovka_core.grading.diagnosis import Diagnosis
from slovka_core.grading.predictions import Decision, Prediction
from slovka_core.grading.results import Outcome, SolverResult
from slovka_core.grading.suspicion import suspicion
from slovka_core.grading.validation import Fault, check
from slovka_core.grading.verdicts import Category, Verdict
from slovka_core.messages import message


def judge(
    exercise: Exercise,
    predictions: Mapping[str, Prediction],
    decision: Decision | None,
    suspect_threshold: float,
    obstacle: Category | None = None,
    duplicate: Fault | None = None,
) -> Outcome:
    """`obstacle` says why no solver was asked. An invalid row keeps its answer, if it has one."""
    key, expression, fault = check(exercise)
    fault = fault or duplicate
    diagnosis = Diagnosis(exercise.text, key, expression) if key and not fault else None
    results = {name: to_result(p, key, diagnosis) for name, p in predictions.items()}
    category = doubt = None
    if fault:
        verdict, category = Verdict.INVALID, fault.category
    elif decision is None:
        verdict, category = Verdict.UNSOLVED, obstacle or Category.NO_SOLUTION
    elif key is None or diagnosis is None:
        verdict = Verdict.SOLVED
    elif key.accepts(decision.expression):
        verdict = Verdict.AGREES
    else:
        category = diagnosis.category(decision.expression)
        doubt = round(suspicion(decision, key, category), 4) if decision.is_calibrated else None
        is_suspect = doubt is not None and doubt >= suspect_threshold
        verdict = Verdict.KEY_SUSPECT if is_suspect else Verdict.DISAGREES
    if expression is None and diagnosis:
        is_ours = decision and verdict is Verdict.AGREES
        expression = decision.expression if decision and is_ours else diagnosis.reference
    return Outcome(
        verdict=verdict,
        category=category,
        cause=fault.cause if fault else None,
        key=json_number(key.value) if key else None,
        tolerance=json_number(key.tolerance) if key else None,
        answer=json_number(evaluate(decision.expression)) if decision else None,
        answer_text=answer_text(decision.expression) if decision else None,
        expression=render(decision.expression) if decision else None,
        steps=steps(decision.expression) if decision else [],
        solver=decision.solver if decision else None,
        confidence=decision.confidence if decision else None,
        suspicion=doubt,
        expression_type=None if expression is None else expression_type(expression),
        predictions=results,
    )


def failure(exercise: Exercise, cause: Category) -> Outcome:
    """For a problem that kept crashing or hanging a stage."""
    key = check(exercise).key
    return Outcome(
        verdict=Verdict.FAILED,
        category=cause,
        cause=message(f"row.{cause}"),
        key=json_number(key.value) if key else None,
        tolerance=json_number(key.tolerance) if key else None,
    )


def to_result(
    prediction: Prediction, key: Key | None = None, diagnosis: Diagnosis | None = None
) -> SolverResult:
    """The prediction as it is stored, and judged if there is a valid key."""
    expression = prediction.expression
    if expression is None:
        right = False if diagnosis else None
        return SolverResult(category=prediction.declined, right=right, signals=prediction.signals)
    right = key.accepts(expression) if key and diagnosis else None
    return SolverResult(
        answer=json_number(evaluate(expression)),
        expression=render(expression),
        confidence=prediction.confidence,
        category=diagnosis.category(expression) if diagnosis and not right else None,
        right=right,
        readings=prediction.readings,
        signals=prediction.signals,
    )


def to_prediction(result: SolverResult) -> Prediction:
    """The prediction behind a stored result, without what was learned from the key."""
    if result.expression is None:
        return Prediction(declined=result.category, signals=result.signals)
    expression = parse_rendered(result.expression)
    return Prediction(expression, result.confidence or 0.0, None, result.readings, result.signals)

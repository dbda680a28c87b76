"""Slovka's own answers as a test gives them, so that a row is doubtful whatever the model."""

from slovka_core.answers.expression_parser import parse_expression
from slovka_core.answers.expressions import evaluate, steps
from slovka_core.answers.kinds import Quantity
from slovka_core.answers.working import Working
from slovka_core.grading.predictions import EXACT, Attempt, Conclusion, SolvedPart
from slovka_core.grading.verdicts import Category
from slovka_core.parts.splitting import split_exercise

SURE, UNSURE = 0.99, 0.05


def solved_as(text, answers):
    """For each part None, or a calculation and the ranker's confidence in it or `exact`."""
    return [_solved(*pair) for pair in zip(split_exercise(text), answers, strict=True)]


def _solved(part, answer):
    if answer is None:
        return SolvedPart(part, {}, None, Category.NO_SOLUTION)
    expression = parse_expression(answer[0])
    solver, confidence = (EXACT, 1.0) if answer[1] == EXACT else ("ranker", answer[1])
    working = Working(Quantity(evaluate(expression)), steps(expression), expression)
    attempts = {solver: Attempt(working.answer, expression, confidence)}
    return SolvedPart(part, attempts, Conclusion(solver, working, confidence, is_calibrated=True))

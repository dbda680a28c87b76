"""Makes one answer of a part's predictions. The exact solver is never outvoted."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction

from slovka_core.answers.expressions import Expression
from slovka_core.answers.kinds import Answer
from slovka_core.grading.predictions import (
    EXACT,
    Attempt,
    Conclusion,
    Decision,
    Prediction,
    SolvedPart,
)
from slovka_core.grading.verdicts import Category
from slovka_core.numbers import Exact, simplify
from slovka_core.parts.asked import asked_by
from slovka_models.model import Model
from slovka_models.pipeline.choosing import choose, choose_in_attempt
from slovka_models.pipeline.doubting import within_scope
from slovka_models.pipeline.routing import Route
from slovka_models.plans import find_plan
from slovka_models.plans.plain import plain_plan
from slovka_models.plans.plan import Plan

_NEGLIGIBLE = 0.0005
_FINEST = 10**6  # denominator


def conclude_part(
    model: Model, route: Route, exact: Prediction | None, said: Sequence[Mapping[str, Prediction]]
) -> SolvedPart:
    """`said` holds the story solvers' predictions for each of the part's questions."""
    part = route.part
    attempts: dict[str, Attempt] = {}
    conclusion = None
    if exact and exact.working:
        conclusion = Conclusion(EXACT, exact.working, exact.confidence, is_calibrated=True)
        attempts[EXACT] = Attempt(exact.working.answer, exact.working.expression, exact.confidence)
    elif exact:
        attempts[EXACT] = Attempt(declined=exact.declined)
    if said and said[0]:
        plan = (route.has_plan and find_plan(part)) or plain_plan(part)
        attempts |= {name: _attempt(plan, [each[name] for each in said]) for name in said[0]}
        conclusion = conclusion or _conclusion(plan, model.decide(said))
    if conclusion is None:
        obstacle = route.obstacle or Category.NO_SOLUTION
        return SolvedPart(part, attempts, obstacle=obstacle, untold=route.untold)
    if part.options:
        asked = asked_by(part)
        attempts = {name: choose_in_attempt(one, part, asked) for name, one in attempts.items()}
        if (conclusion := choose(conclusion, part, asked)) is None:
            return SolvedPart(part, attempts, obstacle=Category.NO_OPTION_FITS)
    return SolvedPart(part, attempts, within_scope(conclusion, route, said))


def _attempt(plan: Plan, predictions: Sequence[Prediction]) -> Attempt:
    expressions = [p.expression for p in predictions if p.expression is not None]
    if len(expressions) < len(predictions):
        return Attempt(declined=next(p.declined for p in predictions if p.expression is None))
    if (working := plan.conclude(expressions)) is None:
        return Attempt(declined="no_feasible_expression")
    confidence = math.prod([p.confidence for p in predictions]) * plan.trust
    return Attempt(working.answer, working.expression, round(confidence, 4))


def _conclusion(plan: Plan, decided: Sequence[Decision | None]) -> Conclusion | None:
    decisions = [decision for decision in decided if decision]
    expressions = [decision.expression for decision in decisions]
    if len(decisions) < len(decided) or (working := plan.conclude(expressions)) is None:
        return None
    shares = _shares(plan, decisions)
    certainty = math.prod([decision.confidence for decision in decisions]) * plan.trust
    return Conclusion(
        min(decisions, key=lambda decision: decision.confidence).solver,
        working,
        round(certainty + shares.pop(working.answer, 0), 4),
        all(decision.is_calibrated for decision in decisions),
        tuple((answer, round(share, 4)) for answer, share in shares.items()),
    )


def _shares(plan: Plan, decisions: Sequence[Decision]) -> dict[Answer, float]:
    """The chance of each answer that follows when one question has another value."""
    shares = defaultdict[Answer, float](float)
    for index, decision in enumerate(decisions):
        others = math.prod([d.confidence for d in decisions if d is not decision]) * plan.trust
        expressions: list[Expression] = [each.expression for each in decisions]
        for value, share in decision.alternatives:
            if share > _NEGLIGIBLE:
                expressions[index] = _exact(value)
                if working := plan.conclude(expressions):
                    shares[working.answer] += share * others
    return shares


def _exact(value: float) -> Exact:
    if value == int(value):
        return int(value)
    return simplify(Fraction(value).limit_denominator(_FINEST))

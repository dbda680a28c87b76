"""Plans for the parts that are stories, but not plain ones with one number for an answer.

A planner reads a part's text and declines with None. A plan without questions needs no story
solver: it counts as the exact solver's answer, with the plan's trust for its confidence.
"""

from collections.abc import Callable

from slovka_core.parts.part import Part
from slovka_models.plans.clock import plan_clock
from slovka_models.plans.deciding import plan_decision
from slovka_models.plans.measures import plan_measures
from slovka_models.plans.plan import Plan
from slovka_models.plans.unknowns import plan_unknowns

_PLANNERS: list[Callable[[Part], Plan | None]] = [
    plan_decision,
    plan_unknowns,
    plan_clock,
    plan_measures,
]


def find_plan(part: Part) -> Plan | None:
    return next(filter(None, (planner(part) for planner in _PLANNERS)), None)

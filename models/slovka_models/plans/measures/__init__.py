"""Stories whose numbers need work before or after the story solvers."""

from slovka_core.parts.part import Part
from slovka_models.plans.measures.below_zero import plan_below_zero
from slovka_models.plans.measures.percent import plan_percent
from slovka_models.plans.measures.remainders import plan_remainder
from slovka_models.plans.measures.rounding import plan_rounding
from slovka_models.plans.measures.sizes import plan_sizes
from slovka_models.plans.measures.units import plan_units
from slovka_models.plans.plain import plain_plan
from slovka_models.plans.plan import Plan


def plan_measures(part: Part) -> Plan | None:
    return plan_rounding(part, _plan_story) or plan_remainder(part) or _plan_amounts(part)


def _plan_story(part: Part) -> Plan:
    return _plan_amounts(part) or plain_plan(part)


def _plan_amounts(part: Part) -> Plan | None:
    return plan_percent(part) or plan_below_zero(part) or plan_sizes(part) or plan_units(part)

"""Stories with a hidden unknown, which a pupil finds by equal parts or by working backwards.

Each planner accounts for every number of its story, and declines an answer that is not whole
where things are counted.
"""

from slovka_core.parts.part import Part
from slovka_models.plans.plan import Plan
from slovka_models.plans.transcript import folded
from slovka_models.plans.unknowns import hints
from slovka_models.plans.unknowns.ages import plan_ages
from slovka_models.plans.unknowns.changes import plan_changes
from slovka_models.plans.unknowns.retelling import retell
from slovka_models.plans.unknowns.shares import plan_shares
from slovka_models.plans.unknowns.two_kinds import plan_two_kinds

_PLANNERS = (
    (hints.may_ask_when, plan_ages),
    (hints.may_hide_shares, plan_shares),
    (hints.may_change_by_fractions, plan_changes),
    (hints.may_mix_two_kinds, plan_two_kinds),
)


def plan_unknowns(part: Part) -> Plan | None:
    text = folded(part.text)
    planners = [planner for is_hinted, planner in _PLANNERS if is_hinted(text)]
    if not planners or (story := retell(part)) is None:
        return None
    return next(filter(None, (planner(story) for planner in planners)), None)

"""The steps of a plain story."""

import pytest

from slovka_core.answers.expression_parser import parse_rendered
from slovka_core.knowledge.units import UNITS
from slovka_core.parts.part import Part
from slovka_models.plans.plain import plain_plan
from slovka_models.plans.steps import story_steps


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Měl 13, půjčil 5, vrátili mu 2.", ["13 - 5 = 8", "8 + 2 = 10"]),
        ("Měl 2, půjčil 5, předtím dostal 13.", ["13 + 2 = 15", "15 - 5 = 10"]),
        ("Půjčil 5 z 13, vrátili mu 2.", ["13 + 2 = 15", "15 - 5 = 10"]),
    ],
)
def test_changes_come_as_told_where_there_is_enough_to_take_from(text, steps):
    assert story_steps(parse_rendered("13 + 2 - 5"), text, None) == steps


def test_a_step_has_the_unit_only_if_it_is_added_or_taken_away():
    steps = story_steps(parse_rendered("100 - (2 + 3) * 7"), "", UNITS["Kč"])
    assert steps == ["2 + 3 = 5", "5 · 7 = 35 Kč", "100 - 35 = 65 Kč"]


def test_minutes_since_midnight_end_in_a_time():
    plan = plain_plan(Part("Vyjel v 9:50 a jel 45 minut.", "V kolik hodin přijel?"))
    working = plan.conclude([parse_rendered("9 * 60 + 50 + 45")])
    assert working.steps[-1] == "590 + 45 = 635 min, tedy 10:35"

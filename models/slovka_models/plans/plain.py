"""The plan of a plain story: it is asked as it stands, and the number gets the unit asked for."""

import re
from collections.abc import Sequence

from slovka_core.answers.expressions import Expression, Operation, evaluate, leaves, steps
from slovka_core.answers.kinds import Division, Quantity, TimeOfDay
from slovka_core.answers.working import Working, as_division
from slovka_core.knowledge.units import UNITS, Unit
from slovka_core.parts.asked import Asked, asked_by
from slovka_core.parts.part import Part
from slovka_core.parts.telling import told
from slovka_models.plans.plan import Plan
from slovka_models.plans.steps import story_steps

_CLOCK_TIME = re.compile(r"[0-9]:[0-5][0-9]")
_MINUTES_A_DAY = 24 * 60


def plain_plan(part: Part) -> Plan:
    asked = asked_by(part)
    worked: dict[Expression, Working | None] = {}  # most solvers give the same expression

    def work_out(expression: Expression) -> Working | None:
        if asked.kind is TimeOfDay:
            return _time_of_day(expression, is_in_minutes=bool(_CLOCK_TIME.search(part.text)))
        is_whole_part = isinstance(expression, Operation) and expression.operator == "//"
        if is_whole_part and (division := as_division(expression)) and division.remainder:
            answer = division if asked.kind is Division else Quantity(division.quotient, asked.unit)
            return Working(answer, steps(expression), expression)
        unit = asked.unit or _area_unit(expression, asked)
        lines = story_steps(expression, part.text, unit)
        return Working(Quantity(evaluate(expression), unit), lines, expression)

    def conclude(expressions: Sequence[Expression]) -> Working | None:
        [expression] = expressions
        if expression not in worked:
            worked[expression] = work_out(expression)
        return worked[expression]

    return Plan([told(part)], conclude)


def _time_of_day(expression: Expression, is_in_minutes: bool) -> Working | None:
    minutes = evaluate(expression) * (1 if is_in_minutes else 60)
    if minutes.denominator != 1 or not 0 <= minutes <= _MINUTES_A_DAY:
        return None
    time, lines = TimeOfDay(int(minutes)), steps(expression)
    lines[-1] += f" min, tedy {time}" if is_in_minutes else " h"
    return Working(time, lines, expression)


def _area_unit(expression: Expression, asked: Asked) -> Unit | None:
    """`Jak velká je zahrada?` asks for an area if two lengths are multiplied."""
    is_product = isinstance(expression, Operation) and expression.operator == "*"
    if not is_product or "jak velk" not in asked.phrasing.question:
        return None
    [unit, *others] = asked.phrasing.units or [None]
    sides = re.findall(rf"\d {unit.symbol}\b", asked.phrasing.text) if unit else []
    is_area = not others and len(sides) == len(leaves(expression)) == 2
    return UNITS.get(f"{unit.symbol}²") if unit and is_area else None

"""The plan of a plain story: it is asked as it stands, and the number gets the unit asked for."""

import re
from collections.abc import Sequence

from slovka_core.answers.expressions import Expression, Operation, evaluate, steps
from slovka_core.answers.kinds import Quantity, TimeOfDay
from slovka_core.answers.working import Working, as_division
from slovka_core.parts.asked import asked_by
from slovka_core.parts.part import Part
from slovka_core.parts.telling import told
from slovka_models.plans.plan import Plan

_CLOCK_TIME = re.compile(r"[0-9]:[0-5][0-9]")
_MINUTES_A_DAY = 24 * 60


def plain_plan(part: Part) -> Plan:
    asked = asked_by(part)
    worked: dict[Expression, Working | None] = {}  # most solvers give the same expression

    def work_out(expression: Expression) -> Working | None:
        value, lines = evaluate(expression), steps(expression)
        if asked.kind is TimeOfDay:
            minutes = value if _CLOCK_TIME.search(part.text) else value * 60
            if minutes.denominator != 1 or not 0 <= minutes <= _MINUTES_A_DAY:
                return None
            return Working(TimeOfDay(int(minutes)), lines, expression)
        is_whole_part = isinstance(expression, Operation) and expression.operator == "//"
        if is_whole_part and (division := as_division(expression)) and division.remainder:
            return Working(division, lines, expression)
        if asked.unit and not lines[-1].endswith(")"):
            lines[-1] += f" {asked.unit.after(value)}"
        return Working(Quantity(value, asked.unit), lines, expression)

    def conclude(expressions: Sequence[Expression]) -> Working | None:
        [expression] = expressions
        if expression not in worked:
            worked[expression] = work_out(expression)
        return worked[expression]

    return Plan([told(part)], conclude)

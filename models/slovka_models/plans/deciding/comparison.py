"""Amounts that are compared, and the plans that answer from them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from slovka_core.answers.expressions import Expression, Operation, evaluate, steps
from slovka_core.answers.kinds import Answer, Quantity, TimeOfDay
from slovka_core.answers.working import Working
from slovka_core.knowledge.units import Unit
from slovka_core.numbers import Exact, simplify
from slovka_models.plans.deciding.passage import Passage
from slovka_models.plans.plan import Plan

_TRUST_IN_RETELLING = 0.98


class Amount(NamedTuple):
    label: str
    source: Expression | str  # a calculation, or a problem for the story solvers


@dataclass(frozen=True, slots=True)
class Weighing:
    passage: Passage
    amounts: Sequence[Amount]
    unit: Unit | None
    decide: Callable[[Sequence[Exact]], Answer | None]
    trust: float = 1.0  # in the problems that it sets the story solvers
    is_clock: bool = False  # the amounts are times of day, in minutes
    is_supply: bool = False  # the amounts are what there is and what is needed

    def plan(self, finish: Callable[[list[Expression], list[str]], Working | None]) -> Plan:
        """`finish` gets a calculation for each amount, and the steps that show them."""

        def conclude(solved: Sequence[Expression]) -> Working | None:
            if any(evaluate(expression) < 0 for expression in solved):
                return None
            answers = iter(solved)
            found = [next(answers) if isinstance(s, str) else s for _, s in self.amounts]
            return finish(found, self._steps(found))

        questions = [source for _, source in self.amounts if isinstance(source, str)]
        trust = self.trust * _TRUST_IN_RETELLING if questions else 1.0
        return Plan(questions, conclude, trust)

    def answer(self, found: list[Expression], shown: list[str]) -> Working | None:
        values = [evaluate(expression) for expression in found]
        answer = self.decide(values)
        if answer is None:
            return None
        return Working(answer, [*shown, self._inequality(values), *self._margin(values)])

    def _margin(self, values: list[Exact]) -> list[str]:
        """Keys often tell it unasked: `Ne, chybí 50 Kč.`"""
        if len(values) != 2 or values[0] == values[1]:
            return []
        label = "rozdíl" if not self.is_supply else "zbývá" if values[0] > values[1] else "chybí"
        return [f"{label}: {Quantity(simplify(max(values) - min(values)), self.unit)}"]

    def _steps(self, found: list[Expression]) -> list[str]:
        lines = [f"{f.written} = {f}" for f in self.passage.figures if f.written]
        for amount, expression in zip(self.amounts, found, strict=True):
            if isinstance(expression, Operation) and not self.is_clock:
                lines += steps(expression)
            lines.append(f"{amount.label}: {self._write(evaluate(expression))}")
        return lines

    def _inequality(self, values: list[Exact]) -> str:
        values = sorted(values, reverse=True) if len(values) > 2 else values
        return self._write(values[0]) + "".join(
            f" {'>' if left > right else '<' if left < right else '='} {self._write(right)}"
            for left, right in pairwise(values)
        )

    def _write(self, value: Exact) -> str:
        return str(TimeOfDay(int(value)) if self.is_clock else Quantity(value, self.unit))

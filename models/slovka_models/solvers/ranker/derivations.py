"""The orders in which a known expression can be worked out, one step at a time.

A step joins two nodes into a new one. The first nodes are the operands, and each result is
numbered after them, so that a later step can use it, even twice.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias

from slovka_core.answers.expressions import Expression, Operation, leaves
from slovka_core.numbers import Exact

OPERATORS = ("+", "*", "-", "/", "//", "%")
COMMUTATIVE = 2  # the first operators; their left node is never the later one
MAX_STEPS = 7


class Step(NamedTuple):
    left: int
    right: int
    operator: int


class StepChoice(NamedTuple):
    taken: Step
    right_ones: list[Step]  # all that lead to the answer


class _Chain(NamedTuple):
    """Terms that the operator joins from the left. `+` and `-` may mix."""

    operators: tuple[str, ...]  # the first repeats the chain's own: `+` for a sum
    terms: tuple["Plan", ...]


Plan: TypeAlias = int | _Chain


def plan_of(expression: Expression, values: Sequence[Exact], written: int) -> Plan | None:
    """The expression over node numbers; None if it needs a number that is not on offer."""
    if not isinstance(expression, Operation):
        expression = Operation("*", expression, 1)
    if not set(leaves(expression)) <= set(values):
        return None
    uses: Counter[int] = Counter()
    seen: dict[Expression, Plan] = {}

    def number(part: Expression) -> Plan:
        if not isinstance(part, Operation):
            offered = [node for node, value in enumerate(values) if value == part]
            # A number written once and used twice is not swapped for an everyday constant.
            node = min(offered, key=lambda n: (n >= written and offered[0] < written, uses[n]))
            uses[node] += 1
            return node
        if part not in seen:
            family = "+" if part.operator == "-" else part.operator
            seen[part] = _Chain((family, part.operator), (number(part.left), number(part.right)))
        return seen[part]

    plan = number(expression)
    nodes = list(_nodes(plan))
    return _flatten(plan) if len(nodes) == len(set(nodes)) else plan


def _nodes(plan: Plan) -> Iterator[int]:
    if isinstance(plan, int):
        yield plan
    else:
        for term in plan.terms:
            yield from _nodes(term)


def _flatten(plan: Plan) -> Plan:
    """Drops the brackets that make no difference to a pupil: `a - (b + c)` is `a - b - c`."""
    if isinstance(plan, int):
        return plan
    family = plan.operators[0]
    operators: list[str] = []
    terms: list[Plan] = []
    for operator, term in zip(plan.operators, map(_flatten, plan.terms), strict=True):
        if (
            isinstance(term, _Chain)
            and term.operators[0] == family in "+*"
            and (not terms or "-" not in term.operators)
        ):
            operators += [operator] * len(term.terms) if terms else term.operators
            terms += term.terms
        else:
            operators.append(operator)
            terms.append(term)
    return _Chain(tuple(operators), tuple(terms))


def usage_of(plan: Plan, nodes: int) -> list[int]:
    """For each operand: 0 if it is unused, 1 if it raises the answer and 2 if it lowers it."""
    usage = [0] * nodes

    def mark(part: Plan, lowers: bool) -> None:
        if isinstance(part, int):
            usage[part] = usage[part] or 1 + lowers
            return
        for position, (operator, term) in enumerate(zip(part.operators, part.terms, strict=True)):
            mark(term, lowers != (position > 0 and operator not in "+*"))

    mark(plan, False)
    return usage


def derive(plan: Plan, nodes: int, rng: random.Random) -> list[StepChoice]:
    """One of the ways to work the plan out, given how many nodes there are at first."""
    choices: list[StepChoice] = []
    while not isinstance(plan, int):
        steps = sorted(set(_next_steps(plan)))
        choices.append(StepChoice(rng.choice(steps), steps))
        plan = _take(plan, choices[-1].taken, nodes + len(choices) - 1)
    return choices


def _next_steps(plan: Plan) -> Iterator[Step]:
    if not isinstance(plan, int):
        yield from (step for step, _, _ in _joins(plan))
        for term in plan.terms:
            yield from _next_steps(term)


def _joins(chain: _Chain) -> Iterator[tuple[Step, int, int]]:
    """The steps that join two terms of this chain, with those terms' positions."""
    signs = chain.operators
    for (i, left), (j, right) in combinations(enumerate(chain.terms), 2):
        if not isinstance(left, int) or not isinstance(right, int):
            continue
        if signs[i] == signs[j] and signs[0] in "+*":
            yield Step(min(left, right), max(left, right), OPERATORS.index(signs[0])), i, j
        elif i == 0 and "+" not in signs[1:j]:  # a subtraction that cannot go below zero
            yield Step(left, right, OPERATORS.index(signs[j])), i, j


def _take(plan: Plan, step: Step, result: int) -> Plan:
    if isinstance(plan, int):
        return plan
    operators, terms = list(plan.operators), [_take(term, step, result) for term in plan.terms]
    for join, i, j in _joins(plan):
        if join == step:
            terms[i] = result
            del operators[j], terms[j]
            break
    return terms[0] if len(terms) == 1 else _Chain(tuple(operators), tuple(terms))


def expression_of(
    steps: Sequence[Sequence[int]], values: Sequence[Exact], written: int
) -> Expression:
    """The last step's result, with the terms of a sum or product in the order of the text."""
    nodes: list[Expression] = list(values)
    first_use = list(range(len(values)))
    for left, right, operator in steps:
        if operator < COMMUTATIVE and first_use[right] < first_use[left]:
            left, right = right, left
        is_copy = (
            OPERATORS[operator] == "*" and written <= right < len(values) and nodes[right] == 1
        )
        nodes.append(
            nodes[left] if is_copy else Operation(OPERATORS[operator], nodes[left], nodes[right])
        )
        first_use.append(min(first_use[left], first_use[right]))
    return nodes[-1]

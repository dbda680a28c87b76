"""Numbers named by their role: `Dělenec je 72, dělitel 9. Jaký je podíl?`"""

from typing import NamedTuple

from slovka_models.solvers.exact.equations import solve_equation
from slovka_models.solvers.exact.grammar import Rules
from slovka_models.solvers.exact.phrases.changes import SO_FAR, changed
from slovka_models.solvers.exact.phrases.formulas import SOUGHT
from slovka_models.solvers.exact.tasks.remainders import complete_division, remainder_of
from slovka_models.solvers.exact.terms import (
    Calculation,
    Formula,
    Magnitude,
    Solved,
    Unknown,
    combine,
    listed,
    solved,
    unknowns,
    whole,
)

# The result's role, the sign, and the role of any operand or of each in turn.
_ANY_ORDER = {"SUM": ("+", "ADDEND"), "PRODUCT": ("*", "FACTOR")}
_IN_ORDER = {"DIFFERENCE": ("-", "MINUEND", "SUBTRAHEND"), "QUOTIENT": ("/", "DIVIDEND", "DIVISOR")}
_WITH_REMAINDER = ("DIVIDEND", "DIVISOR", "QUOTIENT", "REMAINDER")
_NUMBERED = "NUMBERED"  # `jedno z nich`, `druhé`


class RoleFact(NamedTuple):
    role: str
    values: tuple[Formula, ...]
    operands: int = 0  # the `dvou` of `součet dvou čísel`


rules = Rules(
    one_of="FIRST (ADDEND | FACTOR)",
    operand_role="ADDEND | FACTOR",
    nth="FIRST | SECOND | THIRD",
    role="nth? ($ADDEND | $FACTOR) | $MINUEND | $SUBTRAHEND | $DIVIDEND | $DIVISOR | $REMAINDER"
    " | INCOMPLETE? THEIR? operation | numbered",
)


@rules("numbered", "nth !operand_role")
def _numbered() -> str:
    return _NUMBERED


@rules("role_fact", "role !one_of IS? value", "HOW_MANY? role")
def _fact(role: str, value: Formula = SOUGHT) -> RoleFact:
    return RoleFact(role, (SOUGHT if isinstance(value, Unknown) else value,))


@rules("role_fact", "role change (THAN (nth | MINUEND | DIVIDEND))?")
def _relative(role: str, change: Formula) -> RoleFact:
    return RoleFact(role, (change,))


@rules("role_fact", "($ADDEND | $FACTOR) !one_of plain_values")
def _several(role: str, values: tuple[Formula, ...]) -> RoleFact:
    return RoleFact(role, values)


@rules("role_fact", "BOTH ($ADDEND | $FACTOR) value")
def _both(role: str, value: Formula) -> RoleFact:
    return RoleFact(role, (value, value))


@rules("role_fact", "operation $NUMBER (~NOUN | ~ADDEND | ~FACTOR) IS? value")
def _of_so_many(role: str, count: int, value: Formula) -> RoleFact:
    return RoleFact(role, (value,), count)


@rules("task", "operation $NUMBER ~SAME (~NOUN | ~ADDEND) IS? value nth? ADDEND?")
def _equal_parts(role: str, count: int, total: Formula) -> Solved | None:
    return solved(Calculation("/", total, Magnitude(count))) if role == "SUM" else None


@rules("task", "NUMERATOR value DENOMINATOR (value | change)")
def _fraction(numerator: Formula, denominator: Formula) -> Solved:
    return solved(Calculation("/", numerator, changed(denominator, numerator)))


@rules("in_a_row", "(AFTER CONSECUTIVE+ | NEIGHBOUR) (EVEN | ODD)")
def _every_other() -> int:
    return 2


@rules("in_a_row", "AFTER CONSECUTIVE+ | NEIGHBOUR")
def _every() -> int:
    return 1


@rules("task", "SUM $NUMBER in_a_row NOUN IS? digits extreme?")
def _consecutive(count: int, step: int, total: Magnitude, end: str = "") -> Solved | None:
    if count not in range(2, 6):
        return None
    offsets = range(0, int(count) * step, step)
    first = Calculation("/", Calculation("-", total, Magnitude(sum(offsets))), Magnitude(count))
    later = (solved(Calculation("+", first, Magnitude(offset))) for offset in offsets[1:])
    numbers = [solved(first), *later]
    whole(first)
    return numbers[-1 if end == "MOST" else 0] if end else listed(numbers, is_ordered=False)


@rules("task", "two? SUM two? digits THEIR? DIFFERENCE digits BOTH?")
def _by_sum_and_difference(total: Magnitude, difference: Magnitude) -> Solved:
    halves = [Calculation("/", Calculation(sign, total, difference), Magnitude(2)) for sign in "+-"]
    return listed([solved(half) for half in halves], is_ordered=False)


@rules("task", "role_fact role_fact role_fact? role_fact? role_fact?")
def _missing_role(*facts: RoleFact) -> Solved | None:
    known: dict[str, list[Formula]] = {}
    for previous, fact in zip((None, *facts), facts, strict=False):
        values = list(fact.values)
        if SO_FAR in unknowns(values[0]):
            if previous is None or previous.role in (*_ANY_ORDER, *_IN_ORDER):
                return None
            values = [changed(values[0], known[previous.role][-1])]
        if values != [SOUGHT] or SOUGHT not in known.get(fact.role, ()):
            known.setdefault(fact.role, []).extend(values)
    return _any_order(known, max(fact.operands for fact in facts)) or _in_order(known)


def _any_order(known: dict[str, list[Formula]], count: int) -> Solved | None:
    for result, (sign, role) in _ANY_ORDER.items():
        if len(known.get(result, ())) == 1 and known.keys() <= {result, role, _NUMBERED}:
            values = known.get(role, []) + known.get(_NUMBERED, [])
            if len(values) > 1 and count in (0, len(values)):
                return _solve(combine(sign, values), known[result][0])
    return None


def _in_order(known: dict[str, list[Formula]]) -> Solved | None:
    if any(len(values) > 1 for values in known.values()):
        return None
    value = {role: values[0] for role, values in known.items()}
    if value.keys() == set(_WITH_REMAINDER):
        return complete_division(*(value[role] for role in _WITH_REMAINDER))
    if value.keys() == {"DIVIDEND", "DIVISOR", "REMAINDER"} and value["REMAINDER"] == SOUGHT:
        return remainder_of(value["DIVIDEND"], value["DIVISOR"])
    for result, (sign, first, second) in _IN_ORDER.items():
        if value.keys() == {result, first, second}:
            return _solve(Calculation(sign, value[first], value[second]), value[result])
    return None


def _solve(formula: Formula, result: Formula) -> Solved | None:
    if result == SOUGHT:
        return solved(formula)
    root: Magnitude = solve_equation(formula, result)
    return solved(root) if root.value >= 0 else None

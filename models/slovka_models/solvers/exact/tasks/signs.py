"""Gaps for signs: of comparison, and of operations."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import product

from slovka_core.answers.kinds import Sign
from slovka_models.solvers.exact.grammar import Rules
from slovka_models.solvers.exact.tasks.claims import compare
from slovka_models.solvers.exact.terms import (
    SCHOOL_SIGNS,
    Calculation,
    Formula,
    Magnitude,
    Solved,
    listed,
    work_out,
)

_MAX_OPERATORS = 4

rules = Rules(
    # Without such a word, `5 _ 7` may ask for the number between them.
    comparing="&COMPARE | &RELATION | &SIGN !OPERATOR | &MORE &LESS",
    comparing_two="!BY (&RELATION | !OR (&COMPARE | &SIGN !OPERATOR))",
    comparing_word="picking_word | ESTIMATE | MORE | LESS | SAME | BETWEEN | MEASURE",
    task="comparison",
    written="comparison",
)


@rules("sign", "value ~GAP value", "value GAP THAN value")
def _sign(left: Formula, right: Formula) -> Solved:
    sign, steps = compare(left, right)
    return Solved(Sign(sign), steps)


@rules("comparison", "comparing comparing_word* sign (separator sign)* comparing_word*")
def _signs(*signs: Solved) -> Solved:
    return listed(signs)


@rules(
    "task",
    "comparing_two comparing_word* value (AND | WITH | COMMA) value comparing_word*",
)
@rules("task", "value (MORE OR LESS | LESS OR MORE) THAN value")
def _compared(left: Formula, right: Formula) -> Solved:
    return _sign(left, right)


@rules("task", "!OPERATOR !OPERATION formula ~GAP formula")
def _uncued(left: Formula, right: Formula) -> Solved | None:
    is_bare = all(isinstance(side, Magnitude) and not side.unit for side in (left, right))
    has_one_between = is_bare and work_out(left).value - work_out(right).value in (2, -2)
    return None if has_one_between else _sign(left, right)


_Row = tuple[object, ...]  # operands and bracketed rows, with a sign or None for a gap between


@rules("open_sign", "~GAP")
def _open_sign() -> str:
    return ""


@rules("row", "row_item ((open_sign | plus | minus | times | over) row_item)+")
def _row(*items: object) -> _Row:
    return items


@rules("row_item", "number", "OPEN row ~CLOSE")
def _row_item(item: object) -> object:
    return item


@rules("written", "!RELATION row ~EQUALS formula")
def _operators(row: _Row, result: Formula) -> Solved | None:
    """Answered only where one choice of signs fits."""
    gaps = _count_gaps(row)
    if not 0 < gaps <= _MAX_OPERATORS:
        return None
    wanted = work_out(result).value
    fitting = []
    for signs in product(SCHOOL_SIGNS, repeat=gaps):
        with suppress(ArithmeticError):
            amount = work_out(_filled(row, list(signs)))
            if amount.value == wanted:
                fitting.append((signs, amount.steps))
    if len(fitting) != 1:
        return None
    signs, steps = fitting[0]
    answers = [Solved(Sign(SCHOOL_SIGNS[sign]), ()) for sign in signs]
    return Solved(listed(answers).answer, steps)


def _count_gaps(row: _Row) -> int:
    return sum(_count_gaps(item) if isinstance(item, tuple) else item == "" for item in row)


def _filled(row: Sequence[object], signs: list[str]) -> Formula:
    """The row as a formula, taking a sign for each gap in reading order."""
    total: Formula | None = None
    adding, term = "", _operand(row[0], signs)
    for written, item in zip(row[1::2], row[2::2], strict=True):
        sign = str(written) or signs.pop(0)
        if sign in "*/":
            term = Calculation(sign, term, _operand(item, signs))
        else:
            total = term if total is None else Calculation(adding, total, term)
            adding, term = sign, _operand(item, signs)
    return term if total is None else Calculation(adding, total, term)


def _operand(item: object, signs: list[str]) -> Formula:
    if isinstance(item, tuple):
        return _filled(item, signs)
    assert isinstance(item, Magnitude)
    return item

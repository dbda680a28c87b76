"""Reads a whole key, or a pupil's whole answer, into one piece for each part."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from slovka_core.answers.cutting import cut
from slovka_core.answers.kinds import Answer, Quantity
from slovka_core.answers.reading import read_answer, read_legible
from slovka_core.answers.reading.amounts import terms_of
from slovka_core.answers.reading.equations import false_equation
from slovka_core.answers.reading.faults import UnclearError, legible, unreadable
from slovka_core.answers.reading.glance import glance
from slovka_core.czech.text import plain
from slovka_core.knowledge.units import convert
from slovka_core.limits import MAX_KEY_LENGTH
from slovka_core.numbers import Exact, absolute, divide, simplify
from slovka_core.parts.asked import Asked

_OWN_TOLERANCE = re.compile(
    r" ?\(?(?:±|\+/?-) ?([0-9]+(?:[.,][0-9]+)?(?: ?%| ?[^\W0-9]+[23]?)?)\)?"
)
_PLUS_MINUS = re.compile(r"±|\+/?-")
_LONG_DECIMAL = re.compile(r"[.,]([0-9]{6,})")


@dataclass(frozen=True, slots=True)
class Piece:
    text: str
    answer: Answer | None  # None: a teacher could read it, or tell its part, but Slovka cannot
    tolerance: Exact = 0  # absolute, ends included, in the answer's unit
    asked: Asked | None = field(default=None, compare=False, repr=False)  # if it shows working

    @property
    def false_equation(self) -> str:
        """Its own working that is false."""
        return false_equation(self.text, self.asked) if self.asked else ""


def line_up(written: str, asked: Sequence[Asked], tolerance: str = "") -> list[Piece | None]:
    """None for a part about which nothing is said. Raises UnreadableError for a certain fault."""
    if len(asked) == 1 and not tolerance:
        if written.isdecimal():
            return [Piece(written, read_answer(written, asked[0]))]
        if seen := glance(written, asked[0]):
            return [Piece(written, seen, 0, asked[0])]
    try:
        text = legible(written, asked[0])
    except UnclearError:
        return [Piece(plain(written), None)] * len(asked)
    if not text:
        return [None] * len(asked)
    margin = plain(tolerance[:MAX_KEY_LENGTH])
    if (pieces := cut(text, asked)) is None:
        return [Piece(text, None)] * len(asked)
    return [
        _read_piece(piece, one, margin) if piece else None
        for piece, one in zip(pieces, asked, strict=True)
    ]


def _read_piece(text: str, asked: Asked, margin: str) -> Piece:
    own = _OWN_TOLERANCE.search(text)
    try:
        answer = read_legible(_OWN_TOLERANCE.sub("", text) if own else text, asked)
    except UnclearError:
        return Piece(text, None)
    if margin := margin or (own[1] if own else ""):
        tolerance = _read_tolerance(margin, answer, asked)
    elif decimals := _LONG_DECIMAL.search(text):  # a spreadsheet's rounding of 1/3
        tolerance = Fraction(1, 10 ** min(len(decimals[1]), 12))
    else:
        tolerance = 0
    return Piece(text, answer, tolerance, asked)


def _read_tolerance(written: str, answer: Answer, asked: Asked) -> Exact:
    text = re.sub(r"^[.,]", "0,", _PLUS_MINUS.sub("", legible(written, asked)).strip())
    margins = [term.amount for term in terms_of(text, asked) if term.amount]
    if len(margins) != 1:
        raise unreadable("bad_tolerance")
    margin, unit = absolute(margins[0].value), margins[0].unit
    if not unit or not isinstance(answer, Quantity):
        return 0 if unit else simplify(margin)
    if unit.symbol == "%":
        return divide(margin * absolute(answer.value), 100)
    into = answer.unit or asked.unit
    return convert(margin, unit, into) if into and into.dimension == unit.dimension else margin

"""Draws how often answers are right against the confidence that they were given."""

from collections.abc import Sequence
from typing import NamedTuple

from scipy.stats import binomtest

_LEFT, _TOP, _SIDE = 60, 20, 320


class Bin(NamedTuple):
    confidence: float  # the mean
    right: int
    answers: int


def draw_reliability(bins: Sequence[Bin]) -> str:
    marks = ['<rect width="420" height="390" fill="white"/>']
    for share in (0, 0.25, 0.5, 0.75, 1):
        marks += [
            _line((share, 0), (share, 1), "#e3e3e3"),
            _line((0, share), (1, share), "#e3e3e3"),
            _label(_x(share), _y(0) + 18, f"{share:g}"),
            _label(_LEFT - 20, _y(share) + 4, f"{share:.0%}"),
        ]
    marks += [
        _line((0, 0), (1, 1), "#888"),
        _label(_x(0.5), _y(0) + 40, "Confidence (labels count the answers)"),
        f'<text transform="translate(14 {_y(0.5)}) rotate(-90)">Right, with 95% intervals</text>',
    ]
    for confidence, right, answers in bins:
        low, high = binomtest(right, answers).proportion_ci(method="wilson")
        marks += [
            _line((confidence, low), (confidence, high), "#1f5fa8"),
            f'<circle cx="{_x(confidence)}" cy="{_y(right / answers)}" r="4" fill="#1f5fa8"/>',
            _label(_x(confidence) + 8, _y(low) + 16, f"{answers:,}"),
        ]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 420 390" width="420" role="img" '
        'font-family="sans-serif" font-size="12" text-anchor="middle">\n'
        "<title>Reliability of the confidence</title>\n" + "\n".join(marks) + "\n</svg>\n"
    )


def _x(share: float) -> int:
    return round(_LEFT + share * _SIDE)


def _y(share: float) -> int:
    return round(_TOP + (1 - share) * _SIDE)


def _line(start: tuple[float, float], end: tuple[float, float], colour: str) -> str:
    return f'<path d="M{_x(start[0])} {_y(start[1])}L{_x(end[0])} {_y(end[1])}" stroke="{colour}"/>'


def _label(x: int, y: int, text: str) -> str:
    return f'<text x="{x}" y="{y}">{text}</text>'

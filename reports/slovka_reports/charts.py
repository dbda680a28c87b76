"""The colours of a report, and the bars that the `bar_chart` macro draws."""

from typing import Literal, NamedTuple

from slovka_core.verdicts import Verdict

Colour = Literal["good", "warning", "fault", "info", "neutral"]

VERDICT_COLOURS: dict[Verdict, Colour] = {
    Verdict.INVALID: "fault",
    Verdict.FAILED: "fault",
    Verdict.UNSOLVED: "neutral",
    Verdict.SOLVED: "info",
    Verdict.AGREES: "good",
    Verdict.KEY_SUSPECT: "warning",
    Verdict.DISAGREES: "info",
}


class Bar(NamedTuple):
    label: str
    length: float  # 0 to 1
    value: str
    note: str = ""  # in grey, after the value
    colour: Colour = "info"

"""The colours of a report, and the bars that the `bar_chart` macro draws."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeVar

from slovka_core.grading.verdicts import Verdict
from slovka_reports.wording import Wording

Colour = Literal["good", "warning", "fault", "info", "neutral"]
_Code = TypeVar("_Code", bound=str)

VERDICT_COLOURS: dict[str, Colour] = {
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


def count_bars(
    wording: Wording, group: str, counts: Mapping[_Code, int], colours: Mapping[str, Colour]
) -> list[Bar]:
    """The commonest first, each labelled by the phrase `<group>.<code>`."""
    return [
        Bar(
            wording.phrase(f"{group}.{code}"),
            count / max(counts.values()),
            wording.number(count),
            wording.percent(count / sum(counts.values())),
            colours.get(code, "info"),
        )
        for code, count in sorted(counts.items(), key=lambda item: -item[1])
    ]

"""Items behind labels: `a) … b) …`."""

import re
from typing import NamedTuple

# The third is what cleaning makes of a text in capitals.
_SERIES = ("abcdefghijkl", "ABCDEFGHIJKL", "Abcdefghijkl", "123456789")
_STYLES = (r"\(?{}\)", r"\[{}\]", r"{}[.:](?=\s)")
_SECOND_LABEL = re.compile(r"[bB2](?:[)\]]|[.:]\s)")
_STARTS_ITEM = re.compile(r"(?:^|[.?!:\n]) ?$")


class Item(NamedTuple):
    label: str
    text: str


class Labelled(NamedTuple):
    lead: str
    items: list[Item]


def may_have_labels(text: str) -> bool:
    return bool(_SECOND_LABEL.search(text))


def find_labelled(text: str) -> Labelled | None:
    """Two items at least, labelled from the start of a series."""
    if not may_have_labels(text):
        return None
    for style in _STYLES:
        for series in _SERIES:
            if len(marks := _marks(text, series, style)) > 1:
                ends = [mark.start() for mark in marks[1:]] + [len(text)]
                items = [
                    Item(label, re.sub(r"(?:[,;]| a| nebo)$", "", text[mark.end() : end].strip()))
                    for label, mark, end in zip(series, marks, ends, strict=False)
                ]
                if all(item.text for item in items):
                    return Labelled(text[: marks[0].start()].strip(), items)
    return None


def _marks(text: str, series: str, style: str) -> list[re.Match[str]]:
    marks: list[re.Match[str]] = []
    for label in series:
        start = marks[-1].end() if marks else 0
        found = re.compile(r"(?<![^\s:?])" + style.format(label)).finditer(text, start)
        mark = next((mark for mark in found if _is_label(text, mark)), None)
        if mark is None:
            break
        marks.append(mark)
    return marks


def _is_label(text: str, mark: re.Match[str]) -> bool:
    """`(3 + 1)`, `ve 2. třídě` and `3. A.` hold none."""
    before, written = text[: mark.start()], mark[0]
    if written[-1] == ")" and written[0] != "(" and written[0].isdecimal():
        return not re.search(r"\([^()]*$", before)
    if written[-1] in ".:":
        if written[0].isdecimal():
            return bool(_STARTS_ITEM.search(before)) and not text[mark.end() + 1].islower()
        return bool(re.search(r"(?:^|(?<![0-9])\.|[?!:,;\n0-9]) ?$", before))
    return True

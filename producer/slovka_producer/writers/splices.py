"""What every writer works with: a key to change, and the stretches of text to replace for it."""

import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple, TypeAlias

from slovka_core.exercise import Exercise
from slovka_core.messages import Message, message
from slovka_producer.readers import Origin

_DECIMAL = re.compile(r"[-−–]?(?:[0-9]{1,3}(?:\s[0-9]{3})+|[0-9]+)(?:,[0-9]+)?")
_LINE_END = re.compile(r"\r\n|\r|\n")


class KeyChange(NamedTuple):
    position: int  # among the file's exercises
    exercise: Exercise
    key: str


class Span(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def stripped(self, text: str) -> "Span":
        start = self.end - len(self.of(text).lstrip())
        return Span(start, start + len(self.of(text).strip()))


class Splice(NamedTuple):
    span: Span
    text: str


# How to make one change, or why it cannot be made.
Patch: TypeAlias = list[Splice] | Message
# Gives a patch for each change, in their order.
Patcher: TypeAlias = Callable[[str, Origin, Sequence[KeyChange]], Iterable[Patch]]

NO_KEY_CELL = message("decisions.no_key_cell")
NOT_WRITTEN = message("decisions.not_written")


def spliced(text: str, splices: Iterable[Splice]) -> str:
    pieces, position = [], 0
    for (start, end), new in sorted(splices):
        pieces += [text[position:start], new]
        position = end
    return "".join([*pieces, text[position:]])


def line_spans(text: str) -> list[Span]:
    """Without their line ends, and without the marks that the readers pass over."""
    spans, start = [], 0
    for found in _LINE_END.finditer(text + "\n"):
        line = text[start : found.start()]
        spans.append(Span(found.start() - len(line.lstrip("\ufeff\x1a")), found.start()))
        start = found.end()
    return spans


def count_lines(text: str) -> int:
    return len(_LINE_END.findall(text)) + 1


def czech_decimal(key: str) -> Decimal | None:
    """None unless the key is one plain number."""
    if not _DECIMAL.fullmatch(key):
        return None
    return Decimal(re.sub("[−–]", "-", re.sub(r"\s", "", key)).replace(",", "."))


def cell_key(change: KeyChange, origin: Origin) -> str:
    """Where a table numbers its options, the exercise has a letter for the number."""
    is_letter = re.fullmatch("[A-H]", change.key) is not None
    return (
        str(ord(change.key) - ord("A") + 1) if origin.numbers_options and is_letter else change.key
    )

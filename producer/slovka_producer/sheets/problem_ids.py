"""Finds the problem that a cell or a column of an answer sheet names."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property

from slovka_core.czech.text import clean, fold, plain
from slovka_core.exercise import Exercise

# A spreadsheet turns 007 into 7, and 7 into 7.0.
_WHOLE_NUMBER = re.compile(r"0*([0-9]+)(?:[.,]0+)?")
# `Úloha č. 7`, `7. Kolik…`, `7) Kolik…`, and `7 (2)` for a second column of that name.
_LABELLED = re.compile(
    r"(?:(?:uloha|priklad|otazka|problem|question) (?:c\. ?)?)?(\S+?)(?:[.):](?: .*)?| \([0-9]+\))?"
)


class ProblemIds:
    def __init__(self, bank: Mapping[str, Exercise]) -> None:
        self._bank = bank
        self._by_spelling = _unambiguous((_spelling(id_), id_) for id_ in bank)

    def find(self, name: str) -> str | None:
        """The bank's id for a label, or for a problem's whole text, which is how forms name it."""
        if name in self._bank:
            return name
        spelling = _spelling(name)
        if found := self._by_spelling.get(spelling):
            return found
        label = _LABELLED.fullmatch(spelling)
        by_label = self._by_spelling.get(_spelling(label[1])) if label else None
        # A form numbers its questions in its own way, so the text outranks the label.
        return self._by_text.get(clean(name)) or by_label

    @cached_property
    def _by_text(self) -> dict[str, str | None]:
        texts = ((clean(exercise.text), id_) for id_, exercise in self._bank.items())
        return _unambiguous((text, id_) for text, id_ in texts if text)


def _spelling(name: str) -> str:
    folded = fold(plain(name))
    return number[1] if (number := _WHOLE_NUMBER.fullmatch(folded)) else folded


def _unambiguous(pairs: Iterable[tuple[str, str]]) -> dict[str, str | None]:
    found: dict[str, str | None] = {}
    for name, id_ in pairs:
        found[name] = None if name in found else id_
    return found

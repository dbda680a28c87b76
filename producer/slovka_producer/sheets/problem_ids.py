"""Finds the problem that a cell or a column of an answer sheet names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from slovka_core.czech.text import clean, fold, plain, unaccented
from slovka_core.errors import SlovkaError
from slovka_core.exercise import Exercise
from slovka_core.messages import message
from slovka_producer.readers.notes import quoted

# A spreadsheet turns 007 into 7, and 7 into 7.0.
_WHOLE_NUMBER = re.compile(r"0*([0-9]+)(?:\.0+)?")
_DECIMAL_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9])")
# `Úloha č. 7`, `7. Kolik…`, `7) Kolik…`, and `7 (2)` for a second column of that name.
_LABELLED = re.compile(
    r"(?:(?:uloha|priklad|otazka|problem|question) (?:c\. ?)?)?(\S+?)(?:[.):](?: .*)?| \([0-9]+\))?"
)
_DECORATION = re.compile(r"[\s.,;!?_…\"„“*]+")
_OPTIONS = re.compile(r"\s[(]?[aA][).:] .*|\n: .*", re.S)  # as a bank, and as Moodle, lists them


class ProblemIds:
    """A problem goes by its id, or by `sheet/id` where several sheets or files have that id."""

    def __init__(self, exercises: Iterable[Exercise]) -> None:
        first: dict[tuple[str, str], Exercise] = {}
        repeats = set()
        for exercise in exercises:
            if first.setdefault((place_of(exercise), exercise.id), exercise) is not exercise:
                repeats.add((place_of(exercise), exercise.id))
        uses = Counter(id_ for _, id_ in first)
        names = {(place, id_): id_ if uses[id_] == 1 else f"{place}/{id_}" for place, id_ in first}
        self.bank = {names[key]: exercise for key, exercise in first.items()}
        self.repeated = {names[key] for key in repeats}
        self._by_spelling = defaultdict(list)
        for name, exercise in self.bank.items():
            self._by_spelling[_spelling(exercise.id)].append(name)
            if name != exercise.id:
                self._by_spelling[_spelling(name)].append(name)

    def knows(self, name: str) -> bool:
        return bool(self._candidates(name))

    def knows_label(self, name: str) -> bool:
        """Quicker than `knows`, which has to index every text of the bank."""
        return bool(self._by_label(name))

    def find(self, name: str, sheet: str = "") -> str | None:
        """For a label, or for a problem's whole text, which is how forms name it.

        `sheet` settles an id that several of the bank's sheets have.
        """
        found = self._candidates(name)
        if len(found) > 1:
            found = [id_ for id_ in found if is_in(self.bank[id_], sheet)] or found
        places = list(dict.fromkeys(place_of(self.bank[id_]) for id_ in found))
        if len(places) > 1:
            cause = message("marking.ambiguous_id", id=quoted([name]), places=quoted(places))
            raise SlovkaError(cause)
        return found[0] if len(found) == 1 else None

    def find_by_text(self, text: str) -> str | None:
        found = self._by_text.get(_wording(text), [])
        return found[0] if len(found) == 1 else None

    def _candidates(self, name: str) -> list[str]:
        if name in self.bank:
            return [name]
        if found := self._by_spelling.get(_spelling(name)):
            return found
        by_label = self._by_label(name)
        # A form numbers its questions in its own way, so the text outranks the label.
        by_text = self._by_text.get(_wording(name), [])
        return [id_ for id_ in by_text if id_ in by_label] or by_text or by_label

    def _by_label(self, name: str) -> list[str]:
        spelling = _spelling(name)
        label = _LABELLED.fullmatch(spelling)
        by_label = self._by_spelling.get(_spelling(label[1]), []) if label else []
        return self._by_spelling.get(spelling) or by_label

    @cached_property
    def _by_text(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for id_, exercise in self.bank.items():
            if wording := _wording(exercise.text):
                found[wording].append(id_)
        return found


def place_of(exercise: Exercise) -> str:
    return "/".join(filter(None, (exercise.file, exercise.sheet)))


def is_in(exercise: Exercise, place: str) -> bool:
    own = (exercise.sheet, exercise.file, place_of(exercise))
    return bool(place) and fold(plain(place)) in map(fold, own)


def _spelling(name: str) -> str:
    """`2.3` finds the cell that shows 2,3."""
    if name.isdecimal() and name[0] != "0":
        return name
    folded = _DECIMAL_COMMA.sub(".", fold(plain(name)))
    return number[1] if (number := _WHOLE_NUMBER.fullmatch(folded)) else folded


def _wording(text: str) -> str:
    """A text without what a form or Moodle changes: options, gaps, spaces and punctuation."""
    text = clean(_OPTIONS.sub("", text) if "?" in text or "\n: " in text else text)
    return _DECORATION.sub("", unaccented(_DECIMAL_COMMA.sub("'", text)))

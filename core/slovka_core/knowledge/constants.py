"""Numbers that a pupil knows without being told. They are listed in `constants.toml`."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files
from typing import Self

from slovka_core.czech.text import fold

Spellings = tuple[str, str]  # a word's form and its lemma, in lower case without accents

_TABLE = tomllib.loads((files(__package__) / "constants.toml").read_text("utf-8"))
CONVERSIONS: frozenset[int] = frozenset(_TABLE["conversions"])
COMMON: frozenset[int] = CONVERSIONS | frozenset(_TABLE["common"])


@dataclass(frozen=True, slots=True)
class WordList:
    beginnings: re.Pattern[str]
    lemmas: frozenset[str]

    @classmethod
    def of(cls, listed: str) -> Self:
        words = fold(listed).split()
        return cls(re.compile("|".join(words)), frozenset(words))

    def __contains__(self, word: Spellings) -> bool:
        form, lemma = word
        return lemma in self.lemmas or bool(self.beginnings.match(form))


@dataclass(frozen=True, slots=True)
class Constant:
    name: str
    value: int
    cue: WordList
    has: WordList | None = None
    needs: WordList | None = None

    def applies_beside(self, others: Iterable[Spellings]) -> bool:
        """Whether the rest of a text that holds its cue calls for it."""
        wanted = [words for words in (self.has, self.needs) if words]
        return not wanted or any(word in words for word in others for words in wanted)


def _constant(name: str, value: int, **lists: str) -> Constant:
    return Constant(name, value, **{key: WordList.of(listed) for key, listed in lists.items()})


_CONSTANTS = [_constant(**entry) for entry in _TABLE["constant"]]
_ANY_CUE = WordList.of(" ".join(entry["cue"] for entry in _TABLE["constant"]))


@lru_cache(maxsize=50_000)
def cued_by(word: Spellings) -> tuple[Constant, ...]:
    candidates = _CONSTANTS if word in _ANY_CUE else ()
    return tuple(constant for constant in candidates if word in constant.cue)


def parts_in(whole: Spellings, part: Spellings) -> int:
    """4 for `psi` and `nohou`; 0 if it is not common knowledge."""
    return next((c.value for c in cued_by(whole) if c.has and part in c.has), 0)


def called_for(text: str) -> set[Constant]:
    """The constants that an unparsed text calls for."""
    words = [(word, word) for word in re.findall(r"\w+|%", fold(text))]
    return {c for word in words for c in cued_by(word) if c.applies_beside(set(words) - {word})}


def hinted_at(text: str) -> set[int]:
    """The constants that some word of an unparsed text might call for, whatever the others are."""
    words = re.findall(r"\w+|%", fold(text))
    return {constant.value for word in words for constant in cued_by((word, word))}

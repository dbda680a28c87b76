"""A text in the one spelling that planners' patterns match, and the way back to its own words."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from slovka_core.czech.number_words import Kind, read_word
from slovka_core.czech.numerals import find_numerals
from slovka_core.czech.text import fold, unaccented
from slovka_core.czech.tokens import tokenize
from slovka_core.numbers import write_number

NUMBER = r"\d+(?:,\d+)?"
SHARES = {
    "ctvrt": Fraction(1, 4),
    "1/4": Fraction(1, 4),
    "pul": Fraction(1, 2),
    "1/2": Fraction(1, 2),
    "3 ctvrte": Fraction(3, 4),
    "trictvrte": Fraction(3, 4),
    "3/4": Fraction(3, 4),
}
SHARE = "|".join(map(re.escape, SHARES))
_STEM_LENGTH = 4
_SPACE_BEFORE_MARK = re.compile(r" (?=[.,?!;])|(?<=°) (?=C\b)")
_AFTER_PREFIX = re.compile(r"(?:hodin|minut|litr|(?:centi|kilo)?metr|(?:kilo)?gram|kilo|tun)\w+")


class Edit(NamedTuple):
    start: int  # in the transcript's text, at the edges of words
    end: int
    replacement: str


class Transcript(NamedTuple):
    """`Šel dvacet pět minut, potřetí.` is `sel 25 minut , potreti |`. An ordinal is `3.`."""

    text: str
    written: tuple[str, ...]  # for each word of the text

    def rewritten(self, edits: Iterable[Edit]) -> str:
        words = list(self.written)
        for start, end, replacement in edits:
            first, last = self.text.count(" ", 0, start), self.text.count(" ", 0, end - 1)
            words[first : last + 1] = [replacement] + [""] * (last - first)
        return _SPACE_BEFORE_MARK.sub("", " ".join(filter(None, words)))

    def written_at(self, position: int) -> str:
        return self.written[self.text.count(" ", 0, position)]

    def sentence_at(self, position: int) -> range:
        end = self.text.find("|", position)
        return range(self.text.rfind("|", 0, position) + 1, end if end >= 0 else len(self.text))


# One planner after another asks for the same text.
folded = lru_cache(maxsize=64)(unaccented)


@lru_cache(maxsize=64)
def transcribe(text: str) -> Transcript:
    pairs = [pair for sentence in tokenize(text) for pair in _spell(sentence)]
    return Transcript(" ".join(word for word, _ in pairs), tuple(written for _, written in pairs))


def _spell(sentence: list[str]) -> Iterator[tuple[str, str]]:
    ending = sentence[-1] if sentence[-1] in (".", "?", "!") else ""
    phrases = {
        numeral.start: numeral
        for numeral in find_numerals([sentence])
        if numeral.kind in (Kind.CARDINAL, Kind.ORDINAL) and numeral.value.denominator == 1
    }
    index = 0
    while index < len(sentence) - len(ending):
        token, end = sentence[index], index + 1
        if phrase := phrases.get(index):
            end = phrase.end
            dot = "." if phrase.kind is Kind.ORDINAL else ""
            yield write_number(phrase.value) + dot, " ".join(sentence[index:end])
        elif (reading := read_word(token)) and reading[0] in (Kind.CARDINAL, Kind.FACTOR):
            yield str(reading[1]) + ("krat" if reading[0] is Kind.FACTOR else ""), token
        elif reading and reading[0] is Kind.PREFIX and (unit := _AFTER_PREFIX.search(fold(token))):
            yield from ((str(reading[1]), token), (unit[0], ""))
        elif token in ".?!" and sentence[end : end + 1] == ["“"]:
            yield "|", token
        elif token == "." and sentence[index - 1] in ("h", "hod", "min"):
            pass
        else:
            yield fold(token) or token, token
        index = end
    yield "|", ending


def stems(text: str) -> set[str]:
    """Enough of each longer word to find it again in another case or tense."""
    return {word[:_STEM_LENGTH] for word in text.split() if len(word) >= _STEM_LENGTH}


def load_cues(package: str) -> dict[str, re.Pattern[str]]:
    """The package's `cues.toml`. Each entry lists patterns, with `~` for a space.

    They match whole words of a transcript. A `hint_` matches anywhere in a text without accents:
    it lets a planner pass over most stories without transcribing them.
    """
    table = tomllib.loads((files(package) / "cues.toml").read_text("utf-8"))
    patterns = {name: "|".join(words.split()).replace("~", " ") for name, words in table.items()}
    return {
        name: re.compile(any_ if name.startswith("hint_") else rf"(?<!\S)(?:{any_})(?!\S)")
        for name, any_ in patterns.items()
    }

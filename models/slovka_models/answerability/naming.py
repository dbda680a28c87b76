"""Whether two words may name one thing. The lists are in `words.toml`."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files

from slovka_core.czech.text import fold
from slovka_models.reading import Reading
from slovka_models.reading.terms import Term, root, stem

_TABLE = tomllib.loads((files(__package__) / "words.toml").read_text("utf-8"))
SHARED_LETTERS = 3


def is_listed(name: str, term: Term) -> bool:
    return not _stems(_TABLE[name]).isdisjoint(term.stems)


def _may_name_the_same(asked: Term, told: Term) -> bool:
    """`stromků` and `stromů`, `kluků` and `chlapců`, `skoků` and `skočil`."""
    if not (told.is_content or told.verb):
        return False
    beginning = root(asked.stems[1])[: SHARED_LETTERS + 1]
    if asked.word[:SHARED_LETTERS] == told.word[:SHARED_LETTERS]:
        return True
    if len(beginning) >= SHARED_LETTERS and beginning in told.word:
        return True
    return any(not group.isdisjoint(told.stems) for group in _groups(asked.stems))


@lru_cache(maxsize=10_000)
def _groups(stems: tuple[str, str]) -> list[frozenset[str]]:
    lines = (_TABLE["synonyms"] + _TABLE["nicknames"]).splitlines()
    return [group for group in map(_stems, lines) if not group.isdisjoint(stems)]


@cache
def _stems(lemmas: str) -> frozenset[str]:
    return frozenset(stem(fold(lemma)) for lemma in lemmas.split())


def is_told(reading: Reading, index: int) -> bool:
    terms, keys, span = reading.text.terms, reading.text.keys, reading.question.span
    return keys[index] in keys[: span.start] or any(
        _may_name_the_same(terms[index], term) for term in terms[: span.start]
    )

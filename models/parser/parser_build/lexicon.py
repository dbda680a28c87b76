"""Every form of the words in words.txt, with its lemma and tags."""

from collections.abc import Iterator
from dataclasses import dataclass

from parser_build.conjugation import conjugate
from parser_build.datafile import read_groups
from parser_build.declension import decline, paradigms
from parser_build.tags import CASES, Tags, features
from parser_build.trees import Token


@dataclass(frozen=True)
class Lexeme:
    token: Token
    tags: Tags
    classes: frozenset[str]


def load_lexicon() -> list[Lexeme]:
    words = []
    for (paradigm, classes, *extra), entries in read_groups("words.txt"):
        given = Tags(",".join(extra).split(",") if extra else ())
        for listed in entries:
            entry, _, lemma = listed.partition("=")
            lemma = lemma or entry.split(":")[0].replace("-", "") or entry
            for form, upos, tags in _forms(paradigm, entry, given):
                token = Token(form, lemma, upos, features(upos, tags))
                words.append(Lexeme(token, tags, frozenset(classes.split(","))))
    return words


def _forms(paradigm: str, entry: str, given: Tags) -> Iterator[tuple[str, str, Tags]]:
    if paradigm == "verb":
        yield from ((form, "VERB", tags) for form, tags in conjugate(entry))
    elif paradigm.isupper():
        for case in [{case} for case in CASES if case in given] or [set()]:
            yield entry, paradigm, given.difference(CASES) | case
    else:
        for table in paradigms()[paradigm]:
            for form, tags in decline(entry, table):
                if not entry[0].isupper():
                    yield form, table.upos, tags | given
                elif "Sing" in tags:
                    yield form, "PROPN", tags | given

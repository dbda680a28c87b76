"""Declines nouns, adjectives and determiners by the tables in paradigms.txt."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

from parser_build.datafile import read_groups
from parser_build.tags import CASES, NUMBERS, Tags


@dataclass(frozen=True)
class Paradigm:
    upos: str
    lemma_ending: str
    gender: str
    endings: list[str]


@cache
def paradigms() -> dict[str, list[Paradigm]]:
    tables = defaultdict(list)
    for (name, upos, ending, gender), endings in read_groups("paradigms.txt"):
        tables[name].append(Paradigm(upos, ending.strip("-"), gender, endings))
    return dict(tables)


@cache
def _spelling() -> list[list[str]]:
    return [rule.split(">") for _, rules in read_groups("spelling.txt") for rule in rules]


def join(stem: str, ending: str) -> str:
    word = f"{stem}+{ending}"
    for seam, spelt in _spelling():
        if seam in word:
            return word.replace(seam, spelt)
    return stem + ending


def decline(entry: str, table: Paradigm) -> Iterator[tuple[str, Tags]]:
    """The forms of an entry written word[:stem[:genitive plural]]."""
    word, stem, genitive = [*entry.split(":"), "", ""][:3]
    if not stem and table.lemma_ending:
        stem = word.removesuffix(table.lemma_ending)
    elif not stem:
        stem = word if table.gender == "F" else re.sub("e([kc])$", r"\1", word)
    fixed = {"=": word, "0": genitive or _bare(stem)}
    for (number, case), endings in zip(product(NUMBERS, CASES), table.endings, strict=True):
        for ending in endings.split("/"):
            if ending != "-":
                yield fixed.get(ending) or join(stem, ending), Tags({table.gender, number, case})


def _bare(stem: str) -> str:
    """A final cluster takes an e: hruška, hrušek."""
    if re.search("[^aáeéěiíoóuúůyý][klnrb]$", stem) and not stem.endswith("rb"):
        return join(stem[:-1], "e" + stem[-1])
    return stem

"""A problem as two sequences of generalised words, and their common subsequences."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from slovka_models.document import Document
from slovka_models.solvers.problem_types import Flags
from slovka_models.solvers.symbols import symbols

_UNKNOWN = "\0"


class Parts(NamedTuple):
    body: list[str]
    question: list[str]


def split(document: Document, sequence: list[str] | None = None) -> Parts:
    """Divides one symbol a word between the parts, leaving out the empty ones."""
    sequence = sequence or symbols(document)
    start, stop = document.question.start, document.question.stop
    body = sequence[:start] + sequence[stop:]
    return Parts(list(filter(None, body)), list(filter(None, sequence[start:stop])))


class Alphabet:
    """Spells a sequence with one character a symbol, which RapidFuzz compares many at a time."""

    def __init__(self, sequences: Iterable[Iterable[str]]) -> None:
        self._symbols = [_UNKNOWN, *dict.fromkeys(s for sequence in sequences for s in sequence)]
        self._letters = {symbol: chr(code) for code, symbol in enumerate(self._symbols) if code}

    def spell(self, sequence: Iterable[str]) -> str:
        return "".join(filter(None, map(self._letters.get, sequence)))

    def read(self, spelling: str) -> tuple[str, ...]:
        return tuple(self._symbols[ord(letter)] for letter in spelling)


def longest_common_subsequence(first: str, second: str) -> str:
    blocks = LCSseq.editops(first, second).as_matching_blocks()
    return "".join(first[block.a : block.a + block.size] for block in blocks)


def contains(sequences: Sequence[str], patterns: Sequence[str]) -> Flags:
    """Sequences by patterns: whether the pattern is a subsequence."""
    common = cdist(patterns, sequences, scorer=LCSseq.similarity, dtype=np.int32)
    found: Flags = common.T == np.fromiter(map(len, patterns), np.int32)
    return found

"""Sequences of symbols: what two have in common, and which contain which."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from slovka_models.solvers.classic.problem_types import Flags


class Alphabet:
    """Spells a sequence with one character a symbol, which RapidFuzz compares many at a time."""

    def __init__(self, sequences: Iterable[Iterable[str]]) -> None:
        self._symbols = list(dict.fromkeys(chain.from_iterable(sequences)))
        self._letters = {symbol: chr(code) for code, symbol in enumerate(self._symbols)}

    def spell(self, sequence: Iterable[str]) -> str:
        """Leaves out unknown symbols, which no pattern can need."""
        return "".join(filter(None, map(self._letters.get, sequence)))

    def read(self, spelling: str) -> tuple[str, ...]:
        return tuple(self._symbols[ord(letter)] for letter in spelling)


def longest_common_subsequence(first: str, second: str) -> str:
    blocks = LCSseq.editops(first, second).as_matching_blocks()
    return "".join(first[block.a : block.a + block.size] for block in blocks)


def contains(sequences: Sequence[str], patterns: Sequence[str]) -> Flags:
    """Sequences by patterns: whether the pattern is a subsequence."""
    common = cdist(patterns, sequences, scorer=LCSseq.similarity, dtype=np.int32)
    found: Flags = np.fromiter(map(len, patterns), np.int32) == common.T
    return found

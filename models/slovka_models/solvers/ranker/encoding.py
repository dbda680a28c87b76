"""Turns descriptions into arrays of feature numbers."""

import struct
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, count
from operator import add
from typing import Self

import msgspec
import numpy as np
from numpy.typing import NDArray

from slovka_core.numbers import Exact
from slovka_models.reading.terms import Term
from slovka_models.solvers.ranker.features import Description, Features, describe_word

Integers = NDArray[np.int32]
Indices = NDArray[np.intp]
Floats = NDArray[np.float64]
Weights = dict[str, NDArray[np.float16]]  # a scorer's, as they are stored

# Offered in every problem: one more box, there and back, half.
EVERYDAY = (1, 2)
_KINDS = ("words", "contexts", "whole", "singles", "pairs")
_MIN_COUNT = 3
_WORDS_KEPT = 50_000


class Encoded(msgspec.Struct, frozen=True, eq=False, gc=False):
    """Feature 0 stands for a feature that does not apply, or was too rare to learn."""

    values: list[Exact]  # the operands, then the everyday constants
    written: int  # how many of them the text holds
    words: Integers  # [words, features]
    keys: Integers  # [words], equal for words that name one thing, and 0 for the rest
    whole: Integers  # [features]
    singles: Integers  # [operands, features]
    pairs: Integers  # [operands, operands, features]
    places: Integers  # [operands, 3]: its word, and the start and end of its clause
    question: range
    counts_things: bool  # so the answer is whole


class Vocabulary:
    """Numbers every value of every feature."""

    def __init__(self, values: dict[str, list[list[str]]]) -> None:
        self.values = values
        numbers = count(1)
        self._numbers = {
            kind: [dict(zip(feature, numbers, strict=False)) for feature in values[kind]]
            for kind in _KINDS
        }
        self.size = next(numbers)
        self._packers = {kind: _packer(self._numbers[kind]) for kind in _KINDS}
        # Words and their contexts recur from text to text, which the other rows seldom do.
        self._pack_word = lru_cache(_WORDS_KEPT)(lambda t: self._packers["words"](describe_word(t)))
        self._pack_context = lru_cache(_WORDS_KEPT)(self._packers["contexts"])
        self.knows_word = lru_cache(_WORDS_KEPT)(self._knows_word)

    @classmethod
    def of(cls, descriptions: Iterable[Description]) -> Self:
        counts: dict[str, Counter[tuple[int, str]]] = {kind: Counter() for kind in _KINDS}
        widths = {}
        for description in descriptions:
            for kind, rows in zip(_KINDS, _rows(description), strict=True):
                counts[kind].update(set(chain.from_iterable(map(enumerate, rows))))
                widths[kind] = len(rows[0])
        values: dict[str, list[list[str]]] = {k: [[] for _ in range(widths[k])] for k in _KINDS}
        for kind in _KINDS:
            for (position, value), times in sorted(counts[kind].items()):
                if value and times >= _MIN_COUNT:
                    values[kind][position].append(value)
        return cls(values)

    def _knows_word(self, term: Term) -> bool:
        lemmas, forms, *_ = self._numbers["words"]
        lemma, form, *_ = describe_word(term)
        return lemma in lemmas or form in forms

    def encode(self, description: Description) -> Encoded:
        operands, packers = description.operands, self._packers
        words = map(
            add,
            map(self._pack_word, description.terms),
            map(self._pack_context, description.contexts),
        )
        return Encoded(
            values=[*description.values, *EVERYDAY],
            written=sum(operand.is_written for operand in operands),
            words=_table(words, len(description.terms)),
            keys=np.array(_numbered_keys(description), np.int32),
            whole=np.frombuffer(packers["whole"](description.whole), np.int32),
            singles=_table(map(packers["singles"], description.singles), len(operands)),
            pairs=_table(map(packers["pairs"], description.pairs), len(operands), len(operands)),
            places=np.array(_places(description), np.int32),
            question=description.question.span,
            counts_things=description.question.counts_things,
        )


def _packer(features: Sequence[dict[str, int]]) -> Callable[[Features], bytes]:
    """Bytes are quicker to join into an array than lists are."""
    zeros = [0] * len(features)
    pack = struct.Struct(f"{len(features)}i").pack
    return lambda row: pack(*map(dict.get, features, row, zeros))


def _table(rows: Iterable[bytes], *shape: int) -> Integers:
    return np.frombuffer(b"".join(rows), np.int32).reshape(*shape, -1)


def outline(description: Description) -> object:
    """All that `encode` takes from a description, before a vocabulary numbers it."""
    question = description.question
    return (
        _rows(description),
        _numbered_keys(description),
        _places(description),
        [str(value) for value in (*description.values, *EVERYDAY)],
        (question.span.start, question.span.stop, question.counts_things),
    )


def _numbered_keys(description: Description) -> list[int]:
    numbers = {"": 0}
    return [numbers.setdefault(key, len(numbers)) for key in description.keys]


def _places(description: Description) -> list[tuple[int, int, int]]:
    return [(o.token, o.clause.span.start, o.clause.span.stop) for o in description.operands]


def _rows(description: Description) -> tuple[Sequence[Features], ...]:
    d = description
    return d.words, d.contexts, [d.whole], d.singles, d.pairs


def batches(
    problems: Sequence[Encoded], size: int, lengths: Sequence[float]
) -> Iterator[list[int]]:
    """Indices of problems that have equally many operands and about the same length."""
    groups: dict[int, list[int]] = {}
    for index in sorted(range(len(problems)), key=lengths.__getitem__):
        groups.setdefault(len(problems[index].values), []).append(index)
    for group in groups.values():
        parts = -(-len(group) // size)
        for part in range(parts):
            yield group[part * len(group) // parts : (part + 1) * len(group) // parts]

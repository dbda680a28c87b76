"""A parsed problem: all that a solver sees."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache, wraps
from itertools import starmap
from typing import TypeVar, cast

import msgspec

from slovka_core.czech.number_words import Kind
from slovka_core.czech.numerals import Number, Numeral, find_numerals
from slovka_core.czech.questions import find_questions
from slovka_core.grading.verdicts import Category
from slovka_core.numbers import Exact, simplify

_T = TypeVar("_T")


class Word(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A token with its Universal Dependencies analysis."""

    form: str
    lemma: str  # lower case
    upos: str
    feats: str  # `Case=Gen|Number=Plur`
    head: int  # an index into the document's words; -1 for a root
    deprel: str
    sentence: int

    def feature(self, name: str) -> str:
        return read_features(self.feats).get(name, "")


@lru_cache(maxsize=10_000)
def read_features(feats: str) -> dict[str, str]:
    return dict(pair.split("=", 1) for pair in feats.split("|") if "=" in pair)


@dataclass(slots=True)
class Document:
    words: Sequence[Word]
    quantities: list[Numeral]  # all of them, `ve 3. třídě` included
    questions: list[range]  # of word indices; the last is asked, and may lean on the others
    numbers: list[Number] = field(init=False)  # of the quantities that are likely operands
    # From the asking clause to the end of its sentence; empty if nothing is asked.
    question: range = field(init=False)
    analyses: dict[object, object] = field(default_factory=dict, compare=False, repr=False)

    def __post_init__(self) -> None:
        self.numbers = [n for found in self.quantities if found.is_operand for n in found.numbers]
        self.question = self.questions[-1] if self.questions else range(0)

    @classmethod
    def of(cls, words: Sequence[Word]) -> "Document":
        sentences: list[list[str]] = [[] for _ in range(words[-1].sentence + 1 if words else 0)]
        for word in words:
            sentences[word.sentence].append(word.form)
        return cls(words, find_numerals(sentences), find_questions(sentences))

    @property
    def obstacle(self) -> Category | None:
        """Why no solver is asked."""
        if not self.quantities:
            return Category.NO_NUMBERS
        return None if self.questions else Category.NO_QUESTION


def per_document(analyse: Callable[[Document], _T]) -> Callable[[Document], _T]:
    """Works an analysis out once for all the solvers that share it. None may change the result."""

    @wraps(analyse)
    def shared(document: Document) -> _T:
        if analyse not in document.analyses:
            document.analyses[analyse] = analyse(document)
        return cast("_T", document.analyses[analyse])

    return shared


def pack_documents(documents: Sequence[Document]) -> bytes:
    """With the quantities and questions, which are far quicker to decode than to find again."""
    fields = [(d.words, d.quantities, [(q.start, q.stop) for q in d.questions]) for d in documents]
    # JSON, because MessagePack's integers end at 64 bits. A Fraction becomes "3/4".
    return msgspec.json.encode(fields, enc_hook=str)


def unpack_documents(packed: bytes) -> list[Document]:
    return [
        Document(words, list(map(_unpack_quantity, quantities)), list(starmap(range, questions)))
        for words, quantities, questions in _decode_documents(packed)
    ]


_PackedQuantity = tuple[int | str, Kind, int, int, list[tuple[int | str, int, Kind]], bool]
_decode_documents = msgspec.json.Decoder(
    list[tuple[list[Word], list[_PackedQuantity], list[tuple[int, int]]]]
).decode


def _unpack_quantity(fields: _PackedQuantity) -> Numeral:
    value, kind, start, end, parts, is_operand = fields
    numbers = tuple([Number(_exact(part), token, part_kind) for part, token, part_kind in parts])
    return Numeral(_exact(value), kind, start, end, numbers, is_operand)


def _exact(value: int | str) -> Exact:
    return value if isinstance(value, int) else simplify(Fraction(value))

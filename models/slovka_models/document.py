"""A parsed problem: all that a solver sees."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import msgspec

from slovka_core.quantities import Number, Quantity, find_quantities
from slovka_core.questions import find_questions
from slovka_core.verdicts import Category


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
        return _features(self.feats).get(name, "")


@lru_cache(maxsize=10_000)
def _features(feats: str) -> dict[str, str]:
    return dict(pair.split("=", 1) for pair in feats.split("|") if "=" in pair)


@dataclass(slots=True)
class Document:
    words: Sequence[Word]
    quantities: list[Quantity]  # all of them, `ve 3. třídě` included
    numbers: list[Number]  # those of the quantities that are likely operands, in order
    questions: list[range]  # of word indices

    @classmethod
    def of(cls, words: Sequence[Word]) -> "Document":
        sentences: list[list[str]] = [[] for _ in range(words[-1].sentence + 1 if words else 0)]
        for word in words:
            sentences[word.sentence].append(word.form)
        quantities = find_quantities(sentences)
        numbers = [n for quantity in quantities if quantity.is_operand for n in quantity.numbers]
        return cls(words, quantities, numbers, find_questions(sentences))

    @property
    def question(self) -> range:
        """From the asking clause to the end of its sentence; empty if nothing is asked."""
        return self.questions[-1] if self.questions else range(0)

    @property
    def obstacle(self) -> Category | None:
        """Why no solver is asked."""
        if not self.quantities:
            return Category.NO_NUMBERS
        if not self.questions:
            return Category.NO_QUESTION
        return Category.SEVERAL_QUESTIONS if len(self.questions) > 1 else None


def pack_documents(documents: Sequence[Document]) -> bytes:
    return msgspec.msgpack.encode([document.words for document in documents])


def unpack_documents(packed: bytes) -> list[Document]:
    return [Document.of(words) for words in msgspec.msgpack.decode(packed, type=list[list[Word]])]

"""Generalises a problem's words, so that problems about different things look alike."""

from collections.abc import Sequence
from functools import lru_cache
from string import ascii_lowercase
from typing import Generic, NamedTuple, Self, TypeVar

from slovka_core.czech.number_words import Kind
from slovka_models.document import Document, Word, per_document
from slovka_models.lexicon import comparison, cue_class, markers, verb_class

T = TypeVar("T")

PLACEHOLDERS = {"NOUN": "NOUN", "PROPN": "NOUN", "ADJ": "ADJ", "NUM": "NUM"}
NUMBERS = frozenset({"NUM", "TIMES", "PART", "TIME"})
# The symbols that change what is to be worked out, so that their absence tells as much.
DECISIVE = frozenset(
    """MORE LESS TIMES PART ALL EACH EQUAL BEFORE REST WHICH STAY NEED SPLIT po kolikrát""".split()
)
# Symbols for the lexicon's classes of cue words, markers and verbs.
_CUES = {
    "each": "EACH",
    "all": "ALL",
    "now": "NOW",
    "then": "THEN",
    "before": "BEFORE",
    "other": "REST",
    "more": "ALSO",
    "equal": "EQUAL",
    "some": "SOME",
}
_MARKERS = {
    "all": "ALL",
    "which": "WHICH",
    "of_them": "jich",
    "how_many": "kolik",
    "how_many_times": "kolikrát",
}
_VERBS = {
    "have": "BE",
    "remain": "STAY",
    "need": "NEED",
    "split": "SPLIT",
    **dict.fromkeys(("get", "buy", "arrive"), "GAIN"),
    **dict.fromkeys(("lose", "leave", "give"), "LOSE"),
}
_SPECIAL_NUMBERS = {Kind.FACTOR: "TIMES", Kind.FRACTION: "PART", Kind.TIME: "TIME"}
_SILENT = frozenset({"", "NOUN", "ADJ", ".", ",", "?", "kolik"})
VERB_TAGS = ("VERB", "AUX")
_STEM = 4  # letters, which survive a wrong lemma


class Parts(NamedTuple, Generic[T]):
    body: T
    question: T


def split(document: Document, per_word: Sequence[T]) -> Parts[list[T]]:
    start, stop = document.question.start, document.question.stop
    return Parts([*per_word[:start], *per_word[stop:]], [*per_word[start:stop]])


class Symbolised(NamedTuple):
    """A problem as one symbol a word: NOUN, ADJ, NUM, a cue such as MORE, or the lemma."""

    document: Document
    symbols: list[str]  # empty for the later words of a number

    @classmethod
    def of(cls, document: Document) -> Self:
        symbols = [_symbol(word.form, word.lemma, word.upos) for word in document.words]
        _mark_asked(document, symbols)
        for quantity in document.quantities:
            if quantity.is_operand:
                rest = [""] * (quantity.end - quantity.start - 1)
                number = _SPECIAL_NUMBERS.get(quantity.kind, "NUM")
                symbols[quantity.start : quantity.end] = [number, *rest]
        return cls(document, symbols)

    def sequences(self) -> Parts[list[str]]:
        """The symbols that say something, then each part's summaries.

        A subsequence can ask only for what is there. A summary lets it ask for what is not.
        """
        parts = split(self.document, self.symbols)
        body = [symbol for symbol in parts.body if symbol not in _SILENT]
        question = [symbol for symbol in parts.question if symbol not in _SILENT]
        summaries = [self._verbs(parts), self._units(), _cues(body)]
        return Parts(body + summaries, [*question, _cues(question)])

    def _verbs(self, symbols: Parts[list[str]]) -> str:
        """The body's numbers among its verbs: `{=#v#}`, where `=` is the question's verb."""
        words = split(self.document, self.document.words)
        asked = [word.lemma[: _STEM + 1] for word in words.question if word.upos in VERB_TAGS]
        shape = [
            "#" if symbol in NUMBERS else "=" if word.lemma[: _STEM + 1] in asked else "v"
            for word, symbol in zip(words.body, symbols.body, strict=True)
            if symbol in NUMBERS or (word.upos in VERB_TAGS and not _is_auxiliary(word))
        ]
        return f"{{{''.join(shape)}}}"

    def _units(self) -> str:
        """What the numbers and the question count: `<aba>` for apples, baskets and apples."""
        document = self.document
        starts = [number.token for number in document.numbers] + [document.question.start + 1]
        nouns = [_first_noun(document.words[start : start + 3]) for start in starts]
        letters = [ascii_lowercase[nouns.index(noun or nouns[0])] for noun in nouns]
        return f"<{''.join(letters)}>"


@per_document
def read_wording(document: Document) -> tuple[list[str], Parts[list[str]]]:
    """Its symbols and its sequences."""
    wording = Symbolised.of(document)
    return wording.symbols, wording.sequences()


@lru_cache(maxsize=50_000)
def _symbol(form: str, lemma: str, upos: str) -> str:
    marked = next((symbol for name, symbol in _MARKERS.items() if name in markers(form)), "")
    cue = _CUES.get(cue_class(form)) or marked or comparison(form).upper()
    placeholder = "ADJ" if upos == "NUM" else PLACEHOLDERS.get(upos)  # operands are marked later
    return cue or placeholder or _VERBS.get(verb_class(lemma), lemma)


def _mark_asked(document: Document, symbols: list[str]) -> None:
    """ASKED is a noun or adjective that the question repeats and the body has only once."""
    words, question = document.words, document.question
    named: dict[str, int | None] = {}
    asked = []
    for index, symbol in enumerate(symbols):
        if symbol in ("NOUN", "ADJ"):
            stem = words[index].lemma[:_STEM]
            if index in question:
                asked.append(stem)
            else:
                named[stem] = None if stem in named else index
    for stem in asked:
        if (only := named.get(stem)) is not None:
            symbols[only] = "ASKED"


def _is_auxiliary(word: Word) -> bool:
    """One never opens a sentence: `Jsme čtyři.`"""
    return word.form.islower() and "auxiliary" in markers(word.form)


def _cues(symbols: list[str]) -> str:
    return f"[{' '.join([symbol for symbol in symbols if symbol in DECISIVE])}]"


def _first_noun(words: Sequence[Word]) -> str:
    for word in words:
        if word.upos == "NOUN":
            return word.lemma[:_STEM]
    return ""

"""Retells problems as people mistype, pad and rephrase them, keeping their solutions."""

import random
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from slovka_core.czech.text import clean, fold
from slovka_models.lexicon import read_table
from slovka_models.reading.terms import stem

_SENTENCE_END = re.compile(r"(?<=[^0-9][.?!]) (?=[A-ZÁČĎŘŠÚŽ])")
_DIRECT_QUESTION = re.compile(r"(?:(?<=[.!] )|^)((?:O kolik|Za kolik|Kolik|Jak)\w* [^.?]*)\?$")
_PLAIN_QUESTION = re.compile(r"(?<=[.!] )Kolik (\w+(?:ů|ek|í|un|ic)) ([^.,?]*)\?$")
_WORDS = read_table("retelling")
_ORDERS: list[str] = _WORDS["orders"].split()
_SMALL_NUMBERS: list[str] = _WORDS["numbers"].split()
_BINDING = re.compile(_WORDS["binding"], re.I)


class _Sentence(NamedTuple):
    text: str
    stems: frozenset[str]
    numbers: frozenset[str]

    @classmethod
    def of(cls, text: str) -> "_Sentence":
        stems = frozenset(stem(fold(word)) for word in re.findall(r"[^\W0-9]{4,}|Kč", text))
        return cls(text, stems, frozenset(re.findall("[0-9]+", text)))


class Reteller:
    def __init__(self, texts: Iterable[str], rng: random.Random) -> None:
        """The texts' opening sentences serve as padding and as distractors."""
        self._rng = rng
        stories = (_SENTENCE_END.split(clean(text)) for text in texts)
        openings = [_Sentence.of(s[0]) for s in stories if len(s) > 1 and s[0].endswith(".")]
        openings = [opening for opening in openings if not _BINDING.search(opening.text)]
        self._padding = [opening for opening in openings if not opening.numbers]
        self._distractors = [opening for opening in openings if len(opening.numbers) == 1]
        self._changes: list[tuple[float, Callable[[str], str]]] = [
            (0.15, self._spell_numbers),
            (0.18, lambda text: self._insert(text, self._distractors)),
            (0.25, lambda text: self._insert(text, self._padding)),
            (0.08, lambda text: self._insert(text, self._padding)),
            (0.10, self._make_imperative),
            (0.04, _make_gap),
            (0.04, _ask_first),
            (0.12, self._mistype),
            (0.10, _strip_accents),
            (0.05, str.upper),
        ]

    def retell(self, text: str, has_one_question: bool = True) -> str:
        """Of several questions the last is asked, so it must stay a question, and the last."""
        text = clean(text)
        barred = () if has_one_question else (_make_gap, _ask_first)
        for chance, change in self._changes:
            if self._rng.random() < chance and change not in barred:
                text = change(text)
        return text

    def withhold(self, text: str) -> str:
        """Loses a number or its sentence, as when it stood in a picture."""
        sentences = _SENTENCE_END.split(clean(text))
        at = self._rng.randrange(len(sentences))
        if at < len(sentences) - 1 and self._rng.random() < 0.6:
            del sentences[at]
        else:
            sentences[at] = re.sub(r"[0-9][0-9 ,]* ", "", sentences[at], count=1)
        return " ".join(sentences)

    def _insert(self, text: str, sentences: list[_Sentence]) -> str:
        if not sentences:
            return text
        own, other = _Sentence.of(text), self._rng.choice(sentences)
        if own.stems & other.stems or own.numbers & other.numbers:
            return text
        parts = _SENTENCE_END.split(text)
        parts.insert(self._rng.choice((0, self._rng.randrange(len(parts)))), other.text)
        return " ".join(parts)

    def _spell_numbers(self, text: str) -> str:
        pattern = r"(?<=[^\W0-9] )([2-9]|1[0-9]|20)(?=krát| [^\W0-9])"
        return re.sub(pattern, lambda match: _SMALL_NUMBERS[int(match[1]) - 2], text)

    def _make_imperative(self, text: str) -> str:
        order = self._rng.choice(_ORDERS)
        return _DIRECT_QUESTION.sub(lambda m: f"{order}, {m[1][0].lower()}{m[1][1:]}.", text)

    def _mistype(self, text: str) -> str:
        words = list(re.finditer(r"[^\W0-9]{5,}", text))
        if not words:
            return text
        word = self._rng.choice(words)
        at = self._rng.randrange(word.start() + 1, word.end() - 1)
        pair = text[at : at + 2]
        slip = self._rng.choice(
            (pair[0], pair[::-1], pair[0] + pair, pair[0] + self._rng.choice("aeiyos"))
        )
        return text[:at] + slip + text[at + 2 :]


def _make_gap(text: str) -> str:
    return _PLAIN_QUESTION.sub(lambda m: f"{m[2][:1].upper()}{m[2][1:]} ___ {m[1]}.", text)


def _ask_first(text: str) -> str:
    *body, last = _SENTENCE_END.split(text)
    return " ".join([last, *body]) if last.endswith("?") else text


def _strip_accents(text: str) -> str:
    return "".join(fold(letter).upper() if letter.isupper() else fold(letter) for letter in text)

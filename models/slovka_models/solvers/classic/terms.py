"""The terms of a problem, whose frequencies make its vector."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from slovka_models.document import Document, Word, per_document
from slovka_models.lexicon import verb_class, verb_class_by_prefix
from slovka_models.solvers.classic.wording import (
    DECISIVE,
    NUMBERS,
    VERB_TAGS,
    Parts,
    read_wording,
    split,
)

# A term begins with its gene: its class's letter and its part's. The first five are the paper's.
CLASSES = {
    "v": "verb",
    "p": "preposition",
    "c": "conjunction",
    "d": "adverb",
    "r": "pronoun",
    "n": "noun or adjective",
    "w": "pair of words",
    "s": "summary",
}
GENES = [word_class + part for word_class in CLASSES for part in "bq"]
CLASS_OF = {
    "VERB": "v",
    "AUX": "v",
    "ADP": "p",
    "CCONJ": "c",
    "SCONJ": "c",
    "ADV": "d",
    "PART": "d",
    "PRON": "r",
    "DET": "r",
    "NOUN": "n",
    "ADJ": "n",
}
_CLAUSE_ENDS = frozenset({".", ",", "a", "ale", "!", ";", ":"})
_OUTLINED = DECISIVE | NUMBERS | {"GAIN", "LOSE", "o", "z", "než", "ALSO"}
_COMPARED = NUMBERS | {"ASKED", "MORE", "LESS", "WHICH", "než"}
_ASKED = "nbASKED"
_SMALL = 10  # the multiplication table ends here


@per_document
def terms(document: Document) -> list[str]:
    symbols, sequences = read_wording(document)
    found = _words(split(document, document.words), split(document, symbols))
    found += [f"wb{first} {second}" for first, second in pairwise(sequences.body[:-3])]
    found += [f"wq{first} {second}" for first, second in pairwise(sequences.question[:-1])]
    places = " ".join([term.removeprefix(_ASKED) for term in found if term.startswith(_ASKED)])
    found += _summaries(sequences, places)
    found += _sizes(document)
    return list(dict.fromkeys(found))


def _words(words: Parts[list[Word]], symbols: Parts[list[str]]) -> list[str]:
    """Each word, and each verb again with the number that its clause holds or follows."""
    found: list[str] = []
    clause: list[str] = []
    numbers, has_number = 0, False
    for word, symbol in zip(words.body, symbols.body, strict=True):
        if symbol in NUMBERS:
            numbers, has_number = numbers + 1, True
        elif symbol in _CLAUSE_ENDS:
            for term in clause:
                found.append(f"{term} {numbers}" if has_number else f"{term} {numbers}+")
            clause, has_number = [], False
        else:
            held = _word_terms("b", symbol, word.lemma, word.upos)
            found += held
            if word.upos in VERB_TAGS:
                clause += held
            elif symbol == "ASKED":
                clause.append(_ASKED)
    for word, symbol in zip(words.question, symbols.question, strict=True):
        found += _word_terms("q", symbol, word.lemma, word.upos)
        if word.upos in VERB_TAGS:
            found.append(f"vq{symbol} {word.feature('Tense')} {word.feature('Polarity')}")
    return found


@lru_cache(maxsize=50_000)
def _word_terms(part: str, symbol: str, lemma: str, upos: str) -> tuple[str, ...]:
    if not symbol or upos not in CLASS_OF:
        return ()
    gene = CLASS_OF[upos] + part
    if upos in VERB_TAGS:
        return gene + lemma, gene + (verb_class(lemma) or verb_class_by_prefix(lemma)).upper()
    return (gene + (lemma if symbol in ("NOUN", "ADJ", "ASKED") else symbol),)


def _summaries(sequences: Parts[list[str]], places: str) -> list[str]:
    """Whole parts in outline, alone and together: `o 3 více` means less under some questions.

    `places` tells which clauses name what is asked about.
    """
    *body, verbs, units, body_cues = sequences.body
    outline = " ".join([symbol for symbol in body if symbol in _OUTLINED])
    comparison = " ".join([symbol for symbol in body if symbol in _COMPARED])
    asked = " ".join([symbol for symbol in sequences.question if symbol in _OUTLINED])
    return [
        f"sb{outline}",
        f"sb{units}",
        f"sb{verbs}",
        f"sb{verbs}{body_cues}{asked}",
        f"sb{verbs}{units}",
        f"sb{units}{body_cues}",
        f"sb@{places}",
        f"sq{asked}",
        f"sq{body_cues}{asked}@{places}",
        f"sq{body_cues}{asked}",
        f"sq{outline}|{asked}",
        f"sq{comparison}:{asked}",
    ]


def _sizes(document: Document) -> Iterator[str]:
    """How neighbouring numbers compare: which is larger, which small, whether one divides."""
    for place, (first, second) in enumerate(pairwise(n.value for n in document.numbers)):
        divides = bool(first and second) and not (first % second and second % first)
        yield f"sb{place} {first > second} {first <= _SMALL} {second <= _SMALL} {divides}"

"""The terms of a problem, whose frequencies make its vector."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from slovka_models.document import Document
from slovka_models.solvers.cues import DECISIVE, VERB_PREFIXES
from slovka_models.solvers.wording import NUMBERS, Parts, Wording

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
_OUTLINED = DECISIVE | NUMBERS | {"GAIN", "LOSE", "o", "z", "než", "ještě"}
_COMPARED = NUMBERS | {"ASKED", "MORE", "LESS", "WHICH", "než"}
_SMALL = 10  # the multiplication table ends here


def terms(document: Document) -> list[str]:
    wording = Wording.of(document)
    sequences = wording.sequences()
    found = _words(wording)
    found += [f"wb{first} {second}" for first, second in pairwise(sequences.body[:-2])]
    found += [f"wq{first} {second}" for first, second in pairwise(sequences.question[:-1])]
    found += _summaries(sequences)
    found += _sizes(document)
    return list(dict.fromkeys(found))


def _words(wording: Wording) -> list[str]:
    """Each word, and each verb again with the number that its clause holds or follows."""
    question = wording.document.question
    found: list[str] = []
    clause: list[str] = []
    numbers, has_number = 0, False
    for index, word in enumerate(wording.document.words):
        symbol = wording.symbols[index]
        if symbol in NUMBERS:
            numbers, has_number = numbers + 1, True
        elif symbol in _CLAUSE_ENDS:
            found += [f"{term} {numbers}{'' if has_number else '+'}" for term in clause]
            clause, has_number = [], False
        elif symbol and (word_class := CLASS_OF.get(word.upos)):
            part = "q" if index in question else "b"
            held = _word_terms(word_class + part, symbol, word.lemma)
            found += held
            if part == "q" and word_class == "v":
                found.append(f"vq{symbol} {word.feature('Tense')} {word.feature('Polarity')}")
            elif word_class == "v":
                clause += held
            elif symbol == "ASKED":
                clause.append("nbASKED")
    return found


@lru_cache(maxsize=50_000)
def _word_terms(gene: str, symbol: str, lemma: str) -> tuple[str, ...]:
    if symbol in ("NOUN", "ADJ", "ASKED"):
        return (gene + lemma,)
    prefixes = (f"{gene}{prefix}-" for prefix in VERB_PREFIXES if symbol.startswith(prefix))
    return (gene + symbol, *prefixes) if gene[0] == "v" else (gene + symbol,)


def _summaries(sequences: Parts[list[str]]) -> list[str]:
    """Whole parts in outline, alone and together: `o 3 více` means less under some questions."""
    *body, units, body_cues = sequences.body
    outline = " ".join([symbol for symbol in body if symbol in _OUTLINED])
    comparison = " ".join([symbol for symbol in body if symbol in _COMPARED])
    asked = " ".join([symbol for symbol in sequences.question if symbol in _OUTLINED])
    return [
        f"sb{outline}",
        f"sb{units}",
        f"sb{units}{body_cues}",
        f"sq{asked}",
        f"sq{body_cues}{asked}",
        f"sq{outline}|{asked}",
        f"sq{comparison}:{asked}",
    ]


def _sizes(document: Document) -> Iterator[str]:
    """How neighbouring numbers compare: which is larger, which small, whether one divides."""
    for place, (first, second) in enumerate(pairwise(n.value for n in document.numbers)):
        divides = bool(first and second) and max(first, second) % min(first, second) == 0
        yield f"sb{place}:{first > second:d}{first <= _SMALL:d}{second <= _SMALL:d}{divides:d}"

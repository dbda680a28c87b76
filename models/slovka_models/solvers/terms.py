"""The terms of a problem whose frequencies make its vector."""

from itertools import pairwise

from slovka_models.document import Document
from slovka_models.solvers.symbols import symbols

# The paper's five word classes, then ours. A term begins with its class's letter and its part's.
CLASSES = {
    "v": "verb",
    "p": "preposition",
    "c": "conjunction",
    "d": "adverb",
    "r": "pronoun",
    "n": "noun",
    "w": "word pair",
    "q": "quantity",
}
PARTS = {"b": "body", "q": "question"}
GENES = [word_class + part for word_class in CLASSES for part in PARTS]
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


def terms(document: Document) -> list[str]:
    sequence = symbols(document)
    question = document.question
    parts = ["q" if index in question else "b" for index in range(len(sequence))]
    found = [
        CLASS_OF[word.upos] + part + word.lemma
        for word, part in zip(document.words, parts, strict=True)
        if word.upos in CLASS_OF
    ]
    found += [f"w{part}{a} {b}" for part, (a, b) in zip(parts, pairwise(sequence), strict=False)]
    return list(dict.fromkeys(found))

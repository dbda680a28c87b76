"""Tells a text that the ranker was trained for from one where its opinion is worth little."""

import re

from slovka_models.solvers.ranker.encoding import Vocabulary
from slovka_models.solvers.ranker.features import Description

# These match a text in lower case without accents.
_NEEDS_A_PICTURE = re.compile(
    r"\b(?:viz|podle|z|prohledni\w*(?: si)?|pomoci|vidis na|vidite na)"
    r" (?:obr\b|obrazk|obrazek|tabulk|graf|planku|planek|map[yu]|nakres|nacrt|diagram|cenik|schem)"
    r"|\b(?:na|v) (?:obr\b|obrazku|grafu|planku|nakresu|nacrtku|diagramu|schematu)"
    r"|\b(?:nasledujici\w*|teto|tomto) (?:obrazk|tabul|graf)|\b(?:vyznacen|znazornen|vysrafovan)"
)
_IS_A_PUZZLE = re.compile(
    r"\bkolika (?:\w+ )?zpusoby|\bkolik (?:\w+ ){0,2}(?:ruznych|moznosti|kombinaci)|kazdy s kazdym"
    r"|\bhadank|\bhlavolam|\bchytak|\bposloupnost|\bcifern\w+ souc|\bpravdepodob|\bjistot"
    r"|\bcislic|\bdelitel(?:n|u)|\bprvocisl|\b(?:ciselne )?rad[eay] (?:cisel|[0-9]+ , [0-9])"
    r"|\bhlav\w* (?:\w+ ){0,3}a [0-9]+ noh"
)
_TRUST_WHEN_CUED = 0.4
# Shares of words that training never met: usual for Czech, and typical of another language.
_USUAL, _FOREIGN = 0.3, 0.55


def unfamiliarity(description: Description, vocabulary: Vocabulary) -> float:
    """The share of words that the model does not know, names and numbers aside."""
    words = [
        features
        for features, term in zip(description.words, description.terms, strict=True)
        if term.word.isalpha() and not term.is_number and term.tag != "PROPN"
    ]
    return 1 - sum(map(vocabulary.knows_word, words)) / len(words) if words else 1


def trust(description: Description, unfamiliar: float) -> float:
    """An upper bound on the confidence of any answer."""
    text = " ".join([term.word for term in description.terms])
    bound = min(max((_FOREIGN - unfamiliar) / (_FOREIGN - _USUAL), 0.05), 1)
    if description.is_cut or _NEEDS_A_PICTURE.search(text) or _IS_A_PUZZLE.search(text):
        bound *= _TRUST_WHEN_CUED
    return bound

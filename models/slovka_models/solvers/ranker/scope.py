"""Tells a text that the solvers were made for from one where their opinion is worth little."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple, Self

from slovka_core.czech.text import fold, unaccented
from slovka_models.lexicon import read_table
from slovka_models.reading.terms import MONEY
from slovka_models.solvers.ranker.encoding import Vocabulary
from slovka_models.solvers.ranker.features import Description

_SIGNS = read_table("out_of_scope")
_PUZZLES = "|".join(chain(*_SIGNS["puzzle"].values()))
_PUZZLE = re.compile(rf"\b(?:{_PUZZLES})")
_OUT_OF_SCOPE = re.compile(rf"\b(?:{'|'.join([*_SIGNS['picture'], *_SIGNS['by_rule'], _PUZZLES])})")
_TOKEN = re.compile(r"\w+|\S")
_FOREIGN_WORDS = frozenset(_SIGNS["foreign"]["slovak"].split())
_FOREIGN_LETTER = re.compile("[äôľĺŕąęłńśźżößñãõçàèìòùőű]")
TRUST_WHEN_CUED = 0.4
_COMPLETE = 0.8  # the scorers seldom rule out altogether that a number is missing
# Shares of words that training never met: usual for Czech, and typical of another language.
_USUAL, _FOREIGN = 0.3, 0.55


def is_puzzle(text: str) -> bool:
    return bool(_PUZZLE.search(" ".join(_TOKEN.findall(unaccented(text)))))


def is_foreign(text: str) -> bool:
    return _is_foreign(_TOKEN.findall(text))


def _is_foreign(forms: Sequence[str]) -> bool:
    """A name may be foreign in a Czech story."""
    if _FOREIGN_LETTER.search("".join(filter(str.islower, forms))):
        return True
    return not _FOREIGN_WORDS.isdisjoint(map(fold, forms))


class TextScope(NamedTuple):
    unfamiliar: float  # the share of words that the model does not know, names and numbers aside
    bound: float  # what the text alone leaves of the trust
    leans: bool  # on earlier questions

    @classmethod
    def of(cls, description: Description, vocabulary: Vocabulary) -> Self:
        words = [
            term
            for term in description.terms
            if term.word.isalpha() and not term.is_number and term.tag != "PROPN"
        ]
        unfamiliar = 1 - sum(map(vocabulary.knows_word, words)) / len(words) if words else 1
        bound = min(max((_FOREIGN - unfamiliar) / (_FOREIGN - _USUAL), 0.05), 1)
        if _is_cued(description):
            bound *= TRUST_WHEN_CUED
        return cls(unfamiliar, bound, leans=len(description.document.questions) > 1)

    def trust(self, completeness: float) -> float:
        """An upper bound on the confidence of any answer."""
        return self.bound * min(completeness / _COMPLETE, 1)


def _is_cued(description: Description) -> bool:
    text = " ".join([term.word for term in description.terms])
    return bool(
        description.is_cut
        or _OUT_OF_SCOPE.search(text)
        or _is_foreign([word.form for word in description.document.words])
        or _asks_what_is_not_told(description)
    )


def _asks_what_is_not_told(description: Description) -> bool:
    """A price where no money is named, or a captain's age from the number of his goats."""
    question = description.question
    if not all(operand.unit_source == "after" for operand in description.operands):
        return False
    if question.unit == MONEY:
        is_told = any(operand.token not in question.span for operand in description.operands)
        is_vague = question.noun is None and is_told  # it may be paid in ducats
        return not is_vague and all(operand.unit != MONEY for operand in description.operands)
    is_measure = bool(question.noun and question.noun.unit)
    return is_measure and sum(bool(term.unit) for term in description.terms) == 1

"""Reads an answer that copies the exercise out with its gaps filled: `10 − 7 = 3`."""

from collections.abc import Sequence

from slovka_core.answers.reading.amounts import terms_of
from slovka_core.answers.reading.clauses import OPERATORS, RELATIONS
from slovka_core.answers.reading.terms import WrittenTerm
from slovka_core.parts.asked import Asked

_PUNCTUATION = frozenset(",;()")


def filled_gaps(written: Sequence[WrittenTerm], asked: Asked) -> list[WrittenTerm]:
    """The terms that stand where the question has gaps. Empty if it is not copied out."""
    if len(written) < 3 or not asked.phrasing.mentions("gap"):
        return []
    question = terms_of(asked.phrasing.part.text, asked)
    for start in range(len(question) - len(written) + 1):
        pairs = list(zip(question[start:], written, strict=False))
        differing = [(given, term) for given, term in pairs if not _is_copy(given, term)]
        is_anchored = any(given.amount and _is_copy(given, term) for given, term in pairs)
        if differing and is_anchored and all(_fills(given, term) for given, term in differing):
            if any(given.text.isalpha() for given, _ in differing):  # one unknown, in each place
                return list({given.text: term for given, term in differing}.values())
            return [term for _, term in differing]
    return []


def _is_copy(given: WrittenTerm, term: WrittenTerm) -> bool:
    if given.amount or term.amount:
        return bool(given.amount and term.amount) and given.amount == term.amount
    signs = {OPERATORS.get(text, text).replace(";", ",") for text in (given.text, term.text)}
    return len(signs) == 1


def _fills(gap: WrittenTerm, term: WrittenTerm) -> bool:
    if gap.amount or len(gap.text) > 1 or gap.text in _PUNCTUATION | RELATIONS | {*"+-·:./"}:
        return False
    if gap.text.isalpha():
        return term.amount is not None
    return term.amount is not None or term.text in OPERATORS or term.text in RELATIONS

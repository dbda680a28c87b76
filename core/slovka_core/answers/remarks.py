"""Compares what two answers add to their yes, name or choice: `Ne, chybí mu 1 Kč.`"""

from dataclasses import replace

from slovka_core.answers.comparing import Likeness, compare
from slovka_core.answers.kinds import Answer
from slovka_core.answers.names import stem
from slovka_core.answers.reading.amounts import terms_of
from slovka_core.answers.reading.clauses import RELATIONS
from slovka_core.answers.reading.results import measure_of
from slovka_core.answers.reading.words import WORDS
from slovka_core.parts.asked import Asked


def compare_remarks(first: str, second: str, asked: Asked) -> Likeness:
    """Only the same words around another number differ, since any number may be remarked on."""
    if first == second or not all(any(map(str.isdecimal, text)) for text in (first, second)):
        return Likeness.SAME
    asked = replace(asked, kind=None, unit=None, known=None)
    (frame, numbers), (other_frame, others) = _remark(first, asked), _remark(second, asked)
    if frame != other_frame or len(numbers) != len(others):
        return Likeness.SAME
    unmatched = [
        number
        for number in numbers
        if all(compare(number, other, asked) is not Likeness.SAME for other in others)
    ]
    if len(unmatched) != 1:
        return Likeness.SAME
    # "Ano, 12" may give the total where the key gives what is left.
    return Likeness.VALUE if frame[1:] else Likeness.NOT_COMPARABLE


def _remark(text: str, asked: Asked) -> tuple[list[str], list[Answer]]:
    terms = terms_of(text, asked)
    frame = [
        stem(term.text)
        for term in terms
        if not term.amount
        and (term.text.isalpha() or term.text in RELATIONS)
        and (term.text == "o" or term.text not in WORDS["fillers"])
    ]
    return frame, [measure_of(term.amount, asked) for term in terms if term.amount]

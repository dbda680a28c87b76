"""Tells the questions that are decided from all others, quickly."""

import re
from enum import Enum, auto

from slovka_core.czech.numerals import read_numerals
from slovka_core.parts.words import GAP
from slovka_models.plans.deciding.scales import find_scale
from slovka_models.plans.deciding.words import cue, flat, is_a, says

_GAP = re.compile(GAP)
_OPENS_WITH_HOW_MANY = re.compile(r"(?:\w{1,4} )?kolik", re.I)


class Asks(Enum):
    WHICH = auto()
    WHETHER = auto()


def find_asking(question: str) -> Asks | None:
    if _OPENS_WITH_HOW_MANY.match(question):
        return None
    text = flat(_GAP.sub(" gap ", question.partition("?")[0]))
    if not text or says(text, "question.how_many") or is_a(text.split()[0], "question.negated"):
        return None
    which = cue("question.which").search(text)
    before = text[: which.start()].split() if which else []
    is_opening = all(
        is_a(w, "word.preposition") or is_a(w, "question.before_which") for w in before
    )
    is_either = " nebo " in text and not says(text, "question.yes_or_no")
    if (which and is_opening) or is_either or says(text, "question.gapped"):
        return Asks.WHICH if find_scale(text) and not says(text, "question.negated") else None
    if says(text, "question.open") or (which and not which[0].startswith("kter")):
        return None
    return Asks.WHETHER if "?" in question or says(text, "question.whether") else None


def is_follow_up(question: str) -> bool:
    """`O kolik?` or `Kolik mu zbude?`, with no numbers of its own."""
    text = flat(question)
    kinds = ("ratio", "surplus", "shortfall", "bare") if says(text, "question.how_many") else ()
    if not any(says(text, f"follow_up.{kind}") for kind in ("margin", *kinds)):
        return False
    has_numbers = any(numeral.is_operand for numeral in read_numerals(question))
    return not (has_numbers or says(text, "follow_up.anew"))

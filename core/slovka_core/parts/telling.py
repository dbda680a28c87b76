"""A part as a story solver gets it: with the earlier questions that it may lean on."""

import re

from slovka_core.czech.numerals import read_numerals
from slovka_core.parts.part import Part
from slovka_core.parts.words import GAP, any_of, flat, pattern

_LONGEST_FRAGMENT = 4  # words
_HOW_MANY = re.compile(rf"(?:{any_of('preposition')} )?{any_of('how_many')}")
_ASKS = re.compile(rf"{GAP}|{pattern('how_many', 'which', 'work_out', 'order').pattern}")
_STEM = re.compile(r"\b[a-z]{4}")
_PICKING = pattern("picking")
_PERIOD, _POINTS_BACK = pattern("period"), pattern("pointing_back")


def told(part: Part) -> str:
    if part.options:
        return f"{part.story} {_asking(part.question)}".lstrip()
    if part.previous is None:
        return part.text
    return " ".join(filter(None, (part.story, *_questions(part))))


def _asking(stem: str) -> str:
    """The options may finish a sentence, or follow `Vyber jeho obsah`."""
    if _ASKS.search(flat(stem)) or "?" in stem:
        return stem
    if picking := _PICKING.match(flat(stem)):
        return f"Urči{stem[picking.end() :]}"
    return stem if stem.endswith(".") else f"{stem.rstrip(':')} ___."


def _questions(part: Part) -> list[str]:
    """Its own comes last."""
    previous = part.previous
    if previous is None or not previous.question.endswith(("?", ".")):  # a sum tells no story
        return [part.question]
    question = _completed(part.question, previous)
    words = flat(question)
    is_fragment = words.count(" ") < _LONGEST_FRAGMENT
    # "Kolik zaplatí za 3 sešity? Kolik mu vrátí?" has its 3 in the first question alone.
    has_facts = read_numerals(previous.question) or _PERIOD.search(flat(previous.question))
    gives_facts = has_facts and not _is_reworded(question, previous.question)
    leans = is_fragment or gives_facts or _POINTS_BACK.search(words)
    return [*_questions(previous)[-2:], question] if leans else [question]


def _is_reworded(question: str, earlier: str) -> bool:
    """`Kolik stojí 7 lístků?` after `Kolik stojí 4 lístky?` brings all that it needs."""
    stems, earlier_stems = (set(_STEM.findall(flat(text))) for text in (question, earlier))
    return bool(read_numerals(question)) and len(stems ^ earlier_stems) <= 1 < len(stems)


def _completed(question: str, previous: Part) -> str:
    """`A dospělých?` becomes `Kolik dospělých?`."""
    if not question.startswith("A "):
        return question
    rest = question[2:]
    if _ASKS.search(flat(rest)):
        return rest[:1].upper() + rest[1:]
    asking = _HOW_MANY.match(flat(previous.question))
    return f"{previous.question[: asking.end()] if asking else 'Kolik'} {rest}"

"""Finds a question that asks about a thing or a person of which its story says nothing.

The story solvers would add up whatever there is, and agree with a key that did the same. Czech has
many ways to name a thing again, so every doubt counts for the story.
"""

from slovka_models.answerability.naming import SHARED_LETTERS
from slovka_models.answerability.people import untold_person
from slovka_models.answerability.things import (
    untold_colour,
    untold_goods,
    untold_measure,
    untold_thing,
)
from slovka_models.document import Document
from slovka_models.reading import read

_FINDERS = (untold_thing, untold_colour, untold_measure, untold_goods)


def untold_word(document: Document) -> str | None:
    """The question's word, as it is written there."""
    question = document.question
    if not question.start or any(one.end > question.start for one in document.quantities):
        return None
    if not _has_new_word(document):
        return None
    reading = read(document)
    if not reading.amounts:
        return None
    found = (finder(reading) for finder in _FINDERS)
    index = untold_person(reading, document) or next(filter(None, found), None)
    return document.words[index].form if index else None


def _has_new_word(document: Document) -> bool:
    """Spares most stories a reading."""
    start = document.question.start
    told = {word.form[:SHARED_LETTERS].lower() for word in document.words[:start]}
    return any(
        word.upos in ("NOUN", "PROPN", "ADJ") and word.form[:SHARED_LETTERS].lower() not in told
        for word in document.words[start : document.question.stop]
    )

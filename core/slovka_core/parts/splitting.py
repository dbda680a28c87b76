"""Splits an exercise into its parts: questions, labelled items or sums."""

import re
from collections.abc import Iterator

from slovka_core.czech.text import clean, clean_lines
from slovka_core.parts.labels import Labelled, find_labelled, may_have_labels
from slovka_core.parts.options import find_choice
from slovka_core.parts.part import Part
from slovka_core.parts.questions import find_askings, last_sentence
from slovka_core.parts.sums import find_sums, has_arithmetic, is_sum
from slovka_core.parts.words import flat, pattern

_HOW_MANY = pattern("how_many")
_ASKS = pattern("how_many", "which", "work_out", "order")

_Piece = tuple[str, str, str]  # the story, the question and the label


def split_exercise(text: str) -> list[Part]:
    """One part at least. The text of a lone part is the whole clean text, less any options."""
    whole = clean(text)
    lines = "\n".join(clean_lines(text)) if may_have_labels(whole) or has_arithmetic(whole) else ""
    labelled = find_labelled(lines)
    if choice := find_choice(whole, labelled):
        stem = clean(choice.stem)
        story = find_askings(stem)[0].story
        return [Part(story, stem[len(story) :].lstrip(), options=choice.options)]
    if labelled and not _are_facts(labelled):
        pieces = list(_labelled(labelled))
    elif row := find_sums(lines):
        pieces = [(clean(row.instruction), one, "") for one in row.sums]
    else:
        pieces = [(story, question, "") for story, question in find_askings(whole)]
    parts: list[Part] = []
    for at, (story, question, label) in enumerate(pieces, start=1):
        then = next((asked for told, asked, _ in pieces[at : at + 1] if told == story), "")
        parts.append(Part(story, question, label, (), parts[-1] if parts else None, then))
    return parts


def _are_facts(labelled: Labelled) -> bool:
    """The items tell alternatives, and one question follows the last."""
    *others, last = (item.text for item in labelled.items)
    told = flat(" ".join([labelled.lead, *others]))
    return _HOW_MANY.search(flat(last)) is not None and not (
        _ASKS.search(told) or "?" in told or any(map(is_sum, others))
    )


def _labelled(labelled: Labelled) -> Iterator[_Piece]:
    story = clean(labelled.lead)
    told, stem = last_sentence(story)
    is_open = not stem.endswith((".", "!")) and (stem[-1:].isalnum() or _ASKS.search(flat(stem)))
    for label, item in labelled.items:
        if row := find_sums(item):
            yield from ((f"{story} {row.instruction}".strip(), one, label) for one in row.sums)
        elif is_sum(item := _one_line(item)):
            yield story, item.rstrip("."), label
        elif is_open and (item[0].islower() or stem[-1] not in ":?"):
            yield told, _completed(stem, item), label
        elif not (re.search(r"[^\W\d]{4}.*[?.]", item) or _ASKS.search(flat(item))):
            yield story, item.rstrip("."), label
        else:
            askings = find_askings(item, story)
            yield from ((*asking, label) for asking in askings)
            story = askings[-1].story


def _completed(stem: str, item: str) -> str:
    """`Kolik zaplatí` and `za 3 sešity` make one question."""
    is_question = "?" in stem + item or flat(stem).startswith("kolik")
    joint = ", " if flat(item).startswith(("kolik", "o kolik", "jak")) else " "
    return stem.rstrip(":,?") + joint + item.rstrip(".?") + ("?" if is_question else ".")


def _one_line(text: str) -> str:
    return " ".join(text.split())

"""Keys in Moodle's GIFT."""

import re
from collections.abc import Iterator, Sequence

from slovka_core.decisions.restyling import says_the_same
from slovka_producer.readers import Origin
from slovka_producer.writers.quiz_answers import AnswerBox, inline_slots, patch_box
from slovka_producer.writers.splices import NO_KEY_CELL, KeyChange, Patch, Span, Splice, line_spans

_COMMENT = re.compile(r"(?<![^\r\n])[ \t]*//[^\r\n]*")
_BODY = re.compile(r"(?:::.*?(?<!\\)::)?+(?:[^\\{]|\\.)*+\{\s*(#?)((?:(?!####)[^\\}]|\\.)*+)", re.S)
_OPTION = re.compile(r"[=~]?(?:[^\\=~]|\\.)++", re.S)
_TRUTH = re.compile(r"TRUE|FALSE|T|F")
_OPPOSITES = {"TRUE": "FALSE", "FALSE": "TRUE", "T": "F", "F": "T"}


def patch_gift(text: str, _: Origin, changes: Sequence[KeyChange]) -> Iterator[Patch]:
    lines = line_spans(text)
    text = _COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    for change in changes:
        yield _patch(text, lines[change.exercise.row - 1].stripped(text).start, change)


def _patch(text: str, start: int, change: KeyChange) -> Patch:
    if not (body := _BODY.match(text, start)):
        return NO_KEY_CELL
    if change.exercise.extra["type"] == "truefalse" and (old := _TRUTH.match(text, body.start(2))):
        is_same = says_the_same(change.exercise, change.key)
        return [] if is_same else [Splice(Span(*old.span()), _OPPOSITES[old[0]])]
    options = (Span(*option.span()) for option in _OPTION.finditer(text, *body.span(2)))
    box = AnswerBox(inline_slots(text, options, bool(body[1]), bare=100), bool(body[1]), _escape)
    return patch_box(text, box, change.exercise, change.key)


def _escape(key: str) -> str:
    return re.sub(r"[\\:=~#{}]", r"\\\g<0>", key).replace("\n", r"\n")

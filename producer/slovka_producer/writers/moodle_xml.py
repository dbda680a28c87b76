"""Keys in Moodle XML."""

import html
import re
from collections.abc import Iterator, Sequence

from slovka_core.messages import Message, message
from slovka_producer.readers import Origin
from slovka_producer.readers.quiz.questions import TRUTH, MoodleAnswer, as_decimal
from slovka_producer.readers.quiz.stems import one_line
from slovka_producer.writers.quiz_answers import AnswerBox, AnswerSlot, inline_slots, patch_box
from slovka_producer.writers.splices import (
    NO_KEY_CELL,
    KeyChange,
    Patch,
    Span,
    Splice,
    czech_decimal,
)
from slovka_producer.writers.xml_spans import Node, find_node, find_nodes

_GAP = re.compile(r"\{[0-9]*:([A-Z_]+):((?:[^\\{}]|\\.)*+)\}", re.S)
_OPTION = re.compile(r"(?:[^\\~]|\\.)++", re.S)
_CDATA = re.compile(r"<!\[CDATA\[(.*?)\]\]>", re.S)
_LABEL = re.compile(r"^[a-z]\) ")


def patch_moodle(text: str, _: Origin, changes: Sequence[KeyChange]) -> Iterator[Patch]:
    questions = [q for q in find_nodes(text, "question") if q.attributes.get("type") != "category"]
    for change in changes:
        question = questions[change.exercise.row - 1]
        is_cloze = change.exercise.extra["type"] == "cloze"
        yield (_patch_gaps if is_cloze else _patch_answers)(text, question, change)


def _patch_answers(text: str, question: Node, change: KeyChange) -> Patch:
    kind = change.exercise.extra["type"]
    slots = [_slot(text, answer, kind) for answer in find_nodes(text, "answer", question)]
    box = AnswerBox(slots, kind == "numerical", _escape)
    return patch_box(text, box, change.exercise, _without_unit(text, question, change.key))


def _slot(text: str, answer: Node, kind: str) -> AnswerSlot:
    feedback = find_node(text, "feedback", answer)
    own = (n for n in find_nodes(text, "text", answer) if not feedback or not _is_in(n, feedback))
    # Old files have the fraction as a child, from 0 to 1, and no <text> around the answer.
    bare = Span(answer.inner.start, text.find("<", answer.inner.start))
    value = next((node.inner for node in own), bare).stripped(text)
    if credit := answer.attribute(text, "fraction"):
        percent = as_decimal(credit.of(text)) or 0
    else:
        child = find_node(text, "fraction", answer)
        credit = child.inner if child else Span(value.start, value.start)
        percent = 100 * (as_decimal(credit.of(text)) or 0)
    written = one_line(_content(value.of(text)))
    if kind == "truefalse":
        written = TRUTH[written.lower() in ("true", "pravda", "ano")]
    return AnswerSlot(MoodleAnswer(written, float(percent)), value, credit)


def _is_in(node: Node, other: Node) -> bool:
    return other.inner.start <= node.whole.start < other.inner.end


def _without_unit(text: str, question: Node, key: str) -> str:
    """The number that Moodle stores for a key in one of the question's units."""
    for unit in find_nodes(text, "unit", question):
        name, times = (find_node(text, field, unit) for field in ("unit_name", "multiplier"))
        suffix = _content(name.inner.of(text)).strip() if name else ""
        number = czech_decimal(key.removesuffix(suffix).strip())
        if number is not None and (factor := as_decimal(times.inner.of(text) if times else "1")):
            return f"{(number / factor).normalize():f}".replace(".", ",")
    return key


def _patch_gaps(text: str, question: Node, change: KeyChange) -> Patch:
    holder = find_node(text, "questiontext", question)
    gaps = list(_GAP.finditer(text, *holder.inner)) if holder else []
    if not gaps:
        return NO_KEY_CELL
    keys = change.key.split(";") if gaps[1:] else [change.key]
    if len(keys) != len(gaps):
        return message("decisions.key_for_each_gap", count=len(gaps))
    splices: list[Splice] = []
    for gap, key in zip(gaps, keys, strict=True):
        is_numerical = gap[1] in ("NUMERICAL", "NM")
        options = (Span(*option.span()) for option in _OPTION.finditer(text, *gap.span(2)))
        box = AnswerBox(inline_slots(text, options, is_numerical, 0), is_numerical, _escape_in_gap)
        patch = patch_box(text, box, change.exercise, _LABEL.sub("", key.strip()))
        if isinstance(patch, Message):
            return patch
        splices += patch
    return splices


def _content(written: str) -> str:
    pieces = _CDATA.split(written)
    return "".join(piece if at % 2 else html.unescape(piece) for at, piece in enumerate(pieces))


def _escape(key: str) -> str:
    return html.escape(key, quote=False)


def _escape_in_gap(key: str) -> str:
    return _escape(re.sub(r"[\\}#~]", r"\\\g<0>", key))

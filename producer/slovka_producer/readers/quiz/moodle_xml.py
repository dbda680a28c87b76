"""Moodle XML, a question at a time. Entities are refused, never expanded."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TextIO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from slovka_core.messages import message
from slovka_producer.readers.limits import MAX_ANSWERS, MAX_XML_QUESTION, MEGABYTE
from slovka_producer.readers.notes import refusal
from slovka_producer.readers.quiz.cloze import read_cloze
from slovka_producer.readers.quiz.questions import (
    TRUTH,
    MoodleAnswer,
    MoodleQuestion,
    MoodleUnit,
    as_decimal,
    czech_number,
)
from slovka_producer.readers.quiz.stems import one_line, stem

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x19\x1b-\x1f\ufffe\uffff]")
_TYPES = {"multianswer": "cloze", "match": "matching"}


class _Source:
    """Feeds the parser decoded text, so that a wrong `encoding=` in the file does no harm."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._is_at_start = True
        self.since_question = 0

    def read(self, size: int = -1, /) -> str:
        text = self._stream.read(size)
        if self._is_at_start:
            text, self._is_at_start = text.lstrip() or text, False
        self.since_question += len(text)
        if self.since_question > MAX_XML_QUESTION:
            limit = MAX_XML_QUESTION // MEGABYTE
            raise refusal("xml_large", limit=limit)
        return _FORBIDDEN.sub("\ufffd", text.replace("\x1a", ""))


def read_moodle_xml(stream: TextIO) -> Iterator[MoodleQuestion]:
    source = _Source(stream)
    row = 0
    try:
        events = iterparse(source, ("start", "end"))
        _, root = next(events)
        if root.tag != "quiz":
            raise refusal("xml_root", tag=root.tag)
        for event, element in events:
            if event == "end" and element.tag == "question":
                row += element.get("type") != "category"
                yield _question(element, row)
                root.clear()
                source.since_question = 0
    except DefusedXmlException:
        raise refusal("xml_entities") from None
    except ParseError as error:
        line, column = error.position
        raise refusal("xml_broken", line=line, column=column) from None


def _question(element: Element, row: int) -> MoodleQuestion:
    kind = element.get("type", "untyped")
    kind = _TYPES.get(kind, kind)
    if kind == "category":
        return MoodleQuestion(row, kind, _text(element, "category/text"))
    source = _text(element, "questiontext/text")
    holder = element.find("questiontext")
    markup = "html" if holder is None else holder.get("format", "html")
    name = one_line(_text(element, "name/text"))
    question = MoodleQuestion(
        row, kind, stem(source, markup), name, id_number=_text(element, "idnumber")
    )
    if kind == "cloze":
        return read_cloze(question, source, markup)
    if kind not in ("numerical", "shortanswer", "multichoice", "truefalse"):
        return question
    if len(found := element.findall("answer")) > MAX_ANSWERS:
        reason = message("files.many_answers", limit=MAX_ANSWERS)
        return replace(question, type="unreadable", remark=reason)
    answers = tuple(_answer(answer, kind) for answer in found)
    units = tuple(
        MoodleUnit(name, multiplier)
        for unit in element.iterfind("units/unit")
        if (name := _text(unit, "unit_name")[:100])
        and (multiplier := as_decimal(_text(unit, "multiplier") or "1"))
    )
    return replace(question, answers=answers, is_numerical=kind == "numerical", units=units)


def _text(element: Element, path: str) -> str:
    found = element.find(path)
    return "" if found is None else "".join(found.itertext()).strip()


def _answer(element: Element, kind: str) -> MoodleAnswer:
    # Old files have the fraction as a child, from 0 to 1, and no <text> around the answer.
    percent = as_decimal(element.get("fraction", "")) or 100 * (
        as_decimal(_text(element, "fraction")) or 0
    )
    text = one_line(_text(element, "text") or element.text or "")
    if kind == "truefalse":
        text = TRUTH[text.lower() in ("true", "pravda", "ano")]
    tolerance = czech_number(_text(element, "tolerance"))
    return MoodleAnswer(
        czech_number(text) if kind == "numerical" else text, float(percent), tolerance
    )

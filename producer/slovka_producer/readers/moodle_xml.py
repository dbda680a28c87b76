"""Moodle XML, a question at a time. Entities are refused, never expanded."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TextIO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from slovka_core.czech.text import plain
from slovka_producer.readers.limits import MAX_XML_QUESTION, MEGABYTE
from slovka_producer.readers.moodle import (
    NUMBER,
    MoodleAnswer,
    MoodleQuestion,
    czech_number,
    stem,
    weighted,
    with_gap,
)
from slovka_producer.readers.notes import refusal

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x19\x1b-\x1f\ufffe\uffff]")
_GAP = re.compile(r"\{[0-9]*:([A-Z_]+):((?:[^\\{}]|\\.)*+)\}", re.S)
_OPTION = re.compile(r"(?:[^\\~]|\\.)+", re.S)
_FEEDBACK = re.compile(r"(?<![\\&])#")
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
    name = plain(_text(element, "name/text"))
    question = MoodleQuestion(
        row, kind, stem(source, markup), name, id_number=_text(element, "idnumber")
    )
    if kind == "cloze":
        return _cloze(question, source, markup)
    if kind not in ("numerical", "shortanswer", "multichoice"):
        return question
    is_numerical = kind == "numerical"
    answers = tuple(_answer(answer, is_numerical) for answer in element.iterfind("answer"))
    unit = _text(element, "units/unit/unit_name")
    return replace(question, answers=answers, is_numerical=is_numerical, unit=unit)


def _text(element: Element, path: str) -> str:
    found = element.find(path)
    return "" if found is None else "".join(found.itertext()).strip()


def _answer(element: Element, is_numerical: bool) -> MoodleAnswer:
    # Old files have the fraction as a child, from 0 to 1, and no <text> around the answer.
    percent = _float(element.get("fraction", "")) or 100 * _float(_text(element, "fraction"))
    text = plain(_text(element, "text") or element.text or "")
    tolerance = czech_number(_text(element, "tolerance"))
    return MoodleAnswer(czech_number(text) if is_numerical else text, percent, tolerance)


def _float(written: str) -> float:
    written = written.strip().replace(",", ".")
    return float(written) if re.fullmatch(NUMBER, written) else 0


def _cloze(question: MoodleQuestion, source: str, markup: str) -> MoodleQuestion:
    parts = _GAP.split(source, maxsplit=2)
    if len(parts) != 4:  # not exactly one gap
        return question
    before, kind, body, after = parts
    is_numerical = kind in ("NUMERICAL", "NM")
    answers = tuple(_cloze_answer(option, is_numerical) for option in _OPTION.findall(body))
    text = stem(with_gap(before, after), markup)
    return replace(question, text=text, answers=answers, is_numerical=is_numerical)


def _cloze_answer(option: str, is_numerical: bool) -> MoodleAnswer:
    option = _FEEDBACK.split(option.strip())[0]
    percent, text = weighted(option.removeprefix("="), 100 if option.startswith("=") else 0)
    text = plain(html.unescape(re.sub(r"\\(.)", r"\1", text)))
    if not is_numerical:
        return MoodleAnswer(text, percent)
    value, _, tolerance = text.partition(":")
    return MoodleAnswer(czech_number(value), percent, czech_number(tolerance))

"""Moodle's GIFT: `::name::text{answers}`, with a blank line after each question."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import chain
from typing import TextIO

from slovka_core.messages import Message, message
from slovka_producer.readers.decoding import read_lines
from slovka_producer.readers.limits import MAX_ANSWERS, MAX_LINE_LENGTH
from slovka_producer.readers.quiz.questions import (
    NUMBER,
    TRUTH,
    MoodleAnswer,
    MoodleQuestion,
    czech_number,
    weighted,
)
from slovka_producer.readers.quiz.stems import one_line, stem, with_gaps
from slovka_producer.readers.table import raw_excerpt

_CATEGORY = "$CATEGORY:"
# While a question is taken apart, Unicode's noncharacters stand in for its escaped signs.
_MEANINGS = {sign: sign for sign in "\\:=~#{}"} | {"n": "\n"}
_STAND_INS = {sign: chr(0xFDD0 + index) for index, sign in enumerate(_MEANINGS)}
_UNESCAPE = str.maketrans({_STAND_INS[sign]: meaning for sign, meaning in _MEANINGS.items()})
_ESCAPE = re.compile(r"\\([\\:=~#{}n])")
_ID = re.compile(r"\[id:((?:\\\]|[^\]]){1,100}+)\]")
_MARKUP = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_RANGE = re.compile(rf"({NUMBER})\s*\.\.\s*({NUMBER})")
_MOODLE_NUMBER = re.compile(rf"{NUMBER}(?:\s*(?::|\.\.)\s*{NUMBER})?")


def read_gift(stream: TextIO) -> Iterator[MoodleQuestion]:
    lines: list[str] = []
    start, length, id_number = 0, 0, ""
    for number, line in enumerate(chain(read_lines(stream), [""]), 1):
        content = line.strip()
        if content.startswith(_CATEGORY) and not lines:
            yield MoodleQuestion(number, "category", content.removeprefix(_CATEGORY))
        elif not content:
            if lines:
                yield replace(parse_question("\n".join(lines), start), id_number=id_number)
            lines, length, id_number = [], 0, ""
        elif content.startswith("//"):
            if not id_number and (found := _ID.search(content)):
                id_number = found[1].replace("\\]", "]").strip()
        elif length < MAX_LINE_LENGTH:
            start = start if lines else number
            lines.append(content)
            length += len(content) + 1


def parse_question(source: str, row: int) -> MoodleQuestion:
    if len(source) >= MAX_LINE_LENGTH - 1:
        return _unreadable(source, row, message("files.long_question", limit=MAX_LINE_LENGTH))
    text = _ESCAPE.sub(lambda match: _STAND_INS[match[1]], source)
    name = ""
    if text.startswith("::") and "::" in text[2:]:
        name, _, text = text[2:].partition("::")
        name = one_line(name.translate(_UNESCAPE))
    markup, text = _split_markup(text)
    braces = re.findall("[{}]", text)
    if not braces:
        return MoodleQuestion(row, "description", stem(text.translate(_UNESCAPE), markup), name)
    if braces != ["{", "}"]:
        reason = message("files.gift_braces")
        return _unreadable(source, row, reason)
    before, body, after = re.split("[{}]", text)
    if body.count("=") + body.count("~") > MAX_ANSWERS:
        return _unreadable(source, row, message("files.many_answers", limit=MAX_ANSWERS))
    text = stem(with_gaps([before, after]).translate(_UNESCAPE), markup)
    body = body.partition("####")[0].strip()
    if body.startswith("#"):
        options = _options(body[1:].partition("~")[0])
        answers = tuple(_numerical(option, percent) for percent, option in options)
        is_sound = all(
            _MOODLE_NUMBER.fullmatch(option) for percent, option in options if percent > 0
        )
        remark = None if is_sound else message("files.accepts_anything")
        return MoodleQuestion(
            row, "numerical", text, name, answers, is_numerical=True, remark=remark
        )
    kind = _type(body)
    if kind == "truefalse":
        return MoodleQuestion(row, kind, text, name, (MoodleAnswer(TRUTH[body[0] == "T"], 100),))
    options = _options(body) if kind in ("multichoice", "shortanswer") else []
    answers = tuple(
        MoodleAnswer(one_line(option.translate(_UNESCAPE)), percent) for percent, option in options
    )
    return MoodleQuestion(row, kind, text, name, answers)


def _unreadable(source: str, row: int, reason: Message) -> MoodleQuestion:
    return MoodleQuestion(row, "unreadable", raw_excerpt(source), remark=reason)


def _split_markup(text: str) -> tuple[str, str]:
    match = _MARKUP.match(text)
    return (match[1], text[match.end() :]) if match else ("moodle", text)


def _type(body: str) -> str:
    if not body:
        return "essay"
    if "~" in body:
        return "multichoice"
    if "=" in body and "->" in body:
        return "matching"
    is_truth = body.partition("#")[0].strip() in ("T", "F", "TRUE", "FALSE")
    return "truefalse" if is_truth else "shortanswer"


def _options(body: str) -> list[tuple[float, str]]:
    """Each answer's worth and its text, without feedback."""
    options = []
    for part in re.split("(?=[=~])", body):
        if part.strip():
            percent, option = weighted(part.lstrip("=~"), 0 if part[0] == "~" else 100)
            options.append((percent, _split_markup(option.partition("#")[0])[1].strip()))
    return options


def _numerical(option: str, percent: float) -> MoodleAnswer:
    if ends := _RANGE.fullmatch(option):
        low, high = map(Decimal, ends.groups())
        value, tolerance = f"{(low + high) / 2:f}", f"{abs(high - low) / 2:f}"
    else:
        value, _, tolerance = option.partition(":")
    value, tolerance = (czech_number(part.translate(_UNESCAPE)) for part in (value, tolerance))
    return MoodleAnswer(value, percent, tolerance)

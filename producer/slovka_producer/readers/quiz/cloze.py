"""Moodle's embedded answers: `Zbylo {1:NUMERICAL:=7:0} jablek.`"""

import html
import re
from dataclasses import replace

from slovka_core.messages import message
from slovka_producer.readers.limits import MAX_ANSWERS
from slovka_producer.readers.quiz.questions import (
    MoodleAnswer,
    MoodleQuestion,
    czech_number,
    right_answers,
    weighted,
)
from slovka_producer.readers.quiz.stems import one_line, stem, with_gaps

_GAP = re.compile(r"\{[0-9]*:([A-Z_]+):((?:[^\\{}]|\\.)*+)\}", re.S)
_OPTION = re.compile(r"(?:[^\\~]|\\.)++", re.S)
_FEEDBACK = re.compile(r"(?<![\\&])#")
_NUMERICAL = ("NUMERICAL", "NM")


def read_cloze(question: MoodleQuestion, source: str, markup: str) -> MoodleQuestion:
    """Several gaps make one exercise, whose key lists the gaps' keys: `12; 30`."""
    parts = _GAP.split(source, maxsplit=MAX_ANSWERS + 1)
    kinds, bodies = parts[1::3], parts[2::3]
    if sum(body.count("~") + 1 for body in bodies) > MAX_ANSWERS:
        reason = message("files.many_answers", limit=MAX_ANSWERS)
        return replace(question, type="unreadable", remark=reason)
    gaps = [
        tuple(_answer(option, kind in _NUMERICAL) for option in _OPTION.findall(body))
        for kind, body in zip(kinds, bodies, strict=True)
    ]
    answers = gaps[0] if len(gaps) == 1 else _listed([right_answers(gap) for gap in gaps])
    is_numerical = any(kind in _NUMERICAL for kind in kinds)
    text = stem(with_gaps(parts[::3]), markup)
    return replace(question, text=text, answers=answers, is_numerical=is_numerical)


def _listed(gaps: list[list[MoodleAnswer]]) -> tuple[MoodleAnswer, ...]:
    """Each gap's first key, then its second where any gap has one, and so on."""
    if not all(gaps):
        return ()
    ranks = range(max(map(len, gaps), default=0))
    lists = ([gap[min(rank, len(gap) - 1)].with_margin for gap in gaps] for rank in ranks)
    return tuple(MoodleAnswer("; ".join(keys), 100) for keys in lists)


def _answer(option: str, is_numerical: bool) -> MoodleAnswer:
    option = _FEEDBACK.split(option.strip())[0]
    percent, text = weighted(option.removeprefix("="), 100 if option.startswith("=") else 0)
    text = one_line(html.unescape(re.sub(r"\\(.)", r"\1", text[:2000])))
    if not is_numerical:
        return MoodleAnswer(text, percent)
    value, _, tolerance = text.partition(":")
    return MoodleAnswer(czech_number(value), percent, czech_number(tolerance))

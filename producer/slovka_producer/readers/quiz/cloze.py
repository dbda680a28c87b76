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
from slovka_producer.readers.quiz.stems import is_finished, one_line, stem, with_gaps

_GAP = re.compile(r"\{[0-9]*:([A-Z_]+):((?:[^\\{}]|\\.)*+)\}", re.S)
_OPTION = re.compile(r"(?:[^\\~]|\\.)++", re.S)
_FEEDBACK = re.compile(r"(?<![\\&])#")
_LONE_UNIT = re.compile(r"(?:[ \u00a0]|&nbsp;)*+([^\W0-9]{1,20})\.?(?= *(?:<br|</p|</li|\n))")
_NUMERICAL = ("NUMERICAL", "NM")


def read_cloze(question: MoodleQuestion, source: str, markup: str) -> MoodleQuestion:
    """Several gaps make one exercise, whose key lists the gaps' keys: `12; 30`."""
    parts = _GAP.split(f"{source}\n", maxsplit=MAX_ANSWERS + 1)
    kinds, bodies = parts[1::3], parts[2::3]
    if sum(body.count("~") + 1 for body in bodies) > MAX_ANSWERS:
        reason = message("files.many_answers", limit=MAX_ANSWERS)
        return replace(question, type="unreadable", remark=reason)
    gaps = [
        tuple(_answer(option, kind in _NUMERICAL) for option in _OPTION.findall(body))
        for kind, body in zip(kinds, bodies, strict=True)
    ]
    around = parts[::3]
    if len(gaps) == 1:
        answers = gaps[0]
    else:
        answers = _listed([_keys(gap, index, around) for index, gap in enumerate(gaps)])
    is_numerical = any(kind in _NUMERICAL for kind in kinds)
    text = stem(with_gaps(around), markup)
    return replace(question, text=text, answers=answers, is_numerical=is_numerical)


def _keys(gap: tuple[MoodleAnswer, ...], index: int, around: list[str]) -> list[MoodleAnswer]:
    """The unit of `Kolik stojí? {…} Kč` moves to the key, so that the question ends the line."""
    keys, unit = right_answers(gap), _LONE_UNIT.match(around[index + 1])
    if not (unit and is_finished(around[index])):
        return keys
    around[index + 1] = around[index + 1][unit.end() :]
    return [key._replace(text=f"{key.text} {unit[1]}") for key in keys]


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

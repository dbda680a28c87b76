"""At what time: from the one time that is told, along each span, forwards or backwards."""

import re
from dataclasses import replace
from typing import NamedTuple

from slovka_core.answers.kinds import Listing
from slovka_core.answers.working import Working
from slovka_models.plans.clock.mentions import CUES, TimePhrase, place_in_day
from slovka_models.plans.clock.timeline import (
    Event,
    Finding,
    Timeline,
    event_in,
    tells,
)
from slovka_models.plans.clock.writing import time_of_day, write_span, write_time
from slovka_models.plans.plan import GUESSED, LIKELY, SURE

FORWARDS, BACKWARDS = 1, -1


class Course(NamedTuple):
    sign: int
    trust: float = SURE


# From what happens at the known time to what is asked about. Other pairs follow the telling.
_COURSES = {
    (Event.BEGIN, Event.FINISH): Course(FORWARDS),
    (Event.BEGIN, Event.BEGIN): Course(FORWARDS, LIKELY),
    (Event.BEGIN, Event.LEAVE): Course(FORWARDS, GUESSED),
    (Event.BEGIN, Event.ARRIVE): Course(FORWARDS, LIKELY),
    (Event.BEGIN, None): Course(FORWARDS),
    (Event.LEAVE, Event.ARRIVE): Course(FORWARDS),
    (Event.LEAVE, Event.FINISH): Course(FORWARDS),
    (Event.LEAVE, None): Course(FORWARDS, LIKELY),
    (Event.FINISH, Event.BEGIN): Course(BACKWARDS),
    (Event.FINISH, None): Course(FORWARDS, GUESSED),
    (Event.FINISH, Event.LEAVE): Course(FORWARDS, GUESSED),
    (Event.FINISH, Event.ARRIVE): Course(FORWARDS, LIKELY),
    (Event.ARRIVE, Event.LEAVE): Course(BACKWARDS),
    (Event.ARRIVE, Event.BEGIN): Course(BACKWARDS, GUESSED),
    (Event.ARRIVE, Event.FINISH): Course(FORWARDS, LIKELY),
    (Event.NOW, Event.BEGIN): Course(BACKWARDS, LIKELY),
    (Event.NOW, Event.LEAVE): Course(BACKWARDS, LIKELY),
    (Event.NOW, Event.FINISH): Course(FORWARDS, LIKELY),
    (Event.NOW, Event.ARRIVE): Course(FORWARDS, LIKELY),
    (None, Event.BEGIN): Course(BACKWARDS, LIKELY),
    (None, Event.LEAVE): Course(BACKWARDS, LIKELY),
    (None, Event.FINISH): Course(FORWARDS),
    (None, Event.ARRIVE): Course(FORWARDS, LIKELY),
}
_ORDINAL = re.compile(r"(?<!\S)(\d\d?)\.(?! (?:den|dne)\b)")
_REFERENCE = re.compile(r"\b(?:nez|pred|po) (.+)")
_AWAY = re.compile(r"\b(?:venku|pryc|domu|vratil?\w*)\b")


def find_time(line: Timeline) -> Finding | None:
    if not line.instants or not line.spans:
        return None
    anchors = line.instants if _is_row(line) else _anchor(line)
    spans, counting = _counted(line)
    if not spans or not anchors:
        return None
    if anchors != line.instants:
        counting = GUESSED
    answers, steps, trusts = [], [], [counting]
    for anchor in anchors:
        seconds, is_on_dial = anchor.seconds, anchor.is_on_dial
        if is_on_dial and (placed := place_in_day(seconds, _scene(line))) is not None:
            seconds = placed
        for span in spans:
            sign, trust = _course(line, anchor, span)
            length = span.seconds * span.count
            if span.count > 1:
                steps.append(f"{span.count} · {write_span(span.seconds)} = {write_span(length)}")
            reached = seconds + sign * length
            sum_ = f"{write_time(seconds)} {'+' if sign > 0 else '-'} {write_span(length)}"
            steps.append(f"{sum_} = {write_time(reached)}")
            seconds = reached
            trusts.append(trust if len(spans) == 1 else min(trust, LIKELY))
        if not (answer := time_of_day(seconds, is_on_dial)):
            return None
        answers.append(answer)
    whole = answers[0] if len(answers) == 1 else Listing(tuple(answers))
    return Finding(Working(whole, steps), min(trusts))


def _is_row(line: Timeline) -> bool:
    """`Ke každému času přičti 15 minut: 7:30, 10:50`."""
    first, last = line.instants[0], line.instants[-1]
    has_words_between = re.search(r"[a-z]{2}", line.text[first.end : last.start])
    return len(line.spans) == 1 and not has_words_between


def _anchor(line: Timeline) -> list[TimePhrase]:
    """Of a start and an end, the one that the story goes on from."""
    if len(line.instants) == 1:
        return line.instants
    if len(line.instants) > 2 or line.spans[0].start < line.instants[1].start:
        return []
    alike = [one for one in line.instants if event_in(one.clause) is event_in(line.question)]
    return alike[-1:] if alike and _is_shift(line.spans[0]) else line.instants[1:]


def _scene(line: Timeline) -> str:
    """A sentence such as `Je odpoledne.`"""
    return " ".join(re.findall(r"(?<=\bje )\w+(?= \|)", line.text))


def _counted(line: Timeline) -> tuple[list[TimePhrase], float]:
    """The spans, each as many times as it passes. None of them if a number is left unexplained."""
    spans, numbers = line.spans, line.other_numbers
    ordinal = _ORDINAL.search(line.question)
    cardinals = [number for number in numbers if not number.endswith(".")]
    if ordinal and not cardinals:
        return _up_to(int(ordinal[1]), line), LIKELY
    if len(spans) == 1 and line.says("repeating") and not _is_shift(spans[0]):
        return (spans, SURE) if line.asks("asks_next") and not numbers else ([], SURE)
    if not cardinals:
        spans, trust = _until_the_asked(line)
        return spans, min(trust, LIKELY) if numbers else trust
    if "za hodinu" in line.text:  # a speed
        return [], SURE
    if len(CUES["aside"].findall(line.text)) >= len(numbers) and not line.says("repeating"):
        return spans, LIKELY if len(spans) == 1 else GUESSED
    has_plain_numbers = all(number.isdecimal() for number in cardinals)
    is_aside = has_plain_numbers and len(spans) == 1 and not re.search(r"\b1 ", line.text)
    return spans if is_aside and not line.says("repeating") else [], GUESSED


def _until_the_asked(line: Timeline) -> tuple[list[TimePhrase], float]:
    """The story may go on past whom or what the question names."""
    overlaps = [line.overlap(span.before) for span in line.spans]
    last = max(range(len(overlaps)), key=lambda index: (overlaps[index], index))
    are_alike = len({span.preposition == "o" for span in line.spans}) == 1
    spans = line.spans[: last + 1] if are_alike else line.spans
    if len(spans) > 1 and sum(span.preposition == "o" for span in spans) > 1:
        return spans, GUESSED if "nez" in line.text else LIKELY
    return spans, SURE if spans == line.spans else LIKELY if _is_shift(spans[-1]) else GUESSED


def _up_to(ordinal: int, line: Timeline) -> list[TimePhrase]:
    """To the third lesson or the fourth boat."""
    pauses = [span for span in line.spans[1:] if tells(span, "pause") or "." in span.before]
    if len(line.spans) - len(pauses) != 1 or len(pauses) not in (0, 1, ordinal - 1):
        return []
    if len(pauses) == 1:
        pauses = [replace(pauses[0], count=ordinal - 1)]
    times = ordinal - (event_in(line.question) is not Event.FINISH)
    return [span for span in (replace(line.spans[0], count=times), *pauses) if span.count]


def _is_shift(span: TimePhrase) -> bool:
    return tells(span, "adding") or tells(span, "subtracting") or span.preposition == "o"


def _course(line: Timeline, anchor: TimePhrase, span: TimePhrase) -> Course:
    if line.says("fast") != line.says("slow") and line.says("timepiece"):
        ahead = FORWARDS if line.says("fast") else BACKWARDS
        if line.asks("asks_true") or (not tells(span, "adding") and "posun" not in line.text):
            is_shown = "ukaz" in line.question and not line.asks("asks_true")
            return Course(ahead if is_shown else -ahead)
    if sign := _stated_sign(line, anchor, span):
        return _from_the_anchor(line, anchor, span, sign)
    return _along_the_story(line, anchor, span)


def _stated_sign(line: Timeline, anchor: TimePhrase, span: TimePhrase) -> int:
    following = " ".join(span.after.split()[: 2 if span.preposition == "o" else 1])
    if (
        tells(span, "subtracting")
        or CUES["earlier"].search(following)
        or span.preposition == "pred"
    ):
        return BACKWARDS
    if tells(span, "adding") or tells(span, "delay") or CUES["later"].match(following):
        return FORWARDS
    if span.preposition == "o" and (later := tells(span, "later")) != tells(span, "earlier"):
        return FORWARDS if later else BACKWARDS
    if span.preposition in ("za", "po"):
        event = event_in(span.clause)
        is_asked = span.start > line.question_start or (event and event is event_in(line.question))
        if is_asked or event_in(anchor.clause) is Event.NOW or _share_a_clause(anchor, span):
            return FORWARDS
    return 0


def _share_a_clause(anchor: TimePhrase, span: TimePhrase) -> bool:
    return span.start - len(span.before) - 1 <= anchor.start <= span.end + len(span.after)


def _from_the_anchor(line: Timeline, anchor: TimePhrase, span: TimePhrase, sign: int) -> Course:
    """`o 10 minut později` leads away from the known time, unless that is the later one."""
    if tells(span, "delay"):
        is_plan_asked = line.asks("asks_planned") and not tells(anchor, "asks_planned")
        return Course(-sign if is_plan_asked else sign)
    reference = _REFERENCE.search(span.after)
    if _share_a_clause(anchor, span):
        is_order = tells(span, "adding") or tells(span, "subtracting")
        if (
            is_order
            or span.start > line.question_start
            or (reference and anchor.start > span.start)
        ):
            return Course(sign)
        return Course(-sign, LIKELY)
    if span.start > line.question_start:
        return Course(sign)
    if span.before.startswith("kdyby"):
        return Course(-sign, LIKELY)
    if tells(span, "restating") or (
        reference and line.overlap(reference[1]) > line.overlap(span.before)
    ):
        return Course(-sign, LIKELY)
    is_apart = "|" in line.text[min(anchor.end, span.end) : max(anchor.start, span.start)]
    is_plain = is_apart or line.overlap(span.clause) or tells(anchor, "asks_planned")
    if line.asks("asks_planned") and not is_plain:
        return Course(-sign, LIKELY)
    return Course(sign, SURE if is_plain and not reference else LIKELY)


def _along_the_story(line: Timeline, anchor: TimePhrase, span: TimePhrase) -> Course:
    known, asked = event_in(anchor.clause), event_in(line.question)
    asked = None if asked is Event.NOW else asked
    is_stay = tells(span, "stay") and not tells(span, "travel")
    if line.says("repeating") and (line.asks("asks_next") or _ORDINAL.search(line.question)):
        return Course(FORWARDS)
    if line.asks("asks_deadline") and asked not in (Event.ARRIVE, Event.FINISH):
        is_due = asked or "nejpozdeji" in line.question
        if is_due and (known, asked) != (Event.BEGIN, Event.BEGIN):
            return Course(BACKWARDS)
    if line.asks("getting_up") and not line.says("sleep"):
        return Course(BACKWARDS, LIKELY if line.asks("asks_deadline") else GUESSED)
    if is_stay and asked is Event.LEAVE:
        return Course(FORWARDS, LIKELY)
    if is_stay and known is Event.LEAVE and asked is Event.ARRIVE and len(line.spans) == 1:
        return Course(FORWARDS if _AWAY.search(line.text) else BACKWARDS, GUESSED)
    if known in (Event.BEGIN, Event.LEAVE) and asked is Event.LEAVE and tells(span, "travel"):
        return Course(BACKWARDS, LIKELY if len(line.spans) == 1 else GUESSED)
    if asked is Event.BEGIN and (tells(span, "pause") or line.asks("asks_next")):
        return Course(FORWARDS, GUESSED if len(line.spans) > 1 else LIKELY)
    return _COURSES.get((known, asked), Course(FORWARDS, GUESSED))

"""Sums and series of times: `14:30 + 45 min = ___` and `8:00, 8:25, 8:50, ___`."""

import re
from itertools import pairwise

from slovka_core.answers.kinds import Listing
from slovka_core.answers.working import Working
from slovka_models.plans.clock.mentions import DAY, TimePhrase
from slovka_models.plans.clock.timeline import Finding, Timeline
from slovka_models.plans.clock.writing import duration, time_of_day, write_span, write_time

# In a text's shape, T is a time, S a span and X the gap.
_GAP = re.compile(r"(?:___|\?|\bx\b)(?: (?:h|hod|min|minut|hodin)\b(?: ___ min\w*)?| : ___)?")
_EQUATION = re.compile(r"[^TSX+=]*?([TSX](?: [-+] [TSX])+)(?: =(?: ([TSX]))?)?[ |]*")
_INSTRUCTION = re.compile(r"^[^TSX]*")  # may hold a number: `Doplň další 2 časy`
_SERIES = re.compile(r"[^TSX]*((?:[TX] [,;] ){2,}[TX])[ ,|]*")


def solve_sum(line: Timeline) -> Finding | None:
    known = sorted(line.instants + line.spans, key=lambda mention: mention.start)
    shape = _shape(line, known)
    if not line.spans and "=" not in shape:
        shape = _INSTRUCTION.sub("", shape)
    if not line.instants or re.search(r"\d", shape):
        return None
    if series := _SERIES.fullmatch(shape):
        return _continue(re.findall("[TX]", series[1]), known)
    if re.search(r"T - T(?! =)", shape) and known[0].seconds < known[1].seconds:
        return None  # from the one to the other
    equation = _EQUATION.fullmatch(shape)
    if not equation:
        return None
    terms = [
        (-1 if sign == "-" else 1, kind) for sign, kind in re.findall(r"([-+]?) ?(\w)", equation[1])
    ]
    terms.append((-1, equation[2] or "X"))
    gaps = [sign for sign, kind in terms if kind == "X"]
    if len(gaps) != 1:
        return None
    told = [(sign, kind) for sign, kind in terms if kind != "X"]
    seconds = -gaps[0] * sum(sign * one.seconds for (sign, _), one in zip(told, known, strict=True))
    # Times on both sides cancel out, and leave a span.
    times = -gaps[0] * sum(sign for sign, kind in told if kind == "T")
    written = [
        write_time(one.seconds) if one in line.instants else write_span(one.seconds)
        for one in known
    ]

    def step(result: str) -> list[str]:
        values = iter(written)
        whole = f"{equation[1]} = {equation[2] or 'X'}"
        return [re.sub("[TSX]", lambda kind: result if kind[0] == "X" else next(values), whole)]

    if times == 0:
        return Finding(duration(seconds % DAY, step(write_span(seconds % DAY)), line.text))
    answer = time_of_day(seconds, is_on_dial=False)
    return Finding(Working(answer, step(str(answer)))) if answer and times == 1 else None


def _shape(line: Timeline, known: list[TimePhrase]) -> str:
    shape = line.text
    for mention in reversed(known):
        kind = "T" if mention in line.instants else "S"
        shape = shape[: mention.start] + kind + shape[mention.end :]
    return _GAP.sub("X", shape.replace("–", "-"))


def _continue(places: list[str], known: list[TimePhrase]) -> Finding | None:
    positions = [index for index, place in enumerate(places) if place == "T"]
    told = list(zip(positions, (mention.seconds for mention in known), strict=True))
    strides = {divmod(later - earlier, j - i) for (i, earlier), (j, later) in pairwise(told)}
    if len(strides) != 1 or "X" not in places or (stride := strides.pop())[1]:
        return None
    missing = [
        time_of_day(told[0][1] + (index - told[0][0]) * stride[0], known[0].is_on_dial)
        for index, place in enumerate(places)
        if place == "X"
    ]
    times = tuple(time for time in missing if time)
    if len(times) < len(missing):
        return None
    step = f"vždy o {write_span(abs(stride[0]))} {'později' if stride[0] > 0 else 'dříve'}"
    return Finding(Working(times[0] if len(times) == 1 else Listing(times), [step]))

"""The stretch between two times: which comes first, and whether noon or midnight lies between."""

from typing import NamedTuple

from slovka_core.numbers import Exact
from slovka_models.plans.clock.mentions import DAY, HALF_DAY, HOUR, TimePhrase
from slovka_models.plans.clock.timeline import Event, event_in, tells
from slovka_models.plans.clock.weekdays import weekday_in
from slovka_models.plans.clock.writing import write_span, write_time
from slovka_models.plans.plan import GUESSED, SURE

_OPENING = (Event.BEGIN, Event.LEAVE)
_CLOSING = (Event.FINISH, Event.ARRIVE)


class Stretch(NamedTuple):
    seconds: Exact
    step: str
    trust: float = SURE


def stretch(first: TimePhrase, second: TimePhrase) -> Stretch:
    """The two are in the order of telling."""
    if days := _days_between(first, second):
        return _between(first, second, second.seconds - first.seconds + days * DAY, SURE)
    if _is_told_backwards(first, second):
        first, second = second, first
    length = (second.seconds - first.seconds) % DAY
    is_in_order = _is_in_order(first, second)
    if _goes_round_the_dial(first, second):
        length = length % HALF_DAY or HALF_DAY
        if not is_in_order and length > HALF_DAY * 3 // 4 and first.is_on_dial:
            return _between(second, first, HALF_DAY - length, GUESSED)
        may_be_all_day = not first.is_in_quarters and _shares_daypart(first, second, "vecer")
        is_sure = length < HALF_DAY and not may_be_all_day  # a shop opens `od 7 do 9 večer` too
        return _between(first, second, length, SURE if is_sure else GUESSED)
    if second.seconds < first.seconds and length > HALF_DAY and not is_in_order:
        return _between(second, first, DAY - length, SURE if length > 18 * HOUR else GUESSED)
    return _between(first, second, length or DAY, SURE if length else GUESSED)


def _between(first: TimePhrase, second: TimePhrase, length: Exact, trust: float) -> Stretch:
    start, end = write_time(first.seconds), write_time(first.seconds + length)
    if first.seconds + length > DAY:
        step = f"od {start} do {write_time(second.seconds)}: {write_span(length)}"
    else:
        step = f"{end} - {start} = {write_span(length)}"
    return Stretch(length, step, trust)


def _is_told_backwards(first: TimePhrase, second: TimePhrase) -> bool:
    if "od" in (first.preposition, second.preposition):
        return first.preposition != "od"
    earlier, later = event_in(first.clause), event_in(second.clause)
    if later is Event.NOW and earlier is not Event.NOW:
        return not 0 < second.seconds - first.seconds < HALF_DAY // 2
    if first.preposition == "do" and second.preposition != "do":
        return True
    is_reversed = earlier in _CLOSING and later in _OPENING
    return (
        is_reversed
        and (earlier is Event.FINISH) == (later is Event.BEGIN)
        and (0 < first.seconds - second.seconds < HALF_DAY // 2)
    )


def _is_in_order(first: TimePhrase, second: TimePhrase) -> bool:
    if first.preposition == "od" or second.preposition == "do":
        return True
    return event_in(first.clause) in _OPENING and event_in(second.clause) in _CLOSING


def _days_between(first: TimePhrase, second: TimePhrase) -> int:
    start, end = weekday_in(first.before[-16:]), weekday_in(second.before[-16:])
    if start is not None and end is not None:
        return (end - start) % 7
    return int(tells(second, "next_day"))


def _shares_daypart(first: TimePhrase, second: TimePhrase, *dayparts: str) -> bool:
    """Both ends of `od 2 do 5 odpoledne` are in the afternoon, unlike those of `od 6 do 22`."""
    return first.preposition == "od" and second.after.startswith(dayparts)


def _goes_round_the_dial(first: TimePhrase, second: TimePhrase) -> bool:
    """Whether either time may be twelve hours off what it says."""
    if first.seconds < second.seconds < first.seconds + HALF_DAY:
        return False
    if second.is_on_dial and first.seconds >= 13 * HOUR:
        is_same_evening = second.seconds + HALF_DAY > first.seconds
        return is_same_evening and (first.seconds < 18 * HOUR or second.is_in_quarters)
    if second.is_on_dial:
        return second.seconds <= first.seconds
    if first.is_on_dial:
        is_near = first.is_in_quarters or _shares_daypart(first, second, "odpoledne", "vecer")
        return not second.seconds or (is_near and second.seconds > first.seconds)
    is_early = second.seconds < first.seconds < 13 * HOUR
    return is_early and second.is_digital and _is_in_order(first, second)

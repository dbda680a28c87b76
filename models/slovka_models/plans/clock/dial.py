"""The hands of a clock, and one time in other words."""

import re

from slovka_core.answers.kinds import Listing, Quantity, TimeOfDay
from slovka_core.answers.working import Working
from slovka_models.plans.clock.mentions import CUES, HALF_DAY, HOUR, MINUTE, place_in_day, without
from slovka_models.plans.clock.timeline import Event, Finding, Timeline, event_in
from slovka_models.plans.clock.writing import duration, time_of_day, write_time
from slovka_models.plans.transcript import Transcript

_HOURS = "jednu dvě tři čtyři pět šest sedm osm devět deset jedenáct dvanáct".split()
_HALVES = "jedné druhé třetí čtvrté páté šesté sedmé osmé deváté desáté jedenácté dvanácté".split()
_FIGURES = "jednic dvoj troj ctyr pet sest sedmic osmic devit desit jedenact dvanact".split()
_FIGURE = re.compile(rf"\b({'|'.join(_FIGURES)})(?:k[ayu]|ce|kou)\b")
_FILLER = r"(?: [a-z]+){0,4}?"
_POINTING = rf"{_FILLER} (na|za|pred|mezi|ke?)(?: cisl\w+)? (\d\d?)\.?(?: a (\d\d?)\.?)?(?!\S)"
_HOUR_HAND = re.compile(CUES["hour_hand"].pattern + _POINTING)
_MINUTE_HAND = re.compile(CUES["minute_hand"].pattern + _POINTING)
_BOTH_HANDS = re.compile(rf"obe rucicky{_FILLER} na 12(?!\S)")
_MOVE = re.compile(r"\b(?:ze?|od) (?:cisl\w+ )?(\d\d?) (?:na|ke?|do) (?:cisl\w+ )?(\d\d?)(?!\S)")
_ASKS_FIGURE = re.compile(r"\b(?:kam|kde|na (?:kter|jak)\w+ cisl\w+)\b")


def read_hands(transcript: Transcript) -> Transcript:
    """With the figures of the dial in digits, and the time that the hands show in their place."""
    text = _FIGURE.sub(lambda name: str(_FIGURES.index(name[1]) + 1), transcript.text)
    text = _BOTH_HANDS.sub("| je 12 h", text)
    short, long = _HOUR_HAND.search(text), _MINUTE_HAND.search(text)
    if short and long and long[1] == "na" and max(int(short[2]), int(long[2])) <= 12:
        minutes, figure = int(long[2]) % 12 * 5, int(short[2])
        if short[1] in ("pred", "k", "ke") or (short[3] and int(short[3]) % 12 + 1 == figure):
            figure = figure - 1 or 12
        if (short[1] == "na") == (minutes == 0):
            shown = f"| je {figure} h {minutes} min"
            text = text.replace(short[0], shown).replace(long[0], "")
    return Transcript(" ".join(text.split()), ())


def follow_hand(line: Timeline) -> Finding | None:
    """How long a hand takes from one figure to another, or where it points at a time."""
    is_long = line.says("minute_hand")
    if is_long == line.says("hour_hand") or line.spans:
        return None
    per_figure = 5 * MINUTE if is_long else HOUR
    move = _MOVE.search(line.text)
    if move and line.asks_span and len(re.findall(r"\d+", line.text)) == 2:
        figures = (int(move[2]) - int(move[1])) % 12 or 12
        step = (
            f"{figures} · 5 min = {figures * 5} min"
            if is_long
            else f"{figures} · 1 h = {figures} h"
        )
        return Finding(duration(figures * per_figure, [step], line.question))
    if len(line.instants) == 1 and not line.other_numbers and _ASKS_FIGURE.search(line.text):
        seconds = line.instants[0].seconds
        if seconds % per_figure == 0:
            figure = seconds // per_figure % 12 or 12
            return Finding(
                Working(Quantity(figure), [f"{write_time(seconds)}: ručička je na {figure}"])
            )
    return None


def respell(line: Timeline) -> Finding | None:
    """`Zapiš digitálně: čtvrt na osm ráno` and `Řekni slovy: 10:45`."""
    if line.spans or line.other_numbers or not line.instants:
        return None
    rest = without(line.text, line.instants)
    is_ordered = line.says("asks_respelling") and not (line.asks_span and len(line.instants) > 1)
    is_row = not re.search(r"#[^#]*[a-z]{2}[^#]*#", CUES["daypart"].sub("", rest))
    is_told = rest.count("|") > 1 or ":" in rest
    is_asked = CUES["asks_the_time"].search(rest) or (
        line.asks_time and not line.asks_span and is_told
    )
    if not (is_ordered or is_asked) or not is_row or line.says("moves_on"):
        return None
    if event_in(line.question) not in (None, Event.NOW) or re.search(
        r"kolik (?:minut|(?!hodin|bude|ukaz)\w{4})", rest
    ):
        return None
    answers: list[TimeOfDay | None] = []
    for instant in line.instants:
        placed = place_in_day(instant.seconds, rest) if instant.is_on_dial else None
        if instant.is_on_dial and line.says("asks_both"):
            answers += [time_of_day(instant.seconds + half, False) for half in (0, HALF_DAY)]
        elif placed is not None:
            answers.append(time_of_day(placed, False))
        else:
            is_spoken = instant.is_digital and not re.search(r"digitaln|24 ?hodinov", line.question)
            answers.append(time_of_day(instant.seconds, instant.is_on_dial or is_spoken))
    times = tuple(answer for answer in answers if answer)
    if len(times) < len(answers):
        return None
    steps = [f"{_in_words(time)} = {time}" for time in times]
    return Finding(Working(times[0] if len(times) == 1 else Listing(times), steps))


def _in_words(time: TimeOfDay) -> str:
    hours, minutes = divmod(time.minutes, 60)
    quarters = {
        15: f"čtvrt na {_HOURS[hours % 12]}",
        30: f"půl {_HALVES[hours % 12]}",
        45: f"tři čtvrtě na {_HOURS[hours % 12]}",
    }
    return quarters.get(minutes) or f"{hours} h {minutes} min".removesuffix(" 0 min")

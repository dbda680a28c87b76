"""Times of day, durations and days of the week."""

from collections.abc import Sequence

from slovka_core.answers.expressions import Expression
from slovka_core.answers.working import Working
from slovka_core.knowledge.units import UNITS
from slovka_core.numbers import divide
from slovka_core.parts.part import Part
from slovka_models.plans.clock.dial import follow_hand, read_hands, respell
from slovka_models.plans.clock.durations import find_duration
from slovka_models.plans.clock.mentions import CUES, HOUR, find_instants
from slovka_models.plans.clock.stretches import stretch
from slovka_models.plans.clock.sums import solve_sum
from slovka_models.plans.clock.timeline import Finding, Timeline, read_timeline
from slovka_models.plans.clock.times import find_time
from slovka_models.plans.clock.weekdays import find_weekday
from slovka_models.plans.plain import plain_plan
from slovka_models.plans.plan import Plan, stated
from slovka_models.plans.transcript import Edit, Transcript, folded, transcribe

_MOST_MENTIONS = 24


def plan_clock(part: Part) -> Plan | None:
    text = part.text
    words = folded(text)
    may_ask_day = ("den" in words or "__" in words) and CUES["hint_weekday"].search(words)
    if may_ask_day and (weekday := find_weekday(transcribe(text))):
        return stated(*weekday)
    if not CUES["hint_clock"].search(words):
        return None
    transcript = transcribe(text)
    has_hands = "rucick" in transcript.text and "rucickov" not in transcript.text
    if not has_hands and not find_instants(transcript.text):
        return None
    line = read_timeline(read_hands(transcript) if has_hands else transcript)
    if line.says("foreign") or len(line.instants + line.spans) > _MOST_MENTIONS:
        return _refusal(line)
    if finding := (has_hands and follow_hand(line)) or _find(line):
        return stated(*finding)
    return (None if has_hands else _with_lengths(part, transcript, line)) or _refusal(line)


def _refusal(line: Timeline) -> Plan | None:
    """The story solvers count with 8:15 as with any two numbers, so they get no time to find."""
    has_minutes = any(one.is_digital or one.is_in_quarters for one in line.instants)
    wants_time = (line.asks_time and not line.asks_span) or line.says("stopwatch")
    return Plan([], lambda _: None) if has_minutes and wants_time else None


def _find(line: Timeline) -> Finding | None:
    if not line.instants:
        return None
    # `Kolik hodin` asks for either: a time where one is told, and a span between two.
    wants_span = line.asks_span and (len(line.instants) > 1 or not line.asks_time)
    return (
        solve_sum(line)
        or (find_duration(line) if wants_span else None)
        or (find_time(line) if line.asks_time and not wants_span else None)
        or respell(line)
    )


def _with_lengths(part: Part, transcript: Transcript, line: Timeline) -> Plan | None:
    """`Čte denně od 19:40 do 20:05` is for the story solvers `Čte denně 25 minut`."""
    starts, ends = line.instants[::2], line.instants[1::2]
    if not ends or len(starts) != len(ends) or (line.asks_time and not line.asks_span):
        return None
    pairs = list(zip(starts, ends, strict=True))
    if any(line.text[a.end : b.start] != " do " or a.preposition != "od" for a, b in pairs):
        return None
    if not (line.other_numbers or line.spans or line.asks("asks_more")):
        return None
    stretches = [stretch(*pair) for pair in pairs]
    is_in_hours = "minut" not in line.text and not any(one.seconds % HOUR for one in stretches)
    unit, word = (UNITS["h"], "hodin") if is_in_hours else (UNITS["min"], "minut")
    edits = [
        Edit(start.start - len("od "), end.end, f"{divide(one.seconds, unit.size)} {word}")
        for (start, end), one in zip(pairs, stretches, strict=True)
    ]

    plain = plain_plan(part)

    def conclude(expressions: Sequence[Expression]) -> Working | None:
        working = plain.conclude(expressions)
        return working and working._replace(steps=[one.step for one in stretches] + working.steps)

    return Plan([transcript.rewritten(edits)], conclude)

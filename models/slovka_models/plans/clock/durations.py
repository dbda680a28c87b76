"""How long: the stretch between two times, less its breaks, or set against another stretch."""

import re

from slovka_models.plans.clock.mentions import CUES, HOUR, TimePhrase
from slovka_models.plans.clock.stretches import stretch
from slovka_models.plans.clock.timeline import (
    Finding,
    Timeline,
    tells,
)
from slovka_models.plans.clock.weekdays import weekday_in
from slovka_models.plans.clock.writing import duration, write_span, write_time
from slovka_models.plans.plan import GUESSED, LIKELY, SURE


def find_duration(line: Timeline) -> Finding | None:
    has_others = any(not number.endswith(".") for number in line.other_numbers)
    if has_others and not _are_asides(line):
        return None
    if len(line.instants) == 1 and not line.spans:
        return _to_the_hour(line)
    pairs = _pairs(line)
    if not pairs or _asks_for_more(line, len(pairs)):
        return None
    stretches = [stretch(*pair) for pair in pairs]
    steps = [one.step for one in stretches]
    trust = min(one.trust for one in stretches)
    if has_others:
        trust = min(trust, LIKELY)
    if 2 * len(pairs) < len(line.instants):
        trust = min(trust, LIKELY if len(line.instants) == 4 else GUESSED)
    terms = [
        (_sign_of_stretch(line, pairs[0], pair), one.seconds)
        for pair, one in zip(pairs, stretches, strict=True)
    ]
    for span in line.spans:
        sign, span_trust = _sign_of_span(line, span)
        terms.append((sign, span.seconds * span.count))
        trust = min(trust, span_trust)
    if not all(sign for sign, _ in terms[1:]):
        return None
    total = terms[0][1]
    for sign, seconds in terms[1:]:
        first, second = (total, seconds) if sign > 0 else (max(total, seconds), min(total, seconds))
        total = first + sign * second
        sum_ = f"{write_span(first)} {'+' if sign > 0 else '-'} {write_span(second)}"
        steps.append(f"{sum_} = {write_span(total)}")
    return Finding(duration(total, steps, line.text[line.question_start :]), trust)


def _are_asides(line: Timeline) -> bool:
    """Whether the other numbers are kilometres, degrees or the number of a bus."""
    asides = CUES["aside"].findall(line.text)
    is_plain = not line.spans and not line.says("repeating") and not re.search(r"\d", line.question)
    return is_plain and len(asides) >= len(line.other_numbers)


def _to_the_hour(line: Timeline) -> Finding | None:
    if not line.asks("asks_full_hour"):
        return None
    seconds = line.instants[0].seconds
    missing = -seconds % HOUR
    step = f"{write_time(seconds + missing)} - {write_time(seconds)} = {write_span(missing)}"
    return Finding(duration(missing, [step], line.question))


def _asks_for_more(line: Timeline, stretches: int) -> bool:
    """`Kolik hodin za týden?` and `Jak dlouho bylo zavřeno?`"""
    if stretches > 1 and line.asks("asks_sum"):
        return False
    story = line.text[: line.question_start].split()
    days = [word for word in line.text.split() if weekday_in(word) is not None]
    unplaced = len(days) > sum(weekday_in(one.clause) is not None for one in line.instants)
    return unplaced or any(word not in story for word in CUES["asks_more"].findall(line.question))


def _pairs(line: Timeline) -> list[tuple[TimePhrase, TimePhrase]]:
    """The times that bound each stretch in question."""
    instants = line.instants
    if len(instants) == 2 and re.search(r"rozdil|\blisi\b", line.text):
        earlier, later = sorted(instants, key=lambda instant: instant.seconds)
        return [(earlier, later)]
    if len(instants) == 2:
        return [(instants[0], instants[1])]
    if len(instants) % 2:
        named = [one for one in instants if _is_named(line, one)]
        return [(named[0], named[1])] if len(named) == 2 else []
    pairs = list(zip(instants[::2], instants[1::2], strict=True))
    if len(pairs) == 2 and (line.asks("asks_difference") or _is_within(*pairs)):
        return [] if line.asks("pause") else pairs
    if len(pairs) == 2 and line.asks("pause") and not any(tells(one, "pause") for one in instants):
        return [(instants[1], instants[2])]
    scores = [line.overlap(f"{first.clause} {second.clause}") for first, second in pairs]
    if line.asks("asks_sum") or not pairs or _are_of_one_doing(line, pairs):
        return pairs
    return [pairs[scores.index(max(scores))]] if scores.count(max(scores)) == 1 else []


def _are_of_one_doing(line: Timeline, pairs: list[tuple[TimePhrase, TimePhrase]]) -> bool:
    """`Ordinuje od 8 do 12 a odpoledne od 13 do 15`, where the question picks neither."""
    if line.asks("daypart") or weekday_in(line.question) is not None:
        return False
    words = [word for start, _ in pairs[1:] for word in start.before.split()]
    return all(CUES["goes_on"].match(word) or weekday_in(word) is not None for word in words)


def _is_named(line: Timeline, instant: TimePhrase) -> bool:
    return instant.start > line.question_start or line.overlap(instant.clause) > 0


def _is_within(whole: tuple[TimePhrase, TimePhrase], part: tuple[TimePhrase, TimePhrase]) -> bool:
    is_inside = whole[0].seconds < part[0].seconds < part[1].seconds < whole[1].seconds
    return is_inside and tells(part[0], "pause")


def _sign_of_stretch(
    line: Timeline, first: tuple[TimePhrase, TimePhrase], other: tuple[TimePhrase, TimePhrase]
) -> int:
    return -1 if line.asks("asks_difference") or _is_within(first, other) else 1


def _sign_of_span(line: Timeline, span: TimePhrase) -> tuple[int, float]:
    """Nought where it is not clear what the span does to the stretch."""
    if span.preposition == "o" and tells(span, "later") != tells(span, "earlier"):
        return (1 if tells(span, "later") else -1), GUESSED
    if tells(span, "delay") or tells(span, "repeating") or span.preposition in ("o", "za", "po"):
        return 0, SURE
    if line.asks("asks_sum") and not tells(span, "pause"):
        return 0, SURE
    return -1, LIKELY if tells(span, "pause") or line.asks("asks_spare") else GUESSED

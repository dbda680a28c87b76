"""Stories that mix units: every measure is first converted to the smallest unit."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from slovka_core.answers.expressions import Expression, Operation, evaluate
from slovka_core.answers.kinds import Quantity
from slovka_core.answers.working import Working
from slovka_core.knowledge.units import UNITS, Unit, convert, read_unit, read_unit_phrase
from slovka_core.numbers import Exact, read_decimal, simplify
from slovka_core.parts.asked import asked_by
from slovka_core.parts.forms import is_bare
from slovka_core.parts.part import Part
from slovka_models.plans.measures.words import CUES, only_restates
from slovka_models.plans.measures.workings import worked_out
from slovka_models.plans.plan import LIKELY, Plan, stated
from slovka_models.plans.transcript import (
    NUMBER,
    SHARE,
    SHARES,
    Edit,
    Transcript,
    folded,
    transcribe,
)

_DIMENSIONS = ("length", "mass", "volume", "area", "time")
_WORD = re.compile(r"[a-z]{2,}2?|(?<=[0-9k] )[a-z]2?|(?<=[0-9])[a-z]2?")
_AMOUNT = re.compile(
    rf"(?<!\S)(?:(?P<share>{SHARE})|(?P<number>{NUMBER})(?P<half> a pul)?)"
    r"(?: |(?<=pul))(?=(\S+(?: \S+)?))"
)
_SIZED = re.compile(r"(\w+?)ov(?:[aeyi]|ou|ych|eho|em|ymi?)")
_ASKED = re.compile(
    r"(?:\bkolik(?: (?:je|to|celkem|jeste|celych))*|\bve?|___|\bpomoci)"
    r" (?=(\S+(?: \S+)?))"
)
_NOUN_ASKED = re.compile(r"\bkolika? (\w+)")


class ToldMeasure(NamedTuple):
    terms: tuple[tuple[Exact, Unit], ...]  # `3 m 20 cm` has two
    start: int
    end: int

    def size_in(self, unit: Unit) -> Exact:
        return simplify(sum(convert(value, own, unit) for value, own in self.terms))

    def __str__(self) -> str:
        return " ".join(str(Quantity(*term)) for term in self.terms)


def plan_units(part: Part) -> Plan | None:
    if not _may_mix_units(folded(part.text)) or is_bare(part):
        return None
    asked = asked_by(part)
    if asked.kind not in (Quantity, None) and not part.options:
        return None
    transcript, question = transcribe(part.text), transcribe(part.question).text
    named = asked.phrasing.named_units or _units_named(part, question)
    found = list(_find_measures(transcript.text))
    dimension = named[0].dimension if named else _dimension_asked(question, transcript.text, found)
    measures = [one for one in found if one.terms[0][1].dimension == dimension]
    told = [unit for one in measures for _, unit in one.terms]
    if not measures or re.search(r"\d:\d", transcript.text) or len({*told, *named}) < 2:
        return None
    unit = min(told + named, key=lambda unit: unit.size)
    wanted = named[0] if len(named) == 1 else unit
    changed = [one for one in measures if [own for _, own in one.terms] != [unit]]
    edits = [Edit(one.start, one.end, str(Quantity(one.size_in(unit), unit))) for one in changed]
    conversions = [f"{one} = {edit.replacement}" for one, edit in zip(changed, edits, strict=True)]

    def conclude(expressions: Sequence[Expression]) -> Working:
        [expression] = expressions
        own, lines, _ = worked_out(expression, unit)
        lines = conversions + (lines if isinstance(expression, Operation) else [])
        if len(named) > 1:
            larger, rest = divmod(evaluate(expression), convert(1, named[0], unit))
            both = f"{Quantity(larger, named[0])} {Quantity(rest, unit)}"
            return Working(own, [*lines, f"{own} = {both}"], expression)
        if wanted == unit:
            return Working(own, lines or [str(own)], expression)
        answer = Quantity(simplify(convert(evaluate(expression), unit, wanted)), wanted)
        return Working(answer, [*lines, f"{own} = {answer}"])

    rest = transcript.text[: measures[0].start] + transcript.text[measures[0].end :]
    if not CUES["quantity"].search(rest):
        is_restated = (
            named
            and not part.previous
            and not CUES["computing"].search(rest)
            and only_restates(part, question)
        )
        return stated(conclude([measures[0].size_in(unit)]), LIKELY) if is_restated else None
    if not _gains_by_converting(transcript.text, measures, named):
        return None
    return Plan([transcript.rewritten([*edits, *_asking_in(unit, transcript)])], conclude)


def _may_mix_units(text: str) -> bool:
    units = set(filter(None, map(read_unit, _WORD.findall(text))))
    measured = [unit.dimension for unit in units if unit.dimension in _DIMENSIONS]
    if measured and any(sized in text for sized in ("litrov", "metrov", "kilov", "ctverec")):
        return True
    return len(measured) != len(set(measured)) or "area" in measured


def _units_named(part: Part, question: str) -> list[Unit]:
    """`Přepiš tento údaj v centimetrech.`"""
    if not only_restates(part, question) or CUES["quantity"].search(question):
        return []
    return [unit for word in question.split() if len(word) > 1 and (unit := read_unit(word))]


def _find_measures(text: str) -> Iterator[ToldMeasure]:
    last: ToldMeasure | None = None
    for amount in _AMOUNT.finditer(text):
        words = amount[4].split()
        if not (phrase := _unit_of(words, text)):
            continue
        unit, length = phrase
        value = SHARES.get(amount["share"]) or read_decimal(amount["number"])
        term = (value + SHARES["pul"] if amount["half"] else value), unit
        end = amount.end() + len(" ".join(words[:length]))
        if last and text[last.end : amount.start()] in (" ", " a ") and _completes(last, *term):
            last = ToldMeasure((*last.terms, term), last.start, end)
            continue
        if last:
            yield last
        last = ToldMeasure((term,), amount.start(), end)
    if last:
        yield last


def _unit_of(words: list[str], text: str) -> tuple[Unit, int] | None:
    if words[0] == "a":  # an are, or the word `and`
        return (UNITS["ar"], 1) if "m2" in text and not words[-1].isdecimal() else None
    if sized := _SIZED.fullmatch(words[0]):
        words = ["kilo" if sized[1] == "kil" else sized[1]]
    phrase = read_unit_phrase(words)
    is_known = phrase and phrase[0].dimension in _DIMENSIONS
    return phrase if is_known and not (words[0] == "s" and len(words[-1]) > 2) else None


def _completes(measure: ToldMeasure, value: Exact, unit: Unit) -> bool:
    larger = measure.terms[-1][1]
    return larger.dimension == unit.dimension and value * unit.size < larger.size > unit.size


def _dimension_asked(question: str, text: str, measures: list[ToldMeasure]) -> str | None:
    """By a word such as `daleko`, by the stuff that was measured, or as the story's only one."""
    if "kolikrat" in question:
        return None
    told = {one.terms[0][1].dimension for one in measures}
    cued = [name for name in told if CUES[name].search(question)]
    noun = _NOUN_ASKED.search(question)
    is_amount = not noun or CUES["asks_amount"].search(question)
    if len(cued) == 1 and (is_amount or CUES[cued[0]].match(question, noun.start() if noun else 0)):
        return cued[0]
    for one in measures:
        stuff = text[one.end :].split()[:2]
        if noun and noun[1] in stuff and text[: one.start].split()[-1:] != ["po"]:
            return one.terms[0][1].dimension
    is_open = (
        noun
        and is_amount
        and " jich " not in question
        and "time" not in told
        and not re.search(r"\b(?:kc|korun\w*|stoj\w+|zaplat\w+)\b", text)
    )
    return told.pop() if is_open and len(told) == 1 else None


def _gains_by_converting(text: str, measures: list[ToldMeasure], named: list[Unit]) -> bool:
    """Not where the story solvers do as well, nor where a rate ties one unit to another."""
    units = {unit for one in measures for _, unit in one.terms}
    has_compound = any(len(one.terms) > 1 for one in measures)
    if any(unit.dimension == "time" for unit in units):
        is_of_the_clock = all(unit.size <= UNITS["h"].size for unit in (*units, *named))
        if not is_of_the_clock or CUES["rate"].search(text) or (named and not has_compound):
            return False
    if len(units) == 1 or len(measures) == 1:
        return len(named) != 1
    rest = text
    for one in reversed(measures):
        rest = rest[: one.start] + rest[one.end :]
    if re.search(
        r"\b(?:ze?|na|za) (?:tun[uy]|kil[oa]|kilogram\w*|litru?|metru?|kilometru?)\b", rest
    ):
        return False
    has_decimals = any(value.denominator > 1 for one in measures for value, _ in one.terms)
    return len(named) != 1 or has_compound or has_decimals or len(measures) == 2


def _asking_in(unit: Unit, transcript: Transcript) -> Iterator[Edit]:
    """`Kolik metrů a centimetrů` becomes `Kolik cm`."""
    text = transcript.text
    for asking in _ASKED.finditer(text):
        words = asking[1].split()
        phrase = read_unit_phrase(words)
        if not phrase or phrase[0].dimension != unit.dimension or words[0] == "s":
            continue
        end = asking.end() + len(" ".join(words[: phrase[1]]))
        second = re.compile(r" (?:a|___) (\w+)").match(text, end)
        if second and read_unit(second[1]):
            yield Edit(asking.end(), second.end(), unit.after(5))
        elif phrase[0] != unit:
            yield Edit(asking.end(), end, unit.after(5))

"""`6 500gramových balíčků` is for the story solvers `6 balíčků po 500 g`."""

import re

from slovka_core.knowledge.units import read_unit
from slovka_core.parts.part import Part
from slovka_models.plans.plain import plain_plan
from slovka_models.plans.plan import Plan
from slovka_models.plans.transcript import Edit, transcribe

_TWO_NUMBERS = re.compile(r"[0-9] [0-9]+-?[^\W0-9]{5}")
_COUNT_OF_SIZED = re.compile(r"(?<=\d )(\d+) ([a-z]+)ov(?:e|ych|ymi) ([a-z]+)")


def plan_sizes(part: Part) -> Plan | None:
    if not _TWO_NUMBERS.search(part.text):
        return None
    transcript = transcribe(part.text)
    edits = [
        Edit(*sized.span(), f"{transcript.written_at(sized.start(3))} po {sized[1]} {unit.symbol}")
        for sized in _COUNT_OF_SIZED.finditer(transcript.text)
        if (unit := read_unit(sized[2]))
    ]
    return plain_plan(part)._replace(questions=[transcript.rewritten(edits)]) if edits else None

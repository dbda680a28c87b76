"""Temperatures, floors and balances that go below nought.

The story solvers know no negative results. They get the story with every reading raised by one
amount, and the true levels are put back into their expression.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from slovka_core.answers.expressions import Expression, Operation, evaluate
from slovka_core.answers.kinds import Quantity
from slovka_core.answers.working import Working
from slovka_core.knowledge.units import UNITS, Unit
from slovka_core.numbers import Exact, absolute, read_decimal, write_number
from slovka_core.parts.asked import asked_by
from slovka_core.parts.forms import is_bare
from slovka_core.parts.part import Part
from slovka_models.plans.measures.words import CUES
from slovka_models.plans.measures.workings import put_back, worked_out
from slovka_models.plans.plan import LIKELY, Plan
from slovka_models.plans.transcript import NUMBER, Edit, folded, stems, transcribe

_BELOW, _ABOVE, _UNDERGROUND = (CUES[cue].pattern for cue in ("below", "above", "underground"))
_DEGREES = r"(?:°(?: c\b)?|stup(?:en|n[eui]\w*)(?: celsia)?)"
_TEMPERATURE = re.compile(
    rf"(?<!\S)(?P<change>o (?:\w+ )?)?(?P<frost>mraz )?(?:\+ )?(?P<number>-?{NUMBER})"
    rf"(?: {_DEGREES}|(?=(?: (?:,|a) -?\d+)+ {_DEGREES}))(?: (?P<below>{_BELOW})| {_ABOVE})?"
)
_FLOOR = re.compile(
    rf"(?<!\S)(?:(?P<number>-?\d+)\. (?P<deep>{_UNDERGROUND} )?(?:nadzemni\w* )?"
    rf"(?:patr\w+|podlazi|poschodi|(?P<cellar>suteren\w*))(?P<below> {_UNDERGROUND})?|prizemi)"
)
_AMOUNT = re.compile(
    rf"(?<!\S)(?P<debt>(?:dluh|minusu?) )?(?P<number>-?{NUMBER})(?= (?:kc|korun|bod))"
)
_HOLDING = re.compile(r"\b(?:mel|byl)\w? (?:\w+ )?na (?:uctu|konte) $")
_CREDIT = re.compile(rf"\b(?:prisl[oay] na (?:nej|ucet)|na (?:nej|ucet) prisl[oay]) ({NUMBER})\b")
_CHANGE = re.compile(rf"\bo (?:[a-z]+ )?({NUMBER})\b")
_DIRECTIONS = ("rising", "falling")


class Level(NamedTuple):
    value: Exact
    start: int
    end: int
    template: str  # how it is retold


def plan_below_zero(part: Part) -> Plan | None:
    if not CUES["hint_scale"].search(folded(part.text)) or is_bare(part):
        return None
    asked = asked_by(part)
    if asked.kind not in (Quantity, None) and not part.options:
        return None
    transcript, question = transcribe(part.text), transcribe(part.question).text
    text = transcript.text
    unit: Unit | None = asked.unit
    if levels := _temperatures(text):
        unit = (
            UNITS["°C"]
            if re.search(rf"{_DEGREES}|tepl|kolik (?:byl|bud|je|ukaz)", question)
            else unit
        )
    elif not (levels := _floors(text) or _balance(text, question)):
        return None
    told = {absolute(read_decimal(number)) for number in re.findall(rf"-?{NUMBER}", text)}
    margin = 10 * (3 * int(sum(told)) // 10 + 1)  # clear of every number that is told
    raised = {level.value + margin: level.value for level in levels}
    edits = [
        Edit(one.start, one.end, one.template.format(write_number(one.value + margin)))
        for one in levels
    ]
    side = CUES["below"].search(question) or CUES["above"].search(question)
    is_depth_asked = False
    if side and not re.search(r"\d \S+ (?:c )?$", question[: side.start()]):
        offset = len(text) - len(question)
        edits.append(Edit(offset + side.start(), offset + side.end(), ""))
        is_depth_asked = side.re is CUES["below"]

    def conclude(expressions: Sequence[Expression]) -> Working | None:
        if isinstance(expressions[0], Operation):
            expression = put_back(expressions[0], raised)
        else:  # another reading's bare value
            expression = expressions[0] - margin * (expressions[0] > margin / 2)
        try:
            working = worked_out(expression, unit)
            # The answer is a level, or a difference of two. Nothing else survives the raising.
            if evaluate(expressions[0]) - evaluate(expression) not in (0, margin):
                return None
        except ZeroDivisionError:
            return None
        if not is_depth_asked:
            return working
        depth = Quantity(-evaluate(expression), unit)
        return Working(depth, [*working.steps, f"{depth} pod nulou"]) if depth.value >= 0 else None

    if change := _after_changes(text, question, levels) or _after_payment(text, question, levels):
        return Plan([], lambda _: conclude([change]), LIKELY)
    return Plan([transcript.rewritten(edits)], conclude)


def _temperatures(text: str) -> list[Level]:
    """None of them unless the story may go below nought."""
    found = list(_TEMPERATURE.finditer(text))
    levels = [
        Level(_signed(one, one["below"] or one["frost"]), *one.span(), "{} °C")
        for one in found
        if not one["change"]
    ]
    if not levels or re.search(r"uh(?:el|l[uye])|krat|nasob|polovin|soucet|stupne (?:a|zak)", text):
        return []
    changes = sum(
        read_decimal(one["number"])
        for one in found
        if one["change"]
        and not CUES["rising"].search(text[max(0, one.start() - 20) : one.end() + 9])
    )
    warming = sum(read_decimal(one["number"]) for one in found if one["change"]) - changes
    lowest = min(level.value for level in levels)
    is_looking_back = CUES["looks_back"].search(text)
    is_cooled = lowest < (changes + warming if is_looking_back else changes - warming)
    is_repeated = changes and re.search(r"kazd|za hodinu", text) and re.search(r"kles|ochla", text)
    return levels if lowest <= 0 or is_cooled or (is_repeated and lowest < 10) else []


def _floors(text: str) -> list[Level]:
    levels = [
        Level(
            _signed(one, one["deep"] or one["cellar"] or one["below"]) if one["number"] else 0,
            *one.span(),
            "{}. " + ("patře" if text.endswith((" v ", " ve "), 0, one.start()) else "patra"),
        )
        for one in _FLOOR.finditer(text)
    ]
    change = _CHANGE.search(text) if CUES["falling"].search(text) else None
    descent = read_decimal(change[1]) if change else 0
    is_underground = any(level.value < 0 for level in levels)
    return levels if is_underground or (levels and levels[0].value < descent) else []


def _balance(text: str, question: str) -> list[Level]:
    first = _AMOUNT.search(text)
    if not first:
        return []
    value = _signed(first, first["debt"])
    is_first_held = re.search(r"\b(?:uct[ue]|konte|mel\w?|ma)\b", first.string[: first.end() + 20])
    may_go_below = CUES["balance"].search(question) and CUES["spending"].search(text)
    if not first["number"].startswith("-") and not (is_first_held and (value < 0 or may_go_below)):
        return []
    later = _AMOUNT.finditer(text, first.end())
    held = [first, *(one for one in later if _HOLDING.search(text, 0, one.start()))]
    return [Level(_signed(one, one["debt"]), *one.span(), "{}") for one in held]


def _signed(match: re.Match[str], is_below: str | None) -> Exact:
    value = read_decimal(match["number"])
    return -absolute(value) if is_below else value


def _after_changes(text: str, question: str, levels: list[Level]) -> Expression | None:
    """`Bylo -2 °C a ochladilo se o 6 °C` needs no story solver."""
    first = levels[0]
    clauses = re.split(r" (?:[|,]|a) ", text[first.end :])
    changes = [change for clause in clauses if (change := _CHANGE.search(clause))]
    numbers = re.findall(NUMBER, text[: first.start] + text[first.end :])
    if not changes or len(numbers) > len(changes) or CUES["looks_back"].search(text):
        return None
    asked = stems(question) - stems("stupnu teplota bylo")
    if text.endswith(" na ", 0, first.start) or any(asked & stems(c.string) for c in changes[:-1]):
        return None
    expression: Expression = first.value
    sign = ""
    for change in changes:
        is_rising, is_falling = (bool(CUES[cue].search(change.string)) for cue in _DIRECTIONS)
        sign = sign if is_rising == is_falling else "+" if is_rising else "-"
        if not sign:
            return None
        expression = Operation(sign, expression, read_decimal(change[1]))
    return expression


def _after_payment(text: str, question: str, levels: list[Level]) -> Expression | None:
    """The story solvers take `přišlo na něj 700 Kč` for a cost."""
    credit = _CREDIT.search(text, levels[0].end)
    is_plain = len(re.findall(NUMBER, text)) == 2 and re.search(r"\bna (?:uctu|konte)\b", question)
    if not credit or not is_plain or CUES["looks_back"].search(text):
        return None
    return Operation("+", levels[0].value, read_decimal(credit[1]))

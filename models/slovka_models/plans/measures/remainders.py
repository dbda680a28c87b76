"""Things put into equal groups that do not come out even: full groups, groups needed, the rest."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

from slovka_core.answers.expressions import Expression, Operation, evaluate, operations, steps
from slovka_core.answers.kinds import Quantity
from slovka_core.answers.working import Working
from slovka_core.czech.number_words import Kind
from slovka_core.czech.numerals import Numeral, find_numerals
from slovka_core.czech.text import fold, unaccented
from slovka_core.czech.tokens import tokenize
from slovka_core.knowledge.units import Unit, convert, read_unit
from slovka_core.numbers import Exact, absolute, divide, write_number
from slovka_core.parts.asked import asked_by
from slovka_core.parts.part import Part
from slovka_models.plans.measures.words import CUES
from slovka_models.plans.plain import plain_plan
from slovka_models.plans.plan import LIKELY, Plan, stated
from slovka_models.plans.transcript import folded, transcribe

_DIGITS = re.compile(r"[0-9]+(?: [0-9]{3})*")
_COUNTING = (Kind.CARDINAL, Kind.GROUP, Kind.PREFIX, Kind.MEASURE)
_NOUN_ASKED = re.compile(
    r"\b(?:kolika?|pocet) (?:(?:\w+(?:ych|ich)|nej\w+|bude|bylo|[a-z]{1,3}) )*(\w+)"
)
_DIVIDING = ("/", "//", "%")


class Wanted(Enum):
    FULL = auto()
    NEEDED = auto()
    OVER = auto()
    LACKING = auto()


class Counted(NamedTuple):
    value: Exact
    nouns: set[str]  # the beginnings of the words after it
    unit: Unit | None
    is_group: bool = False  # `čtveřice`


class Grouping(NamedTuple):
    total: Counted
    size: Counted
    steps: list[str]  # conversions to one unit


def plan_remainder(part: Part) -> Plan | None:
    first = part
    while first.previous and first.previous.story == part.story:
        first = first.previous
    told = part.text if first is part else f"{first.text} {part.question}"
    if first is part and len(_DIGITS.findall(told)) > 3:
        return None
    if not CUES["hint_group_question"].search(unaccented(part.question + part.next_question)):
        return None
    is_hinted = CUES["hint_groups"].search(folded(told))
    if not (is_hinted or first.next_question):
        return None
    if not (grouping := _read_grouping(told)):
        return _after_whole_groups(part, first)
    text = transcribe(told).text
    is_number_asked = asked_by(part).kind in (Quantity, None) or part.options
    if not is_number_asked or CUES["not_grouping"].search(text):
        return None
    if _is_held(grouping.total, text) and not _is_size_marked(text, grouping):
        return None  # three shelves of ten books
    wanted = _wanted(part, text, grouping)
    is_paired = _leads_to_the_rest(first, text, grouping)
    if first is part and is_paired and wanted is not Wanted.NEEDED:
        wanted = Wanted.FULL
    elif first is not part and wanted is not Wanted.LACKING:
        follows_groups = is_paired or _wanted(first, text, grouping) in (Wanted.FULL, Wanted.NEEDED)
        wanted = Wanted.OVER if follows_groups and _asks_what_is_over(part.question) else None
    if not wanted or not (is_hinted or is_paired):
        return None
    working = _working(wanted, grouping, asked_by(part).unit)
    if is_paired or first is not part or _is_evident(wanted, part, text, grouping):
        return stated(working, LIKELY)
    return _if_divided(part, grouping, working)


def _leads_to_the_rest(first: Part, text: str, grouping: Grouping) -> bool:
    """`Kolik bude družstev?` asks for full ones if the next question is how many are left over."""
    question, following = _asking_clause(first.question), first.next_question
    noun = _NOUN_ASKED.search(question)
    if not noun or not _asks_what_is_over(following) or _asks_what_is_over(first.question):
        return False
    if CUES["quantity"].search(transcribe(following).text) or CUES["altogether"].search(question):
        return False
    if CUES["sharing"].search(text) and CUES["each"].search(question):
        return True
    is_of_total = noun[1][:3] in grouping.total.nouns | grouping.size.nouns
    is_grouped = CUES["grouping"].search(text) or _is_size_marked(text, grouping)
    return bool(is_grouped) and not is_of_total and not asked_by(first).unit


def _if_divided(part: Part, grouping: Grouping, working: Working) -> Plan:
    """The story solvers say whether to divide at all, and the question's words how to round."""
    plain = plain_plan(part)
    total, size = grouping.total.value, grouping.size.value
    own = evaluate(working.expression or 0)

    def conclude(expressions: Sequence[Expression]) -> Working | None:
        value = evaluate(expressions[0])
        is_divided = value == own or absolute(value - divide(total, size)) < 1
        return working if is_divided else plain.conclude(expressions)

    return plain._replace(conclude=conclude)


def _read_grouping(text: str) -> Grouping | None:
    """Two amounts, of which the smaller does not go into the larger."""
    sentences = tokenize(text)
    words = [fold(token) for sentence in sentences for token in sentence]
    numerals = [one for one in find_numerals(sentences) if one.is_operand and one.value != 1]
    if any(numeral.kind not in _COUNTING for numeral in numerals):
        return None
    # The question may name the group again: `Tvoří čtveřice. Kolik čtveřic vznikne?`
    cardinals = [numeral.value for numeral in numerals if numeral.kind is Kind.CARDINAL]
    amounts = list({one.value: _counted(one, words) for one in reversed(numerals)}.values())
    if len(amounts) == 1 and "paru" in words:
        amounts.append(Counted(2, set(), None, is_group=True))
    if len(amounts) != 2 or (len(set(cardinals)) < len(cardinals) and "tucet" not in words):
        return None
    units = {amount.unit for amount in amounts if amount.unit}
    if len({unit.dimension for unit in units}) > 1:
        return None
    conversions = []
    if len(units) > 1:
        unit, larger = sorted(units, key=lambda unit: unit.size)
        small, large = sorted(amounts, key=lambda amount: amount.unit == larger)
        amounts = [small, large._replace(value=convert(large.value, larger, unit), unit=unit)]
        conversions = [f"{Quantity(large.value, larger)} = {Quantity(amounts[1].value, unit)}"]
    size, total = sorted(amounts, key=attrgetter("value"))
    is_uneven = size.value > 0 and total.value % size.value
    return Grouping(total, size, conversions) if is_uneven else None


def _counted(numeral: Numeral, words: list[str]) -> Counted:
    own = words[numeral.start]
    after = re.split(r"[.,?]", " ".join(words[numeral.end : numeral.end + 2]))[0].split()
    if numeral.kind is Kind.PREFIX:  # desetikilové, stokorunu
        units = re.findall(r"kilo|litr|metr|korun(?=[ayu])", own)
    else:
        units = [word for word in after[:1] if word != "s"]
    is_group = numeral.kind is Kind.GROUP or "clen" in own + "".join(after[:1])
    nouns = {word[:3] for word in after if len(word) > 2 and numeral.kind is not Kind.PREFIX}
    return Counted(numeral.value, nouns, read_unit(units[0]) if units else None, is_group)


def _asking_clause(written: str) -> str:
    question = transcribe(written).text
    asking = re.search(r"[^,|]*\b(?:kolik\w*|pocet|jak\w*)\b[^,|]*", question)
    return asking[0] if asking else ""


def _asks_what_is_over(question: str) -> bool:
    return any(CUES[cue].search(_asking_clause(question)) for cue in ("leftover", "last_group"))


def _wanted(part: Part, text: str, grouping: Grouping) -> Wanted | None:
    question = _asking_clause(part.question)
    is_shared = CUES["sharing"].search(text)
    if not (is_shared or CUES["grouping"].search(text) or _is_size_marked(text, grouping)):
        return None
    if CUES["lacking"].search(question):
        return Wanted.LACKING if CUES["completing"].search(transcribe(part.question).text) else None
    noun = _NOUN_ASKED.search(question)
    is_of_total = bool(noun and noun[1][:3] in grouping.total.nouns | grouping.size.nouns)
    if CUES["leftover"].search(question) or (is_of_total and CUES["last_group"].search(question)):
        return Wanted.OVER
    unit = asked_by(part).unit
    if "kolikrat" in question and CUES["needing"].search(question):
        return Wanted.NEEDED
    if not noun or CUES["altogether"].search(question):
        return None
    if is_shared and CUES["each"].search(question):
        return None if grouping.total.unit else Wanted.FULL
    if CUES["whole_groups"].search(question) and not is_of_total:
        return Wanted.FULL
    if unit or is_of_total:
        return None
    if CUES["needing"].search(question):
        return Wanted.NEEDED
    return Wanted.FULL if CUES["making"].search(question) else None


def _is_size_marked(text: str, grouping: Grouping) -> bool:
    """Whether the smaller amount is what one group holds."""
    total, size, _ = grouping
    is_of_one_unit = total.unit and total.unit == size.unit
    return _is_held(size, text) or bool(is_of_one_unit and CUES["cutting"].search(text))


def _is_held(amount: Counted, text: str) -> bool:
    """`po 6`, `vejde se 6` or `šestice`."""
    held = rf"{CUES['holding'].pattern}(?: [a-z]+){{0,3}} {write_number(amount.value)}(?!\S)"
    return amount.is_group or bool(re.search(held, text))


def _is_evident(wanted: Wanted, part: Part, text: str, grouping: Grouping) -> bool:
    total, size, _ = grouping
    if CUES["progress"].search(text):
        return False
    is_shared = bool(CUES["sharing"].search(text))
    if wanted in (Wanted.OVER, Wanted.LACKING):
        is_repeated = CUES["repeated"].search(text) or re.search(rf"\bpo {size.value}\b", text)
        return is_shared or bool(is_repeated and _is_size_marked(text, grouping))
    are_alike = total.nouns & size.nouns or (total.unit and total.unit == size.unit)
    is_exact = CUES["whole_groups"].search(_asking_clause(part.question)) or "nejmene" in text
    return is_shared or (
        _is_size_marked(text, grouping) and bool(are_alike or is_exact or size.is_group)
    )


def _working(wanted: Wanted, grouping: Grouping, unit: Unit | None) -> Working:
    total, size = grouping.total.value, grouping.size.value
    full, over = Operation("//", total, size), Operation("%", total, size)
    if wanted is Wanted.FULL:
        return Working(Quantity(total // size), grouping.steps + steps(full), full)
    if wanted is Wanted.NEEDED:
        expression, unit = Operation("+", full, 1), None
    else:
        expression = over if wanted is Wanted.OVER else Operation("-", size, over)
        unit = grouping.total.unit or unit
    return Working(
        Quantity(evaluate(expression), unit), grouping.steps + steps(expression), expression
    )


def _after_whole_groups(part: Part, first: Part) -> Plan | None:
    """In a longer story the solvers find the first question's division, and this takes its rest."""
    if first is part or re.search(r"\d", (question := transcribe(part.question).text)):
        return None
    if not (
        CUES["leftover"].search(question)
        and CUES["whole_groups"].search(transcribe(first.question).text)
    ):
        return None
    unit = asked_by(part).unit

    def conclude(expressions: Sequence[Expression]) -> Working | None:
        divisions = [step for step in operations(expressions[0]) if step.operator in _DIVIDING]
        if not divisions:
            return None
        over = divisions[-1]._replace(operator="%")
        return Working(Quantity(evaluate(over), unit), steps(over), over)

    return Plan([first.text], conclude)

"""`Výsledek zaokrouhli na desítky`: the story is solved without the order, and then rounded."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from slovka_core.answers.expressions import Expression, Operation
from slovka_core.answers.kinds import Listing, Quantity
from slovka_core.answers.working import Working
from slovka_core.knowledge.units import Unit, convert, read_unit
from slovka_core.numbers import Exact, absolute, read_decimal, simplify, write_number
from slovka_core.parts.forms import is_bare, rounds_what_is_not_told
from slovka_core.parts.part import Part
from slovka_models.plans.measures.words import CUES, only_restates
from slovka_models.plans.measures.workings import put_back
from slovka_models.plans.plan import LIKELY, Plan, stated
from slovka_models.plans.transcript import NUMBER, Edit, Transcript, transcribe

# By the beginning of the word, so the longer of two alike comes first.
_PLACES: dict[str, Exact] = {
    "desetitisic": 10**4,
    "10 tisic": 10**4,
    "statisic": 10**5,
    "1000000": 10**6,
    "milion": 10**6,
    "tisicin": Fraction(1, 1000),
    "3 desetinn": Fraction(1, 1000),
    "setin": Fraction(1, 100),
    "2 desetinn": Fraction(1, 100),
    "1 desetinn": Fraction(1, 10),
    "desetin": Fraction(1, 10),
    "1000": 1000,
    "tisic": 1000,
    "100": 100,
    "stov": 100,
    "stokorun": 100,
    "desitk": 10,
    "desetikorun": 10,
    "jednotk": 1,
    "cisl": 1,
}
_ORDER = re.compile(
    r"(?<!\S)(?:(?:[,(a]|po|pak|potom|jej|ho|ji|vysled\w+|soucet|odpoved) )*"
    r"zaokrouhl\w+(?: - li)?(?: (?!na )[a-z]+){0,3} na (?:cel\w+ )?"
    rf"(?:(?P<place>{'|'.join(_PLACES)})[a-z]*(?: mist\w+)?(?!\S))?(?: ?(?P<unit>[a-z]+))?(?: \))?"
)
_ASKS = re.compile(r"\b(?:kolik|jak\w*|vypoc\w+|spoc\w+|urc\w+|zjist\w+|___)\b")


class RoundingOrder(NamedTuple):
    place: Exact
    unit: Unit | None  # `na celé kilogramy`
    start: int
    end: int


def plan_rounding(part: Part, plan_story: Callable[[Part], Plan]) -> Plan | None:
    if "aokrouhl" not in part.text or is_bare(part):
        return None
    transcript = transcribe(part.text)
    if not (order := _read_order(transcript.text)):
        return None
    if working := _round_what_is_told(part, transcript, order):
        return stated(working, LIKELY)
    if not (story := _without_order(transcript, order)):
        return None
    story, originals = _divisible(story)
    *told, question = re.split(r"(?<=[.?!]) (?=[^\W\d])", story)
    inner = plan_story(replace(part, story=" ".join(told), question=question))

    def conclude(expressions: Sequence[Expression]) -> Working | None:
        working = inner.conclude([_undivided(put_back(one, originals)) for one in expressions])
        if not working or not isinstance(working.answer, Quantity):
            return None
        answer = _rounded(working.answer, order)
        return Working(answer, [*working.steps, f"{working.answer} ≐ {answer}"])

    return inner._replace(conclude=conclude)


def _read_order(text: str) -> RoundingOrder | None:
    order = _ORDER.search(text)
    if not order or text.count("zaokrouhl") > 1:
        return None
    unit = read_unit(order["unit"] or "")
    end = order.end() if unit or not order["unit"] else order.start("unit") - 1
    is_complete = order["place"] or unit
    return (
        RoundingOrder(_PLACES.get(order["place"], 1), unit, order.start(), end)
        if is_complete
        else None
    )


def _round_what_is_told(part: Part, transcript: Transcript, order: RoundingOrder) -> Working | None:
    """`Rozhledna má 145 schodů. Uveď jejich počet zaokrouhlený na desítky.`"""
    text = transcript.text
    question = transcribe(part.question).text.replace(text[order.start : order.end], "")
    if CUES["inverts"].search(text) or not only_restates(part, question):
        return None
    if rounds_what_is_not_told(part):
        return None
    rest = text[: order.start] + text[order.end :]
    told = [
        Quantity(read_decimal(number), read_unit(word))
        for number, word in re.findall(rf"(?<!\S)({NUMBER}) (?=(\S+))", rest)
    ]
    is_each_meant = len(told) == 1 or not _ASKS.search(rest)
    if not told or not is_each_meant or len(CUES["quantity"].findall(rest)) > len(told):
        return None
    answers = [_rounded(one, order) for one in told]
    steps = [f"{one} ≐ {answer}" for one, answer in zip(told, answers, strict=True)]
    return Working(answers[0] if len(told) == 1 else Listing(tuple(answers)), steps)


def _without_order(transcript: Transcript, order: RoundingOrder) -> str | None:
    """None where it is the story's numbers that are to be rounded, not its result."""
    text = transcript.text
    if not _ASKS.search(text) or CUES["estimates"].search(text):
        return None
    rest = text[: order.start] + text[order.end :]
    if len(CUES["quantity"].findall(rest)) < 2 and not re.search(r"obvod|obsah|tyd|rok", rest):
        return None
    sentence = transcript.sentence_at(order.start)
    if _ASKS.search(text, sentence.start, sentence.stop):
        return transcript.rewritten([Edit(order.start, order.end, "")])
    if re.search(r"\d", text[sentence.start : order.start]):
        return None
    return transcript.rewritten(
        [Edit(sentence.start + bool(sentence.start), sentence.stop + 1, "")]
    )


def _divisible(story: str) -> tuple[str, dict[Exact, Exact]]:
    """The story solvers shun a division that never ends, so they get one that comes out even."""
    transcript = transcribe(story)
    numbers = [
        one for one in re.finditer(rf"(?<!\S){NUMBER}(?!\S)", transcript.text) if one[0] != "1"
    ]
    if len(numbers) != 2 or not CUES["dividing"].search(transcript.text):
        return story, {}
    divisor, dividend = sorted(numbers, key=lambda number: read_decimal(number[0]))
    small, large = read_decimal(divisor[0]), read_decimal(dividend[0])
    if small < 2 or not large % small:
        return story, {}
    even = simplify((large // small + 2) * small)
    return transcript.rewritten([Edit(*dividend.span(), write_number(even))]), {even: large}


def _undivided(expression: Expression) -> Expression:
    if isinstance(expression, Operation) and expression.operator == "//":
        return expression._replace(operator="/")
    return expression


def _rounded(exact: Quantity, order: RoundingOrder) -> Quantity:
    value, place, unit = exact.value, order.place, order.unit
    if unit and exact.unit and unit.dimension == exact.unit.dimension:
        value = convert(value, exact.unit, unit)
    multiples = (2 * absolute(value) + place) // (2 * place)  # a half goes up, as at school
    return Quantity(simplify(multiples * place * (-1 if value < 0 else 1)), unit or exact.unit)

"""`Výsledek zaokrouhli na desítky`: the story is solved without the order, and then rounded."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from slovka_core.answers.expressions import Expression, Operation
from slovka_core.answers.kinds import Quantity
from slovka_core.answers.numbers import Exact, absolute, read_decimal, simplify, write_number
from slovka_core.answers.working import Working
from slovka_core.czech.numerals import read_numerals
from slovka_core.knowledge.units import Unit, convert, read_unit
from slovka_core.parts.forms import is_bare
from slovka_core.parts.part import Part
from slovka_models.plans.measures.words import CUES, only_restates
from slovka_models.plans.measures.workings import put_back
from slovka_models.plans.plan import LIKELY, Plan
from slovka_models.plans.transcript import NUMBER, Edit, transcribe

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


def plan_rounding(part: Part, plan_story: Callable[[Part], Plan]) -> Plan | None:
    if "aokrouhl" not in part.text or is_bare(part):
        return None
    transcript = transcribe(part.text)
    order = _ORDER.search(transcript.text)
    if not order or transcript.text.count("zaokrouhl") > 1:
        return None
    unit = read_unit(order["unit"] or "")
    if not (order["place"] or unit):
        return None
    place = _PLACES.get(order["place"], 1)
    end = order.end() if unit or not order["unit"] else order.start("unit") - 1
    rest = transcript.text[: order.start()] + transcript.text[end:]
    story = transcript.rewritten([Edit(order.start(), end, "")])
    numerals = [numeral for numeral in read_numerals(story) if numeral.is_operand]
    asking = transcribe(part.question).text.replace(order[0], "")
    is_forward = not CUES["inverts"].search(transcript.text)
    if len(numerals) == 1 and is_forward and only_restates(part, asking):
        own = re.search(rf"{NUMBER} (\w+)", rest)
        told = Quantity(numerals[0].value, read_unit(own[1]) if own else None)
        return Plan([], lambda _: _rounded(Working(told, []), place, unit), LIKELY)
    if not _ASKS.search(rest) or re.search(r"odhad|nejprve|nejdriv|\bob[ae] cisl", rest):
        return None
    sentence = transcript.sentence_at(order.start())
    if not _ASKS.search(transcript.text[sentence.start : sentence.stop]):
        if re.search(r"\d", transcript.text[sentence.start : order.start()]):
            return None
        story = transcript.rewritten(
            [Edit(sentence.start + bool(sentence.start), sentence.stop + 1, "")]
        )
    story, originals = _divisible(story)
    *told_before, question = re.split(r"(?<=[.?!]) (?=[^\W\d])", story)
    inner = plan_story(replace(part, story=" ".join(told_before), question=question))

    def conclude(expressions: Sequence[Expression]) -> Working | None:
        working = inner.conclude([_undivided(put_back(one, originals)) for one in expressions])
        return working and _rounded(working, place, unit)

    return inner._replace(conclude=conclude)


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


def _rounded(working: Working, place: Exact, unit: Unit | None) -> Working | None:
    exact = working.answer
    if not isinstance(exact, Quantity):
        return None
    value = exact.value
    if unit and exact.unit and unit.dimension == exact.unit.dimension:
        value = convert(value, exact.unit, unit)
    multiples = (2 * absolute(value) + place) // (2 * place)  # a half goes up, as at school
    answer = Quantity(simplify(multiples * place * (-1 if value < 0 else 1)), unit or exact.unit)
    return Working(answer, [*working.steps, f"{exact} ≐ {answer}"])

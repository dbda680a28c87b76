"""`O kolik?` after "who", and `Kolik zbude?` after yes or no."""

from slovka_core.answers.expressions import Expression, Operation, evaluate, steps
from slovka_core.answers.kinds import Quantity
from slovka_core.answers.working import Working
from slovka_core.knowledge.units import Unit, convert, read_unit
from slovka_core.parts.part import Part
from slovka_models.plans.deciding.comparison import Weighing
from slovka_models.plans.deciding.scales import find_scale
from slovka_models.plans.deciding.words import flat, says, stem
from slovka_models.plans.plan import Plan


def plan_margin(comparison: Weighing, part: Part) -> Plan | None:
    text = flat(part.question)
    is_ratio = says(text, "follow_up.ratio")
    is_surplus, is_shortfall = says(text, "follow_up.surplus"), says(text, "follow_up.shortfall")
    is_margin = is_ratio or says(text, "follow_up.margin")
    if not (is_margin or comparison.is_supply):
        return None
    scale = find_scale(text)
    if (
        scale
        and scale.dimension
        and comparison.unit
        and comparison.unit.dimension != scale.dimension
    ):
        return None  # `O kolik je starší?` after `Kdo je vyšší?`
    unit = None if is_ratio else comparison.unit
    asked = _asked_unit(text)
    if asked and unit and asked.dimension != unit.dimension:
        return None

    def finish(found: list[Expression], shown: list[str]) -> Working | None:
        pair = found if len(found) == 2 else _meant(comparison, found, text)
        if not pair:
            return None
        small, large = sorted(pair, key=evaluate)
        is_short = evaluate(pair[0]) < evaluate(pair[1])
        if not is_margin and is_surplus != is_shortfall and is_shortfall != is_short:
            return None  # it asks what is left, and nothing is
        if is_ratio and evaluate(small) <= 0:
            return None
        sign = "/" if is_ratio else "-"
        last = Operation(sign, evaluate(large), evaluate(small))
        answer = Quantity(evaluate(last), unit)
        if asked and unit and asked != unit:
            converted = Quantity(convert(answer.value, unit, asked), asked)
            return Working(converted, [*shown, *steps(last), f"{answer} = {converted}"])
        if comparison.is_clock:
            return Working(answer, [*shown, f"rozdíl: {answer}"])
        return Working(answer, shown + steps(last), Operation(sign, large, small))

    return comparison.plan(finish)


def _asked_unit(text: str) -> Unit | None:
    words = text.partition("kolik ")[2].split()
    return read_unit(words[0]) if words and not says(text, "question.area") else None


def _meant(comparison: Weighing, found: list[Expression], text: str) -> list[Expression]:
    """Of three or more: the winner, and the rival that the question names or the other extreme."""
    by_name = {a.label: one for a, one in zip(comparison.amounts, found, strict=True)}
    winner = str(comparison.decide([evaluate(expression) for expression in found]))
    if winner not in by_name:
        return []
    words = set(map(stem, text.split()))
    named = [name for name in by_name if stem(flat(name).split()[-1]) in words]
    if len(named) == 2:
        return [by_name[name] for name in named]
    if len(named) == 1 and named != [winner]:
        return [by_name[winner], by_name[named[0]]]
    is_range = says(text, "question.superlative") and not says(text, "question.second")
    return [min(found, key=evaluate), max(found, key=evaluate)] if is_range else []

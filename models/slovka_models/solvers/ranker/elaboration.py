"""Makes a written problem one or two steps longer, by giving one of its amounts in parts."""

import random
import re

from slovka_core.answers.expressions import Expression, Operation
from slovka_core.knowledge.units import read_measure
from slovka_models.lexicon import read_table

# A count of things that no preposition governs: `měl 24 kuliček`, but not `o 24 kuliček`.
_COUNT = re.compile(
    r"(?<=[^\W0-9]{3} )(?<!mezi )(?<!před )(?<!pro )([1-9][0-9]{1,2}) ([^\W0-9]{3,})"
)
_WORDS = read_table("retelling")
_MONEY = tuple(_WORDS["money"].split())
_QUALITIES = [kinds.split() for kinds in _WORDS["qualities"]]
_GROUPS = _WORDS["groups"].split()


def elaborate(text: str, expression: Expression, rng: random.Random) -> tuple[str, Expression]:
    """`24 kuliček` becomes `9 malých a 15 velkých kuliček`, or `4 sad po 6 kuliček`."""
    numbers = re.findall("[0-9]+", text)
    counts = [
        match
        for match in _COUNT.finditer(text)
        if numbers.count(match[1]) == 1
        and not read_measure(match[2])
        and not match[2].startswith(_MONEY)
    ]
    if not counts:
        return text, expression
    match = rng.choice(counts)
    total, noun = int(match[1]), match[2]
    divisors = [divisor for divisor in range(2, 10) if total % divisor == 0]
    if divisors and rng.random() < 0.35:
        groups = rng.choice(divisors)
        phrase = f"{groups} {rng.choice(_GROUPS)} po {total // groups} {noun}"
        parts: Expression = Operation("*", groups, total // groups)
    else:
        phrase, parts = _in_kinds(total, noun, rng)
    if not set(numbers).isdisjoint(re.findall("[0-9]+", phrase)):
        return text, expression
    return text[: match.start()] + phrase + text[match.end() :], _replace(expression, total, parts)


def _in_kinds(total: int, noun: str, rng: random.Random) -> tuple[str, Expression]:
    cuts = sorted(rng.sample(range(2, total - 1), rng.choice((1, 1, 2))))
    first, *others = (high - low for low, high in zip([0, *cuts], [*cuts, total], strict=True))
    qualities = rng.sample(rng.choice(_QUALITIES), len(cuts) + 1)
    repeated = rng.choice(("", f" {noun}"))
    *leading, last = (
        f"{n} {quality}" for n, quality in zip((first, *others), qualities, strict=True)
    )
    parts: Expression = first
    for part in others:
        parts = Operation("+", parts, part)
    return f"{', '.join(item + repeated for item in leading)} a {last} {noun}", parts


def _replace(expression: Expression, leaf: int, new: Expression) -> Expression:
    if not isinstance(expression, Operation):
        return new if expression == leaf else expression
    sign, left, right = expression
    return Operation(sign, _replace(left, leaf, new), _replace(right, leaf, new))

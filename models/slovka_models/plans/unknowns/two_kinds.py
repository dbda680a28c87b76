"""Heads and legs: things of two kinds, of which the number and the sum are known."""

import re
from typing import NamedTuple

from slovka_core.answers.expressions import Operation, evaluate
from slovka_core.czech.number_words import Kind, read_word
from slovka_core.knowledge.constants import parts_in
from slovka_core.numbers import Exact
from slovka_models.plans.plan import GUESSED, LIKELY, Plan
from slovka_models.plans.unknowns.retelling import AMOUNT, Retelling, amounts_in, value_of

_PART = re.compile(r"\b(?:nohou|nohy|noh|kol|kola|kolecek)\b")
_RATE = re.compile(r"\b(?:po|pro) (\d+)(?!\S)|(?<!\S)(\d+) (?:litr|kil|metr)\w*ov\w+")
_PRICE = re.compile(r"(?:stoji|stal[aoy]?|za|po|pro \w+|plati) (\d+) (?:kc|korun)")


class _Sort(NamedTuple):
    size: Exact  # the legs of one
    words: str  # that name it


def plan_two_kinds(story: Retelling) -> Plan | None:
    if re.search(r"\d/|krat|\bo (?:\d|kolik)|\bnez\b", f"{story.text} {story.question}"):
        return None
    for read_sorts in (_by_nature, _by_name, _by_price):
        sorts, rest = read_sorts(story)
        amounts = sorted(amounts_in(rest))
        if len({sort.size for sort in sorts}) == len(amounts) == 2:
            return _answer(story, sorts, *amounts)
    return None


def _by_nature(story: Retelling) -> tuple[list[_Sort], str]:
    """Hens and rabbits. One that is counted on its own is no unknown."""
    if not (part := _PART.search(story.text)):
        return [], ""
    words = story.text.split()
    sorts = []
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        if size := parts_in((word, word), (part[0], part[0])):
            if before.isdecimal() and after != "a":
                return [], ""
            sorts.append(_Sort(size, word))
    return sorts, story.text


def _by_name(story: Retelling) -> tuple[list[_Sort], str]:
    """`dvoulůžkové a třílůžkové`, or `po 6 nebo po 10`."""
    if re.search(
        r"\d (?:\w+ )?po \d+ (?:\w+ )?, (?:a )?\d", story.text
    ):  # each kind has its own count
        return [], ""
    sorts = [_Sort(size, "") for size in _sizes_named(story.text)]
    return sorts, _RATE.sub("", story.text)


def _sizes_named(text: str) -> list[Exact]:
    readings = filter(None, map(read_word, text.split()))
    rates = [value_of(found[1] or found[2]) for found in _RATE.finditer(text)]
    return rates + [value for kind, value in readings if kind is Kind.PREFIX]


def _by_price(story: Retelling) -> tuple[list[_Sort], str]:
    """`Vstupenka pro dospělého stojí 80 Kč a pro dítě 50 Kč.`"""
    first, *others = story.sentences or [[]]
    prices = [(_PRICE.search(clause), clause) for clause in first if AMOUNT.search(clause)]
    sorts = [_Sort(value_of(price[1]), clause) for price, clause in prices if price]
    is_plain = len(sorts) == len(amounts_in(" ".join(first))) == 2
    return sorts if is_plain else [], " ".join(clause for one in others for clause in one)


def _answer(story: Retelling, sorts: list[_Sort], count: Exact, total: Exact) -> Plan | None:
    """Were all of the smaller kind, the sum would fall short by so much for each larger one."""
    small, large = sorted({sort.size for sort in sorts})
    asked = set(_sizes_named(story.question)) or _asked_sizes(story, sorts)
    short = Operation("-", total, Operation("*", count, small))
    larger = Operation("/", short, Operation("-", large, small))
    found = evaluate(larger)
    if found.denominator != 1 or not 0 < found < count or asked not in ({small}, {large}):
        return None
    if _PART.search(story.question) or AMOUNT.search(_RATE.sub("", story.question)):
        return None
    if story.asked.unit or re.search(r"zb[uy]|zust|chyb|jeste", f"{story.text} {story.question}"):
        return None
    result = larger if asked == {large} else Operation("-", count, larger)
    return story.answer(result, GUESSED if any(" " in sort.words for sort in sorts) else LIKELY)


def _asked_sizes(story: Retelling, sorts: list[_Sort]) -> set[Exact]:
    asked = {word[:3] for word in story.naming(story.question.replace(" deti", " dite"))}
    own = [(sort.size, {word[:3] for word in story.naming(sort.words)}) for sort in sorts]
    return {size for size, words in own if words & asked} or {
        size for word in story.question.split() if (size := parts_in((word, word), ("noh", "noh")))
    }

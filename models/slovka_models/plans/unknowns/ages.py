"""When known ages will stand in some relation, or when they did."""

import re

from slovka_core.answers.expressions import Expression, Operation, evaluate
from slovka_core.knowledge.units import UNITS
from slovka_core.numbers import Exact
from slovka_models.plans.plan import LIKELY, Plan
from slovka_models.plans.unknowns.equations import added
from slovka_models.plans.unknowns.retelling import AMOUNT, CUES, Retelling, amounts_in

_ASKS_WHEN = re.compile(r"\b(?:(za) kolik let|pred kolika lety)\b")
_TIMES = re.compile(r"\b([2-9]|\d\d)krat (?:starsi|mladsi|tolik|vice?|mene|tak star)")
_THAN_NOW = re.compile(
    r"^za (\d+) (?:let|roky) [a-z ]*([2-9])krat starsi (?:, )?nez (?:\w+ )?(?:dnes|ted|nyni)$"
)
_YEAR = UNITS["rok"]


def plan_ages(story: Retelling) -> Plan | None:
    question = story.question
    if found := _THAN_NOW.match(story.text):
        age = Operation("/", int(found[1]), Operation("-", int(found[2]), 1))
        is_now = not re.search(r"bude|\d", question)
        return story.answer(age, LIKELY, unit=_YEAR) if is_now else None
    if re.search(r"\d/|krat|\b(?:o|za|pred) \d|\bbude\b|\bbyl|dohromady", story.text):
        return None
    ages = amounts_in(story.text)
    if len(ages) > 2 and ages[0] == len(ages) - 1:  # Třem sourozencům je 5, 8 a 11 let.
        del ages[0]
    when = _ASKS_WHEN.search(question)
    if len(ages) < 2 or len(AMOUNT.findall(question)) > 1:
        return None
    if (ratio := _TIMES.search(question)) and len(ages) == 2:
        young, old = sorted(ages)
        then = Operation("/", Operation("-", old, young), Operation("-", int(ratio[1]), 1))
        if when:
            years = Operation("-", then, young) if when[1] else Operation("-", young, then)
            return story.answer(years, LIKELY, unit=_YEAR)
        return _age_then(story, then, int(ratio[1]), young)
    if when and CUES["together"].search(question) and not re.search(r"krat|/|\bo \d", question):
        wanted = amounts_in(question)
        if not wanted and re.search(r"\b(?:dnes|ted|nyni)\b", question):  # as the eldest is today
            ages, wanted = sorted(ages)[:-1], [max(ages)]
        return story.answer(_until_sum(ages, wanted, bool(when[1])), LIKELY, unit=_YEAR)
    return None


def _age_then(story: Retelling, then: Expression, ratio: int, young: Exact) -> Plan | None:
    """`Kolik let bude Ondrovi, až bude táta dvakrát starší?`"""
    who = set(story.naming(story.question.partition(" , ")[0]))
    own = [amounts_in(clause) for clause in story.clauses if who & set(story.naming(clause))]
    if len(own) != 1 or len(own[0]) != 1 or evaluate(then) == young:
        return None
    return story.answer(then if own == [[young]] else Operation("*", then, ratio), LIKELY)


def _until_sum(ages: list[Exact], wanted: list[Exact], is_ahead: bool) -> Expression:
    """Without a wanted sum, the others are to reach the eldest's age together."""
    if not wanted:
        *ages, eldest = sorted(ages)
        goal, gain = eldest, len(ages) - 1
    else:
        goal, gain = wanted[0], len(ages)
    gap = Operation("-", goal, added(ages)) if is_ahead else Operation("-", added(ages), goal)
    return Operation("/", gap, gain) if gain > 1 else gap if gain else 0

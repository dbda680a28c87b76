"""Answers "who" and yes/no questions about a story by computing the amounts that they compare."""

import re

from slovka_core.answers.expressions import evaluate, steps
from slovka_core.answers.kinds import Quantity, Truth
from slovka_core.answers.working import Working
from slovka_core.czech.number_words import Kind
from slovka_core.parts.part import Part
from slovka_models.plans.deciding.asking import Asks, find_asking, is_follow_up
from slovka_models.plans.deciding.claims import (
    find_relation,
    read_claim,
    read_division,
    reported_question,
)
from slovka_models.plans.deciding.comparison import Weighing
from slovka_models.plans.deciding.margins import plan_margin
from slovka_models.plans.deciding.passage import Passage
from slovka_models.plans.deciding.sufficiency import read_deadline, read_sufficiency
from slovka_models.plans.deciding.winners import read_contest
from slovka_models.plans.deciding.words import says
from slovka_models.plans.plan import Plan

_MAX_LENGTH = 800
_MAX_FIGURES = 12
_SIGN = re.compile(r"[+=<>]|[0-9] ?[·×*]|[0-9] [-–−:x] [0-9]")


def plan_decision(part: Part) -> Plan | None:
    decided = part.previous if part.previous and is_follow_up(part.question) else part
    asks = find_asking(decided.question)
    passage = _read(decided) if asks else None
    if not passage or (decided is not part and decided.story != part.story):
        return None
    if asks is Asks.WHETHER and _is_about_dividing(passage):
        return _plan_division(passage, asks_for_rest=decided is not part)
    comparison = read_contest(passage) if asks is Asks.WHICH else _read_yes_no(passage)
    if not comparison:
        return None
    return comparison.plan(comparison.answer) if decided is part else plan_margin(comparison, part)


def _read(part: Part) -> Passage | None:
    """None for a text that is arithmetic rather than a story."""
    if len(part.text) > _MAX_LENGTH or _SIGN.search(part.text):
        return None
    passage = Passage(part.story, part.question)
    passage = reported_question(passage) or passage
    is_story = not (says(passage.text, "story.arithmetic") or says(passage.text, "story.unread"))
    return passage if is_story and 2 <= len(passage.figures) <= _MAX_FIGURES else None


def _read_yes_no(passage: Passage) -> Weighing | None:
    question = passage.asked
    asked = passage.within(passage.question)
    is_excess = says(question, "yes_no.exceeding")
    if says(question, "question.negated") or says(passage.text, "yes_no.unread"):
        return None
    if any(figure.kind is Kind.TIME for figure in passage.figures):
        return read_deadline(passage) if is_excess or says(question, "yes_no.in_time") else None
    if not asked and says(question, "question.between_rivals"):
        return read_contest(passage, is_claim=True)
    is_bounded = any(find_relation(passage, figure)[0] != "=" for figure in asked[-1:])
    is_checked = says(question, "yes_no.right") or says(question, "yes_no.wrong")
    is_enough = is_excess or says(question, "yes_no.enough")
    is_done = says(passage.told, "story.shared_out") and says(question, "yes_no.received")
    is_exact = bool(asked) and (is_done or says(question, "yes_no.exactly"))
    if (is_checked or is_bounded or is_exact) and not says(question, "yes_no.fitting"):
        return read_claim(passage)
    if is_enough:
        return read_sufficiency(passage)
    return read_claim(passage) if asked else None


def _is_about_dividing(passage: Passage) -> bool:
    question = passage.asked
    if says(question, "yes_no.fitting"):
        return False
    if says(question, "yes_no.right") and not says(question, "yes_no.possible"):
        return False
    is_vague = not passage.within(passage.question) and says(question, "yes_no.possible")
    return says(passage.text if is_vague else question, "yes_no.dividing")


def _plan_division(passage: Passage, asks_for_rest: bool) -> Plan | None:
    division = read_division(passage)
    if not division:
        return None
    rest = evaluate(division)
    wants_rest = says(passage.asked, "yes_no.leftover")
    answer = Quantity(rest) if asks_for_rest else Truth(bool(rest) == wants_rest)
    return Plan([], lambda _: Working(answer, steps(division)))

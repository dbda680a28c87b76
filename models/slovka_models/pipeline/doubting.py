"""Lowers the confidence of answers for reasons that the story solvers cannot see."""

import re
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence

from slovka_core.answers.kinds import Name, TimeOfDay, Truth
from slovka_core.grading.predictions import EXACT, Conclusion, Prediction, SolvedPart
from slovka_core.parts.asked import asked_by
from slovka_core.parts.part import Part
from slovka_models.pipeline.routing import Route
from slovka_models.plans.deciding.asking import Asks, find_asking, is_follow_up
from slovka_models.solvers.ranker.scope import TRUST_WHEN_CUED, is_foreign, is_puzzle

_CONTEST_OPTIONS = 5  # (A) to (E), as in the Mathematical Kangaroo; workbooks offer fewer
# Number language that the exact solver has declined is no story either.
_ABOUT_NUMBERS = re.compile(r"\b[čČ][íi]s(?:el|l[oaueií])")


def within_scope(
    conclusion: Conclusion, route: Route, said: Sequence[Mapping[str, Prediction]]
) -> Conclusion:
    """Confidence was calibrated on Czech school stories, and says little of other texts."""
    if not _is_out_of_scope(conclusion, route, said):
        return conclusion
    confidence = min(conclusion.confidence, TRUST_WHEN_CUED)
    return conclusion._replace(confidence=confidence, is_calibrated=False)


def without_twins(parts: list[SolvedPart]) -> list[SolvedPart]:
    """Two questions do not ask for the very same calculation, so one of them was misread."""
    if len(parts) == 1:
        return parts
    made = Counter(map(_calculation, parts))

    def doubted(solved: SolvedPart) -> SolvedPart:
        conclusion, calculation = solved.conclusion, _calculation(solved)
        if conclusion is None or calculation is None or made[calculation] == 1:
            return solved
        if conclusion.solver == EXACT and not isinstance(conclusion.working.answer, TimeOfDay):
            return solved
        share = round(conclusion.confidence / made[calculation], 4)
        return solved._replace(conclusion=conclusion._replace(confidence=share))

    return list(map(doubted, parts))


def _calculation(solved: SolvedPart) -> Hashable:
    """A time of day has steps, but no expression."""
    if not solved.conclusion:
        return None
    working = solved.conclusion.working
    return tuple(working.steps) if isinstance(working.answer, TimeOfDay) else working.expression


def _is_out_of_scope(
    conclusion: Conclusion, route: Route, said: Sequence[Mapping[str, Prediction]]
) -> bool:
    part = route.part
    if conclusion.solver == EXACT:
        # The grammar has understood every word of what it answers, but a planner has not.
        return is_foreign(part.text) or (route.has_plan and is_puzzle(part.text))
    if len(part.options) >= _CONTEST_OPTIONS or _ABOUT_NUMBERS.search(part.question):
        return True
    if not route.has_plan and asked_by(part).kind in (Name, Truth):
        return True  # a number may not be what is wanted
    if not route.has_plan and _asks_for_unread_margin(part):
        return True
    # The ranker has looked for the same signs already.
    trusts = (one.signals.get("trust", 1) for each in said for one in each.values())
    is_doubted = route.has_plan or min(trusts) <= TRUST_WHEN_CUED
    return is_doubted and (is_foreign(part.text) or is_puzzle(part.text))


def _asks_for_unread_margin(part: Part) -> bool:
    """`O kolik?` after a `Kdo má víc?` whose rivals were not found."""
    if not part.previous or find_asking(part.previous.question) is not Asks.WHICH:
        return False
    return is_follow_up(part.question)

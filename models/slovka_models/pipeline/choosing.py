"""Turns an answer into the option of a multiple choice that has its value."""

from collections import defaultdict

from slovka_core.answers.comparing import Likeness, compare
from slovka_core.answers.kinds import Answer, Choice
from slovka_core.grading.predictions import EXACT, Attempt, Conclusion
from slovka_core.parts.asked import Asked
from slovka_core.parts.part import Part
from slovka_core.parts.words import flat, pattern

# Of the chance that no reading considered is right, this much falls on the other options,
# which are written to catch misreadings.
_UNCONSIDERED = 0.5
_NONE_OF_THESE = pattern("none_of_these")


def choose(conclusion: Conclusion, part: Part, asked: Asked) -> Conclusion | None:
    """One option is right, so a value that is none of them counts for nothing."""
    working = conclusion.working
    if (chosen := _option(working.answer, part, asked)) is None:
        return None
    working = working._replace(answer=chosen)
    if conclusion.solver == EXACT:
        return conclusion._replace(working=working)
    shares = defaultdict[Answer, float](float, {chosen: conclusion.confidence})
    for answer, share in conclusion.alternatives:
        if option := _option(answer, part, asked):
            shares[option] += share
    considered = conclusion.confidence + sum(share for _, share in conclusion.alternatives)
    total = sum(shares.values()) + _UNCONSIDERED * max(1 - considered, 1e-4)
    confidence = round(shares.pop(chosen) / total, 4)
    others = tuple((option, round(share / total, 4)) for option, share in shares.items())
    return conclusion._replace(working=working, confidence=confidence, alternatives=others)


def choose_in_attempt(attempt: Attempt, part: Part, asked: Asked) -> Attempt:
    option = attempt.answer and _option(attempt.answer, part, asked)
    return attempt._replace(answer=option) if option else attempt


def _option(answer: Answer, part: Part, asked: Asked) -> Choice | None:
    if isinstance(answer, Choice):
        return answer
    options = [Choice(*option) for option in part.options]
    likenesses = {option: compare(answer, option, asked) for option in options}
    fitting = [option for option in options if likenesses[option] is Likeness.SAME]
    *values, last = options
    if not fitting and _NONE_OF_THESE.match(flat(last.option)):
        return last if all(likenesses[option].differs for option in values) else None
    return fitting[0] if len(fitting) == 1 else None

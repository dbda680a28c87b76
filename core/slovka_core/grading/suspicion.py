"""How likely a key is to be wrong, given that a calibrated answer differs from it.

Bayes' rule weighs two stories: the key is right and the solver misread the problem, or the key
is a slip. Each is as likely as it is common, times its chance of yielding this very key.
"""

from typing import NamedTuple

from slovka_core.answers.kinds import Choice, Name, Quantity, Sign, Truth
from slovka_core.answers.numbers import Exact
from slovka_core.grading.diagnosis import is_one_slip_apart
from slovka_core.grading.predictions import Conclusion
from slovka_core.grading.verdicts import Category

DEFAULT_THRESHOLD = 0.5
_WRONG_KEY_RATE = 0.05

# By how the key departs from the answer: the chance that a wrong key is this very number, and the
# chance that a reading which the solver never considered gives it. They are estimates, from how
# often spoiled keys and the solver's own misses fell into each category on unseen problems.
_CHANCES = {
    Category.WRONG_OPERATION: (0.12, 0.02),
    Category.WRONG_ORDER: (0.003, 0.005),
    Category.WRONG_QUANTITIES: (0.002, 0.01),
    Category.WRONG_STEPS: (0.001, 0.01),
    Category.WRONG_UNIT: (0.03, 0.005),
    Category.WRONG_REMAINDER: (0.05, 0.005),
    Category.NUMBER_MISREAD: (0.0005, 0.05),
}
_CHANCES_OF_UNEXPLAINED = (0.0005, 0.002)  # no short calculation gives the key
# Where there are few answers to choose from, any wrong key or misreading gives one of them.
_CHANCES_BY_KIND = {Truth: (1, 0.5), Name: (0.8, 0.4), Sign: (0.5, 0.3), Choice: (0.4, 0.4)}
_CHANCE_OF_TYPO = 0.025
_NEAR_MISSES = (1, 2, 10, 100)  # a miscount, or a forgotten carry


class Disagreement(NamedTuple):
    conclusion: Conclusion
    key: Exact | None  # its number, in the answer's unit
    support: float  # the probability of the solvers' other readings that give the key
    category: Category  # how the answer departs from the key


def suspicion(disagreement: Disagreement) -> float:
    conclusion, _, support, _ = disagreement
    as_slip, as_reading = _chances(disagreement)
    considered = conclusion.confidence + sum(share for _, share in conclusion.alternatives)
    key_is_the_answer = support + max(1 - considered, 1e-4) * as_reading
    for_key = (1 - _WRONG_KEY_RATE) * key_is_the_answer
    against_key = _WRONG_KEY_RATE * conclusion.confidence * as_slip
    return against_key / (against_key + for_key)


def _chances(disagreement: Disagreement) -> tuple[float, float]:
    conclusion, key, _, category = disagreement
    answer = conclusion.working.answer
    if type(answer) in _CHANCES_BY_KIND:
        return _CHANCES_BY_KIND[type(answer)]
    as_slip, as_reading = _CHANCES.get(category, _CHANCES_OF_UNEXPLAINED)
    if isinstance(answer, Quantity) and key is not None:
        is_slip = is_one_slip_apart(answer.value, key) or abs(answer.value - key) in _NEAR_MISSES
        as_slip += _CHANCE_OF_TYPO * is_slip
    return as_slip, as_reading

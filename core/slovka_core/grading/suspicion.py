"""How likely a key is to be wrong, given that a calibrated answer differs from it.

Bayes' rule weighs two stories: the key is right and the solver misread the problem, or the key's
author made a mistake. Each is as likely as it is common, times its chance of yielding this key.
"""

from collections.abc import Collection
from typing import NamedTuple

from slovka_core.answers.expressions import evaluate, operations
from slovka_core.answers.kinds import Choice, Name, Quantity, Sign, Truth
from slovka_core.grading.diagnosis import is_one_slip_apart
from slovka_core.grading.key_faults import stopped_early, with_wrong_operation
from slovka_core.grading.predictions import Conclusion
from slovka_core.grading.verdicts import Category
from slovka_core.numbers import Exact

DEFAULT_THRESHOLD = 0.5
_WRONG_KEY_RATE = 0.08


class _Chances(NamedTuple):
    as_mistake: float  # that a wrong key is this very answer
    as_reading: float  # that a reading which no solver considered gives it


_BY_CATEGORY = {
    Category.WRONG_OPERATION: _Chances(0.01, 0.02),
    Category.WRONG_ORDER: _Chances(0.003, 0.005),
    Category.WRONG_QUANTITIES: _Chances(0.004, 0.03),
    Category.WRONG_STEPS: _Chances(0.002, 0.015),
    Category.NUMBER_MISREAD: _Chances(0.0005, 0.05),
    Category.WRONG_UNIT: _Chances(0.04, 0.005),
    Category.WRONG_REMAINDER: _Chances(0.05, 0.005),
}
_UNEXPLAINED = _Chances(0.0015, 0.003)  # no short calculation gives the key
# Where there are few answers to choose from, any wrong key or misreading gives one of them.
_BY_KIND = {
    Truth: _Chances(1, 0.5),
    Name: _Chances(0.8, 0.4),
    Sign: _Chances(0.5, 0.3),
    Choice: _Chances(0.4, 0.4),
}
# Each kind of mistake's share of the wrong keys that it can explain.
_WRONG_OPERATION, _STOPPED_EARLY, _STEP_LEFT_OUT = 0.3, 0.35, 0.08
_CHANCE_OF_TYPO, _CHANCE_OF_MISCOUNT, _CHANCE_OF_SCALE = 0.01, 0.04, 0.02
_MISCOUNTS = (1, 2, 10, 100, 1000)  # or a forgotten carry
_SCALES = (10, 100, 1000)
_LEAST_DOUBT = 0.002


class Disagreement(NamedTuple):
    conclusion: Conclusion
    key: Exact | None  # its number, in the answer's unit
    support: float  # the probability of the solvers' other readings that give the key
    category: Category  # how the answer departs from the key


def suspicion(disagreement: Disagreement) -> float:
    conclusion, _, support, _ = disagreement
    as_mistake, as_reading = _chances(disagreement)
    considered = conclusion.confidence + sum(share for _, share in conclusion.alternatives)
    key_is_the_answer = support + max(1 - considered, _LEAST_DOUBT) * as_reading
    for_key = (1 - _WRONG_KEY_RATE) * key_is_the_answer
    against_key = _WRONG_KEY_RATE * conclusion.confidence * as_mistake
    # An answer that is likelier wrong than right is no ground for accusing anyone.
    return min(against_key / (against_key + for_key), conclusion.confidence)


def suspicion_by_rule(trust: float) -> float:
    """Where a rule gave the answer, and is right this often. A certain one gives 1."""
    against_key = _WRONG_KEY_RATE * trust
    return against_key / (against_key + (1 - _WRONG_KEY_RATE) * (1 - trust))


def _chances(disagreement: Disagreement) -> _Chances:
    conclusion, key, _, category = disagreement
    answer, _, expression = conclusion.working
    if type(answer) in _BY_KIND:
        return _BY_KIND[type(answer)]
    as_mistake, as_reading = _BY_CATEGORY.get(category, _UNEXPLAINED)
    if key is None or not isinstance(answer, Quantity):
        return _Chances(as_mistake + _CHANCE_OF_TYPO, as_reading)
    value = answer.value
    as_mistake += _CHANCE_OF_TYPO * is_one_slip_apart(value, key)
    as_mistake += _CHANCE_OF_MISCOUNT * (value - key in _MISCOUNTS or key - value in _MISCOUNTS)
    as_mistake += _CHANCE_OF_SCALE * any(value * s == key or key * s == value for s in _SCALES)
    if expression is not None:
        plausible = [v for v in with_wrong_operation(expression) if v >= 0 and v.denominator == 1]
        on_the_way = {evaluate(step) for step in operations(expression)} - {value}
        as_mistake += _WRONG_OPERATION * _share(key, plausible)
        as_mistake += _STOPPED_EARLY * _share(key, on_the_way)
        as_mistake += _STEP_LEFT_OUT * _share(key, stopped_early(expression))
    return _Chances(as_mistake, as_reading)


def _share(key: Exact, values: Collection[Exact]) -> float:
    return 1 / len(values) if key in values else 0

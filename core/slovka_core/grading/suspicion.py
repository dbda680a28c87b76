"""How likely a key is to be wrong, given that a calibrated answer differs from it.

Bayes' rule weighs two stories: the key is right and the solver misread the problem, or the key
is a slip. Each is as likely as it is common, times its chance of yielding this very key.
"""

from slovka_core.answers.expressions import evaluate
from slovka_core.answers.keys import Key
from slovka_core.grading.diagnosis import is_one_slip_apart
from slovka_core.grading.predictions import Decision, reading_of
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
    Category.NUMBER_MISREAD: (0.0005, 0.05),
}
_CHANCES_OF_UNEXPLAINED = (0.0005, 0.002)  # no short calculation gives the key
_CHANCE_OF_TYPO = 0.025
_NEAR_MISSES = (1, 2, 10, 100)  # a miscount, or a forgotten carry


def suspicion(decision: Decision, key: Key, category: Category) -> float:
    """`category` says how the answer departs from the key."""
    as_slip, as_reading = _CHANCES.get(category, _CHANCES_OF_UNEXPLAINED)
    answer = evaluate(decision.expression)
    if is_one_slip_apart(answer, key.value) or abs(answer - key.value) in _NEAR_MISSES:
        as_slip += _CHANCE_OF_TYPO
    alternatives = dict(decision.alternatives)
    unconsidered = max(1 - decision.confidence - sum(alternatives.values()), 1e-4)
    key_is_the_answer = alternatives.get(reading_of(key.value), 0) + unconsidered * as_reading
    for_key = (1 - _WRONG_KEY_RATE) * key_is_the_answer
    against_key = _WRONG_KEY_RATE * decision.confidence * as_slip
    return against_key / (against_key + for_key)

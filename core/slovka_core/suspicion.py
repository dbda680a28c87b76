"""How likely a key is to be wrong, given that a calibrated answer differs from it."""

from slovka_core.keys import Key
from slovka_core.predictions import Decision
from slovka_core.verdicts import Category

DEFAULT_THRESHOLD = 0.5
_WRONG_KEY_RATE = 0.05


def suspicion(decision: Decision, key: Key, category: Category) -> float:
    """`category` says how the answer departs from the key."""
    key_is_right = sum(p for value, p in decision.alternatives if value == float(key.value))
    for_key = (1 - _WRONG_KEY_RATE) * (key_is_right + 0.1 * (1 - decision.confidence))
    against_key = _WRONG_KEY_RATE * decision.confidence
    return against_key / (against_key + for_key)

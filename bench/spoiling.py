"""Spoils a right key the way an author might: by a slip, a wrong operation or stopping early."""

import random
from collections.abc import Iterator

from slovka_core.answers.expressions import Expression, evaluate, operations
from slovka_core.grading.key_faults import with_wrong_operation
from slovka_core.numbers import Exact, read_decimal, write_number


def spoil(expression: Expression, rng: random.Random) -> Exact:
    """Another number than the expression's value, and not a negative one."""
    answer = evaluate(expression)
    misread = [
        value for value in sorted(with_wrong_operation(expression)) if value.denominator == 1
    ]
    kinds: list[list[Exact]] = [
        misread,
        [evaluate(step) for step in operations(expression)],
        list(_mistyped(answer)),
        [answer + d for d in (1, -1, 2, -2, 10, -10)],
    ]
    usable = ([value for value in kind if value != answer and value >= 0] for kind in kinds)
    choices: list[list[Exact]] = [kind for kind in usable if kind] or [[max(answer, 0) + 1]]
    return rng.choice(rng.choice(choices))


def _mistyped(answer: Exact) -> Iterator[Exact]:
    """One digit changed, or two neighbours swapped."""
    digits = write_number(answer)
    if "/" in digits:
        return
    for at, digit in enumerate(digits):
        if digit.isdecimal():
            yield from (read_decimal(f"{digits[:at]}{new}{digits[at + 1 :]}") for new in range(10))
            if digits[at + 1 : at + 2].isdecimal():
                yield read_decimal(digits[:at] + digits[at + 1] + digit + digits[at + 2 :])

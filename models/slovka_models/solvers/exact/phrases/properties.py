"""What may be said of a whole number: `sudé`, `násobek pěti`, `větší než 30`, `trojciferné`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import permutations
from math import isqrt, lcm

from slovka_core.numbers import Exact
from slovka_models.solvers.exact.grammar import Rules
from slovka_models.solvers.exact.terms import Formula, Magnitude, SenselessError, whole, work_out

_MAX_FACTORED = 10_000
_MAX_CARDS = 6


@dataclass(frozen=True, slots=True)
class Property:
    text: str
    test: Callable[[int], bool] = lambda _: True
    low: int | None = None  # both bounds are included
    high: int | None = None
    stride: int = 1  # it holds only of multiples of this
    among: tuple[int, ...] | None = None

    def holds(self, number: int) -> bool:
        return (
            (self.low is None or self.low <= number)
            and (self.high is None or number <= self.high)
            and number % self.stride == 0
            and (self.among is None or number in self.among)
            and self.test(number)
        )


rules = Rules(
    exactly="WITHOUT ~REMAINDER",
    divisors="digits (AND digits)*",
    bound="factor | phrase",
    digit_list="(DIGIT | CARD) digits (separator digits)+",
)


@rules("once", "$NUMBER ~TIMES?")
def _once(count: int) -> bool:
    return count == 1


@rules("property", "EVEN")
def _even() -> Property:
    return Property("sudé", stride=2)


@rules("property", "ODD")
def _odd() -> Property:
    return Property("liché", lambda number: number % 2 == 1)


@rules("property", "PRIME")
def _prime() -> Property:
    return Property("prvočíslo", lambda number: len(_divisors(number)) == 2, low=2)


@rules("property", "$LENGTH")
def _of_length(digits: int) -> Property:
    low = 10 ** (digits - 1) if digits > 1 else None  # is zero a number of one digit?
    return Property(f"{digits}ciferné", low=low, high=10**digits - 1)


@rules("property", "COMMON? BETWEEN? MULTIPLE divisors")
def _multiple(*divisors: Magnitude) -> Property:
    stride = _common_multiple(divisors)
    return Property(f"násobek čísla {stride}", low=1, stride=stride)


@rules(
    "property",
    "exactly? DIVISIBLE divisors exactly?",
    "DIVIDE divisors exactly",
    "exactly DIVIDE divisors",
)
def _divisible(*divisors: Magnitude) -> Property:
    stride = _common_multiple(divisors)
    return Property(f"dělitelné číslem {stride}", stride=stride)


def _common_multiple(divisors: Sequence[Magnitude]) -> int:
    if not (stride := lcm(*map(whole, divisors))):
        raise SenselessError
    return stride


@rules("property", "DIVISOR digits", "COMMON DIVISOR divisors")
def _divisor(*numbers: Magnitude) -> Property:
    common = set.intersection(*(set(_divisors(whole(number))) for number in numbers))
    return Property(f"dělitel {' a '.join(map(str, numbers))}", among=tuple(sorted(common)))


def _divisors(number: int) -> list[int]:
    if not 0 < number <= _MAX_FACTORED:
        raise SenselessError
    small = [divisor for divisor in range(1, isqrt(number) + 1) if number % divisor == 0]
    return sorted({*small, *(number // divisor for divisor in small)})


@rules("property", "direction THAN bound")
def _beyond(direction: str, bound: Formula) -> Property:
    value = whole(bound)
    if direction == "MORE":
        return Property(f"větší než {value}", low=value + 1)
    return Property(f"menší než {value}", high=value - 1)


@rules("property", "BETWEEN bound AND bound")
def _between(*bounds: Formula) -> Property:
    low, high = sorted(map(whole, bounds))
    return Property(f"mezi {low} a {high}", low=low + 1, high=high - 1)


@rules("property", "FROM bound UP_TO bound INCLUSIVE?")
def _from_to(first: Formula, last: Formula) -> Property | None:
    low, high = whole(first), whole(last)
    return Property(f"od {low} do {high}", low=low, high=high) if low < high else None


@rules("property", "!FROM UP_TO digits INCLUSIVE?")
def _up_to(last: Magnitude) -> Property:
    return Property(f"do {last}", high=whole(last))


@rules("property", "POSITION $PLACE DIGIT? $NUMBER")
def _digit_at(place: Exact, digit: Exact) -> Property | None:
    if digit not in range(10) or place < 1:
        return None
    return Property(f"{digit} na místě {place}", lambda number: number // place % 10 == digit)


@rules("property", "DIGIT? $NUMBER POSITION $PLACE")
def _digit_first(digit: Exact, place: Exact) -> Property | None:
    return _digit_at(place, digit)


@rules("no_repeats", "DIGIT? (NO_REPEAT REPEAT? | EACH DIGIT? once)")
@rules("property", "DIFFERENT (DIGIT | IN_DIGITS)", "DIGIT DIFFERENT", "DIGIT NO_REPEAT REPEAT?")
def _distinct_digits() -> Property:
    return Property("s různými číslicemi", lambda number: len({*str(number)}) == len(str(number)))


@rules("property", "DIGITAL SUM digits")
def _digit_sum(total: Magnitude) -> Property:
    return Property(f"s ciferným součtem {total}", lambda n: sum(map(int, str(n))) == total.value)


@rules("property", "AFTER? DIVIDE digits REMAINDER digits")
def _leaving(divisor: Magnitude, remainder: Magnitude) -> Property:
    by, left = _common_multiple([divisor]), whole(remainder)
    return Property(f"se zbytkem {left} při dělení {by}", lambda number: number % by == left)


@rules("property", "&ROUND (AFTER | ROUND)* place ROUND? digits")
def _rounding_to(place: Magnitude, result: Magnitude) -> Property | None:
    size, value = whole(place), whole(result)
    low, high = max(0, value - size // 2), value + (size - 1) // 2
    return Property(f"zaokrouhlené na {value}", low=low, high=high) if value % size == 0 else None


@rules("property", "digit_list")
def _made_of(*cards: Formula) -> Property | None:
    digits = [str(work_out(card).value) for card in cards]
    if len(digits) > _MAX_CARDS or any(len(digit) > 1 for digit in digits):
        return None
    numbers = {int("".join(order)) for order in permutations(digits) if order[0] != "0"}
    return Property(f"z číslic {', '.join(digits)}", among=tuple(sorted(numbers)))


@rules("denial", "NOT property")
def _denied(denied: Property) -> Property:
    return Property(f"není {denied.text}", lambda number: not denied.holds(number))

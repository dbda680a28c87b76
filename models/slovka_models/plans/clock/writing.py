"""Times and spans as answers, and as the steps write them."""

import re

from slovka_core.answers.kinds import Quantity, TimeOfDay
from slovka_core.answers.working import Working
from slovka_core.knowledge.units import UNITS, Unit, read_unit
from slovka_core.numbers import Exact, divide, simplify, write_number
from slovka_models.plans.clock.mentions import DAY, HOUR, MINUTE

_ASKED_UNIT = re.compile(
    r"(?:kolik(?: celych)?|___|ve?) (h|hod|hodin\w*|min|minut\w*|s|sekund\w*|vterin\w*)"
    r"(?: (?:a|a kolik|___) (min\w*|s|sekund\w*))?(?!\S)"
)


def write_time(seconds: Exact) -> str:
    minutes, rest = divmod(int(seconds if seconds == DAY else seconds % DAY), MINUTE)
    return f"{minutes // 60}:{minutes % 60:02}" + (f":{rest:02}" if rest else "")


def write_span(seconds: Exact) -> str:
    amounts = {"h": seconds // HOUR, "min": seconds % HOUR // MINUTE, "s": seconds % MINUTE}
    written = [f"{write_number(amount)} {unit}" for unit, amount in amounts.items() if amount]
    return " ".join(written) or "0 min"


def time_of_day(seconds: Exact, is_on_dial: bool) -> TimeOfDay | None:
    """None between two minutes, which an answer cannot hold."""
    return None if seconds % MINUTE else TimeOfDay(int(seconds % DAY // MINUTE), is_on_dial)


def duration(seconds: Exact, steps: list[str], question: str) -> Working:
    unit = _asked_unit(question) or _fitting_unit(seconds)
    answer = Quantity(simplify(divide(seconds, unit.size)), unit)
    if str(answer) != write_span(seconds):
        steps = [*steps, f"{write_span(seconds)} = {answer}"]
    return Working(answer, steps)


def _asked_unit(question: str) -> Unit | None:
    asked = _ASKED_UNIT.findall(question)
    return read_unit(asked[-1][1] or asked[-1][0]) if asked else None


def _fitting_unit(seconds: Exact) -> Unit:
    return UNITS["s" if seconds % MINUTE else "min" if seconds % HOUR else "h"]

"""`O kolik?` and `Kolikrát?` after two values have been compared."""

from collections.abc import Sequence

from slovka_models.solvers.exact.grammar import Rules
from slovka_models.solvers.exact.tasks.ordering import ranked
from slovka_models.solvers.exact.tasks.results import calculated
from slovka_models.solvers.exact.terms import Calculation, Formula, Solved

rules = Rules(which_is="nth? direction? (THAN nth)?")


@rules(
    "compared", "picking_word* direction? picking_word* values (direction picking_word*)? margin?"
)
def _compared(*captured: str | tuple[Formula, ...]) -> tuple[Formula, ...] | None:
    values = next(item for item in captured if not isinstance(item, str))
    return values if len(values) == 2 else None


@rules("margin", "BY HOW_MANY which_is")
def _by_how_much(*_: str) -> str:
    return "-"


@rules("margin", "HOW_MANY ~TIMES which_is")
def _how_many_times(*_: str) -> str:
    return "/"


def margin(sign: str, pair: Sequence[Formula]) -> Solved | None:
    (larger, smaller), _ = ranked(pair, "MOST")
    return calculated([Calculation(sign, pair[larger], pair[smaller])])


@rules("task", "margin COLON value OR value")
def _margin_between(sign: str, *pair: Formula) -> Solved | None:
    return margin(sign, pair)

"""More or less by so much, or so many times: `o 3 menší než 10`, `pětkrát větší`."""

from slovka_models.solvers.exact.grammar import Rules
from slovka_models.solvers.exact.phrases.values import SIGN_OF, share_of, with_pair_of
from slovka_models.solvers.exact.terms import (
    Calculation,
    Formula,
    Magnitude,
    Unknown,
    substitute,
)

SCALING = {"+": "*", "-": "/"}  # `větší` and `menší` after `krát`
SO_FAR = Unknown("mezivýsledek")  # a step or a change is a formula with this in it

rules = Rules(direction="$MORE | $LESS")


@rules("by", "BY value")
def _by(amount: Formula) -> Formula | None:
    """`o 1/4` may be a quarter of the number."""
    return (
        None if isinstance(amount, Magnitude) and amount.is_fraction and not amount.unit else amount
    )


@rules("by", "BY spoken_share")
def _by_share(share: tuple[Formula, int]) -> Formula | None:
    return None if share[1] == 10 else share_of(share, SO_FAR)  # `o desetinu` may be 0,1


@rules("change", "by direction")
def shifted(amount: Formula, direction: str) -> Formula:
    return Calculation(SIGN_OF[direction], SO_FAR, amount)


@rules("change", "direction by")
def _shifted_by(direction: str, amount: Formula) -> Formula:
    return shifted(amount, direction)


@rules("change", "factor ~TIMES direction")
def scaled(amount: Formula, direction: str) -> Formula:
    return Calculation(SCALING[SIGN_OF[direction]], SO_FAR, amount)


@rules("phrase", "change THAN value")
def changed(change: Formula, value: Formula) -> Formula:
    return substitute(with_pair_of(value, change), SO_FAR, value)


@rules("phrase", "direction THAN stated by")
def _changed_after(direction: str, value: Formula, amount: Formula) -> Formula:
    return changed(shifted(amount, direction), value)

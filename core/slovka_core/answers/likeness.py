"""How two answers stand to each other."""

from enum import StrEnum


class Likeness(StrEnum):
    SAME = "same"
    VALUE = "value"
    UNIT = "unit"  # the same number, in a unit that makes it another quantity
    REMAINDER = "remainder"  # the same quotient
    ITEM = "item"  # one item of a listing
    NOT_COMPARABLE = "not_comparable"  # in doubt, so no one is accused

    @property
    def differs(self) -> bool:
        return self not in (Likeness.SAME, Likeness.NOT_COMPARABLE)


def same_if(is_same: bool) -> Likeness:
    return Likeness.SAME if is_same else Likeness.VALUE

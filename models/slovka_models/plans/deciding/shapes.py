"""The perimeter or the area of a shape whose sides are told."""

from collections.abc import Sequence

from slovka_core.answers.expressions import Expression, Operation
from slovka_models.plans.deciding.passage import Figure
from slovka_models.plans.deciding.terms import total
from slovka_models.plans.deciding.words import says


def measure_shape(figures: Sequence[Figure], told: str, is_area: bool) -> Expression | None:
    """`told` is what is said of this shape alone."""
    if any(figure.dimension != "length" for figure in figures) or says(told, "shape.altered"):
        return None
    is_square, is_triangle = says(told, "shape.square"), says(told, "shape.triangle")
    match [figure.value for figure in figures]:
        case [side] if is_square and says(told, "shape.side"):
            return Operation("*", side if is_area else 4, side)
        case [length, width] if not (is_square or is_triangle):
            around = Operation("*", 2, Operation("+", length, width))
            return Operation("*", length, width) if is_area else around
        case [_, _, _] as sides if is_triangle and not is_area:
            return total(sides)
    return None

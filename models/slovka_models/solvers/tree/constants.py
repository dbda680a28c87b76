"""Phase 3: what a pupil knows without being told, such as the days in a week or a dog's legs."""

from msgspec.structs import replace

from slovka_core.answers.expressions import Operation
from slovka_core.knowledge.units import read_measure
from slovka_models.reading.constants import count_in, units_in
from slovka_models.solvers.tree.facts import Entity, Fact, Goal
from slovka_models.solvers.tree.stages import Declined, Stage


def in_asked_entity(facts: list[Fact], goal: Goal) -> list[Fact]:
    """Converts weeks to the days, or dogs to the legs, that the question asks for."""
    asked = goal.entity
    if goal.per and asked.dimension != "length":
        return facts
    if not asked.dimension and sum(fact.entity == asked for fact in facts) > 1:
        return facts  # enough is given in the things that are asked for
    converted = [convert(fact, asked) for fact in facts]
    if any(converted) and not asked.dimension:
        unknown = [f for f, c in zip(facts, converted, strict=True) if not c]
        if any(not f.entity.is_named(asked.key) and not f.entity.dimension for f in unknown):
            raise Declined(Stage.EVALUATE, "a constant is not known")
    return [new or old for new, old in zip(converted, facts, strict=True)]


def convert(fact: Fact, wanted: Entity) -> Fact | None:
    if not wanted or fact.entity.is_named(wanted.key):
        return None
    for operator, whole, part in (("*", fact.entity, wanted), ("/", wanted, fact.entity)):
        if size := _size(whole, part):
            return replace(fact, amount=Operation(operator, fact.amount, size), entity=wanted)
    return None


def _size(whole: Entity, part: Entity) -> int:
    if whole.dimension and whole.dimension == part.dimension:
        larger, smaller = read_measure(whole.key), read_measure(part.key)
        return units_in(larger, smaller) if larger and smaller else 0
    return count_in(whole.noun, part.noun) if whole.noun and part.noun else 0

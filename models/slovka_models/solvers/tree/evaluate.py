"""Phase 3: finds the situation that the facts describe, and solves it for the unknown."""

from msgspec.structs import replace

from slovka_core.answers.expressions import Expression, Operation, evaluate, leaves, operations
from slovka_models.solvers.tree import compare, groups, parts, timeline
from slovka_models.solvers.tree.facts import DAY, Fact, Story, without
from slovka_models.solvers.tree.relevance import about_entity
from slovka_models.solvers.tree.stages import Declined, Stage

# The more particular first. Each gives None for a story that is not of its kind.
_ADDITIVE_SITUATIONS = (
    compare.relative_amount,
    parts.shortfall,
    timeline.unknown_change_or_start,
    parts.missing_part,
    parts.sum_of_actions,
)


def answer(story: Story) -> Expression:
    try:
        expression = _solve(groups.multiply_out(story))
        _check_result(
            expression, is_measure=story.goal.entity.dimension in ("length", "mass", "volume")
        )
    except ZeroDivisionError as error:
        raise Declined(Stage.EVALUATE, "division by zero") from error
    return expression


def _solve(story: Story) -> Expression:
    goal = story.goal
    if goal.clause.says("geometry"):
        raise Declined(Stage.EVALUATE, "a formula is needed")
    # `O kolik políček celkem postoupila?` compares nothing.
    is_total = goal.clause.says("all") and not goal.is_comparative
    if goal.kind in ("difference", "ratio") and not is_total:
        return compare.difference_or_ratio(story)
    if (quotient := groups.divide(story)) is not None:
        return quotient
    relevant = about_entity(story)
    amount = _add_up(replace(story, facts=relevant))
    for fact in without(story.facts, *relevant):
        if fact.position in goal.clause.span and not fact.per:
            amount = _over_period(amount, fact)
    return amount


def _over_period(amount: Expression, fact: Fact) -> Expression:
    """A number in the question is seldom idle: `Kolik ujede za 5 dní?`"""
    if fact.entity != DAY or not fact.follows("for"):
        raise Declined(Stage.EVALUATE, "a number in the question is not used")
    return Operation("*", amount, fact.amount)


def _add_up(story: Story) -> Expression:
    if len(story.facts) == 1:
        return story.facts[0].amount
    _check_addable(story)
    for situation in _ADDITIVE_SITUATIONS:
        if (expression := situation(story)) is not None:
            return expression
    return timeline.final_state(story)


def _check_addable(story: Story) -> None:
    facts, goal = story.facts, story.goal
    if len({fact.entity.dimension and fact.entity.key for fact in facts}) > 1:
        raise Declined(Stage.EVALUATE, "the amounts are in different units")
    if len({bool(fact.per) for fact in facts if fact.verb.sense != "goal"}) > 1:
        raise Declined(Stage.EVALUATE, "a rate has no groups to go with")
    is_new = all(not fact.entity.is_named(goal.entity.key) for fact in facts)
    if goal.entity and is_new and any(fact.value == 1 and not fact.is_named for fact in facts):
        raise Declined(Stage.EVALUATE, "`jeden` may be a rate")
    if goal.entity.dimension and not facts[0].entity.is_named(goal.entity.key):
        raise Declined(Stage.EVALUATE, "nothing is given in the unit that is asked for")


def _check_result(expression: Expression, is_measure: bool) -> None:
    if not isinstance(expression, Operation):
        raise Declined(Stage.EVALUATE, "the answer would be a number of the text")
    values = [evaluate(step) for step in operations(expression)]
    if min(values) < 0:
        raise Declined(Stage.EVALUATE, "a step is negative")
    is_whole = all(leaf.denominator == 1 for leaf in leaves(expression))
    if is_whole and max(value.denominator for value in values) > (2 if is_measure else 1):
        raise Declined(Stage.EVALUATE, "a step does not come out even")

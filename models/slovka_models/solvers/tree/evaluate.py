"""Phase 3: finds the situation that the facts describe, and solves it for the unknown."""

from dataclasses import replace

from slovka_core.expressions import Expression, Operation, evaluate, leaves, operations
from slovka_models.solvers.tree import groups, parts, timeline
from slovka_models.solvers.tree.changes import running_total
from slovka_models.solvers.tree.facts import Asks, Story, difference, total, without
from slovka_models.solvers.tree.relevance import about_entity, best_matches, singled_out
from slovka_models.solvers.tree.stages import Declined, Stage


def answer(story: Story) -> Expression:
    try:
        expression = _solve(groups.multiply_out(story))
        _check(expression)
    except ZeroDivisionError as error:
        raise Declined(Stage.EVALUATE, "division by zero") from error
    return expression


def _solve(story: Story) -> Expression:
    if story.question.asks is not Asks.AMOUNT:
        return _compare(story)
    if (quotient := groups.divide(story)) is not None:
        return quotient
    story = replace(story, facts=about_entity(story))
    if len(story.facts) == 1:
        return story.facts[0].amount
    _check_addable(story)
    for situation in (
        _relative_amount,
        parts.shortfall,
        timeline.unknown_change_or_start,
        parts.missing_part,
        parts.sum_of_actions,
    ):
        if (expression := situation(story)) is not None:
            return expression
    return timeline.final_state(story)


def _check_addable(story: Story) -> None:
    if len({fact.entity.dimension and fact.entity.key for fact in story.facts}) > 1:
        raise Declined(Stage.EVALUATE, "the amounts are in different units")
    if len({bool(fact.per) for fact in story.facts}) > 1:
        raise Declined(Stage.EVALUATE, "a rate has no groups to go with")


def _check(expression: Expression) -> None:
    if not isinstance(expression, Operation):
        raise Declined(Stage.EVALUATE, "the answer would be a number of the text")
    is_whole = all(leaf.denominator == 1 for leaf in leaves(expression))
    for value in map(evaluate, operations(expression)):
        if value < 0 or (is_whole and value.denominator != 1):
            raise Declined(Stage.EVALUATE, "a step is negative or does not come out even")


def _relative_amount(story: Story) -> Expression | None:
    """`Eva má o 3 více. Kolik má Eva?`, `Třetinu snědl. Kolik snědl?`"""
    question, facts = story.question, story.facts
    relative = [fact for fact in facts if fact.base]
    if not relative or (
        question.verb.tells_what_is_left and not relative[0].verb.tells_what_is_left
    ):
        return None
    if question.clause.says("all", "and"):
        named = singled_out(question.labels - {question.entity.key}, facts)
        return total(named) if 1 < len(named) < len(facts) else None
    asked = []
    for fact in relative:
        assert fact.base
        own = fact.labels - fact.base.labels
        has_own_verb = fact.verb.lemma == question.verb.lemma != fact.base.verb.lemma
        is_alike = fact.verb.is_negated == question.verb.is_negated
        is_later_state = not own and fact.verb.is_state and len(facts) == 2 and fact.clause.has_verb
        if is_alike and (
            own & question.labels or (has_own_verb and not fact.verb.is_state) or is_later_state
        ):
            asked.append(fact)
    if not asked:
        return None
    best = best_matches(question.labels, asked)[-1]
    events = [f for f in facts if f.position > best.position and not f.base and not f.verb.is_state]
    own_events = [f for f in events if f.clause.subject == best.clause.subject]
    return running_total([best, *own_events], False) if question.verb.is_state else best.amount


def _compare(story: Story) -> Expression:
    first, second = _sides(story)
    if story.question.asks is Asks.DIFFERENCE:
        return difference(first, second)
    return Operation("/", *sorted((first, second), key=evaluate, reverse=True))


def _sides(story: Story) -> tuple[Expression, Expression]:
    question, facts = story.question, story.facts
    if (
        len(facts) > 2
        and len(same := about_entity(story)) > 1
        and not question.than - {f.entity.key for f in same} & {f.entity.key for f in facts}
    ):
        facts = same
    if len(facts) == 2:
        return facts[0].amount, facts[1].amount
    other = best_matches(question.than, facts)
    own = without(facts, *other)
    if not own:
        raise Declined(Stage.EVALUATE, "it is unclear what is compared")
    return running_total(best_matches(question.labels - question.than, own), False), running_total(
        other, False
    )

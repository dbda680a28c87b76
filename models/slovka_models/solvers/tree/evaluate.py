"""Phase 3: finds the situation that the facts describe, and solves it for the unknown."""

from dataclasses import replace

from slovka_core.expressions import Expression, Operation, evaluate, leaves, operations
from slovka_models.solvers.tree.balance import balance
from slovka_models.solvers.tree.changes import running_total
from slovka_models.solvers.tree.facts import Asks, Fact, Story, difference
from slovka_models.solvers.tree.groups import divide, multiply_out
from slovka_models.solvers.tree.relevance import about_entity, best_matches
from slovka_models.solvers.tree.stages import Declined, Stage


def answer(story: Story) -> Expression:
    try:
        expression = _solve(multiply_out(story))
        _check(expression)
    except ZeroDivisionError as error:
        raise Declined(Stage.EVALUATE, "division by zero") from error
    return expression


def _solve(story: Story) -> Expression:
    if story.question.asks is not Asks.AMOUNT:
        return _compare(story)
    quotient = divide(story)
    if quotient is not None:
        return quotient
    return balance(replace(story, facts=about_entity(story)))


def _check(expression: Expression) -> None:
    if not isinstance(expression, Operation):
        raise Declined(Stage.EVALUATE, "the answer would be a number of the text")
    is_whole = all(leaf.denominator == 1 for leaf in leaves(expression))
    for value in map(evaluate, operations(expression)):
        if value < 0 or (is_whole and value.denominator != 1):
            raise Declined(Stage.EVALUATE, "a step is negative or does not come out even")


def _compare(story: Story) -> Expression:
    first, second = _sides(story)
    if story.question.asks is Asks.DIFFERENCE:
        return difference(first, second)
    return Operation("/", *sorted((first, second), key=evaluate, reverse=True))


def _sides(story: Story) -> tuple[Expression, Expression]:
    question, facts = story.question, story.facts
    if len(facts) > 2 and question.entity.dimension:
        facts = about_entity(story)
    if len(facts) == 2:
        return facts[0].amount, facts[1].amount
    own = _side(question.labels - question.than, facts)
    other = _side(question.than, [fact for fact in facts if fact not in own]) if own else []
    if not own or not other or len(own) + len(other) > len(facts):
        raise Declined(Stage.EVALUATE, "it is unclear what is compared")
    return running_total(own, story), running_total(other, story)


def _side(labels: frozenset[str], facts: list[Fact]) -> list[Fact]:
    return best_matches(labels, facts)

"""Phase 3, comparison: one side of it is asked, or the difference, or the ratio."""

from slovka_core.answers.expressions import Expression, Operation, evaluate
from slovka_models.solvers.tree.changes import running_total
from slovka_models.solvers.tree.facts import Fact, Story, difference, less, total, without
from slovka_models.solvers.tree.relevance import about_entity, best_matches, listed_in_question
from slovka_models.solvers.tree.stages import Declined, Stage


def relative_amount(story: Story) -> Expression | None:
    """`Eva má o 3 více. Kolik má Eva?`, `Třetinu snědl. Kolik snědl?`"""
    goal, facts = story.goal, story.facts
    relative = [fact for fact in facts if fact.base]
    if not relative or goal.verb.tells_what_is_left > relative[0].verb.tells_what_is_left:
        return None
    if goal.clause.says("all", "and"):
        listed = listed_in_question(goal, facts)
        return total(listed) if len(listed) < len(facts) else None
    asked = [fact for fact in relative if _is_asked(fact, story)]
    if not asked:
        return None
    best = best_matches(goal.labels, asked)[-1]
    events = [
        fact
        for fact in facts[facts.index(best) + 1 :]
        if not fact.base and not fact.verb.is_state and fact.clause.subject == best.clause.subject
        if goal.verb.is_state or fact.verb.key == goal.verb.key
    ]
    return running_total([best, *events], is_left=False)


def _is_asked(fact: Fact, story: Story) -> bool:
    """Whether the question has something of this fact's that its base lacks."""
    goal, verb = story.goal, fact.verb
    if not fact.base or verb.is_negated != goal.verb.is_negated:
        return False
    own = fact.labels - fact.base.labels
    if verb.is_state:  # with no label of its own, it is the same stock at a later time
        is_later = not own and len(story.facts) == 2 and fact.clause.has_verb
        return bool(own & goal.labels) or (is_later and not fact.clause.says("more"))
    return bool(own & goal.labels) or verb.key == goal.verb.key != fact.base.verb.key


def difference_or_ratio(story: Story) -> Expression:
    sides = _sides(story)
    if story.goal.kind == "difference":
        return difference(*sides)
    return Operation("/", *sorted(sides, key=evaluate, reverse=True))


def _sides(story: Story) -> tuple[Expression, Expression]:
    goal, facts = story.goal, story.facts
    if len(facts) > 2 and goal.clause.compared.isdisjoint(fact.entity.key for fact in facts):
        same = about_entity(story)
        facts = same if len(same) > 1 else facts
    if any(fact.per for fact in facts) and not all(fact.per for fact in facts):
        raise Declined(Stage.EVALUATE, "a rate has no groups to go with")
    if len(facts) == 2:
        first, second = facts
        is_whole = (
            first.clause.says("all")
            or first.is_source
            or (second.clause.says("of") and second.clause.says("of_them"))
        )
        if (
            is_whole
            and not second.clause.says("all")
            and first.value > second.value
            and goal.is_comparative
        ):
            return less(first.amount, [second]), second.amount
        return first.amount, second.amount
    other = best_matches(goal.clause.compared, facts)
    own = best_matches(goal.labels - goal.clause.compared, without(facts, *other) or facts)
    if not goal.clause.compared and len(facts) == 2 * len(own):  # O kolik má Eva více?
        other = without(facts, *own)
    if len(other) == len(facts):
        raise Declined(Stage.EVALUATE, "it is unclear what is compared")
    return running_total(own, is_left=False), running_total(other, is_left=False)

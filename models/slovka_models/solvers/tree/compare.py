"""Phase 3, comparison: one side of it is asked, or the difference, or the ratio."""

from slovka_core.answers.expressions import Expression, Operation, evaluate
from slovka_models.solvers.tree.changes import running_total
from slovka_models.solvers.tree.facts import Asks, Fact, Story, difference, less, total, without
from slovka_models.solvers.tree.relevance import about_entity, best_matches, listed_in_question
from slovka_models.solvers.tree.stages import Declined, Stage


def relative_amount(story: Story) -> Expression | None:
    """`Eva má o 3 více. Kolik má Eva?`, `Třetinu snědl. Kolik snědl?`"""
    question, facts = story.question, story.facts
    relative = [fact for fact in facts if fact.base]
    if not relative or question.verb.tells_what_is_left > relative[0].verb.tells_what_is_left:
        return None
    if question.clause.says("all", "and"):
        listed = listed_in_question(question, facts)
        return total(listed) if len(listed) < len(facts) else None
    asked = [fact for fact in relative if _is_asked(fact, story)]
    if not asked:
        return None
    best = best_matches(question.labels, asked)[-1]
    events = [
        fact
        for fact in facts[facts.index(best) + 1 :]
        if not fact.base and not fact.verb.is_state and fact.clause.subject == best.clause.subject
        if question.verb.is_state or fact.verb.lemma == question.verb.lemma
    ]
    return running_total([best, *events], is_left=False)


def _is_asked(fact: Fact, story: Story) -> bool:
    """Whether the question has something of this fact's that its base lacks."""
    question, verb = story.question, fact.verb
    if not fact.base or verb.is_negated != question.verb.is_negated:
        return False
    own = fact.labels - fact.base.labels
    if verb.is_state:  # with no label of its own, it is the same stock at a later time
        is_later = not own and len(story.facts) == 2 and fact.clause.has_verb
        return bool(own & question.labels) or (is_later and not fact.clause.says("more"))
    return bool(own & question.labels) or verb.lemma == question.verb.lemma != fact.base.verb.lemma


def difference_or_ratio(story: Story) -> Expression:
    sides = _sides(story)
    if story.question.asks is Asks.DIFFERENCE:
        return difference(*sides)
    return Operation("/", *sorted(sides, key=evaluate, reverse=True))


def _sides(story: Story) -> tuple[Expression, Expression]:
    question, facts = story.question, story.facts
    if len(facts) > 2 and question.than.isdisjoint(fact.entity.key for fact in facts):
        same = about_entity(story)
        facts = same if len(same) > 1 else facts
    if any(fact.per for fact in facts) and not all(fact.per for fact in facts):
        raise Declined(Stage.EVALUATE, "a rate has no groups to go with")
    if len(facts) == 2:
        first, second = facts
        is_whole = (
            first.clause.says("all") or first.is_source or {"of", "of_them"} <= second.clause.cues
        )
        if (
            is_whole
            and not second.clause.says("all")
            and first.value > second.value
            and question.is_comparative
        ):
            return less(first.amount, [second]), second.amount
        return first.amount, second.amount
    other = best_matches(question.than, facts)
    own = best_matches(question.labels - question.than, without(facts, *other) or facts)
    if not question.than and len(facts) == 2 * len(own):  # O kolik má Eva více?
        other = without(facts, *own)
    if len(other) == len(facts):
        raise Declined(Stage.EVALUATE, "it is unclear what is compared")
    return running_total(own, is_left=False), running_total(other, is_left=False)

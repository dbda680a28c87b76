"""Phase 3: which facts a question is about."""

from slovka_models.solvers.tree.facts import Fact, Story


def about_entity(story: Story) -> list[Fact]:
    """The facts that count what the question counts, or kinds of it."""
    asked, facts = story.question.entity, story.facts
    same = [fact for fact in facts if fact.entity.is_named(asked.key)]
    if asked.dimension:
        return same or facts
    pieces = [fact for fact in facts if not fact.entity.dimension]
    if not asked:
        measures = [fact for fact in facts if fact.entity.dimension == facts[0].entity.dimension]
        return measures if len(measures) > 1 else facts
    kinds = [
        fact
        for fact in facts
        if fact in same
        or asked.key in fact.labels
        or asked.includes(fact.entity)
        or fact.entity.includes(asked)
    ]
    if len(kinds) > 1 or (same and not isinstance(same[0].amount, int)):
        return kinds
    return pieces if len(pieces) > 1 else facts


def best_matches(labels: frozenset[str], facts: list[Fact]) -> list[Fact]:
    """The facts that share the most with the labels."""
    scores = [len(labels & (fact.labels | {fact.entity.key})) for fact in facts]
    return [fact for fact, score in zip(facts, scores, strict=True) if score == max(scores)]


def singled_out(labels: frozenset[str], facts: list[Fact]) -> list[Fact]:
    """The facts that have a label of the question which some others lack; all, if none has."""
    telling = labels - frozenset.intersection(*(fact.labels for fact in facts))
    return [fact for fact in facts if fact.labels & telling] or facts

"""Phase 3: which facts a question is about."""

from slovka_models.solvers.tree.facts import Fact, Goal, Story


def about_entity(story: Story) -> list[Fact]:
    """The facts that count what the question counts, or kinds of it."""
    asked, facts = story.goal.entity, story.facts
    same = [fact for fact in facts if fact.entity.is_named(asked.key)]
    if asked.dimension:
        return same or facts
    if not asked:
        by_unit = [f for f in facts if f.entity.dimension == facts[-1].entity.dimension]
        return by_unit if len(by_unit) > 1 else facts
    kinds = [fact for fact in facts if fact in same or _is_kind(fact, story.goal, facts)]
    is_settled = len(kinds) > 1 or any(fact.is_worked_out for fact in same)
    if is_settled and (same or not story.names_the_rest):
        return _without_settings(kinds)
    pieces = [fact for fact in facts if not fact.entity.dimension]
    return _without_settings(pieces) if len(pieces) > 1 else facts


def _is_kind(fact: Fact, goal: Goal, facts: list[Fact]) -> bool:
    asked = goal.entity
    is_newcomer = fact.verb.action in ("arrive", "leave") and not fact.entity.lexical_class
    is_newcomer &= not fact.entity.dimension and asked.lexical_class == "person"
    return (
        asked.key in fact.labels
        or asked.includes(fact.entity)
        or fact.entity.includes(asked)
        or (is_newcomer and fact is not facts[0])
    )


def _without_settings(facts: list[Fact]) -> list[Fact]:
    """`do 5 měst` tells where, not how many, if two other amounts are left without it."""
    counted = [fact for fact in facts if not fact.follows("place")]
    entities = {fact.entity for fact in counted}
    return [f for f in facts if f.entity in entities] if len(counted) > 1 else facts


def best_matches(labels: frozenset[str], facts: list[Fact]) -> list[Fact]:
    """The facts that share the most with the labels."""
    scores = [len(labels & (fact.labels | {fact.entity.key})) for fact in facts]
    return [fact for fact, score in zip(facts, scores, strict=True) if score == max(scores)]


def listed_in_question(goal: Goal, facts: list[Fact]) -> list[Fact]:
    """Those that `Kolik mají Petr a Eva?` picks out; all, where the question lists nothing."""
    telling = goal.labels - frozenset.intersection(*(fact.labels for fact in facts))
    if not goal.clause.says("and"):
        telling &= {fact.clause.subject for fact in facts} | goal.qualities
    listed = [fact for fact in facts if fact.labels & telling]
    return listed if len(listed) > 1 else facts

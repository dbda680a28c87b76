"""Phase 3, equal groups: groups × size = total, with any of the three unknown."""

from msgspec.structs import replace

from slovka_core.answers.expressions import Expression, Operation, evaluate
from slovka_models.reading.clauses import UNSAID
from slovka_models.solvers.tree.changes import running_total
from slovka_models.solvers.tree.constants import convert, in_asked_entity
from slovka_models.solvers.tree.facts import Entity, Fact, Story, without
from slovka_models.solvers.tree.stages import Declined, Stage


def multiply_out(story: Story) -> Story:
    """Replaces each rate and the count of its groups by their product."""
    asked = story.goal.entity
    rates = [fact for fact in story.facts if fact.per]
    amounts = without(story.facts, *rates)
    if len(amounts) > 1 and all(fact.entity.is_named(asked.key) for fact in amounts):
        rates = [rate for rate in rates if not asked.is_named(rate.per)]  # only groups are counted
    spent: list[Fact] = []
    # One product may be the count for another rate: rows of desks of pupils.
    while found := next(((r, c) for r in rates if (c := _counts(r, amounts, spent, story))), None):
        rate, counts = found
        amounts.append(_product(rate, counts, story))
        spent += counts
        rates.remove(rate)
    used = {fact.position for fact in spent}
    kept = [fact for fact in amounts if fact.position not in used]
    facts = in_asked_entity(kept, story.goal) + rates
    return replace(story, facts=sorted(facts, key=lambda fact: fact.position))


def _counts(rate: Fact, amounts: list[Fact], spent: list[Fact], story: Story) -> list[Fact]:
    """The amounts that say how many of a rate's groups there are."""
    counts = [fact for fact in amounts if fact.entity.is_named(rate.per)]
    if story.goal.entity.is_named(rate.per) and any(fact.is_worked_out for fact in counts):
        return []  # the groups themselves are asked for
    counts = counts or [c for f in amounts if (c := convert(f, Entity(rate.per)))]
    if not counts and not _asks_for_groups(rate, story):
        counts = [fact for fact in amounts if _may_count(fact, rate) and fact in story.facts]
        fresh = without(counts, *spent)
        counts = [f for f in fresh if not f.entity.dimension] or fresh or counts
        if (
            not counts and len(story.facts) == 2 and story.goal.entity in (rate.entity, Entity())
        ):  # Bylo jich 8 a každý dostal 5 perel.
            counts = [fact for fact in amounts if not fact.is_named]
    if len(counts) < 2:
        return counts
    for clause in (rate.clause, story.goal.clause):
        if beside := [fact for fact in counts if fact.position in clause.span]:
            return beside[-1:]
    if sum(fact.per == rate.per for fact in story.facts) > 1:
        fresh = without(counts, *spent) or counts
        return [max(fresh, key=lambda f: (len(f.labels & rate.labels), f.position < rate.position))]
    if counts[0].entity != counts[-1].entity and rate.per == UNSAID:
        earlier = [fact for fact in counts if fact.position < rate.position]
        return [f for f in earlier if f.verb.index == earlier[-1].verb.index] or counts[:1]
    return counts


def _may_count(fact: Fact, rate: Fact) -> bool:
    is_kind = rate.entity.includes(fact.entity) or fact.entity.includes(rate.entity)
    is_sure = rate.entity.lexical_class == fact.entity.lexical_class
    is_content = fact.entity.is_named(rate.entity.key) or (is_kind and is_sure)
    return not is_content and (not fact.entity.dimension or rate.per == UNSAID)


def _asks_for_groups(rate: Fact, story: Story) -> bool:
    asked = story.goal.entity
    if asked.is_named(rate.per):
        return True
    if not asked or asked.is_named(rate.entity.key) or asked.includes(rate.entity):
        return False
    is_sharing = any(fact.verb.action == "split" for fact in story.facts)
    return len(story.facts) == 2 and (is_sharing or not rate.is_named)


def _product(rate: Fact, counts: list[Fact], story: Story) -> Fact:
    count = counts[0]
    # `Koupil 3 sešity. Jeden stojí 8 Kč` is a purchase, and `Má 3 psy. Každý sní 2 kosti` a meal.
    acts = rate.verb.is_state and count.clause is not story.goal.clause and not count.is_source
    return replace(
        rate,
        amount=Operation("*", _stock(counts, story), rate.amount),
        labels=count.labels | rate.labels,
        clause=count.clause if acts else rate.clause,
        phrase=None,
        per="",
        base=None,
    )


def divide(story: Story) -> Expression | None:
    """The number of groups or the size of one; None if the question asks for neither."""
    rates = [fact for fact in story.facts if fact.per]
    amounts = without(story.facts, *rates)
    if rates and amounts:
        return _number_of_groups(rates, amounts, story)
    return _size_of_group(amounts, story) if len(amounts) > 1 else None


def _number_of_groups(rates: list[Fact], amounts: list[Fact], story: Story) -> Expression | None:
    goal = story.goal
    rate, *others = [rate for rate in rates if goal.entity.is_named(rate.per)] or rates
    asks_content = goal.entity.is_named(rate.entity.key)
    is_left = goal.verb.action == "remain"
    is_counted = all(fact.entity.is_named(rate.per) and fact.is_named for fact in amounts)
    if others or is_counted or (asks_content and not is_left):
        return None
    shared = [f for f in amounts if not _may_count(f, replace(rate, per=UNSAID))]
    if not shared or not rate.is_named:
        shared = [f for f in amounts if f.entity.dimension == rate.entity.dimension] or amounts
    whole = _stock(shared, story)
    if evaluate(whole) % rate.value == 0:
        return Operation("/", whole, rate.amount)
    if is_left and (asks_content or not goal.entity):
        return Operation("%", whole, rate.amount)
    if goal.verb.sense == "able" or goal.clause.says("all"):
        return Operation("//", whole, rate.amount)
    raise Declined(Stage.EVALUATE, "the groups do not come out even")


def _stock(facts: list[Fact], story: Story) -> Expression:
    """What there is to share out, or how many groups there are in the end."""
    clauses = (*story.asides, *(fact.clause for fact in story.facts))
    is_rest = any(c.says("other") or c.verb.tells_what_is_left for c in clauses)
    is_rest |= story.goal.clause.says("still") and len({f.verb.index for f in facts}) > 1
    goals = [fact for fact in facts if fact.verb.sense == "goal"]
    return running_total(goals + without(facts, *goals), is_rest or 0 < len(goals) < len(facts))


def _size_of_group(facts: list[Fact], story: Story) -> Expression | None:
    goal = story.goal
    if len(facts) == 3 and not goal.per:
        wanted = next((f for f in facts if f.position in goal.clause.span), facts[-1])
        is_count = not wanted.entity.is_named(goal.entity.key)
        if is_count and (scaled := _in_proportion(without(facts, wanted), wanted)):
            return scaled
    count = _count_of_groups(facts, story)
    if count is None:
        return None
    counts = [fact for fact in facts if fact.entity == count.entity]
    counts = counts if len(counts) < len(facts) else [count]
    rest = without(facts, *counts)
    shared = [fact for fact in rest if fact.entity.is_named(goal.entity.key)] or rest
    return Operation("/", _stock(shared, story), running_total(counts, is_left=False))


def _count_of_groups(facts: list[Fact], story: Story) -> Fact | None:
    goal = story.goal
    others = [fact for fact in facts if not fact.entity.is_named(goal.entity.key)]
    for fact in others:
        if any(fact.entity.is_named(key) for key in (goal.per, *goal.singulars) if key):
            return fact
    clauses = [*story.asides, goal.clause, *(fact.clause for fact in facts)]
    is_shared = (
        any(clause.says("equal") or clause.verb.action == "split" for clause in clauses)
        and (len(others) < len(facts) or not goal.entity)
        and len({fact.entity for fact in facts}) > 1
        and not goal.clause.says("all")
        and not goal.asks_what_is_left
    )
    if not (goal.per or is_shared):
        return None
    placed = [fact for fact in others if fact.follows("place")]
    return min(placed or others or facts, key=lambda fact: fact.value)


def _in_proportion(pair: list[Fact], wanted: Fact) -> Operation | None:
    """`5 sešitů stojí 40 Kč. Kolik stojí 3 sešity?`"""
    for count, amount in (pair, pair[::-1]):
        if count.entity == wanted.entity != amount.entity and amount.position in count.clause.span:
            if amount.value % count.value and not count.value % amount.value:
                return Operation("/", wanted.amount, Operation("/", count.amount, amount.amount))
            return Operation("*", Operation("/", amount.amount, count.amount), wanted.amount)
    return None

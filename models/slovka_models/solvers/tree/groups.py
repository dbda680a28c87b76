"""Phase 3, equal groups: groups × size = total, with any of the three unknown."""

from dataclasses import replace

from slovka_core.expressions import Expression, Operation, evaluate
from slovka_core.units import read_unit
from slovka_models import lexicon
from slovka_models.solvers.tree.changes import running_total
from slovka_models.solvers.tree.facts import ANY_GROUP, Entity, Fact, Question, Story
from slovka_models.solvers.tree.stages import Declined, Stage


def multiply_out(story: Story) -> Story:
    """Replaces each rate and the count of its groups by their product."""
    question = story.question
    rates = [fact for fact in story.facts if fact.per]
    amounts = [fact for fact in story.facts if not fact.per]
    spent: list[Fact] = []
    for _ in range(len(rates)):
        for rate in rates:
            if counts := _counts(rate, amounts, spent, story):
                amounts.append(_product(rate, counts, story))
                spent += counts
                rates.remove(rate)
                break
    kept = [
        fact
        for fact in amounts
        if not any(fact is count for count in spent) or fact.entity.is_named(question.entity.key)
    ]
    facts = [_converted(fact, question, kept + rates) for fact in kept] + rates
    return replace(story, facts=sorted(facts, key=lambda fact: fact.position))


def _counts(rate: Fact, amounts: list[Fact], spent: list[Fact], story: Story) -> list[Fact]:
    counts = [fact for fact in amounts if fact.entity.is_named(rate.per)]
    if not counts:
        counts = [c for f in amounts if (c := _convert(f, Entity(rate.per, rate.per)))]
    if not counts and not story.question.entity.is_named(rate.per):
        counts = [
            fact
            for fact in amounts
            if not fact.entity.is_named(rate.entity.key)
            and not rate.entity.includes(fact.entity)
            and not fact.entity.includes(rate.entity)
            and not (fact.entity.dimension and rate.per != ANY_GROUP)
        ]
        if story.question.entity and not _may_be(story.question.entity, rate, story.facts):
            return []
    if len(counts) < 2:
        return counts
    beside = [fact for fact in counts if fact.clause is rate.clause]
    asked = [fact for fact in counts if fact.clause is story.question.clause]
    if beside or asked:
        return (beside or asked)[-1:]
    if sum(fact.per == rate.per for fact in story.facts) > 1:
        fresh = [fact for fact in counts if fact not in spent] or counts
        return [max(fresh, key=lambda f: (len(f.labels & rate.labels), f.position < rate.position))]
    return counts


def _may_be(asked: Entity, rate: Fact, facts: list[Fact]) -> bool:
    """Whether the question may be after the rate's product, and not after its groups."""
    others = [fact for fact in facts if fact is not rate]
    is_whole = len(others) == 1 and others[0].value % (rate.value or 1) == 0
    is_sharing = any(fact.clause.verb.action == "split" for fact in facts)
    return asked.is_named(rate.entity.key) or not (is_whole and (is_sharing or not rate.is_named))


def _product(rate: Fact, counts: list[Fact], story: Story) -> Fact:
    count = counts[0]
    amount = Operation("*", running_total(counts, story), rate.amount)
    # `Koupil 3 sešity. Jeden stojí 8 Kč` is a purchase, and `Má 3 psy. Každý sní 2 kosti` a meal.
    is_static = rate.clause.verb.action in ("have", "cost", "measure", "fit")
    clause = (
        count.clause if is_static and count.clause is not story.question.clause else rate.clause
    )
    labels = count.labels | rate.labels
    position = min(count.position, rate.position)
    return replace(
        rate, amount=amount, labels=labels, clause=clause, position=position, preposition="", per=""
    )


def _converted(fact: Fact, question: Question, facts: list[Fact]) -> Fact:
    """The amount in the entity that is asked for, where a pupil knows how many make one."""
    if fact.entity.dimension and not question.entity.dimension:
        return fact
    if fact.entity.dimension in ("time", "calendar") and len(facts) > 2:
        return fact
    return _convert(fact, question.entity) or fact


def _convert(fact: Fact, wanted: Entity) -> Fact | None:
    if fact.entity.is_named(wanted.key):
        return None
    for operator, whole, part in (("*", fact.entity, wanted), ("/", wanted, fact.entity)):
        if size := _known_size(whole, part):
            return replace(fact, amount=Operation(operator, fact.amount, size), entity=wanted)
    return None


def _known_size(whole: Entity, part: Entity) -> int:
    if whole.lemma == "pár":
        return 2
    if whole.dimension and whole.dimension == part.dimension:
        larger, smaller = read_unit(whole.key), read_unit(part.key)
        return larger.size // smaller.size if larger and smaller else 0
    return lexicon.parts_in(whole.lemma, part.lemma)


def divide(story: Story) -> Expression | None:
    """The number of groups or the size of one; None if the question asks for neither."""
    rates = [fact for fact in story.facts if fact.per]
    amounts = [fact for fact in story.facts if not fact.per]
    if rates and amounts:
        return _number_of_groups(rates, amounts, story)
    return _size_of_group(amounts, story) if amounts else None


def _number_of_groups(rates: list[Fact], amounts: list[Fact], story: Story) -> Expression | None:
    question = story.question
    named = [rate for rate in rates if question.entity.is_named(rate.per)]
    rate, *others = named or rates
    shared = [fact for fact in amounts if fact.entity.is_named(rate.entity.key)] or amounts
    is_left = question.clause.verb.action == "remain"
    is_same = not question.entity or question.entity.is_named(rate.entity.key)
    if others or (is_same and not named and not is_left and question.entity):
        return None
    whole = running_total(shared, story)
    if evaluate(whole) % rate.value == 0:
        return Operation("/", whole, rate.amount)
    if is_left and is_same:
        return Operation("%", whole, rate.amount)
    if question.clause.verb.sense == "able" or "all" in question.clause.cues:
        return Operation("//", whole, rate.amount)
    raise Declined(Stage.EVALUATE, "the groups do not come out even")


def _size_of_group(facts: list[Fact], story: Story) -> Expression | None:
    question = story.question
    body = [fact for fact in facts if fact.clause is not question.clause]
    wanted = [fact for fact in facts if fact.clause is question.clause]
    if len(body) == 2 and len(wanted) == 1 and body[0].entity != body[1].entity:
        return _in_proportion(body, wanted[0])
    count = _count_of_groups(facts, story)
    if count is None:
        return None
    rest = [fact for fact in facts if fact.entity != count.entity]
    shared = [fact for fact in rest if fact.entity.is_named(question.entity.key)] or rest
    counts = [fact for fact in facts if fact.entity == count.entity]
    if not shared:  # both are counted in the same noun
        shared, counts = [fact for fact in facts if fact is not count], [count]
    return Operation("/", running_total(shared, story), running_total(counts, story))


def _count_of_groups(facts: list[Fact], story: Story) -> Fact | None:
    question = story.question
    if len(facts) < 2:
        return None
    others = [fact for fact in facts if not fact.entity.is_named(question.entity.key)]
    for fact in others:
        if any(fact.entity.is_named(key) for key in (question.per, *question.singulars) if key):
            return fact
    clauses = [*story.asides, question.clause, *(fact.clause for fact in facts)]
    is_shared = any("equal" in c.cues or c.verb.action == "split" for c in clauses)
    has_total = len(others) < len(facts) or not question.entity
    if question.per or (is_shared and has_total and "all" not in question.clause.cues):
        if (
            question.per
            or len({fact.entity for fact in facts}) > 1
            and question.clause.verb.action != "remain"
        ):
            placed = [fact for fact in others if fact.preposition in ("do", "mezi", "na", "v")]
            return min(placed or others or facts, key=lambda fact: fact.value)
    return None


def _in_proportion(pair: list[Fact], wanted: Fact) -> Expression | None:
    """`5 sešitů stojí 40 Kč. Kolik stojí 3 sešity?`"""
    for count, amount in (pair, reversed(pair)):
        if count.entity == wanted.entity and count.clause is amount.clause:
            if amount.value % count.value and not count.value % amount.value:
                return Operation("/", wanted.amount, Operation("/", count.amount, amount.amount))
            return Operation("*", Operation("/", amount.amount, count.amount), wanted.amount)
    return None

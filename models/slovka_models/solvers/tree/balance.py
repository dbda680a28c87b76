"""Phase 3, adding and subtracting: change, transfer, part and whole, with any place unknown."""

from dataclasses import replace

from slovka_core.expressions import Expression, Operation, evaluate
from slovka_models.solvers.tree.changes import (
    apply,
    asks_what_is_left,
    is_state,
    running_total,
    sign,
)
from slovka_models.solvers.tree.facts import Fact, Story, difference, total
from slovka_models.solvers.tree.relevance import best_matches, singled_out
from slovka_models.solvers.tree.stages import Declined, Stage


def balance(story: Story) -> Expression:
    if len(story.facts) == 1:
        return story.facts[0].amount
    for situation in (
        _compared_amount,
        _shortfall,
        _unknown_change_or_start,
        _other_part,
        _outcome,
    ):
        expression = situation(story)
        if expression is not None:
            return expression
    raise Declined(Stage.EVALUATE, "no situation fits")


def _compared_amount(story: Story) -> Expression | None:
    """`Eva má o 3 více. Kolik má Eva?`, and the same with a fraction."""
    question = story.question
    derived = [f for f in story.facts if isinstance(f.amount, Operation)]
    if not derived or "all" in question.clause.cues or asks_what_is_left(story):
        return None
    labels = (
        question.labels - {question.entity.key} if question.entity.dimension else question.labels
    )
    matches = best_matches(labels, story.facts)
    if len(matches) > 1:
        matches = [f for f in matches if f.clause.verb.lemma == question.clause.verb.lemma]
    if len(matches) != 1 or matches[0] not in derived:
        return None
    same_verb = matches[0].clause.verb.lemma == question.clause.verb.lemma
    is_last = matches[0] is story.facts[-1]
    return (
        matches[0].amount
        if (matches[0].is_compared or same_verb)
        and (
            is_last
            or all(f.is_compared or f.position < matches[0].position for f in story.facts)
            or matches[0].is_compared
        )
        else None
    )


def _shortfall(story: Story) -> Expression | None:
    """`Kolik mu chybí?`, `Kolik jí vrátili?`: what parts one amount from all the others."""
    facts, verb = story.facts, story.question.clause.verb
    is_change = verb.sense == "return" or (
        verb.action == "get" and "again" in story.question.clause.cues
    )
    if verb.sense not in ("lack", "goal") and not (
        is_change and facts[0].entity.dimension == "money"
    ):
        return None
    if (
        all(fact.clause.verb.sense in ("goal", "lack") for fact in facts)
        and "more" not in story.question.clause.cues
        and "now" not in facts[-1].clause.cues
    ):
        return total(facts)
    if verb.sense == "goal" and "all" in story.question.clause.cues:
        return total(facts)
    prices = [
        fact
        for fact in facts
        if fact.entity.dimension == "money" and fact.clause.verb.action in ("cost", "buy")
    ]
    goals = prices or [fact for fact in facts if fact.clause.verb.sense == "goal"]
    if not goals or len(goals) == len(facts):
        goals = [max(facts, key=lambda fact: fact.value)]
    rest = [fact for fact in facts if fact not in goals]
    if len(rest) > 1 and is_state(rest[0].clause) and not is_change:
        return difference(total(goals), running_total(rest, story))
    return difference(total(goals), total(rest))


def _unknown_change_or_start(story: Story) -> Expression | None:
    """A story that tells how it ended asks about its start, or about one of its changes."""
    facts, asking = story.facts, story.question.clause
    end = _end(story)
    if end is None:
        return None
    rest = [fact for fact in facts if fact is not end]
    start = next((f for f in rest if _is_start(f, story, rest)), None)
    if start:
        others = [fact for fact in rest if fact is not start]
        return difference(running_total([start, *others], story), end.amount)
    is_left = end.clause.verb.action == "remain" or end.clause.verb.sense == "lack"
    seen_from = replace(story, question=replace(story.question, clause=end.clause))
    stock = (
        end
        if end.clause.subject
        else replace(end, clause=replace(end.clause, subject=asking.subject))
    )
    undone = [
        (1 if is_left and is_state(f.clause) else -sign(f, stock, seen_from), f) for f in rest
    ]
    return apply(end.amount, sorted(undone, key=lambda change: -change[0]))


def _end(story: Story) -> Fact | None:
    """The fact that says how much there was in the end."""
    facts, asking = story.facts, story.question.clause
    for fact in reversed(facts):
        if fact.clause.verb.action == "remain" or fact.clause.verb.sense == "lack":
            if fact.preposition != "z" and asking.verb.action != "remain":
                return fact
    if asks_what_is_left(story) or "now" in asking.cues:
        return None
    asks_start = "before" in asking.cues or any("than" in c.cues for c in story.asides)
    states = [
        f
        for f in facts
        if is_state(f.clause) and "before" not in f.clause.cues and f.preposition != "z"
    ]
    if asks_start and len(states) < len(facts) and states:
        return states[-1]
    last = facts[-1]
    events = [c for c in story.asides if not is_state(c) and c.span.start < last.position]
    if (
        any(
            c.verb.action == asking.verb.action and (c.span.start > facts[0].position)
            for c in events
        )
        and last.clause.verb.lemma != asking.verb.lemma
    ):
        return last
    if (
        not states
        or states[-1] is not last
        or last.clause.verb.action == "cost"
        and "now" not in last.clause.cues
    ):
        return None
    if last.clause.verb.index == facts[0].clause.verb.index and is_state(asking):
        return None
    if not is_state(asking):
        return (
            last
            if asking.verb.action
            and ("all" not in asking.cues or events or "now" in last.clause.cues)
            else None
        )
    has_changed = any(not is_state(fact.clause) for fact in facts[:-1])
    is_later = asking.verb.tense == "Past" and (
        last.clause.verb.tense != "Past"
        or last.clause.cues & {"now", "then", "later", "subordinator", "all"}
        or any("some" in c.cues for c in story.asides)
        or "subordinator" in facts[-2].clause.cues
    )
    return last if has_changed and is_later else None


def _is_start(fact: Fact, story: Story, facts: list[Fact]) -> bool:
    asking = story.question.clause
    if "before" in asking.cues:
        return False
    if fact.preposition == "z" or "before" in fact.clause.cues and is_state(fact.clause):
        return True
    if fact is not facts[0] or is_state(asking):
        return False
    if any(
        c.span.start < fact.position and c.verb.lemma == asking.verb.lemma for c in story.asides
    ):
        return is_state(fact.clause)
    is_spent = asking.verb.action in ("leave", "lose", "give", "pay", "take", "", "buy")
    return is_state(fact.clause) or (
        is_spent and fact.clause.verb.action not in ("leave", "lose", "give", "pay")
    )


def _other_part(story: Story) -> Expression | None:
    """A whole and all of its parts but one."""
    facts, question = story.facts, story.question
    whole = max(facts, key=lambda fact: fact.value)
    parts = [fact for fact in facts if fact is not whole]
    cues = question.clause.cues
    if "all" in cues and "all" not in whole.clause.cues:
        return None
    is_marked = (
        whole.preposition == "z"
        or ("all" in whole.clause.cues and not any("all" in p.clause.cues for p in parts))
        or any("other" in clause.cues for clause in (*story.asides, question.clause))
        or any({"of", "of_them"} <= part.clause.cues and is_state(part.clause) for part in parts)
        or (question.clause.verb.is_negated and not whole.clause.verb.is_negated)
    )
    if (
        whole is facts[0]
        and any(
            not is_state(p.clause)
            and sign(p, whole, story) > 0
            and p.clause.verb.lemma != whole.clause.verb.lemma
            for p in parts
        )
        and is_state(question.clause)
        and is_state(whole.clause)
    ):
        return None
    is_wider = all(
        whole.entity.includes(part.entity)
        or (
            not part.is_named
            and is_state(part.clause)
            and part.clause.has_verb
            and not part.is_compared
            and not part.clause.has_subject
        )
        for part in parts
    )
    is_new = bool(question.labels - frozenset().union(*(fact.labels for fact in facts)))
    if is_marked or (
        is_wider and is_new and whole is facts[0] and not question.entity.includes(whole.entity)
    ):
        return apply(whole.amount, [(-1, part) for part in parts])
    return None


def _outcome(story: Story) -> Expression | None:
    """How much there is in the end, or how much was done in all."""
    facts, question = story.facts, story.question
    verb = question.clause.verb
    if is_state(question.clause) and verb.action != "cost" or verb.is_negated:
        return _final_state(story)
    alike = [fact for fact in facts if fact.clause.verb.lemma == verb.lemma]
    if len(alike) < 2:
        alike = [f for f in facts if _direction(f.clause.verb.action) == _direction(verb.action)]
    if len(alike) < 2 or (
        len(alike) < len(facts)
        and verb.action in ("", "make", "do")
        and facts[0] in alike
        and all("more" in f.clause.cues for f in facts if f not in alike)
    ):
        return running_total(facts, story)
    named = singled_out(question.labels - {question.entity.key}, alike)
    return total(named if len(named) > 1 and "all" not in question.clause.cues else alike)


def _direction(action: str) -> str:
    return {
        "leave": "out",
        "lose": "out",
        "give": "out",
        "pay": "out",
        "cost": "out",
        "buy": "in",
        "get": "in",
        "arrive": "in",
        "take": "in",
    }.get(action, action)


def _final_state(story: Story) -> Expression | None:
    facts, asking = story.facts, story.question.clause
    holder = asking.subject if asking.has_subject else asking.recipient
    owners = {fact.clause.subject for fact in facts if is_state(fact.clause)}
    if holder in owners and len(owners) > 1 and len(story.question.labels & owners) == 1:
        facts = [
            f
            for f in facts
            if f.clause.subject == holder
            or (
                not is_state(f.clause)
                and (f.clause.recipient or f.clause.verb.action not in ("lose", "buy", "get"))
            )
        ]
    starts = [
        f
        for f in facts
        if f.preposition == "z" or ("before" in f.clause.cues and is_state(f.clause))
    ]
    if (
        not starts
        and sign(facts[0], facts[-1], story) < 0
        and not (
            facts[0].clause.verb.action in ("", "make", "do", "put", "get", "buy", "take", "arrive")
            or is_state(facts[0].clause)
            and facts[0].clause.verb.action != "cost"
        )
    ):
        starts = [f for f in facts if f.clause.verb.action in ("have", "get")]
    start = starts[0] if starts else facts[0]
    expression = running_total([start, *(fact for fact in facts if fact is not start)], story)
    if (
        asks_what_is_left(story)
        and evaluate(expression) == evaluate(total(facts))
        and start.clause.verb.action != "remain"
    ):
        whole = max(facts, key=lambda fact: fact.value)
        return apply(whole.amount, [(-1, fact) for fact in facts if fact is not whole])
    return expression

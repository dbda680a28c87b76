"""Phase 3, change and transfer: start + gains - losses = end, with any of them unknown."""

from dataclasses import replace

from slovka_core.expressions import Expression, Operation, evaluate
from slovka_models.solvers.tree.changes import is_gain, running_total
from slovka_models.solvers.tree.facts import Fact, Story, difference, largest, less, total, without


def unknown_change_or_start(story: Story) -> Expression | None:
    """A story that tells how it ended asks about its start, or about one of its changes."""
    end = _end(story)
    if end is None:
        return None
    rest = without(story.facts, end)
    is_left = end.verb.tells_what_is_left
    if start := _start(story, rest):
        return difference(running_total([start, *without(rest, start)], is_left), end.amount)
    holder = end.clause.subject or story.question.clause.subject
    stock = replace(
        end, amount=evaluate(total(story.facts)), clause=replace(end.clause, subject=holder)
    )
    gains = [
        fact
        for fact in rest
        if is_gain(fact, stock, is_left) and not (is_left and fact.verb.is_state)
    ]
    return less(total([end, *without(rest, *gains)]), gains)


def _end(story: Story) -> Fact | None:
    """The fact that says how much there was in the end."""
    facts, question = story.facts, story.question
    for fact in reversed(facts):
        if fact.verb.tells_what_is_left and not question.verb.tells_what_is_left:
            return None if question.clause.says("now") else fact
    if question.asks_what_is_left or question.clause.says("now"):
        return None
    states = [
        f for f in facts if f.verb.is_state and not f.is_source and not f.clause.says("before")
    ]
    if _asks_start(story) and 0 < len(states) < len(facts):
        return states[-1]
    last = facts[-1]
    if last.verb.lemma != question.verb.lemma and _hides_change(story):
        return last
    if last not in states or last.verb.index == facts[0].verb.index and question.verb.is_state:
        return None
    is_later = last.clause.says("now", "then", "later", "subordinator") or (
        facts[-2].clause.says("subordinator") or any(c.says("some") for c in story.asides)
    )
    if last.verb.action == "cost" and not is_later:
        return None
    if not question.verb.is_state:
        is_known_change = question.verb.action and not question.clause.says("all")
        return (
            last
            if is_later
            or (is_known_change and last.verb.tense != facts[0].verb.tense)
            or any(not c.verb.is_state for c in story.asides)
            and is_known_change
            else None
        )
    has_changed = any(not fact.verb.is_state for fact in facts[:-1])
    is_after = is_later or last.verb.tense != "Past" or last.clause.says("all")
    return last if has_changed and is_after and question.verb.tense == "Past" else None


def _asks_start(story: Story) -> bool:
    return (
        story.question.clause.says("before")
        or (story.question.verb.is_state and story.question.clause.says("than"))
        or any(clause.says("than") for clause in story.asides)
    )


def _hides_change(story: Story) -> bool:
    """`Několik jich ztratil` between the first number and the last, and the question asks of it."""
    first, last = story.facts[0].position, story.facts[-1].position
    verb = story.question.verb
    return not verb.is_state and any(
        first < clause.span.start < last
        and (clause.says("some") or clause.verb.lemma == verb.lemma)
        for clause in story.asides
    )


def _start(story: Story, facts: list[Fact]) -> Fact | None:
    question = story.question
    if _asks_start(story):
        return None
    if marked := _marked_start(facts):
        return marked
    first = facts[0]
    if question.verb.is_state:
        return None
    opens_story = any(
        clause.span.start < first.position and clause.verb.lemma == question.verb.lemma
        for clause in story.asides
    )
    is_spent = question.verb.is_loss or question.verb.action in ("take", "buy", "")
    is_stock = first.verb.is_state or (is_spent and not opens_story and not first.verb.is_loss)
    return first if is_stock or _hides_change(story) else None


def _marked_start(facts: list[Fact]) -> Fact | None:
    return next(
        (f for f in facts if f.is_source or (f.verb.is_state and f.clause.says("before"))), None
    )


def final_state(story: Story) -> Expression:
    """How much there is after all the changes."""
    facts, is_left = _of_holder(story), story.question.asks_what_is_left
    start = _marked_start(facts) or facts[0]
    if (
        start.verb.is_loss
        or start.verb.action == "cost"
        or (start.verb.action == "buy" and start.entity.dimension == "money")
    ):
        start = next((f for f in facts if f.verb.action in ("have", "measure", "get")), start)
    expression = running_total([start, *without(facts, start)], is_left)
    if (
        is_left
        and evaluate(expression) == evaluate(total(facts))
        and not start.verb.tells_what_is_left
    ):
        whole = largest(facts)  # nothing was lost, so the rest are parts of the largest
        return less(whole.amount, without(facts, whole))
    return expression


def _of_holder(story: Story) -> list[Fact]:
    """Where the question names one of several owners, without what the others have and do."""
    facts = story.facts
    owners = {fact.clause.subject for fact in facts if fact.verb.action == "have"}
    named = story.question.labels & owners
    if len(owners) < 2 or len(named) != 1 or story.question.clause.says("all"):
        return facts
    own = [
        fact
        for fact in facts
        if fact.clause.subject in named
        or (not fact.verb.is_state and (fact.clause.recipient or fact.clause.subject not in owners))
    ]
    return own if len(own) > 1 else facts

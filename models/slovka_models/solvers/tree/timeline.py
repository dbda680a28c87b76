"""Phase 3, change and transfer: start + gains - losses = end, with any of them unknown."""

from msgspec.structs import replace

from slovka_core.answers.expressions import Expression, evaluate
from slovka_models.solvers.tree.changes import is_gain, running_total
from slovka_models.solvers.tree.facts import Fact, Story, difference, largest, less, total, without
from slovka_models.solvers.tree.relevance import listed_in_question


def unknown_change_or_start(story: Story) -> Expression | None:
    """A story that tells how it ended asks about its start, or about one of its changes."""
    end = _end(story)
    if end is None:
        return None
    rest = without(story.facts, end)
    is_left = end.verb.tells_what_is_left
    if start := _start(story, rest):
        return difference(running_total([start, *without(rest, start)], is_left), end.amount)
    # Undoes each change, as seen by whoever has the end amount.
    holder = replace(end.clause, subject=end.clause.subject or story.goal.clause.subject)
    stock = replace(end, amount=evaluate(total(story.facts)), clause=holder)
    gains = [f for f in rest if is_gain(f, stock, is_left) and not (is_left and f.verb.is_state)]
    return less(total([end, *without(rest, *gains)]), gains)


def _end(story: Story) -> Fact | None:
    """The fact that says how much there was in the end."""
    facts, goal = story.facts, story.goal
    is_now = goal.clause.says("now") and not goal.clause.says("before")
    if goal.verb.tells_what_is_left or is_now:
        return None
    left = [fact for fact in facts if _tells_rest(fact, story)]
    if left:
        return left[-1] if left[-1].verb.sense != "lack" or not _asks_present(story) else None
    if goal.asks_what_is_left or story.names_the_rest or facts[-1].base:
        return None
    last = facts[-1]
    if _asks_start(story):
        states = [f for f in facts if f.verb.is_state and not _is_marked_start(f)]
        if 0 < len(states) < len(facts):
            return states[-1]
        return last if not states and not last.verb.is_loss else None
    is_end = _ends_in_state(story) if goal.verb.is_state else _ends_asked_change(story)
    return last if is_end else None


def _asks_present(story: Story) -> bool:
    return story.goal.verb.sense == "be" and not story.goal.clause.says("all")


def _tells_rest(fact: Fact, story: Story) -> bool:
    """`Zbylo jich 5`, or `14 Kč přinesl nazpět`. A story may also open with what was left."""
    verb = story.goal.verb
    if not verb.is_past:
        return fact.verb.tells_what_is_left and fact is not story.facts[0]
    return fact.verb.tells_what_is_left or (fact.clause.says("back") and verb.action != "have")


def _asks_start(story: Story) -> bool:
    goal, verb = story.goal, story.goal.verb
    if goal.entity.noun and goal.entity.noun.marks("number"):  # Myslím si číslo.
        return True
    if verb.is_state and any(clause.says("than") for clause in (goal.clause, *story.asides)):
        return True
    is_told = not verb.is_state and all(fact.verb.key == verb.key for fact in story.facts)
    return goal.clause.says("before") and verb.is_past and not is_told


def _is_told_as_later(story: Story) -> bool:
    *_, previous, last = story.facts
    return (
        last.clause.says("now", "then", "later", "subordinator")
        or previous.clause.says("subordinator")
        or any(clause.says("some") for clause in story.asides)
    )


def _ends_in_state(story: Story) -> bool:
    """`Dostal 5 a teď má 12. Kolik měl?`"""
    *earlier, last = story.facts
    if not last.verb.is_state or _is_marked_start(last) or not story.goal.verb.is_past:
        return False
    is_later = _is_told_as_later(story) or last.clause.says("all") or not last.verb.is_past
    return is_later and any(not fact.verb.is_state for fact in earlier)


def _ends_asked_change(story: Story) -> bool:
    """`Měl 12, teď má 7. Kolik prohrál?`: the change that is asked about has no number."""
    first, last, verb = story.facts[0], story.facts[-1], story.goal.verb
    if last.verb.key != verb.key and _hides_change(story):
        return True
    if _is_marked_start(last) or last.verb.action == "cost":
        return last.verb.action == "cost" and verb.action != "pay" and _is_told_as_later(story)
    if last.verb.is_state and _is_told_as_later(story):
        return True
    if last.verb.index == first.verb.index or story.goal.clause.says("all"):
        return False
    if not last.verb.is_state:
        return _keeps_the_rest(story)
    is_same_stock = first.verb.is_state and not last.clause.has_subject and verb.is_past
    has_event = any(not clause.verb.is_state for clause in story.asides)
    is_later = has_event or last.verb.is_past != first.verb.is_past
    return (is_same_stock and last.entity == first.entity) or (is_later and bool(verb.action))


def _keeps_the_rest(story: Story) -> bool:
    """`Vyhnal 22 hus, vrátilo se 19. Kolik se jich ztratilo?`: a loss is asked, and none told."""
    first, *_, last = story.facts
    asked = story.goal.verb.action
    is_told = last.verb.action in (asked, "lose") or any(f.verb.is_loss for f in story.facts[:-1])
    is_new_event = not first.verb.is_state and last.verb.key != first.verb.key
    is_new_event &= not last.clause.says("more")
    return asked in ("give", "lose", "leave") and is_new_event and not is_told


def _hides_change(story: Story) -> bool:
    """`Několik jich ztratil` stands between the first number and the last."""
    first, last = story.facts[0].position, story.facts[-1].position
    return any(
        clause.says("some") or clause.verb.key == story.goal.verb.key
        for clause in story.asides
        if first < clause.span.start < last
    )


def _start(story: Story, facts: list[Fact]) -> Fact | None:
    """The fact that says how much there was at first; None if that is the unknown."""
    verb, first = story.goal.verb, facts[0]
    if _asks_start(story):
        return None
    marked = next(filter(_is_marked_start, facts), None)
    if marked or (verb.is_state and verb.action != "cost"):
        return marked
    opens_story = any(
        clause.span.start < first.position and clause.verb.key == verb.key
        for clause in story.asides
    )
    is_spent = (verb.is_loss or verb.action in ("take", "buy", "")) and not opens_story
    is_stock = first.verb.is_state or (is_spent and not first.verb.is_loss)
    return first if is_stock or _hides_change(story) else None


def _is_marked_start(fact: Fact) -> bool:
    return fact.is_source or (fact.verb.is_state and fact.clause.says("before"))


def final_state(story: Story) -> Expression:
    """How much there is after all the changes."""
    facts, is_left = _of_holder(story), story.goal.asks_what_is_left
    start = next(filter(_is_marked_start, facts), facts[0])
    if start.verb.is_loss or start.is_price:  # the stock is told later
        stocks = (f for f in facts if f.verb.action in ("have", "measure", "get") and not f.base)
        start = next(stocks, start)
    expression = running_total([start, *without(facts, start)], is_left)
    is_sum = evaluate(expression) == evaluate(total(facts))
    if is_left and is_sum and not start.verb.tells_what_is_left:
        whole = largest(facts)  # nothing was lost, so the rest are parts of the largest
        return less(whole.amount, without(facts, whole))
    return expression


def _of_holder(story: Story) -> list[Fact]:
    """Where the question names one of several owners, without what the others have and do."""
    facts = story.facts
    if story.goal.clause.says("and") and all(fact.verb.is_state for fact in facts):
        return listed_in_question(story.goal, facts)
    owners = {fact.clause.subject for fact in facts if fact.verb.action == "have"}
    named = story.goal.labels & owners
    if len(owners) < 2 or len(named) != 1 or story.goal.clause.says("all"):
        return facts
    own = [
        fact
        for fact in facts
        if fact.clause.subject in named
        or (not fact.verb.is_state and (fact.clause.recipient or fact.clause.subject not in owners))
    ]
    return own if len(own) > 1 else facts

"""Phase 3, change and transfer: start + gains - losses = end, seen by one holder."""

from collections.abc import Sequence

from slovka_core.expressions import Expression, Operation
from slovka_models.solvers.tree.facts import Fact, Story
from slovka_models.solvers.tree.preprocess import SOMEONE, Clause
from slovka_models.solvers.tree.tokens import MONEY

_STATES = frozenset({"have", "measure", "fit", "cost", "remain"})


def is_state(clause: Clause) -> bool:
    return clause.verb.action in _STATES


def asks_what_is_left(story: Story) -> bool:
    verb = story.question.clause.verb
    return verb.action == "remain" or verb.sense == "lack" or verb.is_negated


def running_total(facts: Sequence[Fact], story: Story) -> Expression:
    """The first amount, changed by each of the others."""
    first, *changes = facts
    return apply(first.amount, [(sign(fact, first, story), fact) for fact in changes])


def apply(start: Expression, changes: Sequence[tuple[int, Fact]]) -> Expression:
    for direction, fact in changes:
        start = Operation("+" if direction > 0 else "-", start, fact.amount)
    return start


def sign(fact: Fact, stock: Fact, story: Story) -> int:
    """Whether a fact adds to the stock that the story follows (1) or takes from it (-1)."""
    clause, verb = fact.clause, fact.clause.verb
    is_left = asks_what_is_left(story)
    if verb.index == stock.clause.verb.index and stock.preposition != "z":
        return 1
    if verb.action == "cost" and fact.entity.key == MONEY:
        return -1 if is_left or stock.clause.verb.action != "cost" else 1
    if verb.action in ("leave", "lose", "pay") or verb.is_negated:
        return -1
    if verb.action == "buy" and fact.entity.key == MONEY:
        return -1
    if verb.action == "arrive":
        return -1 if is_left and _takes_from(fact, stock) and "more" not in clause.cues else 1
    if verb.action in ("give", "get", "buy", "take"):
        return _transfer_sign(fact, stock, story)
    if verb.lemma == stock.clause.verb.lemma and not (is_left and _takes_from(fact, stock)):
        return 1
    if is_left or "from" in clause.cues:
        return -1
    if "more" in clause.cues or verb.action in ("make", "put", "do") or is_state(clause):
        return 1
    return 1 if fact.is_named and fact.entity != stock.entity else _guess(fact, stock)


def _takes_from(fact: Fact, stock: Fact) -> bool:
    return (
        stock.preposition == "z" or "now" in fact.clause.cues or stock.clause.verb.sense == "goal"
    )


def _guess(fact: Fact, stock: Fact) -> int:
    """An unknown verb that acts on some of the stock mostly takes them away."""
    is_added = fact.value > stock.value or fact.clause.verb.lemma.startswith(("na", "vy"))
    return 1 if is_added else -1


def _transfer_sign(fact: Fact, stock: Fact, story: Story) -> int:
    clause, action = fact.clause, fact.clause.verb.action
    holder = stock.clause.subject
    is_holder = clause.subject == holder
    receives = not is_holder and clause.recipient in (holder, SOMEONE) and bool(clause.recipient)
    if action == "give":
        is_put = "into" in clause.cues and not asks_what_is_left(story)
        is_returned = clause.verb.sense == "return" and not holder
        return (
            1
            if receives
            or is_put
            or is_returned
            or (not is_holder and "more" in clause.cues and not asks_what_is_left(story))
            else -1
        )
    if clause.verb.lemma == stock.clause.verb.lemma:
        return 1
    if action == "take" or clause.verb.sense == "harvest":
        is_own = is_holder and bool(holder) and not asks_what_is_left(story)
        return 1 if is_own or ("more" in clause.cues and not asks_what_is_left(story)) else -1
    if is_holder and holder or receives:
        return 1
    return -1 if asks_what_is_left(story) or "from" in clause.cues else 1

"""Phase 3, signs: whether a fact adds to the stock that a story follows, or takes from it."""

from collections.abc import Sequence

from slovka_core.answers.expressions import Expression, Operation
from slovka_models.reading.clauses import SOMEONE
from slovka_models.solvers.tree.facts import Fact


def running_total(facts: Sequence[Fact], is_left: bool) -> Expression:
    """The first amount, changed by each of the others.

    `is_left` says that the result is a remainder, which makes a doubtful change a loss.
    """
    stock, *changes = facts
    result, previous, was_gain = stock.amount, stock, True
    for fact in changes:
        if previous is stock and not is_left and _falls_onto(fact, stock):
            was_gain = True
        elif fact.verb.index != previous.verb.index or fact.verb.index < 0:
            was_gain = is_gain(fact, stock, is_left)
        result, previous = Operation("+" if was_gain else "-", result, fact.amount), fact
    return result


def _falls_onto(fact: Fact, stock: Fact) -> bool:
    """`Leželo tam 8 jablek a spadlo ještě 5`: `ještě` outweighs a verb of leaving."""
    is_more = fact.verb.action == "leave" or fact.value > stock.value
    return stock.verb.is_state and fact.clause.says("more") and is_more and not fact.is_price


def is_gain(fact: Fact, stock: Fact, is_left: bool) -> bool:
    clause, verb = fact.clause, fact.verb
    if verb.is_negated or verb.sense == "lack":
        return False
    if verb.key == stock.verb.key and not verb.is_state and verb.action != "give":
        return stock.verb.sense != "goal" or verb.sense == "goal"
    if fact.is_price:
        return stock.verb.action == "cost" and not is_left
    if verb.action in ("leave", "lose", "pay"):
        return False
    if verb.action in ("give", "get", "buy", "take"):
        return _is_received(fact, stock, is_left)
    if verb.action == "arrive":
        # `Už jich 20 přinesl` tells of progress through the stock, not of more of it.
        is_progress = stock.is_source or stock.verb.sense == "goal" or clause.says("now", "of")
        return not (is_left and is_progress)
    if verb.is_state:
        return not is_left or (verb.key == stock.verb.key and fact.is_named)
    if is_left or clause.says("from_place"):
        return clause.says("more") and verb.action == "make"
    if clause.says("more") or verb.action in ("make", "put") or fact.value > stock.value:
        return True
    if guess := verb.hinted_action:
        return guess == "arrive"
    is_elsewhere = not verb.is_past and not clause.says("of_them")  # a na houpačce se houpou 4
    return is_elsewhere or (fact.is_named and fact.entity != stock.entity)


def _is_received(fact: Fact, stock: Fact, is_left: bool) -> bool:
    """A transfer, seen by whoever holds the stock."""
    clause, verb = fact.clause, fact.verb
    holder = stock.clause.subject
    # In `Bratr mu dal 5, a tak má 12`, the subject restored to `má` is wrong.
    is_misread = clause.recipient == SOMEONE and stock.position > fact.position
    is_holder = bool(holder) and clause.subject == holder and not is_misread
    is_recipient = (
        not is_holder and bool(clause.recipient) and clause.recipient in (holder, SOMEONE)
    )
    is_added = clause.says("more", "back") and not is_left
    if verb.action == "give":
        is_put = clause.says("to_place") and not is_left
        is_brought_back = verb.sense == "return" and not holder
        return is_recipient or is_put or is_brought_back or (is_added and not is_holder)
    if verb.action == "take" or verb.sense == "harvest":
        return is_added or (is_holder and not is_left) or fact.value > stock.value
    return is_holder or is_recipient or not (is_left or clause.says("from_place"))

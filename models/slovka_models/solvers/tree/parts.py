"""Phase 3, part and whole: the parts are known and the whole is asked, or the other way round."""

from itertools import takewhile

from slovka_core.answers.expressions import Expression, evaluate
from slovka_models.reading.verbs import Verb
from slovka_models.solvers.tree.changes import is_gain, running_total
from slovka_models.solvers.tree.facts import Fact, Story, difference, largest, less, total, without
from slovka_models.solvers.tree.relevance import listed_in_question


def shortfall(story: Story) -> Expression | None:
    """`Kolik mu chybí?`, `Kolik jí vrátili?`: what parts a goal or a payment from the rest."""
    facts, goal = story.facts, story.goal
    if facts[0].entity.dimension == "money" and goal.asks_for_change:
        paid = largest(facts)
        return difference(paid.amount, total(without(facts, paid)))
    goals = [fact for fact in facts if fact.verb.sense == "goal"]
    is_future = not goal.verb.is_past or goal.clause.says("still")
    is_open = is_future and 0 < len(goals) < len(facts)
    if goal.verb.sense not in ("lack", "goal") and not is_open:
        return None
    if _lists_needs(story):
        return total(facts)
    goals = [
        f for f in facts if f.is_price or (f.verb.sense == "stand" and f.clause.has_subject)
    ] or goals
    if len(goals) in (0, len(facts)):
        goals = [largest(facts)]
    first, *rest = done = without(facts, *goals)
    is_stock = first.verb.is_state or (not first.verb.is_loss and any(f.verb.is_loss for f in rest))
    return difference(total(goals), running_total(done, is_left=False) if is_stock else total(done))


def _lists_needs(story: Story) -> bool:
    """`Na dort potřebuje 4 vejce a na buchtu 2. Kolik jich potřebuje?`"""
    facts, goal = story.facts, story.goal
    if all(fact.verb.sense == "lack" for fact in facts):
        return True
    if goal.verb.sense != "goal" or goal.clause.says("still"):
        return False
    is_alike = len({(fact.verb.key, fact.verb.sense) for fact in facts}) == 1
    is_progress = facts[-1].clause.says("now") or facts[-1].is_described
    return goal.clause.says("all") or (is_alike and not is_progress)


def missing_part(story: Story) -> Expression | None:
    """A whole, and all of its parts but one."""
    facts, goal = story.facts, story.goal
    whole = largest(facts)
    if goal.clause.says("all") and not whole.clause.says("all"):
        return None
    wholes = list(takewhile(lambda fact: _goes_with(fact, facts[0]), facts))
    names_rest = story.names_the_rest
    if len(wholes) == len(facts) or (
        whole not in wholes and evaluate(total(wholes)) <= whole.value
    ):
        wholes = [whole]
    parts = without(facts, *wholes)
    if not names_rest and goal.verb.is_state and any(_joins(part, whole) for part in parts):
        return None
    is_marked = (
        names_rest
        or whole.is_source
        or (whole.clause.says("all") and not any(part.clause.says("all") for part in parts))
        or any(map(_is_named_part, parts))
        or (goal.verb.is_negated and not whole.verb.is_negated)
    )
    if is_marked or (wholes[0] is facts[0] and _asks_other_kind(story, wholes[0], parts)):
        return less(total(wholes), parts)
    return None


def _is_named_part(fact: Fact) -> bool:
    """`z toho je 9 dívek`, `6 jich je prasklých`."""
    is_some = fact.clause.says("of") or (fact.is_described and fact.clause.says("of_them"))
    return is_some and fact.verb.is_state


def _goes_with(fact: Fact, first: Fact) -> bool:
    if fact.clause.says("of", "of_them") and fact is not first:
        return False
    is_repeated = fact.verb.key == first.verb.key and not fact.verb.is_state
    return fact is first or is_repeated or fact.verb.index == first.verb.index >= 0


def _joins(fact: Fact, whole: Fact) -> bool:
    is_event = not fact.verb.is_state and fact.verb.key != whole.verb.key
    return is_event and fact.position > whole.position and is_gain(fact, whole, is_left=False)


def _asks_other_kind(story: Story, whole: Fact, parts: list[Fact]) -> bool:
    """`12 dětí, 5 chlapců. Kolik dívek?`, `12 aut, 5 je bílých. Kolik je modrých?`"""
    goal = story.goal
    told = frozenset().union(*(fact.labels for fact in story.facts))
    if any(p.base or p.clause.says("more") or p.verb.index == whole.verb.index for p in parts):
        return False
    if all(whole.entity.includes(part.entity) for part in parts):
        return not goal.labels <= told and not goal.entity.includes(whole.entity)
    is_new_verb = all(goal.verb.key != fact.verb.key for fact in story.facts)
    is_described = all(part.verb.sense == "be" and part.is_described for part in parts)
    is_new_quality = not goal.qualities <= told and goal.verb.is_state
    return is_new_quality or (is_described and is_new_verb)


def sum_of_actions(story: Story) -> Expression | None:
    """`Kolik jich snědli?`: all that the question's verb, or one like it, was done to."""
    facts, goal = story.facts, story.goal
    verb = goal.verb
    is_lasting = not verb.is_past and not verb.action and not goal.clause.says("all")
    if (verb.is_state and verb.action != "cost") or goal.asks_what_is_left or is_lasting:
        return None
    is_told = any(fact.verb.key == verb.key for fact in facts)
    is_reduced = facts[-1].verb.is_loss and facts[-1].entity == facts[-2].entity
    if is_reduced and not (is_told or verb.is_loss or facts[0].verb.is_loss):
        return None  # Natrhala 9 a 2 snědla. Kolik jich přinesla?
    alike = [fact for fact in facts if _is_alike(fact, verb)]
    return total(listed_in_question(goal, alike)) if len(alike) > 1 else None


def _is_alike(fact: Fact, verb: Verb) -> bool:
    if fact.verb.key == verb.key:
        return fact.verb.is_negated == verb.is_negated
    if not fact.verb.action:
        return fact.is_named and not fact.verb.is_negated
    if not verb.action:
        return fact.is_named and not fact.verb.is_state
    if verb.action in ("cost", "pay"):
        return (
            fact.is_price
            or fact.verb.action in ("pay", "give")
            or (not fact.clause.says("of_them") and fact.follows("for"))
        )
    if verb.is_loss:
        return fact.verb.is_loss or fact.is_price
    gains = ("buy", "get", "arrive", "take", "make")
    return fact.verb.action == verb.action or (fact.verb.action in gains and verb.action in gains)

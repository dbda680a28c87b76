"""Phase 3, part and whole: the parts are known and the whole is asked, or the other way round."""

from slovka_core.expressions import Expression
from slovka_models.solvers.tree.changes import is_gain, running_total
from slovka_models.solvers.tree.facts import Fact, Story, difference, largest, less, total, without
from slovka_models.solvers.tree.relevance import singled_out

_DIRECTIONS = dict.fromkeys(("leave", "lose", "give", "pay", "cost"), "out") | dict.fromkeys(
    ("buy", "get", "arrive", "take", "make"), "in"
)


def shortfall(story: Story) -> Expression | None:
    """`Kolik mu chybí?`, `Kolik jí vrátili?`: what parts a goal or a payment from the rest."""
    facts, question = story.facts, story.question
    is_money = facts[0].entity.dimension == "money"
    if is_money and (question.verb.sense == "return" or question.clause.says("back")):
        paid = largest(facts)
        return difference(paid.amount, total(without(facts, paid)))
    goals = [fact for fact in facts if fact.verb.sense == "goal"]
    is_open = question.clause.says("still") and 0 < len(goals) < len(facts)
    if question.verb.sense not in ("lack", "goal") and not is_open:
        return None
    if question.verb.sense == "goal" and not question.clause.says("still"):
        is_list = len({fact.verb.lemma for fact in facts}) == 1 and len(goals) in (0, len(facts))
        if question.clause.says("all") or (is_list and not facts[-1].verb.is_state):
            return total(facts)
    if all(fact.verb.sense == "lack" for fact in facts):
        return total(facts)
    goals = [f for f in facts if is_money and f.verb.action in ("cost", "buy")] or goals
    if len(goals) in (0, len(facts)):
        goals = [largest(facts)]
    rest = without(facts, *goals)
    is_stock = (
        rest[0].verb.is_state
        or any(fact.verb.is_loss for fact in rest[1:])
        and not rest[0].verb.is_loss
    )
    return difference(total(goals), running_total(rest, False) if is_stock else total(rest))


def missing_part(story: Story) -> Expression | None:
    """A whole and all of its parts but one."""
    facts, question = story.facts, story.question
    whole = largest(facts)
    parts = without(facts, whole)
    if question.clause.says("all") and not whole.clause.says("all"):
        return None
    if whole.verb.is_state and question.verb.is_state and any(_joins(p, whole) for p in parts):
        return None
    is_marked = (
        whole.is_source
        or (whole.clause.says("all") and not any(part.clause.says("all") for part in parts))
        or any(clause.says("other") for clause in (*story.asides, question.clause))
        or any({"of", "of_them"} <= part.clause.cues and part.verb.is_state for part in parts)
        or (question.verb.is_negated and not whole.verb.is_negated)
    )
    is_new = not question.labels <= frozenset().union(*(fact.labels for fact in facts))
    asks_kind = is_new and not question.entity.includes(whole.entity)
    if is_marked or (asks_kind and whole is facts[0] and all(_is_kind(p, whole) for p in parts)):
        return less(whole.amount, parts)
    return None


def _joins(fact: Fact, whole: Fact) -> bool:
    is_event = not fact.verb.is_state and fact.verb.lemma != whole.verb.lemma
    return is_event and fact.position > whole.position and is_gain(fact, whole, False)


def _is_kind(part: Fact, whole: Fact) -> bool:
    """`12 dětí, 5 chlapců`, or `12 aut, 5 je červených`."""
    if whole.entity.includes(part.entity):
        return True
    is_described = part.verb.lemma in ("být", "mít") and part.verb.index != whole.verb.index
    is_same_noun = part.entity == whole.entity and not part.base
    return (
        is_described
        and is_same_noun
        and not part.clause.has_subject
        and not part.clause.says("more")
    )


def sum_of_actions(story: Story) -> Expression | None:
    """`Kolik jich snědli?`: all that the question's verb, or one like it, was done to."""
    facts, question = story.facts, story.question
    verb = question.verb
    is_lasting = verb.tense != "Past" and not verb.action and not question.clause.says("all")
    if (verb.is_state and verb.action != "cost") or question.asks_what_is_left or is_lasting:
        return None
    alike = [fact for fact in facts if fact.verb.lemma == verb.lemma]
    if len(alike) < len(facts):
        direction = _DIRECTIONS.get(verb.action, verb.action)
        alike = [
            fact
            for fact in facts
            if fact in alike
            or _DIRECTIONS.get(fact.verb.action, fact.verb.action) == direction
            or not (fact.verb.action or fact.clause.says("of_them"))
            or (
                fact.entity.dimension == "money"
                and fact.verb.action == "buy"
                and direction == "out"
            )
        ]
    if len(alike) < 2:
        return None
    named = singled_out(question.labels - {question.entity.key}, alike)
    return total(named if len(named) > 1 else alike)

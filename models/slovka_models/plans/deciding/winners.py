"""Who has more, what is cheaper, which is the fastest: an amount for each rival, and the best."""

from collections.abc import Sequence
from functools import partial

from slovka_core.answers.kinds import Answer, Name, Truth
from slovka_core.numbers import Exact
from slovka_models.plans.deciding.comparison import Amount, Weighing
from slovka_models.plans.deciding.contest import Contest
from slovka_models.plans.deciding.measuring import measure_rival
from slovka_models.plans.deciding.names import write_name
from slovka_models.plans.deciding.passage import Passage
from slovka_models.plans.deciding.problems import ask_about_rival
from slovka_models.plans.deciding.rivals import find_field, named_in
from slovka_models.plans.deciding.scales import Scale, find_scale
from slovka_models.plans.deciding.wholes import is_about_a_whole, part_and_rest
from slovka_models.plans.deciding.words import says

_TIE = Name("stejně")
_TRUST_IN_TANGLES = 0.85


def read_contest(passage: Passage, is_claim: bool = False) -> Weighing | None:
    """With `is_claim`, the question is `Má Eva víc než Jan?` or `Mají stejně?`."""
    is_equality = is_claim and says(passage.asked, "question.equal")
    scale = Scale("amount", wants_more=True) if is_equality else find_scale(passage.asked)
    if not scale or (scale.name == "result" and says(passage.text, "story.penalty")):
        return None
    if says(passage.asked, "question.turning") or says(passage.told, "story.roundabout"):
        return None
    if is_about_a_whole(passage) and len(passage.figures) == 2:
        parts = None if is_claim else part_and_rest(passage)
        if not parts:
            return None
        return Weighing(passage, parts, None, partial(_best, parts, scale.wants_more, 0))
    field = find_field(passage)
    if not field or says(passage.told, "story.rest") or says(passage.told, "story.as_much"):
        return None
    named = named_in(passage, field, passage.question)
    rivals = named if len(named) > 1 else field.rivals
    if is_claim and (len(rivals) != 2 or not (is_equality or len(named) == 2)):
        return None
    is_offered = rivals[0].name.start in passage.question
    if len(named) < 2 and says(passage.asked, "question.either") and not is_offered:
        return None  # `Kdo má víc než Eva?` may have several answers
    contest = Contest(passage, field, scale)
    wants_more = scale.is_won_by_more(contest.main)
    if wants_more is None or contest.has_attempts() or (field.is_tangled and contest.is_ratio):
        return None
    amounts = []
    for rival in rivals:
        stated = measure_rival(contest, rival)
        source = ask_about_rival(contest, rival) if stated is None else stated
        if source is None:
            return None
        amounts.append(Amount(write_name(passage, rival.name), source))

    def decide(values: Sequence[Exact]) -> Answer | None:
        best = _best(amounts, wants_more, int(says(passage.asked, "question.second")), values)
        claimed = _TIE if is_equality else Name(amounts[0].label)
        return Truth(best == claimed) if is_claim else best

    trust = _TRUST_IN_TANGLES if field.is_tangled else 1.0
    return Weighing(passage, amounts, contest.unit, decide, trust, contest.is_clock)


def _best(
    amounts: list[Amount], wants_more: bool, place: int, values: Sequence[Exact]
) -> Name | None:
    """None if some of the rivals share the place, but not all."""
    if len(set(values)) == 1:
        return _TIE
    best = sorted(values, reverse=wants_more)[place]
    return Name(amounts[values.index(best)].label) if values.count(best) == 1 else None

"""Is it so, was the change right, does it divide: a claim against the fact."""

import operator
from collections.abc import Sequence

from slovka_core.answers.expressions import Expression, Operation
from slovka_core.answers.kinds import Truth
from slovka_core.czech.number_words import Kind
from slovka_core.numbers import Exact
from slovka_models.plans.deciding.comparison import Amount, Weighing
from slovka_models.plans.deciding.passage import Figure, Passage
from slovka_models.plans.deciding.problems import ask_about_claim
from slovka_models.plans.deciding.terms import add_up, find_terms, is_plain
from slovka_models.plans.deciding.words import TABLE, compiled, is_a, says

_RELATIONS = {
    "<": operator.lt,
    ">": operator.gt,
    "≥": operator.ge,
    "≤": operator.le,
    "=": operator.eq,
}


def find_relation(passage: Passage, figure: Figure) -> tuple[str, int]:
    """`>` for `více než 10`, with the token at which the phrase starts."""
    clause = passage.clause_of(figure.start)
    for sign, words in TABLE["relation"].items():
        for start in range(max(figure.start - 3, clause.start), figure.start):
            if compiled(words).fullmatch(passage.flat(range(start, figure.start))):
                return sign, start
    return "=", figure.start


def read_claim(passage: Passage) -> Weighing | None:
    """One figure is claimed, and the rest of the story gives the fact."""
    claimed = _claimed(passage)
    given = [figure for figure in passage.figures if figure != claimed]
    if claimed.kind in (Kind.TIME, Kind.FRACTION) or says(passage.text, "question.mean"):
        return None
    sign, start = find_relation(passage, claimed)
    rest = passage.flat(passage.sentence_of(claimed.start)).split()
    if sign == "=" and not {"nez", "jako"}.isdisjoint(rest) and is_plain(passage, claimed):
        return None
    fact: Expression | str = ask_about_claim(passage, claimed, start)
    if len(given) == 1 and not says(passage.text, "story.indirect"):
        is_alike = given[0].dimension == claimed.dimension and (sign != "=" or claimed.unit)
        if not is_alike or not all(is_plain(passage, figure) for figure in passage.figures):
            return None
        fact = given[0].value
    is_doubt = says(passage.asked, "yes_no.wrong")

    def decide(values: Sequence[Exact]) -> Truth:
        return Truth(_RELATIONS[sign](*values) != is_doubt)

    amounts = [Amount("skutečnost", fact), Amount("tvrzení", claimed.value)]
    return Weighing(passage, amounts, claimed.unit, decide)


def reported_question(passage: Passage) -> Passage | None:
    """`Ota říká, že mu to stačí. Má pravdu?` asks `Mu to stačí?`."""
    start = passage.question.start
    if not start or passage.within(passage.question) or not says(passage.asked, "yes_no.right"):
        return None
    sentence = passage.sentence_of(start - 1)
    that = next((at for at in sentence[1:] if passage.words[at - 1 : at + 1] == [",", "ze"]), None)
    if that is None or passage.within(range(sentence.start, that)):
        return None
    claim = range(that + 1, sentence.stop - 1)
    told = passage.flat(claim)
    is_ability = says(told, "yes_no.fitting") or says(told, "yes_no.possible")
    if not claim or not (is_ability or says(told, "question.negated") or not passage.within(claim)):
        return None
    return Passage(passage.quote(range(sentence.start)), f"{passage.quote(claim)}?")


def _claimed(passage: Passage) -> Figure:
    """The bound of `více než 10`, or else the last figure that someone is said to report."""
    bounds = [f for f in passage.figures if find_relation(passage, f)[0] != "="]
    reported = [
        figure
        for figure in passage.figures
        if says(passage.flat(passage.sentence_of(figure.start)), "story.reporting")
    ]
    return (bounds or reported or passage.figures)[-1]


def read_division(passage: Passage) -> Operation | None:
    """`Lze rozdělit 18 jahod mezi 3 děti?`: the whole is the larger amount."""
    figures = [f for f in passage.figures if f.value and is_plain(passage, f)]
    if len(figures) < max(len(passage.figures), 2):
        return None
    if len(figures) == 2:
        part, whole = sorted(figures, key=lambda figure: figure.value)
        return Operation("%", whole.value, part.value)
    *listed, part = figures
    terms = find_terms(passage, listed)
    is_divisor = part.kind in (Kind.GROUP, Kind.PREFIX) or is_a(
        passage.word(part.start - 1), "yes_no.before_divisor"
    )
    is_apart = part.start not in passage.clause_of(listed[-1].start)
    amount = add_up(passage, terms) if is_divisor and is_apart else None
    return None if amount is None else Operation("%", amount, part.value)

"""Is it enough, will it fit, will she be in time: a supply against a need."""

from collections.abc import Sequence

from slovka_core.answers.expressions import Expression
from slovka_core.answers.kinds import Truth
from slovka_core.czech.number_words import Kind
from slovka_core.knowledge.units import UNITS, Unit, convert
from slovka_core.numbers import Exact
from slovka_models.plans.deciding.comparison import Amount, Weighing
from slovka_models.plans.deciding.passage import Figure, Passage
from slovka_models.plans.deciding.problems import ask_about_side
from slovka_models.plans.deciding.shapes import measure_shape
from slovka_models.plans.deciding.sides import Sides, find_sides
from slovka_models.plans.deciding.terms import Addend, add_up, find_terms, is_plain, is_rate, total
from slovka_models.plans.deciding.words import says

_MINUTE = UNITS["min"]
_TRUST = 0.95


def read_sufficiency(passage: Passage) -> Weighing | None:
    terms = _telling(passage)
    sides = find_sides(passage, terms) if len(terms) > 1 else None
    if not sides or _hides_a_count(passage, sides.need):
        return None
    sides = _corrected(passage, sides)
    supply, need = _have(passage, sides.supply), _want(passage, sides.need)
    is_alike = len({term.figure.dimension for term in terms}) == 1
    is_direct = is_alike and not says(passage.text, "story.indirect")
    if supply is not None and need is not None and is_direct:
        return _compare(passage, supply, need, terms[0].figure.unit)
    if len(sides.supply) == 1 and (around := _perimeter(passage, sides.need)) is not None:
        fence = _as_limit(passage, sides.supply)
        return _compare(passage, fence.value, around, fence.unit) if fence and is_alike else None
    match [_as_limit(passage, side) for side in sides]:
        case [Figure() as limit, None]:
            problem = ask_about_side(passage, limit, "je potřeba")
            return _compare(passage, limit.value, problem, limit.unit)
        case [None, Figure() as limit]:
            problem = ask_about_side(passage, limit, "má celkem")
            return _compare(passage, problem, limit.value, limit.unit)
    return None


def _corrected(passage: Passage, sides: Sides) -> Sides:
    """A pool to be filled is a need, and so are the friends whom a sum is to be enough for."""
    told = passage.flat(passage.clause_of(sides.supply[0].figure.start))
    if says(passage.asked, "yes_no.filling") and says(told, "story.roomy"):
        return Sides(sides.need, sides.supply)
    purse = [term for term in sides.supply if term.figure.dimension == "money"]
    heads = [t for t in sides.supply if not t.figure.unit and t.figure.start in passage.question]
    is_mixed = len(purse) == 1 == len(heads) and len(sides.supply) == 2
    return Sides(purse, sides.need + heads) if is_mixed else sides


def read_deadline(passage: Passage) -> Weighing | None:
    """The earlier time and all the durations, against the later time."""
    times = sorted(f.value for f in passage.figures if f.kind is Kind.TIME)
    terms = find_terms(passage, [f for f in passage.figures if f.kind is not Kind.TIME])
    minutes = [
        term.expression if unit == _MINUTE else convert(term.figure.value, unit, _MINUTE)
        for term in terms
        if (unit := term.figure.unit) and unit.dimension == "time"
        if is_plain(passage, term.figure) and (unit == _MINUTE or not term.times)
    ]
    if len(times) != 2 or not terms or len(minutes) < len(terms):
        return None
    if says(passage.text, "story.ahead"):
        return None
    amounts = [Amount("nejpozději", times[1]), Amount("skutečně", total([times[0], *minutes]))]
    is_strict = "pred" in passage.asked.split()
    is_late = says(passage.asked, "yes_no.exceeding")

    def decide(values: Sequence[Exact]) -> Truth:
        return Truth((values[0] > values[1] if is_strict else values[0] >= values[1]) != is_late)

    return Weighing(passage, amounts, _MINUTE, decide, is_clock=True, is_supply=True)


def _compare(
    passage: Passage, supply: Expression | str, need: Expression | str, unit: Unit | None
) -> Weighing:
    is_excess = says(passage.asked, "yes_no.exceeding")

    def decide(values: Sequence[Exact]) -> Truth:
        return Truth((values[0] >= values[1]) != is_excess)

    amounts = [Amount("k dispozici", supply), Amount("potřeba", need)]
    return Weighing(passage, amounts, unit, decide, _TRUST, is_supply=True)


def _telling(passage: Passage) -> list[Addend]:
    """Without the three of `tři lidé váží 86, 92 a 78 kg`, or of `za tři dny ujet 200 km`."""
    figures = passage.figures

    def counts_the_list(figure: Figure) -> bool:
        listed = [
            f for f in passage.within(passage.sentence_of(figure.start)) if f.start > figure.start
        ]
        is_word = passage.words[figure.start].isalpha() and not figure.unit
        is_list = len({passage.clause_of(f.start) for f in listed}) == len(listed) == figure.value
        return is_word and is_list and len(listed) > 1 and len({f.dimension for f in listed}) == 1

    terms = [t for t in find_terms(passage, figures) if t.times or not counts_the_list(t.figure)]
    periods = [t for t in terms if t.figure.dimension in ("time", "calendar")]
    has_rate = any(is_rate(passage, figure) for figure in figures)
    if len(periods) == 1 and len(terms) > 2 and not has_rate:
        is_deadline = passage.word(periods[0].figure.start - 1) in ("za", "behem")
        return [term for term in terms if not (is_deadline and term in periods)]
    return terms


def _perimeter(passage: Passage, need: list[Addend]) -> Expression | None:
    is_asked = says(passage.text, "shape.perimeter") and says(passage.text, "shape.sides")
    if not is_asked or any(term.times for term in need):
        return None
    return measure_shape([term.figure for term in need], passage.text, is_area=False)


def _hides_a_count(passage: Passage, need: list[Addend]) -> bool:
    """One ticket's price, and `pro Janu a její sestru`."""
    is_single = len(need) == 1 and not need[0].times and need[0].figure.dimension == "money"
    return (
        is_single
        and says(passage.text, "story.several_buyers")
        and (not says(passage.asked, "story.together") or "pro" in passage.asked.split())
    )


def _have(passage: Passage, terms: list[Addend]) -> Expression | None:
    """None where the purses are several people's, and the question is about one of them."""
    owners = {
        frozenset(names)
        for term in terms
        if (names := passage.proper_names(passage.clause_of(term.figure.start)))
    }
    if len(owners) > 1 and passage.proper_names(passage.question[1:]):
        return add_up(passage, terms) if says(passage.asked, "story.together") else None
    return _sum(passage, terms)


def _want(passage: Passage, terms: list[Addend]) -> Expression | None:
    """Whatever has a price is paid for, unless the story picks from a price list."""
    clauses = {term: passage.clause_of(term.figure.start) for term in terms}
    is_all_needed = all(says(passage.flat(c), "story.needing") for c in clauses.values())
    if not (is_all_needed or all(t.figure.dimension == "money" for t in terms)):
        return _sum(passage, terms)
    if any(
        _lacks_count(passage, t) or not all(is_plain(passage, f) for f in t.figures) for t in terms
    ):
        return None
    elsewhere = [at for c in passage.clauses if c not in clauses.values() for at in c]
    wished = passage.stems(elsewhere)
    offers = {
        term: passage.stems(range(clause.start, term.figure.start))
        for term, clause in clauses.items()
        if says(passage.flat(passage.sentence_of(clause.start)), "story.priced")
    }
    is_picked = any(goods & wished for goods in offers.values())
    unwanted = [
        term for term, goods in offers.items() if is_picked and goods and not goods & wished
    ]
    if unwanted and not says(passage.flat(elsewhere), "story.choosing"):
        return None
    return total([term.expression for term in terms if term not in unwanted])


def _sum(passage: Passage, terms: list[Addend]) -> Expression | None:
    return None if any(_lacks_count(passage, term) for term in terms) else add_up(passage, terms)


def _lacks_count(passage: Passage, term: Addend) -> bool:
    return not term.times and is_rate(passage, term.figure)


def _as_limit(passage: Passage, side: list[Addend]) -> Figure | None:
    """The figure that is a whole side as it stands."""
    figure = side[0].figure
    is_asked = figure.start in passage.question
    around = passage.counted(figure) if is_asked else passage.clause_of(figure.start)
    is_direct = not says(passage.flat(around), "story.indirect")
    is_whole = is_plain(passage, figure) and not is_rate(passage, figure)
    return figure if len(side) == 1 and not side[0].times and is_whole and is_direct else None

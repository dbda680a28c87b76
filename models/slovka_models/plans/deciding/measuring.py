"""Each rival's amount, where the text gives it plainly enough to do without the story solvers."""

from slovka_core.answers.expressions import Expression, Operation
from slovka_core.czech.number_words import Kind
from slovka_core.knowledge.units import UNITS, read_unit
from slovka_models.plans.deciding.contest import Contest
from slovka_models.plans.deciding.passage import Figure
from slovka_models.plans.deciding.rivals import Rival, named_in
from slovka_models.plans.deciding.scales import find_scale
from slovka_models.plans.deciding.shapes import measure_shape
from slovka_models.plans.deciding.terms import (
    Addend,
    add_up,
    find_terms,
    is_plain,
    is_rate,
    pick_asked,
)
from slovka_models.plans.deciding.words import is_a, says, stem


def measure_rival(contest: Contest, rival: Rival) -> Expression | None:
    figures = contest.figures[rival.name]
    if contest.is_ratio:
        main, other = sorted(figures, key=lambda figure: not contest.is_like_main(figure))
        return Operation("/", main.value, other.value) if other.value else None
    if contest.main.kind is Kind.TIME:
        return _by_the_clock(contest, figures)
    if _is_changed_by_others(contest, rival):
        return None
    if len(figures) == 1 and (related := _related(contest, rival, figures[0])) is not None:
        return related
    if (shape := _shape(contest, rival, figures)) is not None:
        return shape
    if not contest.common and (named := _named_outright(contest, figures)):
        return named.value
    if contest.common and _uses_all_common(contest):
        return None if _is_left_untold(contest) else _sum(contest, rival, figures)
    if all(len(each) == 1 for each in contest.figures.values()):
        is_stated = _is_stated(contest, figures[0]) and not _is_left_untold(contest)
        return figures[0].value if is_stated else None
    return None if contest.common else _sum(contest, rival, figures)


def _shape(contest: Contest, rival: Rival, figures: list[Figure]) -> Expression | None:
    passage = contest.passage
    is_area = says(passage.asked, "question.area")
    if contest.common or not (is_area or says(passage.asked, "shape.perimeter")):
        return None
    has_sides = says(passage.told, "shape.sides")
    return measure_shape(figures, passage.flat(rival.span), is_area) if has_sides else None


def _named_outright(contest: Contest, figures: list[Figure]) -> Figure | None:
    """The bags of `3 sáčky po 8`, or what was spent of `měl 50 Kč a utratil 20 Kč`."""
    passage, terms = contest.passage, find_terms(contest.passage, figures)
    if len(figures) != 2 or not all(is_plain(passage, figure) for figure in figures):
        return None
    asked = passage.stems(passage.question)
    if len(terms) == 1:
        [term] = terms
        contents = passage.stems(passage.counted(term.figure))
        is_content_asked = asked & contents or any(map(read_unit, passage.asked.split()))
        return term.times if _is_count_asked(contest, term) and not is_content_asked else None
    had, changed = (passage.clause_of(figure.start) for figure in figures)
    is_change = says(passage.flat(had), "story.holding") and had != changed
    verbs = passage.verbs(passage.question)
    is_asked = verbs and verbs == passage.verbs(changed) != passage.verbs(had)
    is_more_meant = is_rate(passage, figures[1]) or says(passage.asked, "question.total")
    return figures[1] if is_change and is_asked and not is_more_meant else None


def _terms(contest: Contest, figures: list[Figure]) -> list[Addend]:
    """With the prices or the whole that are told once for everyone."""
    terms = find_terms(contest.passage, sorted(contest.common + figures, key=lambda f: f.start))
    return [term for term in terms if set(term.figures) & set(figures)]


def _uses_all_common(contest: Contest) -> bool:
    terms = [term for figures in contest.figures.values() for term in _terms(contest, figures)]
    is_used = set(contest.common) <= {figure for term in terms for figure in term.figures}
    return is_used and all(term.times for term in terms)


def _by_the_clock(contest: Contest, figures: list[Figure]) -> Expression | None:
    times = [figure.value for figure in figures if figure.kind is Kind.TIME]
    minutes = [figure.value for figure in figures if figure.unit == UNITS["min"]]
    if len(times) + len(minutes) < len(figures) or contest.common:
        return None
    match contest.is_clock, times, minutes:
        case True, [time], []:
            return time
        case True, [start], [span] if says(contest.passage.asked, "question.arriving"):
            return Operation("+", start, span)
        case False, [start, end], [] if start < end:
            return Operation("-", end, start)
        case False, [], [span]:
            return span
    return None


def _is_changed_by_others(contest: Contest, rival: Rival) -> bool:
    """`Kuba dal Vojtovi 4` is told of Kuba, and changes what Vojta has."""
    passage = contest.passage
    clauses = (
        passage.clause_of(figure.start)
        for other in contest.field.rivals
        for figure in other.figures
        if is_plain(passage, figure)
    )
    named = (named_in(passage, contest.field, clause) for clause in clauses)
    return any(len(rivals) > 1 and rival in rivals for rivals in named)


def _is_left_untold(contest: Contest) -> bool:
    """The question is about what is left and the figure is what was spent, or the reverse."""
    told = contest.passage.flat(at for rival in contest.field.rivals for at in rival.span)
    if says(told, "question.remaining") and not says(contest.passage.asked, "question.remaining"):
        return says(told, "story.lacking") or says(contest.passage.asked, "story.loss")
    is_spent = says(told, "story.loss") and says(contest.passage.asked, "question.having")
    is_asked = is_spent or says(contest.passage.asked, "question.remaining")
    return is_asked and not says(told, "question.remaining")


def _related(contest: Contest, rival: Rival, figure: Figure) -> Expression | None:
    """`o 6 méně` and `třikrát více než Lída`, which lean on an earlier rival."""
    passage, earlier = contest.passage, contest.field.rivals[: contest.field.rivals.index(rival)]
    rest = passage.rest_of_clause(figure)
    scale = find_scale(passage.flat(rest))
    is_share = figure.kind is Kind.FRACTION or figure.dimension == "share"
    if not scale or is_share or is_plain(passage, figure) or not figure.value:
        return None
    bases = earlier[-1:]
    if "nez" in passage.flat(rival.span).split():
        than = named_in(passage, contest.field, [at for at in rival.span if at >= figure.end])
        bases = [other for other in than if other in earlier]
    is_more = scale.is_won_by_more(contest.main)
    if len(bases) != 1 or is_more is None:
        return None
    base = measure_rival(contest, bases[0])
    signs = "/*" if figure.kind is Kind.FACTOR else "-+"
    return None if base is None else Operation(signs[is_more], base, figure.value)


def _is_stated(contest: Contest, figure: Figure) -> bool:
    """Whether a rival's one figure is its amount, when every rival has just one."""
    passage = contest.passage
    figures = [one for [one] in contest.figures.values()]
    if all(one.kind is Kind.FRACTION for one in figures):
        return not contest.common
    plain = [one for one in figures if is_plain(passage, one)]
    # A later rival may leave out the first one's `za hodinu`.
    if figure not in plain or any(one.per not in (None, plain[0].per) for one in plain):
        return False
    # A bare number is in the others' unit, but `3 sešity` is not.
    dimensions = {one.dimension for one in plain if one.unit or passage.counted(one)}
    if len(dimensions) > 1 or not _is_told_outright(contest):
        return False
    if not contest.common:
        return contest.scale.name != "bargain"
    if any(is_rate(passage, one) for one in figures + contest.common):
        return False
    is_race = contest.scale.name in ("speed", "result", "timing")
    return is_race or (_repeats_verb(contest) and contest.is_like_main(figure))


def _is_told_outright(contest: Contest) -> bool:
    """If a perimeter is asked for, the figure is a perimeter and not a side."""
    asked = {stem(w) for w in contest.passage.asked.split() if is_a(w, "story.indirect")}
    return asked <= {stem(contest.passage.words[at]) for at in contest.field.rivals[0].span}


def _repeats_verb(contest: Contest) -> bool:
    told = contest.passage.verbs(contest.field.rivals[0].span)
    return bool(told & contest.passage.verbs(contest.passage.question))


def _sum(contest: Contest, rival: Rival, figures: list[Figure]) -> Expression | None:
    passage = contest.passage
    listed = _terms(contest, figures)
    terms = _asked_terms(contest, figures)
    picked = {len(_asked_terms(contest, own)) for own in contest.figures.values()}
    if not terms or (len(terms) < len(listed) and len(picked) > 1):
        return None
    if any(term.figure.dimension not in (contest.main.dimension, "") for term in terms):
        return None
    if any(t.times and t.times.kind is Kind.FRACTION for t in terms) and _is_left_untold(contest):
        return None
    if any(_is_count_asked(contest, t) or (not t.times and _is_rate(contest, t)) for t in terms):
        return None
    clauses = {passage.clause_of(term.figure.start) for term in terms}
    has_events = len(terms) > 1 and len(passage.verbs(at for c in clauses for at in c)) > 1
    if has_events and not says(passage.asked, "question.outcome"):
        return None
    amount = add_up(passage, terms)
    if amount is not None and says(passage.asked, "question.mean"):
        return Operation("/", amount, len(terms))
    is_indirect = says(f"{passage.flat(rival.span)} {passage.asked}", "story.indirect")
    return None if is_indirect else amount


def _asked_terms(contest: Contest, figures: list[Figure]) -> list[Addend]:
    names = contest.passage.stems(at for rival in contest.field.rivals for at in rival.name)
    return pick_asked(contest.passage, _terms(contest, figures), names)


def _is_rate(contest: Contest, term: Addend) -> bool:
    """Of something that the story does not count, unlike the other rivals' totals."""
    return is_rate(contest.passage, term.figure) and not term.figure.per


def _is_count_asked(contest: Contest, term: Addend) -> bool:
    """`Kdo má více sáčků?` is not about the marbles in them."""
    passage = contest.passage
    if not term.times or says(passage.asked, "question.paying") or contest.scale.dimension:
        return False
    if term.times.kind is Kind.FRACTION:
        return False
    things = passage.stems(range(term.times.end - 1, passage.counted(term.times).stop)[:2])
    return bool(things & passage.stems(passage.question))

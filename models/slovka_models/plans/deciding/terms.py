"""Amounts that can be read off the text: figures, their products with counts, and plain sums."""

from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from slovka_core.answers.expressions import Expression, Operation
from slovka_core.czech.number_words import Kind
from slovka_core.knowledge.units import convert
from slovka_models.plans.deciding.passage import Figure, Passage
from slovka_models.plans.deciding.words import is_a, says, stem

ADJECTIVE_ENDINGS = ("á", "ý", "é", "ých", "ou")


class Addend(NamedTuple):
    figure: Figure
    times: Figure | None = None  # how many times it is taken

    @property
    def figures(self) -> list[Figure]:
        return [self.figure, self.times] if self.times else [self.figure]

    @property
    def expression(self) -> Expression:
        if not self.times:
            return self.figure.value
        if self.times.kind is Kind.FRACTION:
            share = self.times.value
            part = Operation("/", self.figure.value, share.denominator)
            return part if share.numerator == 1 else Operation("*", part, share.numerator)
        times, unit, per = self.times.value, self.times.unit, self.figure.per
        if unit and per and unit.dimension == per.dimension:
            times = convert(times, unit, per)
        return Operation("*", times, self.figure.value)


def find_terms(passage: Passage, figures: Sequence[Figure]) -> list[Addend]:
    """Each figure is in one term. The surer ways of finding a count have the first pick."""
    counts: dict[Figure, Figure] = {}
    for is_count in (_is_share_of, _stands_before, _is_named, _is_repeat, _is_implied):
        for figure in figures:
            free = [f for f in figures if f not in counts and f not in counts.values()]
            found = [f for f in free if f != figure and is_count(passage, f, figure)]
            if figure in free and len(found) == 1:
                counts[figure] = found[0]
    return [
        Addend(figure, counts.get(figure)) for figure in figures if figure not in counts.values()
    ]


def is_rate(passage: Passage, figure: Figure) -> bool:
    clause = passage.clause_of(figure.start)
    if figure.per or passage.word(figure.start - 1) == "po":
        return True
    marks = [at for at in clause if at != figure.start and _marks_rate(passage, at)]
    # In `každému ze 14 dětí dá dvě`, the fourteen are the count.
    return bool(marks) and passage.word(figure.start - 1) not in ("z", "ze", "s", "se")


def _marks_rate(passage: Passage, at: int) -> bool:
    word = passage.words[at]
    is_rival = any(other.startswith("druh") for other in passage.words)  # jeden, druhý
    is_article = is_a(word, "word.single") and not passage.within([at]) and not is_rival
    return word.startswith("kazd") or is_article or word == "kus"


def _is_share_of(passage: Passage, share: Figure, whole: Figure) -> bool:
    """`dvě pětiny ze svých 600 Kč`, `Z 24 bonbonů snědl třetinu`."""
    if share.kind is not Kind.FRACTION or whole.kind is not Kind.CARDINAL:
        return False
    between = passage.flat(range(share.end, whole.start))
    is_before = whole.start < share.start and passage.word(whole.start - 1) in ("z", "ze")
    return is_before or is_a(between, "word.share_of")


def _is_repeat(passage: Passage, count: Figure, figure: Figure) -> bool:
    """`Jízda stojí 40 Kč` and `pojede čtyřikrát`."""
    if count.kind is not Kind.CARDINAL or not passage.words[count.end - 1].endswith("krat"):
        return False
    clause = passage.clause_of(figure.start)
    is_next = count.start in clause and count.start < figure.start
    return is_next or says(passage.flat(clause), "story.priced")


def _stands_before(passage: Passage, count: Figure, figure: Figure) -> bool:
    """`3 sáčky po 5`, `4 desetikoruny`."""
    between = range(count.end, figure.start)
    if count.kind is not Kind.CARDINAL or count.end > figure.start or passage.within(between):
        return False
    if figure.kind is Kind.PREFIX:
        return not between and not count.unit
    is_near = count.start in passage.clause_of(figure.start)
    is_other = not count.unit or count.dimension != figure.dimension
    return is_near and is_other and passage.word(figure.start - 1) == "po"


def _is_named(passage: Passage, count: Figure, figure: Figure) -> bool:
    """`Lístek stojí 20 Kč` and `3 lístky`; `5 km denně` and `3 dny`."""
    if not is_plain(passage, count):
        return False
    if figure.per:
        return count.dimension == figure.per.dimension
    clause = passage.clause_of(figure.start)
    if count.unit or count.kind is not Kind.CARDINAL or count.start in clause:
        return False
    things = passage.stems(passage.counted(count))
    if things & passage.stems(passage.counted(figure)):
        return False
    is_alone = passage.within(clause) == [figure]
    lead = {stem(passage.words[at]) for at in range(clause.start, figure.start)}
    return is_alone and bool(figure.unit or is_rate(passage, figure)) and bool(things & lead)


def _is_implied(passage: Passage, count: Figure, figure: Figure) -> bool:
    """`5 stránek a na každé 4 fotky`: the count is of something else than the rate is."""
    if count.unit or count.kind is not Kind.CARDINAL or not is_plain(passage, count):
        return False
    if figure.per or not is_rate(passage, figure):
        return False
    clause = passage.clause_of(figure.start)
    if count.start in clause:
        return count.start < figure.start
    if len(passage.within(clause)) > 1:
        return False
    things = passage.stems(passage.counted(count))
    return bool(things) and not things & passage.stems(passage.counted(figure))


def is_plain(passage: Passage, figure: Figure) -> bool:
    """Neither a share of something nor a comparison with it."""
    following = passage.flat(passage.rest_of_clause(figure))
    is_relative = passage.word(figure.start - 1) == "o" and says(following, "story.comparative")
    is_share = figure.kind in (Kind.FRACTION, Kind.FACTOR) or figure.dimension == "share"
    return not (is_relative or is_share)


def add_up(passage: Passage, terms: Sequence[Addend]) -> Expression | None:
    """The terms' total, if each is listed with the last or told as a gain or a loss."""
    if len({term.figure.dimension for term in terms}) != 1:
        return None
    if not _are_items(passage, terms):
        return None
    if len(terms) > 1 and terms[0].figure.kind in (Kind.TIME, Kind.YEAR):
        return None
    total, sign = terms[0].expression, "+"
    told = passage.verbs(passage.clause_of(terms[0].figure.start))
    opening = passage.flat(passage.clause_of(terms[0].figure.start))
    for last, term in pairwise(terms):
        clause = passage.flat(passage.clause_of(term.figure.start))
        verbs = passage.verbs(passage.clause_of(term.figure.start))
        if verbs and verbs <= told:
            sign = "+"
        elif says(opening, "story.loss"):
            sign = "+" if not verbs else ""
        elif says(clause, "story.loss"):
            sign = "-"
        elif verbs or last.figure.start not in passage.sentence_of(term.figure.start):
            sign = "+" if says(clause, "story.gain") else ""
        if not sign:
            return None
        total = Operation(sign, total, term.expression)
    return total


def _are_items(passage: Passage, terms: Sequence[Addend]) -> bool:
    """Each is plain and has a clause to itself, and none is told as being inside another."""
    clauses = [passage.clause_of(term.figure.start) for term in terms]
    leads = (
        range(c.start, t.figure.start) for c, t in zip(clauses, terms, strict=True) if not t.times
    )
    things = passage.stems(at for term in terms for at in passage.counted(term.figure))
    is_nested = len(terms) > 1 and any(things & passage.stems(lead) for lead in leads)
    is_apart = len(set(clauses)) == len(clauses)
    return is_apart and not is_nested and all(is_plain(passage, term.figure) for term in terms)


def total(expressions: Sequence[Expression]) -> Expression:
    return reduce(lambda left, right: Operation("+", left, right), expressions)


def pick_asked(passage: Passage, terms: Sequence[Addend], names: set[str]) -> list[Addend]:
    """The apples and not the pears, or Monday's and not Tuesday's, if the question says so."""
    asked = passage.stems(passage.question) - names

    def lead(term: Addend) -> set[str]:
        start = min(figure.start for figure in term.figures)
        return passage.stems(range(passage.clause_of(start).start, start)) - names

    def word(term: Addend, place: int) -> set[str]:
        """The noun is at -1, and an adjective before it at 0. A lone adjective has no noun."""
        things = passage.counted(term.figure)
        is_adjective = bool(things) and passage.tokens[things[0]].endswith(ADJECTIVE_ENDINGS)
        has_it = is_adjective if place == 0 else len(things) > is_adjective
        return passage.stems([things[place]]) if has_it else set()

    kept = list(terms)
    if not _are_items(passage, terms):
        return kept
    for topics in ([lead(t) for t in terms], *([word(t, at) for t in terms] for at in (0, -1))):
        if any(topic & asked for topic in topics):
            unasked = [
                t for t, topic in zip(terms, topics, strict=True) if topic and not topic & asked
            ]
            kept = [term for term in kept if term not in unasked]
    return kept

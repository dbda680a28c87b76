"""Each rival's amount, where the text gives it plainly enough to do without the story solvers."""

from slovka_core.answers.expressions import Expression, Operation
from slovka_core.czech.number_words import Kind
from slovka_core.knowledge.units import UNITS, Unit
from slovka_models.plans.deciding.passage import Figure, Passage
from slovka_models.plans.deciding.rivals import Field, Rival, named_in
from slovka_models.plans.deciding.scales import Scale, find_scale
from slovka_models.plans.deciding.terms import (
    Term,
    add_up,
    find_terms,
    is_plain,
    is_rate,
    pick_asked,
)
from slovka_models.plans.deciding.words import is_a, says, stem


class Measure:
    """The rivals of a field on one scale."""

    def __init__(self, passage: Passage, field: Field, scale: Scale) -> None:
        self.passage, self.field, self.scale = passage, field, scale
        owned = [figure for rival in field.rivals for figure in rival.figures]
        # What is nobody's: a price list, or the pages of the book that they all read.
        self.common = [f for f in passage.figures if f not in owned and not self._is_aside(f)]
        self._figures = {rival.name: self._telling(rival) for rival in field.rivals}
        self._is_ratio = self._asks_for_ratio()
        self.main = self._main()
        is_timed = self.main.kind is Kind.TIME
        self.is_clock = is_timed and scale.name == "timing"
        self.unit = UNITS["min"] if is_timed else self._unit()

    def amount(self, rival: Rival) -> Expression | None:
        figures = self._figures[rival.name]
        if self._is_ratio:
            main, other = sorted(figures, key=lambda figure: not self._is_like_main(figure))
            return Operation("/", main.value, other.value) if other.value else None
        if self.main.kind is Kind.TIME:
            return self._by_the_clock(figures)
        if self._is_changed_by_others(rival) or self._is_left_untold(figures):
            return None
        if len(figures) == 1 and (related := self._related(rival, figures[0])) is not None:
            return related
        if all(len(each) == 1 for each in self._figures.values()):
            return figures[0].value if self._is_stated(figures[0]) else None
        return None if self.common else self._sum(rival, figures)

    def _is_aside(self, figure: Figure) -> bool:
        """`Tři kamarádi`, who are the rivals, and the `jeden` of the question."""
        is_word = self.passage.words[figure.start].isalpha() and not figure.unit
        is_headcount = is_word and figure.value == len(self.field.rivals)
        return is_headcount or (figure.value == 1 and figure.start in self.passage.question)

    def _telling(self, rival: Rival) -> list[Figure]:
        """Without the 60 m that everyone ran."""
        rivals = self.field.rivals
        everyones = [figure for each in rivals for figure in each.figures]

        def is_the_same_for_all(figure: Figure) -> bool:
            alike = [other.value for other in everyones if other.dimension == figure.dimension]
            is_told_once = len(alike) == 1 and rival is rivals[0]
            is_repeated = alike == [figure.value] * len(rivals)
            is_setting = figure.dimension not in ("", "money") or self.scale.name == "speed"
            return is_setting and (is_told_once or is_repeated)

        is_pair = len(rival.figures) == 2 == len(find_terms(self.passage, rival.figures))
        if not is_pair or not all(is_plain(self.passage, figure) for figure in everyones):
            return rival.figures
        return [f for f in rival.figures if not is_the_same_for_all(f)] or rival.figures

    def _asks_for_ratio(self) -> bool:
        """The price of one, or a speed."""
        passage = self.passage
        is_asked = self.scale.name in ("speed", "bargain") or says(
            passage.asked, "question.per_one"
        )
        return (is_asked and not self.common) and all(
            len(pair) == 2 == len(find_terms(passage, pair))
            and all(is_plain(passage, f) and f.kind is not Kind.TIME for f in pair)
            and (pair[0].dimension != pair[1].dimension or not pair[0].unit)
            and pair[1].start in passage.clause_of(pair[0].start)
            for pair in self._figures.values()
        )

    def _main(self) -> Figure:
        """A figure of the kind that is compared."""
        passage = self.passage
        asked = passage.stems(passage.question)
        wanted = self.scale.dimension or (
            "money" if says(passage.asked, "question.paying") else None
        )
        terms = [t.figure for own in self._figures.values() for t in find_terms(passage, own)]

        def fitness(figure: Figure) -> tuple[bool, ...]:
            words = range(figure.end - 1, passage.counted(figure).stop)
            return (
                figure.dimension == wanted,
                self._is_ratio and figure.dimension != "time",
                figure.kind is Kind.TIME,
                is_plain(passage, figure),
                self.scale.name in ("speed", "result", "timing") and figure in terms,
                bool(asked & passage.stems(words)),
                figure in terms,
                bool(figure.unit),
            )

        return max(terms + self.common, key=fitness)

    def _unit(self) -> Unit | None:
        unit = self.main.unit
        if self.main.kind is Kind.YEAR or (self._is_ratio and self.scale.name == "speed"):
            return None
        is_area = says(self.passage.asked, "question.area")
        return UNITS.get(f"{unit.symbol}²", unit) if unit and is_area else unit

    def _is_like_main(self, figure: Figure) -> bool:
        if figure.unit or self.main.unit:
            return figure.dimension == self.main.dimension
        things, main = (self.passage.stems(self.passage.counted(f)) for f in (figure, self.main))
        return bool(things & main)

    def _by_the_clock(self, figures: list[Figure]) -> Expression | None:
        times = [figure.value for figure in figures if figure.kind is Kind.TIME]
        minutes = [figure.value for figure in figures if figure.unit == UNITS["min"]]
        if len(times) + len(minutes) < len(figures) or self.common:
            return None
        match self.is_clock, times, minutes:
            case True, [time], []:
                return time
            case True, [start], [span] if says(self.passage.asked, "question.arriving"):
                return Operation("+", start, span)
            case False, [start, end], [] if start < end:
                return Operation("-", end, start)
            case False, [], [span]:
                return span
        return None

    def _is_changed_by_others(self, rival: Rival) -> bool:
        """`Kuba dal Vojtovi 4` is told of Kuba, and changes what Vojta has."""
        passage = self.passage
        clauses = (
            passage.clause_of(figure.start)
            for other in self.field.rivals
            for figure in other.figures
            if is_plain(passage, figure)
        )
        named = (named_in(passage, self.field, clause) for clause in clauses)
        return any(len(rivals) > 1 and rival in rivals for rivals in named)

    def _is_left_untold(self, figures: list[Figure]) -> bool:
        """The question is about what is left, and the figure is what was spent."""
        told = self.passage.flat(at for rival in self.field.rivals for at in rival.span)
        is_asked = says(self.passage.asked, "question.remaining") or (
            says(told, "story.loss") and not self._repeats_verb()
        )
        return (
            is_asked
            and len(figures) == 1
            and not says(told, "question.remaining")
            and (all(len(each) == 1 for each in self._figures.values()))
        )

    def _related(self, rival: Rival, figure: Figure) -> Expression | None:
        """`o 6 méně` and `třikrát více než Lída`, which lean on an earlier rival."""
        passage, earlier = self.passage, self.field.rivals[: self.field.rivals.index(rival)]
        rest = passage.rest_of_clause(figure)
        scale = find_scale(passage.flat(rest))
        is_share = figure.kind is Kind.FRACTION or figure.dimension == "share"
        if not scale or is_share or is_plain(passage, figure) or not figure.value:
            return None
        bases = earlier[-1:]
        if "nez" in passage.flat(rival.span).split():
            than = named_in(passage, self.field, [at for at in rival.span if at >= figure.end])
            bases = [other for other in than if other in earlier]
        is_more = scale.is_won_by_more(self.main)
        if len(bases) != 1 or is_more is None or says(passage.flat(rival.span), "story.inverse"):
            return None
        base = self.amount(bases[0])
        signs = "/*" if figure.kind is Kind.FACTOR else "-+"
        return None if base is None else Operation(signs[is_more], base, figure.value)

    def _is_stated(self, figure: Figure) -> bool:
        """Whether a rival's one figure is its amount, when every rival has just one."""
        passage = self.passage
        figures = [one for [one] in self._figures.values()]
        if all(one.kind is Kind.FRACTION for one in figures):
            return not self.common
        plain = [one for one in figures if is_plain(passage, one)]
        if (
            figure not in plain
            or len({(one.dimension, one.per) for one in plain if one.per or not plain[0].per}) > 1
        ):
            return False
        if len({one.dimension for one in plain if one.unit}) > 1 or not self._is_told_outright():
            return False
        if not self.common:
            return self.scale.name != "bargain"
        if any(is_rate(passage, one) for one in figures + self.common):
            return False
        is_race = self.scale.name in ("speed", "result", "timing")
        return is_race or (self._repeats_verb() and self._is_like_main(figure))

    def _is_told_outright(self) -> bool:
        """If a perimeter is asked for, the figure is a perimeter and not a side."""
        asked = {stem(w) for w in self.passage.asked.split() if is_a(w, "story.indirect")}
        return asked <= {stem(self.passage.words[at]) for at in self.field.rivals[0].span}

    def _repeats_verb(self) -> bool:
        told = self.passage.verbs(self.field.rivals[0].span)
        return bool(told & self.passage.verbs(self.passage.question))

    def _sum(self, rival: Rival, figures: list[Figure]) -> Expression | None:
        passage = self.passage
        listed = find_terms(passage, figures)
        terms = self._asked_terms(figures)
        picked = {len(self._asked_terms(own)) for own in self._figures.values()}
        if not terms or (len(terms) < len(listed) and len(picked) > 1):
            return None
        if any(term.figure.dimension not in (self.main.dimension, "") for term in terms):
            return None
        if any(self._is_count_asked(t) or (not t.times and self._is_rate(t)) for t in terms):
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

    def _asked_terms(self, figures: list[Figure]) -> list[Term]:
        names = self.passage.stems(at for rival in self.field.rivals for at in rival.name)
        return pick_asked(self.passage, find_terms(self.passage, figures), names)

    def _is_rate(self, term: Term) -> bool:
        """Of something that the story does not count, unlike the other rivals' totals."""
        return is_rate(self.passage, term.figure) and not term.figure.per

    def _is_count_asked(self, term: Term) -> bool:
        """`Kdo má více sáčků?` is not about the marbles in them."""
        passage = self.passage
        if not term.times or says(passage.asked, "question.paying") or self.scale.dimension:
            return False
        things = passage.stems(range(term.times.end - 1, passage.counted(term.times).stop)[:2])
        return bool(things & passage.stems(passage.question))

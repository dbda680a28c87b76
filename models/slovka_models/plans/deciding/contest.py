"""What exactly the rivals of a story are compared on."""

from slovka_core.czech.number_words import Kind
from slovka_core.knowledge.units import UNITS, Unit
from slovka_models.plans.deciding.passage import Figure, Passage
from slovka_models.plans.deciding.rivals import Field, Rival
from slovka_models.plans.deciding.scales import Scale
from slovka_models.plans.deciding.terms import find_terms, is_plain, is_rate
from slovka_models.plans.deciding.words import first_named, says


class Contest:
    """The rivals of a field on one scale: which of their figures count, and in what unit."""

    def __init__(self, passage: Passage, field: Field, scale: Scale) -> None:
        self.passage, self.field, self.scale = passage, field, scale
        owned = [figure for rival in field.rivals for figure in rival.figures]
        # What is nobody's: a price list, or the pages of the book that they all read.
        self.common = [f for f in passage.figures if f not in owned and not self._is_aside(f)]
        self.figures = {rival.name: self._telling(rival) for rival in field.rivals}
        self.is_ratio = self._asks_for_ratio()
        self.main = self._main()
        is_timed = self.main.kind is Kind.TIME
        self.is_clock = is_timed and scale.name == "timing"
        self.unit = UNITS["min"] if is_timed else self._unit()

    def has_attempts(self) -> bool:
        """Several jumps are not added up, unless the question says so."""
        is_several = any(
            sum(figure.dimension == "length" for figure in figures) > 1
            for figures in self.figures.values()
        )
        is_total = says(self.passage.asked, "question.total")
        return is_several and not is_total and says(self.passage.told, "story.attempts")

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

        if trait := self._trait(rival):
            return [trait]
        is_pair = len(rival.figures) == 2 == len(find_terms(self.passage, rival.figures))
        if not is_pair or not all(is_plain(self.passage, figure) for figure in everyones):
            return rival.figures
        first, second = rival.figures
        is_bought = self.passage.word(first.start - 1) == "za" and second.dimension == "money"
        if is_bought and not first.unit and self.scale.name == "amount":
            return [second]  # za tři lízátka dal 18 Kč
        return [f for f in rival.figures if not is_the_same_for_all(f)] or rival.figures

    def _trait(self, rival: Rival) -> Figure | None:
        """The age, of a rival whose age and height are told."""
        passage, figures = self.passage, rival.figures
        wanted = self.scale.dimension or first_named("dimension", passage.asked)
        is_apart = len({passage.clause_of(f.start) for f in figures}) == len(figures)
        is_varied = len({f.dimension for f in figures if f.unit}) == len(figures)
        if not (is_apart and is_varied) or any(is_rate(passage, f) for f in figures):
            return None
        return next((figure for figure in figures if figure.dimension == wanted), None)

    def _asks_for_ratio(self) -> bool:
        """The price of one, or a speed."""
        passage = self.passage
        is_of_one = says(passage.asked, "question.per_one")
        is_asked = is_of_one or self.scale.name in ("speed", "bargain")
        return (is_asked and not self.common) and all(
            len(pair) == 2 == len(find_terms(passage, pair))
            and all(is_plain(passage, f) and f.kind is not Kind.TIME for f in pair)
            and (pair[0].dimension != pair[1].dimension or not pair[0].unit)
            and pair[1].start in passage.clause_of(pair[0].start)
            for pair in self.figures.values()
        )

    def _main(self) -> Figure:
        """A figure of the kind that is compared."""
        passage = self.passage
        asked = passage.stems(passage.question)
        is_paid = says(passage.asked, "question.paying")
        wanted = self.scale.dimension or ("money" if is_paid else None)
        terms = [t.figure for own in self.figures.values() for t in find_terms(passage, own)]

        def fitness(figure: Figure) -> tuple[bool, ...]:
            words = range(figure.end - 1, passage.counted(figure).stop)
            return (
                figure.dimension == wanted,
                self.is_ratio and figure.dimension != "time",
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
        if self.main.kind is Kind.YEAR or (self.is_ratio and self.scale.name == "speed"):
            return None
        is_area = says(self.passage.asked, "question.area")
        return UNITS.get(f"{unit.symbol}²", unit) if unit and is_area else unit

    def is_like_main(self, figure: Figure) -> bool:
        if figure.unit or self.main.unit:
            return figure.dimension == self.main.dimension
        things, main = (self.passage.stems(self.passage.counted(f)) for f in (figure, self.main))
        return bool(things & main)

"""A story and its question as clauses and figures, with each dimension in one unit."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from slovka_core.answers.kinds import Quantity, TimeOfDay
from slovka_core.czech.number_words import Kind
from slovka_core.czech.numerals import Numeral, find_numerals
from slovka_core.czech.tokens import tokenize
from slovka_core.knowledge.units import UNITS, Unit, convert, read_unit
from slovka_core.numbers import Exact
from slovka_models.plans.deciding.words import TABLE, first_named, is_a, spell, stem

_DOTTED_TIME = re.compile(r"([01]?[0-9]|2[0-3]),([0-5][0-9])")
_NOON = 12 * 60


@dataclass(frozen=True, slots=True)
class Figure:
    """A number of the text. A time of day is in minutes and has no unit."""

    value: Exact
    unit: Unit | None
    kind: Kind
    start: int
    end: int  # past its unit
    per: Unit | None = None  # `denně`, `za minutu`
    written: str = ""  # as the text has it, if that is in another unit

    @property
    def dimension(self) -> str:
        if self.kind in (Kind.TIME, Kind.YEAR):
            return self.kind
        return self.unit.dimension if self.unit else ""

    def __str__(self) -> str:
        is_time = self.kind is Kind.TIME
        return str(TimeOfDay(int(self.value)) if is_time else Quantity(self.value, self.unit))


class Passage:
    def __init__(self, story: str, question: str) -> None:
        told, asked = tokenize(story), tokenize(question)
        self.tokens = [token for sentence in told + asked for token in sentence]
        self.words = [spell(token) for token in self.tokens]
        self.text = self.flat(range(len(self.words)))
        self.sentences: list[range] = []
        for sentence in told + asked:
            start = self.sentences[-1].stop if self.sentences else 0
            self.sentences.append(range(start, start + len(sentence)))
        self.question = self.sentences[len(told)]
        self.asked = self.flat(self.question)
        self.told = self.flat(at for at in range(len(self.words)) if at not in self.question)
        numerals = find_numerals(told + asked)
        figures = [figure for numeral in numerals if (figure := self._figure(numeral))]
        self.clauses = list(self._clauses(figures))
        self.figures = self._in_common_units(self._with_bare_units(self._counted(figures)))

    def word(self, index: int) -> str:
        return self.words[index] if 0 <= index < len(self.words) else ""

    def flat(self, span: Iterable[int]) -> str:
        return " ".join(self.words[at] for at in span if self.words[at][0].isalnum())

    def quote(self, span: Iterable[int]) -> str:
        return re.sub(r" (?=[.,?!:;])|(?<=°) ", "", " ".join(self.tokens[at] for at in span))

    def retell(self, span: Iterable[int], before: Mapping[int, str] | None = None) -> str:
        """As statements for the story solvers, with the figures in their common units."""
        tokens = {at: self.tokens[at].replace("?", ".") for at in sorted(span)}
        for figure in self.figures:
            if figure.written and figure.start in tokens:
                tokens |= dict.fromkeys(range(figure.start, figure.end), "")
                tokens[figure.start] = str(figure)
        tokens |= {at: f"{words} {tokens[at]}" for at, words in (before or {}).items()}
        told = []
        for sentence in self.sentences:
            text = " ".join(filter(None, (tokens.get(at) for at in sentence)))
            text = re.sub(r"^(?:[,;:] |a |ale )+| (?=[.,])", "", text).rstrip(".,:; ")
            if text:
                told.append(f"{text[0].upper()}{text[1:]}.")
        return " ".join(told)

    def within(self, span: Sequence[int]) -> list[Figure]:
        return [figure for figure in self.figures if figure.start in span]

    def clause_of(self, index: int) -> range:
        return next(clause for clause in self.clauses if index in clause)

    def sentence_of(self, index: int) -> range:
        return next(sentence for sentence in self.sentences if index in sentence)

    def rest_of_clause(self, figure: Figure) -> range:
        return range(figure.end, self.clause_of(figure.start).stop)

    def verbs(self, span: Iterable[int]) -> set[str]:
        return {stem(self.words[at]) for at in span if self.is_verb(at)}

    def is_verb(self, index: int) -> bool:
        word = self.words[index]
        if self.tokens[index][0].isupper():
            if not self.opens_sentence(index):
                return False
            # `Pavel` and `Nela` end as verbs do, so only some endings count.
            known = ("word.past", "question.neutral_verb", "story.gain", "story.loss")
            if "l" in word[-2:] and not any(is_a(word, name) for name in known):
                return False
        return word == "je" or (is_a(word, "word.verb") and not is_a(word, "word.no_verb"))

    def is_content(self, index: int) -> bool:
        word = self.words[index]
        if self.tokens[index].istitle() and len(word) > 1 and not self.opens_sentence(index):
            return word != "kc"  # paní Stará
        is_small = is_a(word, "word.filler") or is_a(word, "word.preposition")
        return word.isalpha() and len(word) > 1 and not is_small and not self.is_verb(index)

    def stems(self, span: Iterable[int]) -> set[str]:
        return {stem(self.words[at]) for at in span if self.is_content(at)}

    def proper_names(self, span: Iterable[int]) -> set[str]:
        return self.stems(
            at for at in span if self.tokens[at].istitle() and not read_unit(self.words[at])
        )

    def counted(self, figure: Figure) -> range:
        """The words for what a figure counts: `červených jablek`."""
        end, clause = figure.end, self.clause_of(figure.start)
        while end in clause and self.is_content(end):
            end += 1
        return range(figure.end, end)

    def opens_sentence(self, index: int) -> bool:
        return self.word(index - 1) in ("„", '"', ":") or any(
            index == s.start for s in self.sentences
        )

    def _figure(self, numeral: Numeral) -> Figure | None:
        value, kind, start, end = numeral[:4]
        word, following = self.words[start], self.word(end)
        if kind in (Kind.ORDINAL, Kind.BOTH):
            return None
        if kind is Kind.PREFIX:
            return Figure(value, UNITS.get(first_named("prefixed", word) or ""), kind, start, end)
        unit = read_unit(following) if following else None
        if following == "s" and self.word(end + 1).isalnum() and self.word(end + 1) != "a":
            unit = None  # the preposition
        is_hour = unit == UNITS["h"]
        if is_a(self.word(start - 1), "word.before_clock") and (is_hour or not unit):
            if dotted := _DOTTED_TIME.fullmatch(word):
                value, kind = int(dotted[1]) * 60 + int(dotted[2]), Kind.TIME
            elif is_hour and kind is Kind.CARDINAL and self.word(start - 1) in ("v", "ve", "od"):
                value, kind = value * 60, Kind.TIME
        if kind is Kind.TIME:
            return Figure(value, None, kind, start, end + is_hour)
        is_repeat = self.words[end - 1].endswith("krat") and not any(
            is_a(self.word(at), "story.comparative") for at in range(end, end + 3)
        )
        if is_repeat:
            return Figure(value, None, Kind.CARDINAL, start, end)  # jel třikrát
        if not unit:
            if value == 1.5 and word == "pul" and (whole := read_unit(self.words[start - 2])):
                return Figure(value, whole, Kind.CARDINAL, start - 2, end)  # hodinu a půl
            return Figure(value, None, kind, start, end)
        end += 1 + (following == "°" and self.word(end + 1) == "c")
        if self.word(end).startswith("ctverecn"):
            unit, end = UNITS.get(f"{unit.symbol}²", unit), end + 1
        written = self.quote(range(start, end)) if kind is Kind.MEASURE else ""
        return Figure(value, unit, Kind.CARDINAL, start, end, written=written)

    def _clauses(self, figures: list[Figure]) -> Iterator[range]:
        """Each begins with the comma or conjunction that opens it."""
        inside = {at for figure in figures for at in range(figure.start, figure.end)}
        for sentence in self.sentences:
            cuts, is_whole = [sentence.start], False
            for at in sentence:
                is_joint = is_a(self.tokens[at], "word.joint") and at not in inside
                # `Petr a Pavel mají` is one clause, and so is `knihu, která má 90 stran`.
                is_relative = self.word(at + 1).startswith("kter") and at not in self.question[:3]
                if is_joint and not is_relative and (is_whole or self.words[at] not in ("a", "i")):
                    cuts.append(at)
                    is_whole = False
                is_whole = is_whole or at in inside or self.is_verb(at)
            yield from (range(*ends) for ends in pairwise([*cuts, sentence.stop]) if range(*ends))

    def _counted(self, figures: list[Figure]) -> list[Figure]:
        """Without the one of `jeden lístek stojí 20 Kč`, or of `1 kg stojí 20 Kč`."""
        kept = dict(enumerate(figures))
        for index, one in enumerate(figures):
            beside = [
                at
                for at, other in kept.items()
                if at != index and other.start in self.clause_of(one.start)
                if not one.unit or one.dimension != other.dimension
            ]
            is_word = is_a(self.words[one.start], "word.single")
            if not beside or one.value != 1:
                continue
            if one.unit and len(beside) == 1 and one.start not in self.question:
                if (
                    is_word
                    or kept[beside[0]].dimension == "money"
                    or self.word(one.start - 1) == "za"
                ):
                    kept[beside[0]] = replace(kept[beside[0]], per=one.unit)
                    del kept[index]
            elif is_word and not one.unit:
                del kept[index]
        return list(kept.values())

    def _with_bare_units(self, figures: list[Figure]) -> list[Figure]:
        """`za týden` is a rate's unit beside a figure, and otherwise one week."""
        taken = {at for figure in figures for at in range(figure.start, figure.end)}
        bare: list[Figure] = []
        for at, word in enumerate(self.words):
            before = self.word(at - 1)
            if word == "poledne" and before in ("do", "pred"):
                figures.append(Figure(_NOON, None, Kind.TIME, at, at + 1))
            is_adverb = word in TABLE["rate_adverb"]
            is_numbered = at in taken or before == "1" or is_a(before, "word.single")
            if is_numbered or not (is_adverb or is_a(word, "word.bare_unit")):
                continue
            unit = UNITS[TABLE["rate_adverb"][word]] if is_adverb else read_unit(word)
            if not unit or is_a(before, "word.naming_a_period"):
                continue
            is_rate = is_adverb or is_a(before, "word.each") or at not in self.question
            beside = [
                index
                for index, figure in enumerate(figures)
                if figure.start in self.clause_of(at)
                and figure.dimension != unit.dimension
                and not figure.per
            ]
            if is_rate and beside:
                nearest = min(beside, key=lambda index: abs(figures[index].start - at))
                figures[nearest] = replace(figures[nearest], per=unit)
            elif not is_adverb and not is_a(before, "word.each"):
                bare.append(Figure(1, unit, Kind.CARDINAL, at, at + 1))
        measured = {f.dimension for f in figures} | {f.per.dimension for f in figures if f.per}
        figures += [figure for figure in bare if figure.dimension in measured]
        return sorted(figures, key=lambda figure: figure.start)

    def _in_common_units(self, figures: list[Figure]) -> list[Figure]:
        units = sorted({f.unit for f in figures if f.unit}, key=lambda unit: -unit.size)
        smallest = {unit.dimension: unit for unit in units}
        return [
            replace(
                figure,
                value=convert(figure.value, figure.unit, unit),
                unit=unit,
                written=figure.written or str(figure),
            )
            if figure.unit and (unit := smallest[figure.dimension]) != figure.unit
            else figure
            for figure in figures
        ]

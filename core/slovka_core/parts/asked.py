"""What a part asks for: the kind of answer, and its unit. The cues are in `asked.toml`."""

import re
import tomllib
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from importlib.resources import files

from slovka_core.answers import kinds
from slovka_core.answers.kinds import Answer, Choice, Listing, Qualifier, Quantity
from slovka_core.czech.numerals import read_numerals
from slovka_core.czech.text import unaccented
from slovka_core.knowledge.units import UNITS, Unit, read_unit, read_unit_phrase
from slovka_core.limits import RECENT_TEXTS
from slovka_core.numbers import Exact
from slovka_core.parts.part import Option, Part

_TABLES = tomllib.loads((files(__package__) / "asked.toml").read_text("utf-8"))


def _patterns(table: str) -> dict[str, re.Pattern[str]]:
    filler = _TABLES["cues"]["filler"]
    return {
        name: re.compile(pattern.replace("{filler}", filler), re.X)
        for name, pattern in _TABLES[table].items()
    }


_KINDS = {getattr(kinds, name): pattern for name, pattern in _patterns("kinds").items()}
_DIMENSIONS = _patterns("dimensions")
_CUES = _patterns("cues")
_WORD = re.compile(r"[a-z]+[23]?|[%°€]|[0-9]+")
_LAST_SENTENCE = re.compile(r".*[a-z][.?!] (?=.)")
_AFTER_GAP = re.compile(r"(?:_|…|\.\.\.|[□☐]|= ?\?) ?(?=[a-z%°])|\((?=[a-z]{1,3}[23]?\)\W*$)")
_INTO = re.compile(r"\b(?:v|ve|na|do) (?:cel\w+ )?(?=[a-z])")
_ELLIPSIS = re.compile(r"a (?!k|jak|co )(?:\w+ ){0,3}\w+\?")  # "Kolik má kachen? A hus?"
_ASKS_PLAINLY = re.compile(r"(?:o )?kolik (?!.*(?:zb|hodin|ukaz|digit|rimsk|slov|znak|znam|serad))")


class Phrasing:
    """What a part's text says. Most keys are bare numbers, so each fact is found on demand."""

    def __init__(self, part: Part, continued: "Asked | None") -> None:
        """`continued` is what the question before asks for, if this one only goes on with it."""
        self.part = part
        self._continued = continued
        self.question = unaccented(part.question)
        self._said: dict[str, bool] = {}
        self._mentioned: dict[str, bool] = {}

    @cached_property
    def story(self) -> str:
        return unaccented(self.part.story)

    @cached_property
    def text(self) -> str:
        return f"{self.story} {self.question}"

    @cached_property
    def instruction(self) -> str:
        """The question, with the sentence over it if it is one of a row of sums."""
        if not self.part.story or _ASKS_PLAINLY.match(self.question) or self._kind_of_question:
            return self.question
        return f"{_LAST_SENTENCE.sub('', self.story, count=1)} {self.question}"

    @cached_property
    def _kind_of_question(self) -> type[Answer] | None:
        return _kind(self.question)

    @cached_property
    def kind(self) -> type[Answer] | None:
        if self.part.options:
            return Choice
        if _ASKS_PLAINLY.match(self.question):
            return Quantity
        if self._continued:
            return self._continued.kind
        return self._kind_of_question or _kind(self.instruction)

    @cached_property
    def numbers(self) -> frozenset[Exact]:
        return frozenset(
            value
            for numeral in read_numerals(self.part.text)
            for value in (numeral.value, *(number.value for number in numeral.numbers))
        )

    @cached_property
    def units(self) -> frozenset[Unit]:
        words = _WORD.findall(self.text)
        return frozenset(
            found[0]
            for index, word in enumerate(words)
            if read_unit(word)
            and (len(word) > 1 or not word.isalpha() or words[index - 1].isdecimal())
            and (found := read_unit_phrase(words[index : index + 2]))
        )

    @cached_property
    def named_units(self) -> list[Unit]:
        """Those that the question wants its answer in."""
        text = self.instruction
        starts = [*_CUES["how_many"].finditer(text), *_AFTER_GAP.finditer(text)]
        named = [unit for start in starts for unit in _units_at(text, start.end())]
        if order := _CUES["conversion"].search(text):
            starts = list(_INTO.finditer(text, order.end()))
            named = [unit for start in starts for unit in _units_at(text, start.end())] or named
        return list(dict.fromkeys(named))

    @cached_property
    def unit(self) -> Unit | None:
        if self.kind not in (Quantity, Choice, None) or "kolikrat" in self.question:
            return None
        if self.named_units:
            unit, *others = self.named_units
            return (
                None
                if others or (unit.symbol == "°C" and re.search(r"\buhe?l", self.text))
                else unit
            )
        if self._asks_for_things:
            return None
        cued = [name for name, cue in _DIMENSIONS.items() if cue.search(self.instruction)]
        return self._story_unit(cued[0]) if len(cued) == 1 else None

    @property
    def _asks_for_things(self) -> bool:
        """`Kolik dlaždic pokryje plochu?` asks for things, whatever measure it mentions."""
        start = self.instruction.find("kolik")
        return start >= 0 and not any(
            cue.match(self.instruction, start) for cue in _DIMENSIONS.values()
        )

    @cached_property
    def counts_things(self) -> bool:
        """`Kolik kuliček…?` after `12 kuliček`: no unit can belong to the answer."""
        asking = _CUES["how_many"].search(self.question)
        if not asking or self.named_units or self.says("ratio"):
            return False
        noun = _WORD.match(self.question, asking.end())
        return bool(noun and noun[0][3:] and re.search(rf"[0-9] {noun[0]}\b", self.story))

    def _story_unit(self, dimension: str) -> Unit | None:
        dimensions = {"area": ("area", "length"), "money": ("money", "euro")}.get(dimension)
        units = {unit for unit in self.units if unit.dimension in (dimensions or (dimension,))}
        if dimension == "area":
            units = {UNITS.get(f"{unit.symbol}²", unit) for unit in units}
        if dimension == "time" and re.search(r"[0-9][:.][0-9]{2}", self.text):
            return None
        return units.pop() if len(units) == 1 else None

    @cached_property
    def qualifier(self) -> Qualifier:
        if self.says("ratio"):
            return Qualifier.NONE if self.says("difference") else Qualifier.TIMES
        if not self.says("difference"):
            return Qualifier.NONE
        if self.says("more") == self.says("less"):
            return Qualifier.BY
        return Qualifier.MORE_BY if self.says("more") else Qualifier.LESS_BY

    def says(self, cue: str) -> bool:
        """Whether the instruction holds one of the `cues` of `asked.toml`."""
        if cue not in self._said:
            self._said[cue] = _CUES[cue].search(self.instruction) is not None
        return self._said[cue]

    def mentions(self, cue: str) -> bool:
        """The same, anywhere in the text."""
        if cue not in self._mentioned:
            self._mentioned[cue] = _CUES[cue].search(self.text) is not None
        return self._mentioned[cue]


@dataclass(frozen=True, slots=True)
class Asked:
    kind: type[Answer] | None  # None where the text does not settle it
    unit: Unit | None  # that of a bare number; None for counted things, and when in doubt
    phrasing: Phrasing
    known: Answer | None = None  # only its shape guides a reading, never its value

    @property
    def options(self) -> tuple[Option, ...]:
        return self.phrasing.part.options

    @property
    def count(self) -> int | None:
        """How many items a listing should have."""
        return len(self.known.items) if isinstance(self.known, Listing) else None

    def given(self, answer: Answer) -> "Asked":
        """Refined by a known answer: a solver's when reading a key, the key when marking."""
        unit = self.unit or (answer.unit if isinstance(answer, Quantity) else None)
        kind = Choice if self.kind is Choice else type(answer)
        return Asked(kind, unit, self.phrasing, answer)

    def of_item(self, index: int = 0) -> "Asked":
        """What one item of a listing is."""
        unsettled = replace(self, kind=None, known=None)
        if isinstance(self.known, Listing) and self.known.items:
            return unsettled.given(self.known.items[min(index, len(self.known.items) - 1)])
        return unsettled


def asked_by(part: Part) -> Asked:
    if part.previous and _ELLIPSIS.fullmatch(unaccented(part.question)):
        return _asked_by(part, asked_by(part.previous))
    return _asked_by(part, None)


@lru_cache(maxsize=RECENT_TEXTS)
def _asked_by(part: Part, continued: Asked | None) -> Asked:
    """Equal parts may follow different ones, so `part.previous` must not be read from here on."""
    phrasing = Phrasing(part, continued)
    return Asked(phrasing.kind, phrasing.unit, phrasing)


def _kind(instruction: str) -> type[Answer] | None:
    return next((kind for kind, pattern in _KINDS.items() if pattern.search(instruction)), None)


def _units_at(text: str, start: int) -> list[Unit]:
    """The unit that stands there, and the second one of `metrů a centimetrů`."""
    words = _WORD.findall(text, start, start + 60)
    if not words or not text.startswith(words[0], start):
        return []
    found = read_unit_phrase(words[:2])
    if not found or (words[0] == "s" and text[start + 1 : start + 3].strip().isalpha()):
        return []
    rest = words[found[1] :]
    second = read_unit_phrase(rest[1:3] if rest[:1] == ["a"] else rest[:2])
    is_pair = (
        second and second[0].dimension == found[0].dimension and second[0].size < found[0].size
    )
    return [found[0], second[0]] if second and is_pair else [found[0]]

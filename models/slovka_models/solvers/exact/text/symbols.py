"""A word, number or sign of an instruction, with all that it can mean."""

from dataclasses import dataclass
from fractions import Fraction

from slovka_core.numbers import Exact
from slovka_models.solvers.exact.text.lexicon import Senses

BLANK = "_"  # the name of every gap that has no shape or letter of its own
OPERATORS = ("PLUS", "MINUS", "TIMES", "OVER")
RELATIONS = ("EQUALS", "BELOW", "ABOVE", "ABOUT")
OPERAND_ENDS = ("NUMBER", "FRACTION", "GAP", "CLOSE", "UNIT", "PLACE", "LETTER")
OPERAND_STARTS = ("NUMBER", "FRACTION", "GAP", "OPEN", "PART", "LETTER")


@dataclass(slots=True)
class TaggedSymbol:
    text: str
    senses: Senses
    is_spaced: bool = True  # from the symbol before it
    is_skippable: bool = False

    def means(self, *tags: str) -> bool:
        return not self.senses.keys().isdisjoint(tags)

    def become(self, *tags: str, is_skippable: bool = False) -> None:
        self.senses, self.is_skippable = {tag: tag for tag in tags}, is_skippable

    def drop(self, *tags: str) -> None:
        self.senses = {tag: value for tag, value in self.senses.items() if tag not in tags}

    @property
    def is_word(self) -> bool:
        return self.text[:1].isalpha()

    @property
    def number(self) -> Exact | None:
        value = self.senses.get("NUMBER")
        return value if isinstance(value, int | Fraction) else None


EDGE = TaggedSymbol("", {})  # before the first symbol and after the last

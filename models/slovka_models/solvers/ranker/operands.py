"""The numbers that an expression may use: a reading's amounts, and the constants it calls for."""

import msgspec

from slovka_core.czech.number_words import Kind
from slovka_core.numbers import Exact
from slovka_models.document import Document
from slovka_models.reading import Reading
from slovka_models.reading.amounts import Given
from slovka_models.reading.clauses import Clause
from slovka_models.reading.constants import Known, find_known
from slovka_models.reading.terms import Term

_MAX_CONSTANTS = 4
_ROLES_OF_KINDS = {Kind.FACTOR: "times", Kind.FRACTION: "fraction"}


class Operand(msgspec.Struct, frozen=True, eq=False, gc=False):
    value: Exact
    token: int
    clause: Clause
    form: str  # how it is written, or why it is known
    role: str  # what it does in its clause: `apiece`, `by`, `rate`, `plain` and so on
    is_written: bool
    unit: str
    per: str
    noun: Term | None = None
    unit_source: str = "known"
    substance: Term | None = None
    before: str = ""  # the preposition or adverb before it
    comparison: str = ""
    refers_back: bool = False
    nearby: frozenset[str] = frozenset()


def find_operands(document: Document, reading: Reading) -> list[Operand]:
    constants = find_known(reading.text.terms, document.quantities)[:_MAX_CONSTANTS]
    return [*map(_written, reading.amounts), *(_known(reading, known) for known in constants)]


def _written(amount: Given) -> Operand:
    number, numeral, phrase, counted = amount.number, amount.numeral, amount.phrase, amount.counted
    form = str(number.kind) + ("" if numeral.is_operand else "?")
    if len(numeral.numbers) > 1:
        form += "1" if number is numeral.numbers[0] else "2"
    return Operand(
        number.value,
        number.token,
        amount.clause,
        form,
        role=_role(amount),
        is_written=True,
        unit=counted.unit,
        per=amount.per,
        noun=counted.noun,
        unit_source=counted.source,
        substance=counted.substance,
        before=phrase.leading.word if phrase.leading else "",
        comparison=phrase.comparison,
        refers_back=amount.refers_back,
        nearby=amount.nearby,
    )


def _role(amount: Given) -> str:
    number, phrase = amount.number, amount.phrase
    if number.kind in _ROLES_OF_KINDS:
        return _ROLES_OF_KINDS[number.kind]
    if phrase.comparison or phrase.follows("by"):
        return "by"
    if phrase.follows("apiece"):
        return "apiece"
    if number.value == 1:
        return "one"
    if amount.per:
        return "rate"
    return "for" if phrase.follows("for") else "of" if phrase.follows("out_of") else "plain"


def _known(reading: Reading, known: Known) -> Operand:
    return Operand(
        known.value,
        known.token,
        next(clause for clause in reading.clauses if known.token in clause.span),
        form=f"{known.name}{known.value}",
        role="conversion" if known.unit else "known",
        is_written=False,
        unit=known.unit,
        per=known.per or reading.text.keys[known.token],
    )

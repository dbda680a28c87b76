"""The numbers that an expression may use, each with what the text says about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from slovka_core.answers.numbers import Exact
from slovka_core.czech.number_words import Kind
from slovka_core.czech.numerals import Number, Numeral
from slovka_models.document import Document
from slovka_models.solvers.ranker.clauses import Clause, Text
from slovka_models.solvers.ranker.constants import Constant, find_constants
from slovka_models.solvers.ranker.terms import MONEY, Term

MAX_WRITTEN = 10  # the search grows with the square of this
_LEADING_TAGS = frozenset({"ADP", "ADV", "PART", "DET"})
_MARKING_PREPOSITIONS = {"o": "by", "po": "apiece", "za": "for", "z": "of", "ze": "of"}


@dataclass(frozen=True, slots=True)
class Operand:
    value: Exact
    token: int
    clause: Clause
    form: str  # how it is written, or why it is known
    role: str  # what it does in its clause: `apiece`, `by`, `rate`, `plain` and so on
    is_written: bool
    unit: str  # the key of what it counts
    noun: Term | None
    unit_source: str  # whether the noun follows it, precedes it or is inherited
    substance: Term | None = None  # the apples in `3 boxes of apples`
    per: str = ""
    before: str = ""  # the preposition or adverb before it
    comparison: str = ""
    refers_back: bool = False  # `což je o 5 víc`: the subject is the amount just given
    nearby: frozenset[str] = frozenset()  # the things between it and the next number


class _Counted(NamedTuple):
    unit: str
    noun: Term | None
    source: str
    substance: Term | None = None


def find_operands(
    document: Document, text: Text, clauses: Sequence[Clause], question: range
) -> list[Operand]:
    """Those written in the text, in order, then the constants that it calls for."""
    clause_at = [clause for clause in clauses for _ in range(clause.start, clause.end)]
    quantities = [
        quantity
        for quantity in document.quantities
        if not _is_only_a_name(quantity, text)
        and not _only_marks_a_rate(quantity, text, clause_at[quantity.start], question)
    ]
    written = [(q, n) for q in quantities or document.quantities[:1] for n in q.numbers]
    if len(written) > MAX_WRITTEN:
        likeliest = sorted(written, key=lambda item: (not item[0].is_operand, item[1].value == 1))
        written = [item for item in written if item in likeliest[:MAX_WRITTEN]]
    operands: list[Operand] = []
    for quantity, number in written:
        operands.append(_written(text, clause_at[number.token], quantity, number, operands))
    constants = find_constants(text.terms, document.quantities)
    return operands + [_known(text, clause_at[c.token], c) for c in constants]


def _is_only_a_name(quantity: Numeral, text: Text) -> bool:
    """`oba`, `druhý den` and `ve 3. třídě` are never counted with; `68. narozeniny` may be."""
    if quantity.is_operand or quantity.kind is not Kind.ORDINAL:
        return quantity.kind is Kind.BOTH and not quantity.is_operand
    following = text.terms[quantity.end].word if quantity.end < len(text.terms) else ""
    if following in tuple("abcdef") or following.startswith(("trid", "rocni")):
        return True
    return quantity.value <= 3 and not text.terms[quantity.start].word.isdecimal()


def _only_marks_a_rate(quantity: Numeral, text: Text, clause: Clause, question: range) -> bool:
    """`Jeden sešit stojí 12 Kč`, `Kolik je v jedné krabici?`"""
    if quantity.value != 1 or quantity.kind is not Kind.CARDINAL or not clause.per:
        return False
    later = not text.numbers.isdisjoint(range(quantity.end, clause.end))
    is_governed = quantity.start and text.terms[quantity.start - 1].word in ("v", "do", "na", "za")
    return bool(later or is_governed or quantity.start in question)


def _written(
    text: Text, clause: Clause, quantity: Numeral, number: Number, earlier: Sequence[Operand]
) -> Operand:
    terms, token = text.terms, number.token
    is_second_part = number is not quantity.numbers[0]
    form = str(number.kind) + ("" if quantity.is_operand else "?")
    if len(quantity.numbers) > 1:
        form += "2" if is_second_part else "1"
    last = token if quantity.kind is Kind.MEASURE else quantity.end - 1
    counted = _counted(text, clause, token, last, earlier)
    if quantity.kind is Kind.TIME:
        counted = _Counted("min" if is_second_part else "h", None, "clock")
    leading = terms[quantity.start - 1] if quantity.start else None
    before = leading.word if leading and leading.tag in _LEADING_TAGS else ""
    reach = next((i for i in range(quantity.end, clause.end) if i in text.numbers), clause.end)
    comparison = _comparison(terms[quantity.end : reach])
    if not comparison and (before == "o" or quantity.kind is Kind.FACTOR):
        comparison = _comparison(terms[clause.start : token])
    per = _per(clause, counted.unit, before, earlier)
    opening = {term.word for term in terms[clause.start : token]}
    return Operand(
        number.value,
        token,
        clause,
        form,
        role=_role(number, before, comparison, per),
        is_written=True,
        unit=counted.unit,
        noun=counted.noun,
        unit_source=counted.source,
        substance=counted.substance,
        per=per,
        before=before,
        comparison=comparison,
        refers_back=bool(comparison) and not opening.isdisjoint(("coz", "to", "tedy", "tj")),
        nearby=text.things(min(quantity.end, reach), reach) - {counted.unit},
    )


def _per(clause: Clause, unit: str, before: str, earlier: Sequence[Operand]) -> str:
    """A bare `každý` or `po` speaks of the last other thing that was counted."""
    if clause.per == "?" or (before == "po" and not clause.per):
        others = (other.unit for other in reversed(earlier) if other.unit not in (unit, MONEY))
        return next(others, clause.per)
    return clause.per if clause.per != unit else ""


def _comparison(terms: Sequence[Term]) -> str:
    return next((term.comparison for term in terms if term.comparison), "")


def _counted(
    text: Text, clause: Clause, token: int, last: int, earlier: Sequence[Operand]
) -> _Counted:
    terms = text.terms
    if "korun" in terms[token].word or "stov" in terms[token].word:  # pětikoruna
        return _Counted(MONEY, None, "within")
    if own := terms[token].unit:  # třílitrový
        return _Counted(own.symbol, terms[token], "within")
    if (after := text.counted_noun(last, clause.end)) is not None:
        following = [term for term in terms[after + 1 : after + 3] if term.tag != "ADJ"][:1]
        substance = next((t for t in following if t.is_noun and t.case == "Gen"), None)
        return _Counted(text.keys[after], terms[after], "after", substance)
    for index in reversed(range(clause.start, token)):
        is_bound = index and (terms[index - 1].tag == "ADP" or index - 1 in text.numbers)
        if terms[index].is_noun and terms[index].case == "Gen" and not is_bound:
            return _Counted(text.keys[index], terms[index], "before")
    if inherited := _inherited(text, clause, earlier):
        return inherited
    for index in reversed(range(token)):
        if terms[index].is_noun and terms[index].tag != "PROPN":
            return _Counted(text.keys[index], terms[index], "guessed")
    return _Counted("", None, "none")


def _inherited(text: Text, clause: Clause, earlier: Sequence[Operand]) -> _Counted | None:
    """`jich` stands for things, not for a price, and seldom for the boxes that they are in."""
    says_them = text.find("jich", clause.start, clause.end) < clause.end
    for other in reversed(earlier):
        is_measure = other.unit == MONEY or bool(other.noun and other.noun.unit)
        if says_them and other.substance and not is_measure:
            return _Counted(text.keys[text.terms.index(other.substance)], other.substance, "held")
        if not (says_them and is_measure) and other.unit != clause.per:
            return _Counted(other.unit, other.noun, "inherited")
    return _Counted(earlier[-1].unit, earlier[-1].noun, "inherited") if earlier else None


def _role(number: Number, before: str, comparison: str, per: str) -> str:
    if number.kind is Kind.FACTOR:
        return "times"
    if number.kind is Kind.FRACTION:
        return "fraction"
    if comparison:
        return "by"
    if before in ("o", "po"):
        return _MARKING_PREPOSITIONS[before]
    if number.value == 1:
        return "one"
    return "rate" if per else _MARKING_PREPOSITIONS.get(before, "plain")


def _known(text: Text, clause: Clause, constant: Constant) -> Operand:
    return Operand(
        constant.value,
        constant.token,
        clause,
        form=f"{constant.name}{constant.value}",
        role="conversion" if constant.unit else "known",
        is_written=False,
        unit=constant.unit,
        noun=None,
        unit_source="known",
        per=constant.per or text.keys[constant.token],
    )

"""The numbers that an expression may use, each with what the text says about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from slovka_core.exact import Exact
from slovka_core.number_words import Kind
from slovka_core.quantities import Number, Quantity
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
    per: str = ""
    before: str = ""  # the preposition or adverb before it
    comparison: str = ""
    refers_back: bool = False  # `což je o 5 víc`: the subject is the amount just given
    nearby: frozenset[str] = frozenset()  # the things between it and the next number


def find_operands(document: Document, text: Text, clauses: Sequence[Clause]) -> list[Operand]:
    """Those written in the text, in order, then the constants that it calls for."""
    clause_at = [clause for clause in clauses for _ in range(clause.start, clause.end)]
    written = list(_written_numbers(document.quantities, text))
    if len(written) > MAX_WRITTEN:
        likeliest = sorted(written, key=lambda item: (not item[0].is_operand, item[1].value == 1))
        written = [item for item in written if item in likeliest[:MAX_WRITTEN]]
    operands: list[Operand] = []
    for quantity, number in written:
        previous = operands[-1].token if operands else None
        inherited = (operands[-1].unit, operands[-1].noun) if operands else None
        is_second_part = number is not quantity.numbers[0] or previous == number.token
        clause = clause_at[number.token]
        operands.append(_written(text, clause, quantity, number, is_second_part, inherited))
    constants = find_constants(text.terms, document.quantities)
    return operands + [_known(text, clause_at[c.token], c) for c in constants]


def _written_numbers(
    quantities: Sequence[Quantity], text: Text
) -> Iterator[tuple[Quantity, Number]]:
    for quantity in quantities:
        if quantity.is_operand or not _is_only_a_name(quantity, text):
            yield from ((quantity, number) for number in quantity.numbers)


def _is_only_a_name(quantity: Quantity, text: Text) -> bool:
    """`oba`, `druhý den` and `ve 3. třídě` are never counted with; `68. narozeniny` may be."""
    if quantity.kind is not Kind.ORDINAL:
        return quantity.kind is Kind.BOTH
    following = text.terms[quantity.end].word if quantity.end < len(text.terms) else ""
    if len(following) == 1 or following.startswith(("trid", "rocni")):
        return True
    return quantity.value <= 3 and not text.terms[quantity.start].word.isdecimal()


def _written(
    text: Text,
    clause: Clause,
    quantity: Quantity,
    number: Number,
    is_second_part: bool,
    inherited: tuple[str, Term | None] | None,
) -> Operand:
    terms, token = text.terms, number.token
    form = str(number.kind) + ("" if quantity.is_operand else "?")
    if len(quantity.numbers) > 1:
        form += "2" if is_second_part else "1"
    last = token if quantity.kind is Kind.MEASURE else quantity.end - 1
    unit, noun, source = _counted(text, clause, token, last, inherited)
    if quantity.kind is Kind.TIME:
        unit, noun, source = "min" if is_second_part else "h", None, "clock"
    leading = terms[quantity.start - 1] if quantity.start else None
    before = leading.word if leading and leading.tag in _LEADING_TAGS else ""
    reach = next((i for i in range(quantity.end, clause.end) if i in text.numbers), clause.end)
    comparison = _comparison(terms[quantity.end : reach])
    if not comparison and (before == "o" or quantity.kind is Kind.FACTOR):
        comparison = _comparison(terms[clause.start : token])
    per = clause.per if clause.per != unit else ""
    opening = {term.word for term in terms[clause.start : token]}
    return Operand(
        number.value,
        token,
        clause,
        form,
        role=_role(number, before, comparison, per),
        is_written=True,
        unit=unit,
        noun=noun,
        unit_source=source,
        per=per,
        before=before,
        comparison=comparison,
        refers_back=bool(comparison) and not opening.isdisjoint(("coz", "to", "tedy", "tj")),
        nearby=text.things(min(quantity.end, reach), reach) - {unit},
    )


def _comparison(terms: Sequence[Term]) -> str:
    return next((term.comparison for term in terms if term.comparison), "")


def _counted(
    text: Text, clause: Clause, token: int, last: int, inherited: tuple[str, Term | None] | None
) -> tuple[str, Term | None, str]:
    terms = text.terms
    if "korun" in terms[token].word or "stov" in terms[token].word:  # pětikoruna
        return MONEY, None, "within"
    if own := terms[token].unit:  # třílitrový
        return own.symbol, terms[token], "within"
    if (after := text.counted_noun(last, clause.end)) is not None:
        return text.keys[after], terms[after], "after"
    for index in reversed(range(clause.start, token)):
        is_bound = index and (terms[index - 1].tag == "ADP" or index - 1 in text.numbers)
        if terms[index].is_noun and terms[index].case == "Gen" and not is_bound:
            return text.keys[index], terms[index], "before"
    if inherited:
        return *inherited, "inherited"
    for index in reversed(range(token)):
        if terms[index].is_noun and terms[index].tag != "PROPN":
            return text.keys[index], terms[index], "guessed"
    return "", None, "none"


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

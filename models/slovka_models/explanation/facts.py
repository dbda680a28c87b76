"""The zápis: a line for each thing given, and one for the unknown."""

from collections.abc import Set

from slovka_core.czech.tokens import GAP
from slovka_core.numbers import Exact
from slovka_models.explanation.wording import Rewording, capitalise
from slovka_models.reading.clauses import Clause
from slovka_models.reading.phrases import Phrase

_UNKNOWNS = {"how_many": "?", "how_many_times": "?krát"}


def fact_lines(wording: Rewording, used: Set[Exact]) -> list[str]:
    """Leaves out the clauses whose numbers are not used."""
    lines = []
    labels: dict[int, str] = {}  # by verb, for the second part of `Na dvoře je 5 hus a 7 kachen`
    for clause in wording.clauses:
        given = [phrase for phrase in clause.phrases if _is_used(phrase, used)]
        if given and clause is not wording.asking:
            label, amount = _label_and_amount(wording, clause, given[0])
            shared = labels.setdefault(clause.verb.index, label)
            lines.append(_line(label or ("" if clause.than else shared), amount))
    return [*lines, _unknown_line(wording)]


def _is_used(phrase: Phrase, used: Set[Exact]) -> bool:
    numeral = phrase.numeral
    if not numeral or not numeral.is_operand:
        return False
    return not used.isdisjoint({numeral.value, *(number.value for number in numeral.numbers)})


def _label_and_amount(wording: Rewording, clause: Clause, first: Phrase) -> tuple[str, str]:
    """`Vítr 6 listů utrhl` gives `vítr utrhl` and `6 listů`."""
    start = wording.extent(first).start
    said = wording.said(clause.span)
    verbs = [index for index in said if wording.is_verb(index)]
    verb = next((index for index in verbs if not wording.is_clitic(index)), start)
    if len(clause.counting) > 1 and start < verb:  # 5 sešitů stojí 40 Kč
        return "", wording.spell(said)
    moved = range(first.span.stop, verb + 1)
    label = [index for index in said if index < start or index in moved]
    amount = [index for index in said if index not in label]
    return wording.spell(wording.clitics_second(label)), wording.spell(amount)


def _unknown_line(wording: Rewording) -> str:
    unknown = wording.unknown
    mark = next(
        (m for name, m in _UNKNOWNS.items() if wording.terms[unknown.start].marks(name)), ""
    )
    if not mark:
        question = wording.spell(wording.asked)
        return capitalise(question.replace(GAP, "?")) if GAP in question else _line(question, "?")
    extent = wording.extent(unknown)
    before = wording.spell(range(extent.start, unknown.start))
    after = wording.spell(range(unknown.start + 1, extent.stop))
    label = wording.as_statement(range(extent.stop, wording.asked.stop))
    return _line(wording.spell(label), f"{before} {mark} {after}".strip())


def _line(label: str, amount: str) -> str:
    return capitalise(f"{label} ... {amount}" if label else amount)

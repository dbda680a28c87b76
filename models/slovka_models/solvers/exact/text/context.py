"""Settles by its neighbours what a symbol is: a sign or punctuation, a unit or an unknown."""

from collections.abc import Iterator
from itertools import pairwise

from slovka_core.knowledge.units import UNITS
from slovka_models.solvers.exact.text.lexicon import PLACE_LETTERS
from slovka_models.solvers.exact.text.symbols import (
    BLANK,
    EDGE,
    OPERAND_ENDS,
    OPERAND_STARTS,
    OPERATORS,
    RELATIONS,
    TaggedSymbol,
)

_USUAL_UNKNOWNS = "xynb"
_NOT_COUNTED_BY: dict[object, tuple[str, ...]] = {0: ("DIGIT",), 1: ("OPTION", "TRUE")}


def settle(symbols: list[TaggedSymbol]) -> list[TaggedSymbol]:
    padded = [EDGE, *symbols, EDGE]
    for rule in (_settle_number, _settle_letter, _settle_mark, _settle_sign):
        for neighbours in zip(padded, symbols, padded[2:], strict=False):
            rule(*neighbours)
    _settle_brackets(symbols)
    _settle_verbs(symbols)
    _settle_counted_place(symbols)
    return list(_with_unwritten_gaps(symbols))


def _is_sign(symbol: TaggedSymbol) -> bool:
    is_punctuation = symbol.text in (":", ".") and not symbol.is_spaced
    is_sign = symbol.means(*OPERATORS, *RELATIONS) or symbol.text == "."
    return is_sign and not symbol.is_word and not is_punctuation


def _settle_number(before: TaggedSymbol, symbol: TaggedSymbol, after: TaggedSymbol) -> None:
    """`na tisíce` names a place, `8 S` is 800, and `jednu možnost` or `žádná cifra` no operand."""
    if symbol.means("PLACE"):
        if before.means("IN", "POSITION", "HOW_MANY", "NUMBER", "GAP") and not after.means("TIMES"):
            symbol.drop("NUMBER", "SPELLED", "UNIT", "LETTER", "STRANGE")
            symbol.is_skippable = False
        elif symbol.text in PLACE_LETTERS:
            symbol.drop("PLACE")
    elif symbol.is_word and after.means(*_NOT_COUNTED_BY.get(symbol.number, ())):
        symbol.become("FILLER", is_skippable=True)


def _settle_letter(before: TaggedSymbol, symbol: TaggedSymbol, after: TaggedSymbol) -> None:
    """A lone letter is a word, a unit, the sign of multiplication or an unknown."""
    if not symbol.means("LETTER"):
        return
    letter = symbol.text
    follows_operand = not before.is_skippable and before.means(
        "NUMBER", "FRACTION", "GAP", "CLOSE", "UNIT"
    )
    if letter in "xX" and follows_operand and not _is_sign(after) and after.text not in ("", ")"):
        symbol.become("TIMES")
    elif letter == "a" and follows_operand and symbol.is_spaced and after.text in ("=", ""):
        symbol.senses, symbol.is_skippable = {"UNIT": UNITS["ar"]}, False
    elif follows_operand and symbol.means("UNIT"):
        leads_on = after.means("NUMBER") or (after.is_word and not after.means("FILLER"))
        symbol.is_skippable &= leads_on  # `s` is a preposition too
        symbol.drop("LETTER")
    elif _is_in_formula(before, symbol, after):
        symbol.senses, symbol.is_skippable = {"GAP": letter}, False
    elif letter in _USUAL_UNKNOWNS:
        symbol.senses, symbol.is_skippable = {"GAP": letter}, not follows_operand
    else:
        symbol.drop("LETTER")


def _is_in_formula(before: TaggedSymbol, letter: TaggedSymbol, after: TaggedSymbol) -> bool:
    """`a` is a word in `= a potom` and `znaménka + a -`, and an unknown in `3 + a = 5`."""
    joins_signs = _is_sign(before) and _is_sign(after) and not after.means("EQUALS")
    is_word = after.is_word or joins_signs or before.means("BELOW", "ABOVE")
    return (_is_sign(before) or _is_sign(after)) and not (letter.is_skippable and is_word)


def _settle_mark(before: TaggedSymbol, symbol: TaggedSymbol, after: TaggedSymbol) -> None:
    """`?` may be a gap, and `.` a multiplication."""
    if symbol.text == "?" and before.means("EARLIER"):  # `Co vypočítáš nejdříve?`
        symbol.become("WARY")
    elif symbol.text == "?":
        if not symbol.is_spaced and not _is_sign(before) and before.text not in ("", "("):
            symbol.become("STOP", "QUESTION", is_skippable=True)
        else:
            symbol.senses = {"GAP": BLANK}
            symbol.is_skippable = after is EDGE and not _is_sign(before) and before.text != ","
    elif symbol.text == "." and _joins_operands(before, symbol, after):
        symbol.become("TIMES")
    elif symbol.means("STOP", "COMMA", "ARROW"):
        symbol.is_skippable = True


def _joins_operands(before: TaggedSymbol, symbol: TaggedSymbol, after: TaggedSymbol) -> bool:
    starts_operand = after.means(*OPERAND_STARTS) or after.text == "?"
    is_even = symbol.is_spaced or not after.is_spaced
    return is_even and starts_operand and before.means(*OPERAND_ENDS, "ARROW")


def _settle_sign(before: TaggedSymbol, symbol: TaggedSymbol, after: TaggedSymbol) -> None:
    """A sign outside a formula is punctuation, or is only named: `Doplň <, >, =`."""
    if symbol.is_word or not symbol.means(*OPERATORS, *RELATIONS):
        return
    follows_operand = before.means(*OPERAND_ENDS, "ARROW") and not (
        before.is_skippable and before.means("GAP", "AND")
    )
    if symbol.text == ":":
        if not (follows_operand and _joins_operands(before, symbol, after)):
            symbol.become("STOP", "COLON", is_skippable=True)
    elif symbol.means("MINUS") and after.is_word and not after.means(*OPERAND_STARTS, "OR", "AND"):
        symbol.become("STOP", is_skippable=True)
    elif not follows_operand and symbol.means(*RELATIONS):
        symbol.become("SIGN" if symbol.means("ABOUT") else "RELATION", is_skippable=True)
    elif not follows_operand and not after.means(*OPERAND_STARTS):
        symbol.become("OPERATOR", is_skippable=True)


def _settle_brackets(symbols: list[TaggedSymbol]) -> None:
    """Brackets around a remark, such as `(zb. 2)`, group nothing."""
    opened: list[int] = []
    for index, symbol in enumerate(symbols):
        if symbol.means("OPEN"):
            opened.append(index)
        elif symbol.means("CLOSE") and opened:
            start = opened.pop()
            inside = symbols[start + 1 : index]
            is_remark = any(part.is_word or part.is_skippable for part in inside)
            if is_remark and not any(part.means(*OPERATORS) for part in inside):
                symbols[start].become("ASIDE", is_skippable=True)
                symbol.become("ASIDE", is_skippable=True)


def _settle_verbs(symbols: list[TaggedSymbol]) -> None:
    """Between two numbers, `je` and `dostaneš` say that they are equal, and so are no filler."""
    firm = [index for index, symbol in enumerate(symbols) if not symbol.is_skippable]
    for start, end in pairwise(firm):
        if symbols[start].means("NUMBER", "UNIT") and symbols[end].means("NUMBER"):
            verbs = [one for one in symbols[start + 1 : end] if one.means("GET", "IS")]
            if verbs and not (start and symbols[start - 1].means("HOW_MANY")):
                verbs[-1].is_skippable = False


def _settle_counted_place(symbols: list[TaggedSymbol]) -> None:
    """`Kolik má číslo 58 desítek?` does not speak of 580."""
    firm = [index for index, symbol in enumerate(symbols) if not symbol.is_skippable]
    for asking, number, place in zip(firm, firm[1:], firm[2:], strict=False):
        is_named = any(one.means("NOUN", "HAS", "IN") for one in symbols[asking:number])
        if is_named and symbols[asking].means("HOW_MANY") and symbols[place].means("PLACE"):
            symbols[place].senses = {"COUNTED": symbols[place].senses["PLACE"]}


def _with_unwritten_gaps(symbols: list[TaggedSymbol]) -> Iterator[TaggedSymbol]:
    for symbol, after in zip(symbols, [*symbols[1:], EDGE], strict=False):
        yield symbol
        if symbol.means("EQUALS", "ABOUT") and not after.means(*OPERAND_STARTS):
            yield TaggedSymbol(BLANK, {"GAP": BLANK})

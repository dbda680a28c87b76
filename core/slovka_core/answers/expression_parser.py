"""Reads an expression as banks write it: `15 + 15 : 3`, `3 · 4 = 12`, `NUM1 - NUM2`."""

import re

from slovka_core.answers.expressions import PRECEDENCE, Expression, Operation, evaluate
from slovka_core.czech.numerals import written_in_digits
from slovka_core.czech.text import plain
from slovka_core.errors import UnreadableError
from slovka_core.limits import MAX_DIGITS, MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_LENGTH
from slovka_core.messages import message
from slovka_core.numbers import Exact, read_decimal

_TOKEN = re.compile(
    r"(?:[1-9][0-9]{0,2}(?: [0-9]{3})+(?![0-9])|[0-9]+)(?:[.,][0-9]+)?"
    r"|num[0-9]+|//|x|[^\W0-9]+|\S"
)
_SIGNS = dict.fromkeys("·⋅∙•×x.", "*") | dict.fromkeys(":÷", "/") | {"–": "-"}
_SIGNS |= dict.fromkeys("[{", "(") | dict.fromkeys("]}", ")")
_UNKNOWN = re.compile(r"^[a-z?]? ?=")  # `x = 3 + 4`, and a spreadsheet's `=3+4`
_OPERATION = re.compile(r"[0-9)\]] ?[-–+*·⋅∙•×x/:÷%] ?[0-9(\[n]")
_DOTTED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")


def _fault(code: str, **values: str | int) -> UnreadableError:
    return UnreadableError(message(f"expression.{code}", **values))


def parse_expression(source: str, text: str = "") -> Expression:
    """An expression that has a value. `text` is the problem that `NUMx` points into."""
    if len(source) > MAX_EXPRESSION_LENGTH:
        raise _fault("too_long", limit=MAX_EXPRESSION_LENGTH)
    formula, _, result = _UNKNOWN.sub("", plain(source).lower()).partition("=")
    if "=" in result:
        raise _fault("several_equals")
    if _OPERATION.search(result) and not _OPERATION.search(formula):
        formula = result  # 12 = 3 · 4
    reader = _Reader([_SIGNS.get(token, token) for token in _TOKEN.findall(formula)], text)
    expression = reader.expression(level=1, depth=0)
    if reader.tokens:
        raise _fault("unexpected", token=reader.tokens[-1])
    try:
        evaluate(expression)
    except ZeroDivisionError:
        raise _fault("division_by_zero") from None
    return expression


def parse_rendered(rendered: str) -> Expression:
    """Reads back what `render` wrote, which needs no cleaning and no checks."""
    tokens = rendered.replace("(-", "(- ").replace("(", "( ").replace(")", " )").split()
    return _Reader(tokens, "").expression(level=1, depth=0)


class _Reader:
    def __init__(self, tokens: list[str], text: str) -> None:
        self.tokens = tokens[::-1]
        self.text = text

    def expression(self, level: int, depth: int) -> Expression:
        left = self.operand(depth)
        while self.tokens and PRECEDENCE.get(self.tokens[-1], 0) >= level:
            sign = self.tokens.pop()
            left = Operation(sign, left, self.expression(PRECEDENCE[sign] + 1, depth))
        return left

    def operand(self, depth: int) -> Expression:
        if depth > MAX_EXPRESSION_DEPTH:
            raise _fault("too_deep", limit=MAX_EXPRESSION_DEPTH)
        if not self.tokens:
            raise _fault("missing_number")
        token = self.tokens.pop()
        if token[0] in "0123456789":
            return self.literal(token.replace(" ", ""))
        if token.startswith("num") and token[3:].isdecimal():
            return self.variable(int(token[3:]))
        if token == "-":
            inner = self.operand(depth + 1)
            return Operation("-", 0, inner) if isinstance(inner, Operation) else -inner
        if token != "(":
            raise _fault("unexpected", token=token)
        inner = self.expression(1, depth + 1)
        if not self.tokens or self.tokens.pop() != ")":
            raise _fault("open_bracket")
        return inner

    def literal(self, token: str) -> Exact:
        if len(token) > MAX_DIGITS and sum(map(str.isdecimal, token)) > MAX_DIGITS:
            raise _fault("long_number", limit=MAX_DIGITS)
        if "." in token and _DOTTED_THOUSANDS.fullmatch(token):
            # `1.200` is 1,2 unless the problem itself speaks of 1200.
            thousands = int(token.replace(".", ""))
            if thousands in written_in_digits(self.text):
                return thousands
        return read_decimal(token)

    def variable(self, position: int) -> Exact:
        numbers = written_in_digits(self.text)
        if not 1 <= position <= len(numbers):
            raise _fault("unknown_variable", position=position, count=len(numbers))
        return numbers[position - 1]

"""A place among an answer's symbols, with the terms that have been read up to it."""

import re

from slovka_core.answers.kinds import TimeOfDay
from slovka_core.answers.reading.symbols import Symbol, symbols_of
from slovka_core.answers.reading.terms import WrittenAmount, WrittenTerm
from slovka_core.czech.number_words import Kind, read_word
from slovka_core.parts.asked import Asked


class Cursor:
    def __init__(self, text: str, asked: Asked) -> None:
        self.text = text
        self.asked = asked
        self.symbols = symbols_of(text)
        if ":" in text:
            self.symbols = [part for symbol in self.symbols for part in self._unclocked(symbol)]
        self.words = [symbol.text for symbol in self.symbols]
        self.at = 0
        self.found: list[WrittenTerm] = []

    def _unclocked(self, symbol: Symbol) -> list[Symbol]:
        """`20:10` is a division where the exercise is not about time."""
        left, colon, right = symbol.text.partition(":")
        if not (left and right.isdecimal()) or self.asked.kind is TimeOfDay:
            return [symbol]
        phrasing = self.asked.phrasing
        is_equation = re.match(r" ?= ?[0-9]+(?![0-9]| ?(?:h|min|:))", self.text[symbol.end :])
        if not is_equation and (
            phrasing.mentions("clock") or not {int(left), int(right)} <= phrasing.numbers
        ):
            return [symbol]
        middle = symbol.start + len(left)
        bounds = (symbol.start, middle, middle + 1, symbol.end)
        return list(map(Symbol, (left, colon, right), bounds, bounds[1:]))

    def term(self, first: int, amount: WrittenAmount | None) -> WrittenTerm:
        text = " ".join(self.words[first : self.at])
        return WrittenTerm(text, self.symbols[first].start, self.symbols[self.at - 1].end, amount)

    def peek(self, ahead: int = 0) -> str:
        index = self.at + ahead
        return self.words[index] if 0 <= index < len(self.words) else ""

    def take(self, *words: str) -> bool:
        is_there = tuple(self.words[self.at : self.at + len(words)]) == words
        self.at += len(words) * is_there
        return is_there

    def number_word(self, ahead: int = 0) -> tuple[Kind, int] | None:
        if not self.peek(ahead).isalpha():
            return None
        symbol = self.symbols[self.at + ahead]
        return read_word(self.text[symbol.start : symbol.end])

"""Finds the numbers of an answer, each with its sign, scale and unit."""

import re
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from slovka_core.answers.kinds import Listing, Quantity, TimeOfDay
from slovka_core.answers.numbers import Exact, absolute, divide, read_decimal, simplify
from slovka_core.answers.reading.symbols import Symbol, symbols_of
from slovka_core.answers.reading.words import IMPLIED_UNITS, SCALES, STEMS, WORDS
from slovka_core.czech.number_words import Kind, read_word
from slovka_core.knowledge.units import UNITS, Unit, convert, read_unit, read_unit_phrase
from slovka_core.parts.asked import Asked

_DOTTED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?:,[0-9]+)?")
_DOTTED_CLOCK = re.compile(r"(?:[01]?[0-9]|2[0-4])[.,][0-5][0-9]")
_DOTTED_DECIMAL = re.compile(r"[0-9]\.[0-9]{1,2}(?![0-9])")
_NOON = {"poledne": 720, "pulnoc": 0, "pulnoci": 0}


class Form(Enum):
    NUMBER = auto()
    FACTOR = auto()  # 5krát
    ORDINAL = auto()  # 3., třetí
    ARTICLE = auto()  # "v jedné krabici": more often wording than a count
    CLOCK = auto()  # 8:15, in minutes
    DIAL = auto()  # půl osmé, in minutes


class Amount(NamedTuple):
    value: Exact
    unit: Unit | None = None
    form: Form = Form.NUMBER
    pieces: tuple["Term", ...] = ()  # of `3 m 40 cm`

    @property
    def quantity(self) -> Quantity:
        return Quantity(self.value, self.unit)


class Term(NamedTuple):
    """A word, a sign or an amount."""

    text: str
    start: int
    end: int
    amount: Amount | None = None


def terms_of(text: str, asked: Asked) -> list[Term]:
    return _Scanner(text, asked).terms()


class _Scanner:
    def __init__(self, text: str, asked: Asked) -> None:
        self.text = text
        self.asked = asked
        self.symbols = [part for symbol in symbols_of(text) for part in self._unclocked(symbol)]
        self.words = [symbol.text for symbol in self.symbols]
        self.at = 0
        self.found: list[Term] = []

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

    def terms(self) -> list[Term]:
        while self.at < len(self.symbols):
            first = self.at
            amount = self._dial() or self._signed()
            if not amount:
                self.at = first + 1
            self.found.append(self._term(first, amount))
        return self.found

    def _term(self, first: int, amount: Amount | None) -> Term:
        text = " ".join(self.words[first : self.at])
        return Term(text, self.symbols[first].start, self.symbols[self.at - 1].end, amount)

    def _peek(self, ahead: int = 0) -> str:
        index = self.at + ahead
        return self.words[index] if 0 <= index < len(self.words) else ""

    def _take(self, *words: str) -> bool:
        is_there = tuple(self.words[self.at : self.at + len(words)]) == words
        self.at += len(words) * is_there
        return is_there

    def _number_word(self, ahead: int = 0) -> tuple[Kind, int] | None:
        if not self._peek(ahead).isalpha():
            return None
        symbol = self.symbols[self.at + ahead]
        return read_word(self.text[symbol.start : symbol.end])

    def _small_number(self, ahead: int) -> int | None:
        word = self._peek(ahead)
        reading = self._number_word(ahead)
        value = int(word) if word.isdecimal() else reading[1] if reading else 0
        return value if 1 <= value <= 12 else None

    def _dial(self) -> Amount | None:
        """`čtvrt na osm`, `půl osmé`, `tři čtvrtě na osm`, `poledne`."""
        word = self._peek()
        if word in _NOON and self.asked.kind is TimeOfDay and not self._has_amount():
            self.at += 1
            return Amount(_NOON[word], form=Form.CLOCK)
        three_quarters = word in ("tri", "3") and self._peek(1) == "ctvrte"
        length = 1 + three_quarters
        if word == "pul" and self._peek(1).endswith(("e", "i")) and self._number_word(1):
            before = 30
        elif self._peek(length) == "na" and (three_quarters or word in ("trictvrte", "3/4")):
            before, length = 15, length + 1
        elif self._peek(1) == "na" and word in ("ctvrt", "1/4"):
            before, length = 45, 2
        else:
            return None
        if not (hour := self._small_number(length)):
            return None
        self.at += length + 1
        return Amount(hour * 60 - before, form=Form.DIAL)

    def _has_amount(self) -> bool:
        return any(character.isdecimal() for character in self.text)

    def _signed(self) -> Amount | None:
        is_negative = self._is_minus()
        self.at += is_negative
        amount = self._compound()
        if amount and (self._take("pod", "nulou") or self._take("mrazu")):
            return amount._replace(value=-absolute(amount.value))
        return amount._replace(value=-amount.value) if amount and is_negative else amount

    def _is_minus(self) -> bool:
        if self._peek() not in ("-", "minus") or not self._peek(1):
            return False
        last = self.found[-1] if self.found else None
        if last and (last.amount or (last.text == ")" and len(self.found) > 2)):
            return False
        is_attached = self.symbols[self.at].end == self.symbols[self.at + 1].start
        if last and last.text.isalpha() and last.end == self.symbols[self.at].start:
            return False  # Petr-5
        is_likely = self._peek() == "minus" or self.asked.unit == UNITS["°C"]
        return is_attached or is_likely or not last or last.text in "=(;,"

    def _compound(self) -> Amount | None:
        first = self.at
        amount = self._measure()
        if not amount or not amount.unit:
            return amount
        total, unit, pieces = amount.value, amount.unit, [self._term(first, amount)]
        while True:
            end = self.at
            is_joined = self._take("a")
            first = self.at
            next_ = self._measure()
            if next_ and not is_joined:
                next_ = self._with_implied_unit(next_, unit)
            smaller = next_ and next_.unit
            if not (next_ and smaller and smaller.dimension == unit.dimension) or not (
                smaller.size < unit.size and next_.value * smaller.size < unit.size
            ):
                self.at = end
                return Amount(total, unit, pieces=tuple(pieces)) if pieces[1:] else amount
            total, unit = simplify(convert(total, unit, smaller) + next_.value), smaller
            pieces.append(self._term(first, next_))

    def _with_implied_unit(self, amount: Amount, larger: Unit) -> Amount:
        is_last = self.at == len(self.words) and self.asked.kind is not Listing
        is_bare = amount.unit is None or (amount.unit == UNITS["h"] and larger == UNITS["Kč"])
        if is_last and is_bare and amount.value >= 10 and larger.symbol in IMPLIED_UNITS:
            return Amount(amount.value, UNITS[IMPLIED_UNITS[larger.symbol]])
        return amount

    def _measure(self) -> Amount | None:
        if self._peek(1) == "a" and self._peek(2) == "pul" and (unit := read_unit(self._peek())):
            self.at += 3
            return Amount(Fraction(3, 2), unit)  # hodinu a půl
        amount = self._digits() if self._peek()[:1].isdecimal() else self._spelled()
        if not amount or amount.form in (Form.FACTOR, Form.ORDINAL):
            return amount
        if amount.form is Form.CLOCK:
            if self._peek() in ("h", "hod", "hodin"):
                self.at += 1
            elif read_unit(self._peek()) == UNITS["min"]:
                self.at += 1
                return Amount(amount.value, UNITS["s"])
            return amount
        value = self._scaled(amount.value + Fraction(1, 2) * self._take("a", "pul"))
        if self._is_factor():
            return Amount(value, form=Form.FACTOR)
        if not (unit := self._unit()):
            return amount._replace(value=value)
        return Amount(simplify(value + Fraction(1, 2) * self._take("a", "pul")), unit)

    def _digits(self) -> Amount:
        word = self._peek()
        is_clock = ":" in word or self._is_dotted_clock(word)
        self.at += 1
        if is_clock:
            hours, minutes, *seconds = map(int, re.split("[:.,]", word))
            if seconds and seconds[0]:
                return Amount((hours * 60 + minutes) * 60 + seconds[0], UNITS["s"])
            return Amount(hours * 60 + minutes, form=Form.CLOCK)
        if "/" in word:
            return Amount(_fraction(word))
        if _DOTTED_THOUSANDS.fullmatch(word) and self._dots_group_thousands(word):
            word = word.replace(".", "")
        if word.count(".") + word.count(",") > 1:
            word = word.replace(".", "", word.count(".") + word.count(",") - 1)
        value = read_decimal(word.replace(" ", ""))
        if word.isdecimal() and self._peek()[1:].count("/") and 0 < _fraction(self._peek()) < 1:
            value += _fraction(self._peek())
            self.at += 1
        elif word.isdecimal() and self._is_ordinal_dot():
            self.at += 1
            return Amount(value, form=Form.ORDINAL)
        return Amount(self._as_numerator(value))

    def _is_dotted_clock(self, word: str) -> bool:
        if not _DOTTED_CLOCK.fullmatch(word):
            return False
        if self.asked.kind is TimeOfDay:
            return True
        follows_preposition = self._peek(-1) in ("v", "ve") and "." in word
        return follows_preposition and self.asked.phrasing.mentions("clock")

    def _dots_group_thousands(self, word: str) -> bool:
        """`1.200` is 1200, unless the answer is known to be a decimal or the text has such dots."""
        if isinstance(self.asked.known, Quantity):
            return self.asked.known.value.denominator == 1 or len(word) > 7
        return not _DOTTED_DECIMAL.search(self.asked.phrasing.text)

    def _is_ordinal_dot(self) -> bool:
        """The dot of `3. třída` and `3. B`, but not that of `Má 3. Zbylo 5.`"""
        if self._peek() != "." or not self._peek(1).isalpha():
            return False
        dot, following = self.symbols[self.at : self.at + 2]
        word = self.text[following.start : following.end]
        is_class = word in "ABCDE" and not (word == "A" and self._peek(2) == "kolik")
        return dot.start == self.symbols[self.at - 1].end and (word.islower() or is_class)

    def _spelled(self) -> Amount | None:
        first = self._peek()
        if not (reading := self._number_word()) or first.startswith(STEMS["place_values"]):
            return None
        kind, value = reading
        if self.found and self.found[-1].amount and self._is_counted():
            return None
        if kind is Kind.CARDINAL:
            start = self.at
            number: Exact = self._cardinal()
            if self._peek() in WORDS["whole"] and self._number_word(1):
                self.at += 1
                decimals = self._cardinal()
                part = self._as_numerator(decimals)
                number += part if part != decimals else divide(part, 10 ** len(str(part)))
            else:
                number = self._as_numerator(number)
            is_article = first in WORDS["wording"] and self.at == start + 1
            return Amount(number, form=Form.ARTICLE if is_article else Form.NUMBER)
        if kind not in (Kind.FRACTION, Kind.FACTOR, Kind.ORDINAL):
            return None
        self.at += 1
        if kind is Kind.FRACTION:
            return Amount(Fraction(1, value))
        return Amount(value, form=Form.FACTOR if kind is Kind.FACTOR else Form.ORDINAL)

    def _cardinal(self) -> int:
        """`dvanáct tisíc šest set padesát`: each word is smaller than the last, or scales it."""
        total = group = 0
        start = self.at
        while (reading := self._number_word()) and reading[0] is Kind.CARDINAL:
            word = reading[1]
            if self.at > start and self._peek().startswith(("stov", "tuc")):
                break
            if word >= 1000:
                total, group = total + (group or 1) * word, 0
            elif word == 100 and 0 < group < 10:
                group *= 100
            elif self.at == start or (
                (total or group >= 20) and group % 10 ** len(str(word)) == 0 and word
            ):
                group += word
            else:
                break
            self.at += 1
        return total + group

    def _as_numerator(self, value: Exact) -> Exact:
        """`tři čtvrtiny`."""
        reading = self._number_word()
        if not reading or reading[0] is not Kind.FRACTION or self._is_counted():
            return value
        self.at += 1
        return divide(value, reading[1])

    def _is_counted(self) -> bool:
        """In `Kolik tisíců má číslo?` the thousands are the things counted."""
        return (
            re.search(
                rf"kolik (?:\w+ )?{re.escape(self._peek()[:4])}", self.asked.phrasing.question
            )
            is not None
        )

    def _scaled(self, value: Exact) -> Exact:
        reading = self._number_word()
        is_scale = reading and reading[0] is Kind.CARDINAL and reading[1] >= 1000
        scale = reading[1] if reading and is_scale else SCALES.get(self._peek())
        if not scale or self._is_counted():
            return simplify(value)
        if any(word.startswith(STEMS["place_values"]) for word in self.words):
            self.at += 1
            return simplify(value)
        self.at += 1
        if self.words[self.at - 1] in SCALES:
            self._take(".")
        rest = self._peek()
        if rest.isdecimal() and int(rest) < 1000:  # 2 miliony 500 tisíc
            self.at += 1
            return simplify(value * scale + self._scaled(int(rest)))
        return simplify(value * scale)

    def _is_factor(self) -> bool:
        ahead = int(self._peek() == "-")
        if self._peek(ahead) not in WORDS["times"]:
            return False
        following = self._peek(ahead + 1)
        if following[:1].isdecimal() or following == "(" or self._number_word(ahead + 1):
            return False  # 5 × 3
        self.at += ahead + 1
        return True

    def _unit(self) -> Unit | None:
        is_crowns = self._peek().startswith(",-")
        self.at += is_crowns
        is_bracketed = self._peek() == "(" and self._peek(2) == ")"
        start = self.at + is_bracketed
        found = read_unit_phrase(self.words[start : start + 2])
        is_other_word = self._peek(1) == "=" and self._peek() in ("s", "t") and self._is_capital()
        if not found or is_other_word or (self._peek() == "s" and self._peek(1)[2:].isalpha()):
            return UNITS["Kč"] if is_crowns else None
        self.at = start + found[1] + is_bracketed
        if self._peek() == "." and self.words[self.at - 1] in ("hod", "min", "hal"):
            self.at += self._peek(1)[:1].isdecimal()
        if self._peek().startswith(",-"):
            self.at += 1
        elif self._peek() == "/" and self._peek(1).isalpha():  # km/h
            self.at += 2
        return found[0]

    def _is_capital(self) -> bool:
        return self.text[self.symbols[self.at].start].isupper()


def _fraction(word: str) -> Exact:
    numerator, _, denominator = word.partition("/")
    return divide(int(numerator), int(denominator))

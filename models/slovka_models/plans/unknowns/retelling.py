"""A story as clauses in one spelling, and the words by which it tells its things apart."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from slovka_core.answers.expressions import Expression, evaluate, steps
from slovka_core.answers.kinds import Choice, Quantity
from slovka_core.answers.working import Working
from slovka_core.czech.number_words import Kind, read_word
from slovka_core.knowledge.units import UNITS, Unit, read_unit
from slovka_core.numbers import Exact, read_decimal, simplify
from slovka_core.parts.asked import Asked, asked_by
from slovka_core.parts.part import Part
from slovka_models.plans.plan import Plan, stated
from slovka_models.plans.transcript import NUMBER, load_cues, transcribe
from slovka_models.reading.terms import stem

CUES = load_cues(__package__)
AMOUNT = re.compile(rf"(?<!\S)(?:\d+/\d+|{NUMBER}(?:krat)?)(?!\S)")
_PERIODS = (UNITS["den"], UNITS["týden"])  # which name the shares, as in `za tři dny`
_LONGEST = 120  # words
_RESPELLINGS = [
    (re.compile(pattern), spelling)
    for pattern, spelling in (
        (r"(\d) krat\b", r"\1krat"),
        (r"(?<!\S)(\d+) 1/(\d+)", r"\1/\2"),
        (r"\b(\d)\. ([A-E])\b", r"\1\2."),  # a school class
        (r"\blisi se o|\bse lisi o", "rozdil je"),
        (r"\bdruhy\b", "2."),
        (r"\bzdvojnasobil\w?", "2krat"),
        (r"\bztrojnasobil\w?", "3krat"),
    )
]
_PAUSE = re.compile(r" [,;:] (?!nez |co |jako )")
_CONDITION = re.compile(r" , (?:kdyz|jestlize|pokud|vi\w+ - li , ze) (?=.*\d)")
_PAST_TENSE = re.compile(r"\w\w[aeiyudtszh]l[aoiy]?\b")
_REST = re.compile(r"ostatni\b|.*\bzbytek")


@dataclass(frozen=True, slots=True)
class Retelling:
    """`Třetinu snědl, zbylo jich šest.` has the clauses `1/3 snedl` and `zbylo jich 6`."""

    sentences: list[list[str]]  # of clauses, without the question
    question: str
    names: frozenset[str]  # stems
    asked: Asked

    @property
    def clauses(self) -> list[str]:
        return [clause for sentence in self.sentences for clause in sentence]

    @property
    def text(self) -> str:
        return " , ".join(self.clauses)

    def naming(self, phrase: str) -> list[str]:
        """The stems that may name a thing. An ordinal names it alone: `druhý den`."""
        words = phrase.split()
        return [word for word in words if word.endswith(".")] or [
            stem(word) for word in words if self._names_something(word)
        ]

    def _names_something(self, word: str) -> bool:
        if not word.isalpha() or CUES["empty"].match(word) or read_unit(word):
            return False
        is_subject = any(f"{word} {verb} " in self.text for verb in ("je", "ma", "stoji"))
        is_subject |= f"nez {word} ," in f"{self.text} ,"
        return is_subject or stem(word) in self.names or not has_verb(word)

    @property
    def asks_of_something_new(self) -> bool:
        told = {start[:3] for word in self.text.split() for start in (word, stem(word))}
        own = self.naming(CUES["neutral"].sub("", self.question))
        return any(word[:3] not in told for word in own if word.isalpha())

    def is_possible(self, value: Exact) -> bool:
        """Only a measure may be less than whole, and then by no finer part than a hundredth."""
        is_measure = any(unit.dimension != "calendar" for unit in self.asked.phrasing.units)
        return value > 0 and (value * (100 if is_measure else 1)).denominator == 1

    def answer(
        self, result: Expression, trust: float, lines: Sequence[str] = (), unit: Unit | None = None
    ) -> Plan | None:
        """`lines` replace the steps of the result."""
        value, unit = evaluate(result), unit or self.asked.unit
        if not self.is_possible(value):
            return None
        *before, last = lines or steps(result)
        last += f" {unit.after(value)}" if unit else ""
        return stated(Working(Quantity(value, unit), [*before, last], result), trust)


def retell(part: Part) -> Retelling | None:
    """None for a story that mixes units, or asks for something other than a number."""
    asked, transcript = asked_by(part), transcribe(part.text)
    measured = map(read_unit, re.findall(r"\d (\S+)", transcript.text))
    units = {unit for unit in (*measured, asked.unit) if unit and unit not in _PERIODS}
    if asked.kind not in (Quantity, Choice, None) and " cis" not in transcript.text:
        return None
    units -= {asked.unit} if "obsah" in transcript.text else set()
    if len(units) > 1 or UNITS["%"] in units or len(transcript.written) > _LONGEST:
        return None
    words = transcript.text.split(" ")
    text = " ".join(map(_spell, words, transcript.written))
    for pattern, spelling in _RESPELLINGS:
        text = pattern.sub(spelling, text)
    text = text.lower()
    if re.search(r"/0+\b", text):
        return None
    *told, question = [sentence.strip() for sentence in text.split("|")[:-1]]
    if not question:
        return None
    question, *conditions = _CONDITION.split(question, maxsplit=1)
    if conditions and not told:  # Kolik má Zdeněk, když má o 50 Kč více než Libor …?
        conditions = [f"{question.split()[-1]} {conditions[0]}"]
    names = frozenset(
        stem(word)
        for before, word, written in zip(words, words[1:], transcript.written[1:], strict=False)
        if before != "|" and written.istitle()
    )
    return Retelling([list(_clauses(one)) for one in told + conditions], question, names, asked)


def _spell(word: str, written: str) -> str:
    if len(written) == 1 and written in "ABCDE":
        return written
    kind, value = read_word(word) or (None, 0)
    return f"1/{value}" if kind is Kind.FRACTION else word


def _clauses(sentence: str) -> Iterator[str]:
    """`a` divides only where each side has an amount."""
    for stretch in _PAUSE.split(sentence):
        clause, *others = stretch.split(" a ")
        for at, other in enumerate(others):
            is_whole = AMOUNT.search(clause) or "stejne" in clause
            if is_whole and (AMOUNT.search(" ".join(others[at:])) or _REST.match(other)):
                yield clause
                clause = f"a {other}"
            else:
                clause += f" a {other}"
        yield clause


def has_verb(phrase: str) -> bool:
    """In the past tense, the only one that its ending gives away."""
    return bool(_PAST_TENSE.search(CUES["not_a_verb"].sub("", phrase)))


def value_of(amount: str) -> Exact:
    """Of `12,5`, `3krat` or `2/3`."""
    if "/" in amount:
        return simplify(Fraction(amount))
    return read_decimal(amount.removesuffix("krat"))


def amounts_in(text: str) -> list[Exact]:
    return list(map(value_of, AMOUNT.findall(text)))

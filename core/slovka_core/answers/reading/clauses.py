"""The structure of an answer: clauses, and the calculations and lone numbers in them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property, lru_cache

from slovka_core.answers.reading.amounts import terms_of
from slovka_core.answers.reading.terms import Notation, WrittenAmount, WrittenTerm
from slovka_core.answers.reading.words import PATTERNS, WORDS
from slovka_core.parts.asked import Asked

OPERATORS = {"+": "+", "-": "-", "·": "*", "×": "*", "x": "*", ".": "*", ":": "/", "/": "/"} | {
    "//": "/",
    "plus": "+",
    "minus": "-",
    "krat": "*",
    "deleno": "/",
    "z": "*",
    "ze": "*",
}
RELATIONS = frozenset("=≐<>")


class Pause(IntEnum):
    """What stands before a clause. The longer the pause, the likelier a new part begins."""

    CONJUNCTION = 1
    COMMA = 2
    SENTENCE = 3
    SEMICOLON = 4
    LINE = 5


_PAUSES = {",": Pause.COMMA, ";": Pause.SEMICOLON, "|": Pause.SEMICOLON, "\n": Pause.LINE}
_PAUSES |= dict.fromkeys(".!", Pause.SENTENCE)
_PAUSES |= dict.fromkeys(WORDS["conjunctions"] | {"/", "→"}, Pause.CONJUNCTION)


@dataclass(eq=False)
class Mention:
    """A lone number, a sum, or several of these joined by `=`, `<` or `>`."""

    terms: list[WrittenTerm]
    before: list[str]  # the clause's words since the last mention
    after: list[str] = field(default_factory=list)  # and up to the next one
    clause: list[WrittenTerm] = field(default_factory=list)
    is_aside: bool = False  # in brackets
    remainder: WrittenTerm | None = None

    @cached_property
    def sides(self) -> list[list[WrittenTerm]]:
        sides: list[list[WrittenTerm]] = [[]]
        for term in self.terms:
            if term.text in RELATIONS:
                sides.append([])
            else:
                sides[-1].append(term)
        return sides

    @property
    def relations(self) -> list[str]:
        return [term.text for term in self.terms if term.text in RELATIONS]

    @property
    def amounts(self) -> list[WrittenAmount]:
        return [term.amount for term in self.terms if term.amount]

    @property
    def is_lone(self) -> bool:
        return len(self.terms) == 1

    @cached_property
    def result(self) -> WrittenTerm | None:
        """The number that it comes to: the 12 of `3 · 4 = 12` and of `12 = 3 · 4`."""
        if self.is_lone:
            return self.terms[0]
        sides = self.sides
        if len(sides) == 1 or not {"<", ">"}.isdisjoint(self.relations):
            return None
        return next((side[0] for side in (sides[-1], sides[0]) if len(side) == 1), None)


@dataclass(slots=True)
class AnswerClause:
    pause: Pause
    terms: list[WrittenTerm] = field(default_factory=list)  # without those in brackets
    mentions: list[Mention] = field(default_factory=list)
    start: int = 0
    end: int = 0

    @property
    def words(self) -> list[str]:
        return [term.text for term in self.terms if not term.amount and term.text.isalpha()]

    @property
    def is_conclusion(self) -> bool:
        """It gives no number, or only a difference."""
        return all(m.is_aside or m.before[-1:] == ["o"] for m in self.mentions)


@lru_cache(maxsize=16)  # one answer is read several ways in a row
def clauses_of(text: str, asked: Asked) -> tuple[AnswerClause, ...]:
    """Checks (`zk.: …`) and reasons (`protože …`) are left out."""
    terms = _without_checks(terms_of(text, asked))
    clauses = [AnswerClause(Pause.LINE)]
    loose: list[str] = []
    depth = index = 0
    while index < len(terms):
        clause, term = clauses[-1], terms[index]
        if calculation := _calculation(terms, index):
            mention = Mention(calculation, loose, clause=clause.terms, is_aside=depth > 0)
            end = index + sum(t.start < calculation[-1].end for t in terms[index:])
            mention.remainder, end = _remainder(terms, end, calculation[-1])
            clause.mentions.append(mention)
            loose = mention.after
        elif not depth and (pause := _pause(terms, index, text)):
            if clause.end:
                clauses.append(AnswerClause(pause))
            else:
                clause.pause = max(clause.pause, pause)
            loose, index = [], index + 1
            continue
        else:
            end = index + 1
            loose.append(term.text)
            depth += term.text == "("
        clause.start = clause.start if clause.end else term.start
        clause.end = terms[end - 1].end
        clause.terms += () if depth else terms[index:end]
        depth -= term.text == ")" and depth > 0
        index = end
    return tuple(clause for clause in clauses if clause.end)


def mentions_of(clauses: Sequence[AnswerClause]) -> list[Mention]:
    return [mention for clause in clauses for mention in clause.mentions]


def _pause(terms: list[WrittenTerm], index: int, text: str) -> Pause | None:
    term = terms[index]
    following = terms[index + 1].text if index + 1 < len(terms) else ""
    if term.text.isalpha() and (following in ("=", ")", "") or text[term.start].isupper()):
        return None  # `a = 3`, `a)`, `3. A`
    if term.text == "." and index and terms[index - 1].text in WORDS["remainder_marks"] | {"tj"}:
        return None
    return _PAUSES.get(term.text)


def _without_checks(terms: tuple[WrittenTerm, ...]) -> list[WrittenTerm]:
    kept: list[WrittenTerm] = []
    is_skipping = has_number = False
    depth = 0
    for last, term in zip(terms[:1] + terms, terms, strict=False):
        if is_skipping:
            depth += (term.text == "(") - (term.text == ")")
            ends_sentence = term.text == "." and last.end == term.start and not depth and has_number
            is_skipping = depth >= 0 and not ends_sentence
            is_skipping &= not (term.text in (";", "\n") and has_number)
            has_number = has_number or term.amount is not None
        elif (
            kept
            and term.text.isalpha()
            and (PATTERNS["check"].match(term.text) or PATTERNS["reason"].match(term.text))
        ):
            is_skipping, has_number, depth = True, False, 0
        if not is_skipping:
            kept.append(term)
    return kept


def _calculation(terms: list[WrittenTerm], start: int) -> list[WrittenTerm]:
    """The longest run of arithmetic from there, without the nouns of `5 aut + 3 auta`."""
    run: list[WrittenTerm] = []
    complete = depth = 0
    wants_operand = True
    for index in range(start, len(terms)):
        term = terms[index]
        if wants_operand and (term.amount or term.text == "("):
            depth += term.text == "("
            wants_operand = not term.amount
        elif wants_operand:
            break
        elif term.text == ")" and depth:
            depth -= 1
        elif _joins(terms, index):
            wants_operand = True
        elif _is_noun_in_sum(terms, index):
            continue
        else:
            break
        run.append(term)
        is_only_bracket = term.text == ")" and run[0].text == "(" and not complete
        if not wants_operand and not depth and not is_only_bracket:
            complete = len(run)
    return run[:complete]


def _joins(terms: list[WrittenTerm], index: int) -> bool:
    last, term = terms[index - 1 : index + 1]
    if term.text == ".":  # a full stop has a space after it only
        is_tight = index + 1 < len(terms) and term.end == terms[index + 1].start
        return last.end < term.start or is_tight
    if term.text in ("z", "ze"):
        share = last.amount
        return bool(share and (0 < share.value < 1 or last.text.endswith("%")))
    if last.amount and last.amount.form is Notation.ORDINAL:
        return False
    return term.text in OPERATORS or term.text in RELATIONS


def _is_noun_in_sum(terms: list[WrittenTerm], index: int) -> bool:
    following = terms[index + 1].text if index + 1 < len(terms) else ""
    is_noun = terms[index].text[1:].isalpha() and terms[index - 1].amount is not None
    has_equals = any(term.text == "=" for term in terms[index:])
    return is_noun and following in ("+", "-", "·", ":", "=") and has_equals


def _remainder(
    terms: list[WrittenTerm], end: int, quotient: WrittenTerm
) -> tuple[WrittenTerm | None, int]:
    """The `(zb. 3)` after a quotient, and where it ends."""
    words = [term.text for term in terms[end : end + 7]] + [""] * 7
    at = int(words[0] in ("(", ",", ";", "a", "se"))
    if words[at] not in WORDS["remainder_marks"] or not quotient.amount or quotient.amount.unit:
        return None, end
    at += 1
    while words[at] in (".", ":", "=", "je") and at < 5:
        at += 1
    if not words[at] or not terms[end + at].amount:
        return None, end
    return terms[end + at], end + at + 1 + (words[0] == "(" and words[at + 1] == ")")

"""Reads a key or a pupil's answer to one part, given what the part asks for."""

import re
from collections.abc import Callable, Sequence

from slovka_core.answers.kinds import (
    Answer,
    Choice,
    Division,
    Listing,
    Name,
    Quantity,
    Sign,
    Spelling,
    TimeOfDay,
    Truth,
)
from slovka_core.answers.reading import verbal
from slovka_core.answers.reading.amounts import terms_of
from slovka_core.answers.reading.clauses import AnswerClause, Mention, clauses_of, mentions_of
from slovka_core.answers.reading.faults import legible, unclear, unreadable
from slovka_core.answers.reading.gaps import filled_gaps
from slovka_core.answers.reading.results import (
    amount_of,
    answer_of,
    is_denied,
    measure_of,
    results_among,
    speaks_of_remainder,
)
from slovka_core.answers.reading.terms import WrittenTerm
from slovka_core.answers.reading.words import WORDS
from slovka_core.limits import MAX_DIGITS
from slovka_core.parts.asked import Asked

_NO_LEADING_ZERO = re.compile(r"^(-? ?)[.,](?=[0-9]+$)")
_SPACED_HELLERS = re.compile(r"^([0-9]+), (?=[0-9]0(?: Kč)?$)")
_SPACED_CLOCK = re.compile(r"^((?:ve? )?[0-9]{1,2})(?: ?: ?| )(?=[0-5][0-9]$)")
_SPACED_FRACTION = re.compile(r"^([0-9]+) / (?=[1-9][0-9]*$)")
_TIGHT_PAIR = re.compile(r"^([0-9]+),(?=[1-9][0-9]*$)")
_ONLY_SIGNS = re.compile(r"[-–+·×*:<>=](?:[,; \n]+(?:a )?[-–+·×*:<>=])+")
_POWER = re.compile(r"[0-9)]\^")


def read_answer(text: str, asked: Asked) -> Answer:
    """Raises UnreadableError; its subclass UnclearError where a teacher might do better."""
    if text.isdecimal() and len(text) <= MAX_DIGITS and asked.kind is not Choice:
        return Quantity(int(text))
    return read_legible(legible(text, asked), asked)


def read_legible(text: str, asked: Asked) -> Answer:
    text = _respelled(text, asked)
    clauses = clauses_of(text, asked)
    own_reader = _READERS.get(asked.kind)
    if answer := own_reader and own_reader(text, clauses, asked):
        return answer
    if answer := _whatever_it_is(text, clauses, asked):
        return answer
    raise unclear("no_answer")


def _respelled(text: str, asked: Asked) -> str:
    if asked.kind is Quantity and asked.unit and asked.unit.dimension == "money":
        text = _SPACED_HELLERS.sub(r"\1,", text)
    elif asked.kind is TimeOfDay:
        text = _SPACED_CLOCK.sub(r"\1:", text)
    elif asked.count == 2 and not re.search("[0-9],[0-9]", str(asked.known)):
        text = _TIGHT_PAIR.sub(r"\1, ", text)
    return _NO_LEADING_ZERO.sub(r"\g<1>0,", _SPACED_FRACTION.sub(r"\1/", text))


def _whatever_it_is(text: str, clauses: Sequence[AnswerClause], asked: Asked) -> Answer | None:
    if _ONLY_SIGNS.fullmatch(text):
        return _read_listing(text, clauses, asked)
    if len(text) == 1 and not text.isalnum():
        return None if asked.kind is Quantity else verbal.read_sign(text, clauses, asked)
    may_be_truth = asked.kind is not Quantity or not mentions_of(clauses)
    if may_be_truth and (truth := verbal.read_truth(text, clauses, asked)):
        return truth
    if asked.kind is None and len(clauses) == 2 and clauses[1].mentions and not clauses[0].mentions:
        return _read_listing(text, clauses, asked)  # "strakatá, 5"
    if verbal.ROMAN.fullmatch(text) and len(text) > 1:
        return Spelling(text)
    return _read_numbers(text, clauses, asked) or verbal.read_name(text, clauses, asked)


def _read_numbers(text: str, clauses: Sequence[AnswerClause], asked: Asked) -> Answer | None:
    mentions = mentions_of(clauses)
    if not mentions:
        says_none = any(not WORDS["zero"].isdisjoint(clause.words) for clause in clauses)
        return Quantity(0) if says_none and asked.kind not in (Name, Truth) else None
    if _offers_alternatives(mentions) or _POWER.search(text):
        raise unclear("several")
    if filled := _read_filled_gaps(text, mentions, asked):
        return filled
    results = results_among(mentions, [asked], 1)
    if not results or (results[0].is_aside and not mentions[0].is_aside):
        return _read_without_result(text, clauses, asked)
    if len(results) > 1:
        return Listing(tuple(answer_of(result, asked) for result in results), _is_ordered(asked))
    if _is_copied_division(results[0], asked):
        raise unreadable("no_result")
    if is_denied(results[0].before, asked):
        raise unclear("no_answer")
    return answer_of(results[0], asked)


def _offers_alternatives(mentions: list[Mention]) -> bool:
    return any(
        not WORDS["alternatives"].isdisjoint(mention.before[-2:]) and not mention.is_aside
        for mention in mentions
    )


def _is_copied_division(mention: Mention, asked: Asked) -> bool:
    """`63/9` is no answer, though `7/2` is, and so is `8/4` in an exercise on fractions."""
    text = mention.terms[0].text
    is_whole = re.fullmatch("[0-9]+/[0-9]+", text) and amount_of(mention).value.denominator == 1
    return bool(mention.is_lone and is_whole and not asked.phrasing.mentions("fractions"))


def _read_filled_gaps(text: str, mentions: list[Mention], asked: Asked) -> Answer | None:
    if len(mentions) == 1 and (mentions[0].is_lone or mentions[0].remainder):
        return None
    filled = filled_gaps(terms_of(text.rstrip("."), asked), asked)
    filled = filled or filled_gaps(mentions[0].terms, asked)
    answers = [answer for term in filled if (answer := _answer_in_gap(term, asked))]
    if asked.kind is not Listing and len(set(answers)) == 1 and isinstance(answers[0], Quantity):
        return answers[0]
    return Listing(tuple(answers)) if answers[1:] else answers[0] if answers else None


def _answer_in_gap(term: WrittenTerm, asked: Asked) -> Answer | None:
    return measure_of(term.amount, asked) if term.amount else verbal.sign_of(term)


def _read_without_result(text: str, clauses: Sequence[AnswerClause], asked: Asked) -> Answer | None:
    mentions = [mention for mention in mentions_of(clauses) if not mention.is_aside]
    mention = (mentions or mentions_of(clauses))[0]
    if len(mentions) > 1 and asked.kind is not Quantity:
        return _read_listing(text, clauses, asked)
    if len(mention.relations) == 1 and asked.kind is not Quantity:
        return verbal.read_sign(text, clauses, asked)
    if mention.relations:
        return _read_listing(text, clauses, asked) if asked.kind is not Quantity else None
    phrasing = asked.phrasing
    is_sum_wanted = phrasing.says("decomposition") or (
        phrasing.says("picking") and phrasing.kind is not Quantity
    )
    if asked.kind in (Quantity, Division, TimeOfDay, None) and not is_sum_wanted:
        is_copied = all(amount.value in phrasing.numbers for amount in mention.amounts)
        raise unreadable("no_result") if is_copied or asked.kind else unclear("no_result")
    return Name(text[mention.terms[0].start : mention.terms[-1].end])


def _read_division(text: str, clauses: Sequence[AnswerClause], asked: Asked) -> Division | None:
    mentions = mentions_of(clauses)
    if mentions[1:] and mentions[0].remainder and all(_is_check(m, asked) for m in mentions[1:]):
        division = answer_of(mentions[0], asked)
        return division if isinstance(division, Division) else None
    if any(mention.remainder for mention in mentions) or _offers_alternatives(mentions):
        return None
    results = results_among(mentions, [asked], 2)
    if len(results) != 2 or (results[1].is_aside and not results[1].is_lone):
        return None
    if speaks_of_remainder(results[0]) and not speaks_of_remainder(results[1]):
        results.reverse()
    return Division(*(amount_of(result).value for result in results))


def _is_check(mention: Mention, asked: Asked) -> bool:
    """`7 · 6 + 1 = 43` after `7 (zb. 1)` leads back to the dividend."""
    is_sum = not mention.is_lone and not mention.remainder and bool(mention.result)
    return is_sum and amount_of(mention).value in asked.phrasing.numbers


def _read_sign(text: str, clauses: Sequence[AnswerClause], asked: Asked) -> Answer | None:
    mentions = mentions_of(clauses)
    if mentions and (filled := _read_filled_gaps(text, mentions, asked)):
        return filled
    if (
        _ONLY_SIGNS.fullmatch(text)
        or sum(bool(m.relations and not m.is_aside) for m in mentions) > 1
    ):
        return None if asked.known else _read_listing(text, clauses, asked)
    return verbal.read_sign(text, clauses, asked)


def _read_name(text: str, clauses: Sequence[AnswerClause], asked: Asked) -> Answer | None:
    """`Který příklad…?` may be answered by a sum, and `Co je delší…?` by a measure."""
    if clauses and clauses[0].mentions and not clauses[0].words:
        first = clauses[0].mentions[0]
        if not first.is_lone and not any(clause.words for clause in clauses[1:]):
            return Name(text[first.terms[0].start : first.sides[0][-1].end])
        if first.is_lone and first.terms[0].text[0] in "-0123456789":
            return None
    return verbal.read_name(text, clauses, asked)


def _read_listing(text: str, clauses: Sequence[AnswerClause], asked: Asked) -> Answer | None:
    item = asked.of_item()
    if _ONLY_SIGNS.fullmatch(text):
        signs = map(verbal.sign_of, terms_of(text, item))
        return Listing(tuple(sign for sign in signs if sign), _is_ordered(asked))
    clauses = clauses_of(text, item)
    mentions = mentions_of(clauses)
    if mentions and isinstance(filled := _read_filled_gaps(text, mentions, item), Listing):
        return filled
    has_names = not all(clause.mentions for clause in clauses) and not isinstance(
        item.known, Quantity
    )
    outside = [mention for mention in mentions if not mention.is_aside]
    if len(outside) == 1 and {"<", ">"} & {*outside[0].relations} and item.kind is not Sign:
        texts = [text[side[0].start : side[-1].end] for side in outside[0].sides]
    elif (
        item.kind in (Quantity, TimeOfDay, None)
        and all(m.result for m in outside)
        and not has_names
    ):
        results = results_among(outside, [asked], asked.count or len(outside))
        if len(results) < 2:
            return None
        items = (answer_of(result, asked.of_item(index)) for index, result in enumerate(results))
        return Listing(tuple(items), _is_ordered(asked))
    else:
        texts = [text[clause.start : clause.end] for clause in clauses]
    if len(texts) < 2:
        return None
    items_read = (_read_item(piece, asked.of_item(index)) for index, piece in enumerate(texts))
    return Listing(tuple(items_read), _is_ordered(asked))


def _read_item(text: str, asked: Asked) -> Answer:
    mentions = mentions_of(clauses_of(text, asked))
    is_sum = len(mentions) == 1 and not mentions[0].is_lone and not mentions[0].relations
    return Name(text) if is_sum else read_legible(text, asked)


def _is_ordered(asked: Asked) -> bool:
    if isinstance(asked.known, Listing):
        return asked.known.is_ordered
    return not asked.phrasing.says("any_order")


_READERS: dict[
    type[Answer] | None, Callable[[str, Sequence[AnswerClause], Asked], Answer | None]
] = {
    Division: _read_division,
    Truth: verbal.read_truth,
    Name: _read_name,
    Spelling: verbal.read_spelling,
    Sign: _read_sign,
    Choice: verbal.read_choice,
    Listing: _read_listing,
}

"""Phase 1: the phrase around each number (`o 3 červená jablka více`), and around `kolik`."""

from dataclasses import dataclass

from slovka_core.number_words import Kind
from slovka_core.quantities import Quantity
from slovka_core.tokens import GAP
from slovka_models.document import Document
from slovka_models.solvers.tree.tokens import Part, Token

_ASKING = frozenset({"how_many", "how_many_times", "how", "count", "difference"})
_BREAKS = frozenset({"pause", "and", "subordinator", "than", "as"})
_LONGEST_PHRASE = 6


@dataclass(frozen=True, slots=True)
class Phrase:
    quantity: Quantity | None  # None for the unknown
    start: int  # the number or the asking word
    span: range  # from there to its last word
    preposition: str
    noun: int | None  # what is counted; None where it goes unsaid
    comparison: str  # `more`, `less` or empty


def read_phrases(document: Document, tokens: list[Token]) -> list[Phrase]:
    starts: dict[int, Quantity | None] = {q.start: q for q in document.quantities if q.is_operand}
    starts[_asking_word(document, tokens)] = None
    ordered = sorted(starts)
    return [
        _phrase(document, tokens, starts[start], start, limit)
        for start, limit in zip(ordered, [*ordered[1:], len(tokens)], strict=True)
    ]


def read_preposition(tokens: list[Token], index: int) -> str:
    """The preposition that governs a word, past any adjectives, in its short form."""
    for token in reversed(tokens[max(index - 3, 0) : index]):
        if token.part is Part.PREPOSITION:
            return token.form[0] if token.form in ("ze", "ve", "se", "ke") else token.form
        if token.is_noun or token.part is Part.VERB or not (token.case or token.cue):
            break
    return ""


def _asking_word(document: Document, tokens: list[Token]) -> int:
    question = document.question
    asking = (i for i in question if tokens[i].marker in _ASKING or tokens[i].form == GAP)
    return next(asking, question.start)


def _phrase(
    document: Document, tokens: list[Token], quantity: Quantity | None, start: int, limit: int
) -> Phrase:
    end = quantity.end if quantity else start + 1
    reach = end
    sentence = document.words[start].sentence
    while (
        reach < limit
        and tokens[reach].marker not in _BREAKS
        and document.words[reach].sentence == sentence
    ):
        reach += 1
    preposition = read_preposition(tokens, start)
    is_factor = quantity.kind is Kind.FACTOR if quantity else tokens[start].form == "kolikrat"
    comparison = _comparison(tokens, start, reach) if preposition == "o" or is_factor else ""
    if quantity and quantity.kind in (Kind.GROUP, Kind.PREFIX):
        return Phrase(quantity, start, range(start, end), preposition, None, "")
    noun = _noun(document, tokens, start, range(end, min(reach, end + _LONGEST_PHRASE)))
    if noun is not None and all(token.part is not Part.VERB for token in tokens[end:noun]):
        end = noun + 1
    while end < reach and _continues_phrase(tokens[end], has_noun=noun is not None and noun < end):
        end += 1
    return Phrase(quantity, start, range(start, end), preposition, noun, comparison)


def _noun(document: Document, tokens: list[Token], number: int, following: range) -> int | None:
    """The next noun if only adjectives precede it; else the tree's head, or a later genitive."""
    is_adjacent = True
    for index in following:
        token = tokens[index]
        if token.part is Part.PREPOSITION:
            break
        if token.part is Part.NOUN:
            is_head = document.words[number].head == index and token.case != "Nom"
            if is_adjacent or (token.is_plural and (is_head or token.case == "Gen")):
                return index
        is_adjacent &= bool(
            token.part is Part.ADJECTIVE
            or token.comparison
            or token.marker in ("as_much", "count")
            or token.cue in ("more", "equal", "all")
        )
    return None


def _continues_phrase(token: Token, has_noun: bool) -> bool:
    """`4 pastelky nové`, `5 kg jablek`, `3 modré`."""
    if token.part is Part.ADJECTIVE:
        return not token.comparison
    return has_noun and token.part is Part.NOUN and token.case == "Gen"


def _comparison(tokens: list[Token], start: int, reach: int) -> str:
    """The direction of the comparative after the number, or just before it (`starší o 3 roky`)."""
    for token in (*tokens[start + 1 : reach], *reversed(tokens[max(start - 4, 0) : start])):
        if token.comparison:
            return token.comparison
        if token.marker == "as_much":
            return "more"
        if token.marker in _BREAKS or token.form in ".?":
            continue
    return "more" if "nasob" in tokens[start].form else ""

"""Phase 1: the phrase around each number (`o 3 červená jablka více`), and around `kolik`."""

from dataclasses import dataclass
from itertools import takewhile

from slovka_core.czech.number_words import Kind
from slovka_core.czech.numerals import Numeral
from slovka_core.czech.tokens import GAP
from slovka_models.document import Document
from slovka_models.solvers.tree.tokens import Part, Token

_ASKING = frozenset({"how_many", "how_many_times", "how", "who", "count", "difference"})
_BREAKS = frozenset({"pause", "and", "subordinator", "than", "as"})
_LONGEST_PHRASE = 7
NUMBER_NOUNS = (Kind.GROUP, Kind.PREFIX)


@dataclass(frozen=True, slots=True)
class Phrase:
    quantity: Numeral | None  # None for the unknown
    start: int  # the number or the asking word
    span: range  # from there to its last word
    preposition: str
    noun: int | None  # what is counted; None where it goes unsaid
    comparison: str  # `more`, `less` or empty


def read_phrases(document: Document, tokens: list[Token]) -> list[Phrase]:
    starts: dict[int, Numeral | None] = {q.start: q for q in document.quantities if q.is_operand}
    starts[_asking_word(document, tokens)] = None
    # `dvojice` and `pětikoruna` hold a number, but are also the nouns of `7 dvojic`.
    limits = [start for start, q in starts.items() if not q or q.kind not in NUMBER_NOUNS]
    phrases = []
    for start in sorted(starts):
        limit = min((index for index in limits if index > start), default=len(tokens))
        phrases.append(_phrase(document, tokens, starts[start], start, limit))
    return phrases


def read_preposition(tokens: list[Token], index: int) -> str:
    """The preposition that governs a word, past any adjectives, in its short form."""
    for token in reversed(tokens[max(index - 3, 0) : index]):
        if token.part is Part.PREPOSITION:
            return token.form[0] if token.form in ("ze", "ve", "se", "ke") else token.form
        if (
            token.is_noun
            or token.marker
            or token.lemma in ("on", "se")
            or not (token.case or token.cue)
        ):
            break
    return ""


def _asking_word(document: Document, tokens: list[Token]) -> int:
    question = document.question
    asking = (i for i in question if tokens[i].marker in _ASKING or tokens[i].form == GAP)
    return next(asking, question.start)


def _phrase(
    document: Document, tokens: list[Token], quantity: Numeral | None, start: int, limit: int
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
    is_after_group = start and tokens[start - 1].cue == "each"  # do každého osm
    preposition = "" if is_after_group else read_preposition(tokens, start)
    is_factor = (
        quantity.kind is Kind.FACTOR if quantity else tokens[start].marker == "how_many_times"
    )
    comparison = _comparison(tokens, start, reach) if preposition == "o" or is_factor else ""
    if quantity and quantity.kind in NUMBER_NOUNS:
        return Phrase(quantity, start, range(start, end), preposition, None, "")
    noun = _noun(document, tokens, start, range(end, min(reach, end + _LONGEST_PHRASE)))
    if noun is not None and all(map(_may_precede_noun, tokens[end:noun])):
        end = noun + 1
    while end < reach and _continues_phrase(tokens[end], has_noun=noun is not None and noun < end):
        end += 1
    return Phrase(quantity, start, range(start, end), preposition, noun, comparison)


def _noun(document: Document, tokens: list[Token], number: int, following: range) -> int | None:
    """The next noun if only adjectives precede it; else the tree's head, or a later genitive."""
    is_adjacent = True
    is_asked = tokens[number].marker == "how_many"
    for index in following:
        token = tokens[index]
        if token.marker == "of_them" or (token.part is Part.PREPOSITION and not is_asked):
            break
        is_subject = is_asked and token.case == "Nom" and token.form[-1] in "aeoy"
        if token.part is Part.NOUN and is_adjacent and not is_subject:
            return index
        if token.part is Part.NOUN and not read_preposition(tokens, index):
            is_head = document.words[number].head == index and token.case != "Nom"
            is_genitive = token.case == "Gen" and not (
                tokens[index - 1].is_noun and not token.is_plural
            )
            if (is_head or is_genitive or token.form.endswith("u")) and (
                token.is_plural or is_asked
            ):
                return index
        is_adjacent &= _may_precede_noun(token)
    return None


def _may_precede_noun(token: Token) -> bool:
    return bool(
        token.part is Part.ADJECTIVE
        or token.comparison
        or token.marker in ("as_much", "count")
        or token.cue in ("more", "equal", "all", "other")
    )


def _continues_phrase(token: Token, has_noun: bool) -> bool:
    """`5 růží bílých`, `5 kg jablek`, `3 modré`."""
    if token.part is Part.ADJECTIVE:
        return not token.comparison
    return has_noun and token.part is Part.NOUN and token.case == "Gen"


def _comparison(tokens: list[Token], start: int, reach: int) -> str:
    """The direction of the comparative after the number, or just before it (`starší o 3 roky`)."""
    if "nasob" in tokens[start].form:
        return "more"
    before = takewhile(_is_in_clause, reversed(tokens[max(start - 4, 0) : start]))
    for token in (*reversed(tokens[start + 1 : reach]), *before):
        if token.comparison or token.marker == "as_much":
            return token.comparison or "more"
    return ""


def _is_in_clause(token: Token) -> bool:
    return token.marker not in _BREAKS and token.form != "."

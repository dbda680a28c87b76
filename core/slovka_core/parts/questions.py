"""Cuts running text into its questions, each with the statements before it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from slovka_core.czech.questions import orders_to_find
from slovka_core.parts.words import GAP, any_of, flat, pattern

_CAPITAL = r'[„"]?[A-ZÁČĎÉÍŇŘŠŤÚŽ]'
# One for each length of the unit, since a look behind has a fixed width.
_AFTER_GAP_WITH_UNIT = "|".join(rf"(?<=__\ \S{{{length}}}\ )" for length in range(1, 12))
_SENTENCE_END = re.compile(
    rf"""\ (?:(?:(?<=[?!]\ )|(?<=[?!.][“"]\ ))(?={_CAPITAL}|(?<!\ \?\ )[0-9]|(?:a\ )?kolik)
      | (?<=[^0-9.\ ]\.\ )(?<!\bzb\.\ )(?={_CAPITAL}|[0-9])
      | (?<=[0-9]\.\ )(?={_CAPITAL}(?:\w|(?<![A-F])\ )|A\ kolik)
      | (?=(?:[A-Z][a-z]?\ k|K)olik|Jak|Kdo|Kter)(?:(?<=__\ )|{_AFTER_GAP_WITH_UNIT})
      | (?<=\.\ )(?=kolik\ ))""",
    re.X,
)
_WITH_PREPOSITION = rf"(?:{any_of('preposition')} )?"
_HOW_MANY, _WHICH = any_of("how_many"), any_of("which")
_ASKING = re.compile(
    rf"{_WITH_PREPOSITION}{_HOW_MANY}"
    rf"|(?:^|^a |[:„] ?|(?<=[ij], )|(?<=te, )){_WITH_PREPOSITION}{_WHICH}"
)
_FURTHER = re.compile(
    rf"(?:,? a(?: take| jeste)? |, )(?={_WITH_PREPOSITION}{_HOW_MANY})"
    rf"|,? a (?={_WITH_PREPOSITION}(?:jak|jak[yaeo]\w?|kdy|kdo)\b)"
)
_CONDITION = re.compile(rf", {any_of('conditional')}|: (?=[0-9].{{0,40}} nebo )")
# One answer in two pieces: a quotient and its remainder, a number's digits, hours and minutes.
_ASKS_ONCE = re.compile(
    r"""\b(?:kolik\ vyjde|kolikrat\ se\ vejde\ [\w\ ]{0,20}[0-9]|podil)
        \ a\ (?:kolik\ (?:zb[uy]de|zustane)\W*$|jaky\b.{0,6}zbytek)
      | [0-9]\ ?:\ ?[0-9]+\ a\ (?:kolik\ zb[uy]de|jaky\b.{0,6}zbytek)
      | \ je\ kolik\ a\ jaky\b.{0,6}zbytek
      | \bkolik\ (?:tisicu|stovek|desitek),?\ (?:a\ )?kolik\ (?:stovek|desitek|jednotek)\b
      | \bkolik\ (?:celych\ )?\w+\ a\ kolik\ \w+\ (?:je|jsou)\ [0-9\ ]+\w+\W*$""",
    re.X,
)
_NOUN = any_of("asked_noun")
_OWNER = r"(?:(?:jeho|jeji|jejich|take) )?"
_NOUNS = re.compile(rf"{_NOUN}(?:(?:,| a| i| a take) {_OWNER}{_NOUN})+")
_NOUN_PHRASES = re.compile(rf"{_NOUN}(?: \w+){{1,3}}?( a )(?={_OWNER}{_NOUN})")
_ORDERS_NOUN = re.compile(rf"{any_of('work_out')}(?:,? \w+){{0,2}} {_NOUN}")
_MAY_ASK = re.compile(r"\?|kolik|jak|kter|poc[it]|urc|zjist|^k|^c")
_ORDERS = pattern("work_out", "step", "order")
_STEP = pattern("step")
_COAXING = pattern("coaxing")
_ENDS_ASKING = re.compile(r"[\w)%²³“]\?[!“\"]*(?: _+(?: \S+)?)?$|[^-+=·:] \?$")
_HAS_GAP = re.compile(rf"[^\W\d_]{{3}}.*{GAP}|{GAP}.*[^\W\d_]{{3}}")


class Asking(NamedTuple):
    story: str
    question: str


def find_askings(text: str, story: str = "") -> list[Asking]:
    """One at least. `story` has been told before `text`."""
    sentences = _SENTENCE_END.split(text)
    places = _questions_among([flat(sentence) for sentence in sentences])
    found: list[Asking] = []
    for place in places:
        told = [sentence for at, sentence in enumerate(sentences[:place]) if at not in places]
        found += [Asking(_join(story, *told), one) for one in _clauses(sentences[place])]
    # What follows the last question may tell how to answer it, or give the numbers.
    rest = sentences[places[-1] + 1 :]
    if len(found) == 1:
        return [Asking(found[0].story, _join(*sentences[places[0] :]))]
    return [Asking(told, _join(question, *rest)) for told, question in found]


def _questions_among(sentences: list[str]) -> list[int]:
    asked = [at for at in range(len(sentences)) if _asks(sentences, at)]
    if asked:
        return asked[1:] if _opens_with_heading(sentences, asked) else asked
    gaps = [at for at, sentence in enumerate(sentences) if _HAS_GAP.search(sentence)]
    if len(gaps) > 1 or (gaps and not _ORDERS.search(sentences[gaps[0] - 1])):
        return gaps
    orders = [at for at, sentence in enumerate(sentences) if _ORDERS.search(sentence)]
    return orders[:1] or [len(sentences) - 1]


def _opens_with_heading(sentences: list[str], asked: list[int]) -> bool:
    """`Kolik stojí pero? Tři stojí 36 Kč. Urči cenu pera.` and `Kolik jich měl, nevím. …`"""
    if len(asked) < 2 or asked[0] or asked[1] == 1 or re.search(r"\d", sentences[0]):
        return False
    if not _ENDS_ASKING.search(sentences[0]):
        return ", " in sentences[0]
    return len(asked) == 2 and not _ENDS_ASKING.search(sentences[asked[1]])


def _asks(sentences: list[str], at: int) -> bool:
    sentence, later = sentences[at], sentences[at + 1 :]
    if not _MAY_ASK.search(sentence) or sentence.endswith(", ?"):  # the last term of a series
        return False
    has_word = _ASKING.search(sentence)
    if _ENDS_ASKING.search(sentence):
        return bool(has_word or re.search(r"\d", sentence) or not _COAXING.search(sentence))
    if has_word and (has_word.start() == 0 or _ORDERS.search(sentence)):
        return has_word[0].endswith("kolik") or not later or has_word.start() > 0
    # Before any story, `Vypočítej spotřebu.` is a heading.
    orders = _ORDERS_NOUN.search(sentence) or (at and orders_to_find(sentence))
    return bool(orders) and not any(map(_STEP.search, later))


def _clauses(sentence: str) -> Iterator[str]:
    """`Kolik utratil a kolik mu zbylo?` as two whole questions."""
    words = flat(sentence)
    if " a " in words and _ASKS_ONCE.search(words):
        yield sentence
        return
    first = _ASKING.search(words)
    cuts = list(_FURTHER.finditer(words, first.end())) if first and "tolik" not in words else []
    if first and "kolik" not in first[0]:  # "Jak je bohatý, kolik má dukátů?" asks once
        cuts = [cut for cut in cuts if cut[0] != ", " or len(cuts) > 1]
    if not (first and cuts):
        yield from _by_noun(sentence, words)
        return
    condition = _CONDITION.search(words, cuts[-1].end())
    end = condition.start() if condition else len(sentence.rstrip(".?!"))
    opening, closing = sentence[: first.start()], sentence[end:]
    starts = [first.start(), *(cut.end() for cut in cuts)]
    for start, stop in zip(starts, [*(cut.start() for cut in cuts), end], strict=True):
        yield _capitalised(opening + sentence[start:stop] + closing)


def _by_noun(sentence: str, words: str) -> list[str]:
    """`Vypočítej obvod a obsah čtverce`, and `Urči počet buků a počet jedlí`."""
    if _STEP.search(words):
        return [sentence]
    if nouns := _NOUNS.search(words):
        named = re.compile(_NOUN).finditer(words, *nouns.span())
        before, after = sentence[: nouns.start()], sentence[nouns.end() :]
        return [before + sentence[noun.start() : noun.end()] + after for noun in named]
    if _ORDERS_NOUN.search(words) and (pair := _NOUN_PHRASES.search(words)):
        return [sentence[: pair.start(1)] + ".", sentence[: pair.start()] + sentence[pair.end() :]]
    return [sentence]


def last_sentence(text: str) -> tuple[str, str]:
    """What stands before it, and the sentence."""
    *before, last = _SENTENCE_END.split(text)
    return _join(*before), last


def _capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def _join(*sentences: str) -> str:
    return " ".join(filter(None, sentences))

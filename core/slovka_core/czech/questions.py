"""Finds what a problem asks: a question, an imperative or a sentence with a gap."""

import re
from collections.abc import Sequence
from functools import lru_cache

from slovka_core.czech.text import fold
from slovka_core.czech.tokens import GAP

_HOW_MANY = frozenset(
    """kolik kolika kolikrat kolikaty kolikata kolikate kolikatem kolikateho kolikatou kolk kolki
    koik klik""".split()
)
_WHICH = frozenset(
    "jak jaky jaka jake jakou jakem jakeho ktere ktery ktera kterou kterem ktereho kdy".split()
)
_IMPERATIVES = frozenset(
    form
    for verb in """vypocitej spocitej vypocti spocti urci zjisti dopln napis zapis najdi uved rekni
        vyjadri preved dopocitej vycisli stanov odhadni uhodni porad secti odecti vynasob vydel
        zvetsi zmensi zaokrouhli pricti pripocti pomoz odhal hadej vyres odpovez napovez
        naplanuj pridej uber""".split()
    for form in (verb, verb + "te", verb.removesuffix("i") + "ete", verb.removesuffix("i") + "te")
)
_ASKED_NOUNS = frozenset(
    """pocet cenu obvod obsah delku sirku vysku hmotnost vzdalenost vek soucet rozdil soucin podil
    castku dobu""".split()
)
_RESTATING = ("uved", "zapis", "vyjadri")  # "Jak dlouho vydrží? Uveď počet dní." asks once
_LEADS_A_COMPARISON = frozenset({"nez", "tolik", "tolikrat", "toho"})
_PREPOSITIONS = frozenset("o v ve na za do z ze po od s k pred".split())
# After an order, these say how to work and name nothing to find: "Vypočítej to zpaměti."
_MANNER = r"""to je ho ji jej si a i co jak vse\w* sam\w? bez podle pomoci dvema nejprve nejdriv\w?
    zpameti pisemne spravn\w+ postupne vyhodne presne vysled\w+ priklad\w* uloh\w+ reseni odpoved\w*
    zkousk\w+ nasledujici slovn\w+ tuto tyto tento se ke u pro pri""".split()
_ORDER_TO_FIND = re.compile(
    r"(?:(?:vy|s|do)pocitej(?:te)?|(?:vypoct|spoct|urc|zjist)(?:i|ete)) (?=\w+(?: ?,)? \w)"
    rf"(?:vsechn\w+ )?(?!(?:{'|'.join([*_MANNER, *sorted(_PREPOSITIONS)])})\b)"
    r"[a-z]+(?:(?: ?,)? \w+)* ?\.$"
)


def orders_to_find(sentence: str) -> bool:
    """Like `spocitej vsechny micky.` The sentence is without accents and capitals."""
    return bool(_ORDER_TO_FIND.match(sentence))


def find_questions(sentences: Sequence[Sequence[str]]) -> list[range]:
    """The token range of each thing asked, from its clause's start to its sentence's end."""
    definite: list[range] = []
    gaps: list[range] = []
    vague: list[range] = []
    start = 0
    for sentence in sentences:
        words = list(map(_spelling, sentence))
        end = start + len(words)
        is_order = not _IMPERATIVES.isdisjoint(words)
        if is_order or "?" in words or not _HOW_MANY.isdisjoint(words) or words[0] in _WHICH:
            asks = _asking_clauses(words, is_order, is_last=sentence is sentences[-1])
            if definite and not asks and orders_to_find(" ".join(words)):
                asks = [0]
            if not (definite and words[0].startswith(_RESTATING) and _HOW_MANY.isdisjoint(words)):
                definite += [range(start + index, end) for index in asks]
            if is_order or "?" in words:
                vague.append(range(start, end))
        gaps += [range(start, end)] * words.count(GAP)
        start = end
    return definite or gaps or vague[-1:]


@lru_cache(maxsize=50_000)
def _spelling(word: str) -> str:
    return word if word.lower() == "kolík" else fold(word)


def _asking_clauses(words: list[str], is_order: bool, is_last: bool) -> list[int]:
    is_question = is_order or "?" in words
    starts: list[int] = []
    for index, word in enumerate(words):
        if word not in _HOW_MANY and word not in _WHICH:
            continue
        start = index - 1 if index and words[index - 1] in _PREPOSITIONS else index
        before = words[start - 1] if start else ""
        if word in _HOW_MANY:
            is_relative = before == "nez" or not _LEADS_A_COMPARISON.isdisjoint(
                words[max(start - 5, 0) : start] if before == "," else ()
            )
            asks = not is_relative and (is_question or is_last or not start)
        elif word.startswith(("kter", "kdy")):
            # "Která třída má víc a o kolik?" asks for one number.
            asks = not start and (is_question or is_last) and _HOW_MANY.isdisjoint(words)
        else:
            follows_order = before == "," and words[start - 2] in _IMPERATIVES
            opens = not start or follows_order or (before == "a" and bool(starts))
            asks = opens and (is_question or is_last)
        if asks:
            starts.append(start)
    if is_order and not starts:
        return _ordered_nouns(words)
    return starts


def _ordered_nouns(words: list[str]) -> list[int]:
    """`Vypočítej obvod a obsah` asks twice, and `Urči součet délek` once."""
    order = next(index for index, word in enumerate(words) if word in _IMPERATIVES)
    nouns = [index for index in range(order, len(words)) if words[index] in _ASKED_NOUNS]
    if not nouns or nouns[0] > order + 3:
        return []
    is_pair = nouns[1:2] == [nouns[0] + 2] and words[nouns[0] + 1] in ("a", "i")
    return [order, nouns[1]] if is_pair else [order]

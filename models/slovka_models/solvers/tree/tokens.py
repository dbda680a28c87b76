"""UDPipe's words, checked against the word lists and given keys by which they can be matched."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from slovka_core.czech.number_words import Kind, read_word
from slovka_core.czech.text import fold
from slovka_core.knowledge.units import read_measure
from slovka_models import lexicon
from slovka_models.document import Word

MONEY = "Kč"

_ENDING = re.compile(r"(?<=..)(?:ov[ie]|[aey]mi|[aeiy]ch|eho|emu|[aeiuy]m|ou|[aeiouy])$")
_LEMMA_ENDING = re.compile(r"(?<=..)[aeiouy]$")
_POSSESSIVE = re.compile(r"(?<=...)(?:ův|in)$")
_FLEETING_E = re.compile(r"(?<=..)e(?=[bcklnrtv]$)")
_COMPARATIVE = re.compile(r"[eě]j(?:i|ší)$")
_PAST = re.compile(r"(\w{2,}[^\Ws])l[aoiy]?")
_DIMINUTIVE = re.compile(r"(?<=...)(?:[ei]?ck|i?k)$|(?<=...)c$")
_PARTICIPLE = re.compile(r"[aáeě]n[aoyiý]?$")
_WORDS_FOR_MORE = frozenset({"více", "víc", "méně", "míň", "vice", "vic", "mene"})
_NOT_LABELS = frozenset({"each", "all", "equal", "more", "some", "other", "before", "now", "then"})


class Part(Enum):
    """A part of speech."""

    NOUN = auto()
    NAME = auto()
    ADJECTIVE = auto()
    TIME = auto()  # včera, ráno
    VERB = auto()
    PREPOSITION = auto()
    OTHER = auto()


_NUMBER_PARTS = {Kind.ORDINAL: Part.ADJECTIVE, Kind.GROUP: Part.NOUN, Kind.PREFIX: Part.NOUN}


class Token(NamedTuple):
    form: str  # lower case, without accents
    lemma: str
    key: str  # the same for every form of a word; empty if the word names nothing
    part: Part
    case: str
    is_plural: bool
    cue: str  # its class in cues.toml
    marker: str  # its class in markers.toml
    comparison: str

    @property
    def is_noun(self) -> bool:
        return self.part is Part.NOUN or self.part is Part.NAME

    @property
    def may_be_past_tense(self) -> bool:
        return bool(_PAST.fullmatch(self.form)) and not lexicon.noun_class(self.lemma)


def read_tokens(words: Sequence[Word]) -> list[Token]:
    """Words share a key if their lemmas or their forms agree, so one wrong lemma is harmless."""
    keys: dict[str, str] = {}
    tokens = []
    for word in words:
        token, form_key = _read(word.form, word.lemma, word.upos, word.feats)
        if token.key:
            key = keys.get(token.key) or keys.get(form_key) or token.key
            keys[token.key] = keys[form_key] = key
            if key != token.key:
                token = token._replace(key=key)
        tokens.append(token)
    return tokens


def _stem(word: str, ending: re.Pattern[str]) -> str:
    """The word without its ending and the sound changes that endings cause."""
    bare = _FLEETING_E.sub("", ending.sub("", fold(word)))
    return bare[:-1] + "k" if bare.endswith("c") else bare


@lru_cache(maxsize=50_000)
def root(key: str) -> str:
    """The same for `strom` and `stromek`."""
    return _DIMINUTIVE.sub("", key)


@lru_cache(maxsize=100_000)
def _read(form: str, lemma: str, upos: str, feats: str) -> tuple[Token, str]:
    cue, marker, comparison = (
        lexicon.cue_class(form),
        lexicon.marker(form),
        lexicon.comparison(form),
    )
    if not comparison and "Degree=Cmp" in feats and not cue and _COMPARATIVE.search(form):
        comparison = "more"
    if form.lower() in ("dal", "ze"):  # seldom `dál` and `že` typed without accents
        marker = comparison = ""
    if "VerbForm=Part" in feats and upos == "ADJ" and _PARTICIPLE.search(form):
        lemma, upos = _verb_of_participle(lemma), "VERB"
    elif upos not in ("VERB", "AUX") and (verb := _verb_of_past_form(form.lower(), lemma)):
        lemma, upos = verb, "VERB"
    part = _part(form, lemma, upos, cue, marker)
    key = form_key = ""
    if cue == "money" or lemma == "koruna":
        key = form_key = MONEY
    elif part is Part.NOUN and (unit := read_measure(form)):
        key = form_key = unit.symbol
    elif part not in (Part.VERB, Part.PREPOSITION, Part.OTHER):
        owner = _POSSESSIVE.sub("", lemma) if part is Part.ADJECTIVE else lemma
        key, form_key = _stem(owner, _LEMMA_ENDING), _stem(form, _ENDING)
    case = feats.partition("Case=")[2][:3]
    is_plural = "Number=Plur" in feats
    return Token(fold(form), lemma, key, part, case, is_plural, cue, marker, comparison), form_key


def _part(form: str, lemma: str, upos: str, cue: str, marker: str) -> Part:
    if upos == "ADP" or form.lower() in ("ze", "ve"):
        return Part.PREPOSITION
    if marker or cue in _NOT_LABELS or not form[0].isalpha() or form.lower() in _WORDS_FOR_MORE:
        return Part.OTHER
    if cue in ("past", "later"):
        return Part.TIME
    if number := read_word(form):
        is_adjective = number[0] is Kind.PREFIX and upos == "ADJ"
        return Part.ADJECTIVE if is_adjective else _NUMBER_PARTS.get(number[0], Part.OTHER)
    if upos in ("VERB", "AUX") and not cue and not form.endswith("ů"):
        return Part.OTHER if lexicon.is_clitic(form) else Part.VERB
    if cue in ("money", "time", "measure") or lexicon.noun_class(lemma) or read_measure(form):
        return Part.NOUN
    if form.endswith("ů") and form not in ("domů", "dolů"):
        return Part.NOUN
    return {"ADJ": Part.ADJECTIVE, "NOUN": Part.NOUN, "PROPN": Part.NAME}.get(upos, Part.OTHER)


def _verb_of_past_form(form: str, lemma: str) -> str:
    """The tagger takes many rare verbs for nouns."""
    past = _PAST.fullmatch(form)
    if not past or lexicon.noun_class(lemma):
        return ""
    base = past[1]
    if base.endswith("ova"):
        return base + "t"
    return next(filter(lexicon.verb_class, (lemma, base + "t", base + "nout")), "")


def _verb_of_participle(lemma: str) -> str:
    """`prodaný` is from `prodat`, and `ztracený` from no verb that we can tell."""
    base = _PARTICIPLE.sub("", lemma)
    verbs = (base + ending for ending in ("at", "át", "it", "et", "ět"))
    return next(filter(lexicon.verb_class, verbs), lemma)

"""What a single word means, whatever its context."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from slovka_core.czech.number_words import read_word
from slovka_core.czech.text import fold
from slovka_core.knowledge.units import Unit, read_measure
from slovka_models import lexicon
from slovka_models.document import Word

MONEY = "korun"
_MONEY_WORD = re.compile(r"kc$|korun|pen[ei]z|eur[aou]?$|cen[auy]$|castk")
_IMPLIED_UNIT = re.compile(
    r"(?:cel[oe]|kazdo|pul|ctvrt|dvou|tri|ctyr|\w+i)?(?:(?P<den>denn)|(?P<tyden>tydn?enn|tydne$)"
    r"|(?P<mesic>mesicn)|(?P<rok>rocn[ie]|let[yaeo])|(?P<h>hodin(?:ov|k|[auy]$))|(?P<min>minutov)"
    r"|(?P<m>metrov)|(?P<km>kilometrov)|(?P<cm>centimetrov)|(?P<l>litrov)|(?P<t>tunov)"
    r"|(?P<kg>kilov|kilogramov)|(?P<g>gramov))"
)
_ENDING = re.compile(
    r"(?<=..)(?:(?:ov|in|uv)?(?:[aeiouy]+|ych|ich|ach|ech|[aeiouy]m[ui]?|eho)|uv)$"
)
_FLEETING_VOWEL = re.compile(r"(?<=..)e(?=[^aeiouy]$)")
_HARDENED = {"c": "k", "z": "h", "g": "h"}
_VERB_ENDING = re.compile(
    r"(?:[aeiy]?(?:t|l[aoiy]?|n[aoy]?|me|te|j[ie]|m|s)|n?out|n?ul[aoiy]?|[aeiu])$"
)
_PAST_TENSE = re.compile(r"...[aeiyu]l[aoiy]?$")
_AUXILIARIES = frozenset("jsem jsi jsme jste by bych bychom".split())
_GRAMMATICAL_CUES = frozenset({"each", "all", "more", "equal", "other"})
_NOT_NEGATED = re.compile(r"nes(?:l[aoiy]?|e|ou|eme|u|t)$|nech[aá]")
_SIGNS = dict.fromkeys(("get", "buy", "arrive", "take", "make"), "+") | dict.fromkeys(
    ("leave", "lose", "give", "pay"), "-"
)
_STEM_LENGTH = 6


@dataclass(frozen=True, slots=True, eq=False)
class Term:
    word: str  # lower case, without accents
    lemma: str  # likewise
    stems: tuple[str, str]  # of the lemma and of the form: either may be the one that recurs
    tag: str
    is_content: bool  # names a thing, a person, a quality or a time
    is_noun: bool
    is_number: bool
    verb: str  # the class of a verb, `?` if it has none; empty for other words
    sign: str  # of a verb: whether its subject or place gains or loses
    cue: str
    comparison: str
    noun_class: str
    kind: str
    scope: str  # of a hypernym
    unit: Unit | None
    case: str
    tense: str
    is_negated: bool


def term_of(word: Word) -> Term:
    return _term(word.form, word.lemma, word.upos, word.feats)


@lru_cache(maxsize=100_000)
def _term(form: str, lemma: str, tag: str, feats: str) -> Term:
    features = dict(pair.split("=", 1) for pair in feats.split("|") if "=" in pair)
    word = fold(form)
    is_number = (form[-1].isdigit() and not form[0].isalpha()) or read_word(form) is not None
    unit = _unit(word, tag)
    noun_class = lexicon.noun_class(lemma) or _by_stem("nouns").get(stem(word), "")
    verb = "" if unit or is_number else _verb_class(word, lemma, tag, noun_class)
    cue = lexicon.cue_class(form)
    comparison = "" if noun_class else lexicon.comparison(form) or _regular_comparison(word)
    if verb:
        stems = (_verb_stem(fold(lemma)), _verb_stem(word))
    elif unit:
        stems = (unit.symbol, unit.symbol)
    elif _MONEY_WORD.match(word):
        stems, cue = (MONEY, MONEY), "money"
    else:
        stems = (stem(fold(lemma)), stem(word))
    is_noun = not verb and (tag in ("NOUN", "PROPN") or bool(unit) or cue == "money")
    is_content = is_noun or (not verb and tag == "ADJ") or cue in ("past", "later")
    if is_number:
        is_content = is_noun = False
    elif comparison or cue in _GRAMMATICAL_CUES:
        is_content = False
    return Term(
        word=word,
        lemma=fold(lemma),
        stems=stems,
        tag="VERB" if verb and tag != "AUX" else tag,
        is_content=is_content,
        is_noun=is_noun and is_content,
        is_number=is_number,
        verb=verb,
        sign=_SIGNS.get(verb, ""),
        cue=cue,
        comparison=comparison,
        noun_class=noun_class if is_content else "",
        kind=lexicon.noun_kind(lemma) or _by_stem("kinds").get(stem(word), ""),
        scope=lexicon.hypernym_scope(lemma) or _by_stem("hypernyms").get(stem(word), ""),
        unit=unit,
        case="" if is_number else features.get("Case", ""),
        tense=features.get("Tense", "") + features.get("VerbForm", "")[:1] if verb else "",
        is_negated=bool(verb) and word.startswith("ne") and not _NOT_NEGATED.match(word),
    )


def stem(word: str) -> str:
    """The same for `jablka` and `jablek`, or `Eliška` and `Elišce`, once accents are gone."""
    bare = _FLEETING_VOWEL.sub("", _ENDING.sub("", word))
    return (bare[:-1] + _HARDENED.get(bare[-1:], bare[-1:]))[:_STEM_LENGTH]


def _verb_stem(word: str) -> str:
    return "v" + _VERB_ENDING.sub("", word.removeprefix("ne"))


def _unit(word: str, tag: str) -> Unit | None:
    if word == "s" and tag == "ADP":
        return None
    if (unit := read_measure(word)) or not (match := _IMPLIED_UNIT.match(word)):
        return unit
    return None if word.startswith("let") else read_measure(match.lastgroup or "")


def _regular_comparison(word: str) -> str:
    if word.startswith("nej") or word in ("vcerejsi", "zitrejsi", "vedlejsi", "zdejsi", "radeji"):
        return ""
    return "more" if word.endswith(("ejsi", "eji")) and len(word) > 7 else ""


def _verb_class(word: str, lemma: str, tag: str, noun_class: str) -> str:
    """Also finds the verbs that the tagger misses, as it does in text without accents."""
    if word in _AUXILIARIES:
        return ""
    if tag in ("VERB", "AUX"):
        return lexicon.verb_class(lemma) or _verbs_by_stem().get(_verb_stem(word), "?")
    if tag != "PROPN" and not noun_class and _PAST_TENSE.search(word):
        return _verbs_by_stem().get(_verb_stem(word), "")
    return ""


@cache
def _verbs_by_stem() -> dict[str, str]:
    return {_verb_stem(fold(verb)): kind for verb, kind in lexicon.word_classes("verbs").items()}


@cache
def _by_stem(name: str) -> dict[str, str]:
    classes = lexicon.word_classes(name).items()
    return {stem(fold(word)): kind for word, kind in classes if len(word) > 4}

"""What a single word means, whatever its context."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import starmap
from operator import attrgetter

import msgspec

from slovka_core.czech.number_words import read_word
from slovka_core.czech.text import fold
from slovka_core.knowledge.constants import Constant, cued_by
from slovka_core.knowledge.units import Unit, read_measure
from slovka_models import lexicon
from slovka_models.document import Word, read_features

MONEY = "korun"
UNLISTED = "?"  # the class of a verb that verbs.toml lacks
_ENDING = re.compile(
    r"(?<=..)(?:(?:ov|in|uv)?(?:[aeiouy]+|ych|ich|ach|ech|[aeiouy]m[ui]?|eho)|uv)$"
)
_FLEETING_VOWEL = re.compile(r"(?<=..)e(?=[^aeiouy]$)")
_HARDENED = {"c": "k", "z": "h", "g": "h"}
_VERB_ENDING = re.compile(
    r"(?:[aeiy]?(?:t|l[aoiy]?|n[aoy]?|me|te|j[ie]|m|s)|n?out|n?ul[aoiy]?|[aeiu])$"
)
_PAST_TENSE = re.compile(r"...[aeiyu]l[aoiy]?$")
_DIMINUTIVE = re.compile(r"(?<=...)(?:[ei]?ck|i?k)$|(?<=...)c$")
_GRAMMATICAL_CUES = frozenset({"each", "all", "more", "equal", "other"})
_SIGNS = dict.fromkeys(("get", "buy", "arrive", "take", "make"), "+") | dict.fromkeys(
    ("leave", "lose", "give", "pay"), "-"
)
_STEM_LENGTH = 6


class Term(msgspec.Struct, frozen=True, eq=False, gc=False):
    word: str  # lower case, without accents
    lemma: str  # likewise
    spellings: tuple[str, str]  # those two
    stems: tuple[str, str]  # of the lemma and of the form: either may be the one that recurs
    tag: str
    is_content: bool  # names a thing, a person, a quality or a time
    is_noun: bool
    is_number: bool
    is_preposition: bool
    verb: str  # the class of a verb, or `UNLISTED`; empty for other words
    sign: str  # of a verb: whether its subject or place gains or loses
    sense: str
    cue: str
    markers: frozenset[str]
    comparison: str
    noun_class: str
    kind: str
    scope: str  # of a hypernym
    unit: Unit | None
    constants: tuple[Constant, ...]  # those that it may call for
    case: str
    is_plural: bool
    tense: str  # with the first letter of the verb's form: `PastP`, `PresF`, `I`
    is_imperative: bool
    is_negated: bool

    def marks(self, *markers: str) -> bool:
        return not self.markers.isdisjoint(markers)

    @property
    def affirmative(self) -> str:
        return self.word.removeprefix("ne")

    @property
    def is_adjective(self) -> bool:
        return self.tag == "ADJ" and not self.is_noun and (self.is_content or self.is_number)

    @property
    def is_name(self) -> bool:
        return self.tag == "PROPN" and not self.noun_class

    @property
    def is_measure(self) -> bool:
        return bool(self.unit) or self.cue == "money"

    @property
    def is_surely_nominative(self) -> bool:
        """No genitive plural ends so, whatever the tagger makes of the others."""
        return self.case == "Nom" and self.word[-1] in "aeoy" and not self.unit

    @property
    def may_be_counted(self) -> bool:
        """A genitive. The tagger misses `nohou`, and `stromu` typed for `stromů`."""
        is_missed = self.word.endswith("u") and self.case != "Acc"
        return self.is_noun and not self.is_name and (self.case == "Gen" or is_missed)

    @property
    def is_dative(self) -> bool:
        return self.case == "Dat" or self.word.endswith("ovi")

    @property
    def is_past(self) -> bool:
        return self.tense.startswith("Past") or bool(_PAST_TENSE.search(self.word))

    @property
    def is_infinitive(self) -> bool:
        return self.tense == "I"


def terms_of(words: Iterable[Word]) -> list[Term]:
    return list(starmap(_term, map(attrgetter("form", "lemma", "upos", "feats"), words)))


@lru_cache(maxsize=100_000)
def _term(form: str, lemma: str, tag: str, feats: str) -> Term:
    features = read_features(feats)
    word = fold(form)
    is_number = (form[-1].isdigit() and not form[0].isalpha()) or read_word(form) is not None
    unit = _unit(word, tag)
    noun_class = lexicon.noun_class(lemma) or _by_stem("nouns").get(stem(word), "")
    markers = lexicon.markers(form)
    is_no_verb = unit or is_number or "auxiliary" in markers
    verb = "" if is_no_verb else _verb_class(word, lemma, tag, noun_class)
    if verb and features.get("Person") in ("1", "2") and features.get("Mood") != "Imp":
        markers |= {"speaker"}
    if is_number:
        markers |= {name for name in ("coin", "multiple") if lexicon.spelling(name).search(word)}
    cue = lexicon.cue_class(form)
    comparison = (
        "" if noun_class else lexicon.comparison(form) or _regular_comparison(word, markers)
    )
    if verb:
        stems = (_verb_stem(fold(lemma)), _verb_stem(word))
    elif unit:
        stems = (unit.symbol, unit.symbol)
    elif "price" in markers:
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
        spellings=(word, fold(lemma)),
        stems=stems,
        tag="VERB" if verb and tag != "AUX" else tag,
        is_content=is_content,
        is_noun=is_noun and is_content,
        is_number=is_number,
        is_preposition=tag == "ADP" and not verb,
        verb=verb,
        sign=_SIGNS.get(verb, ""),
        sense=lexicon.verb_sense(lemma) if verb else "",
        cue=cue,
        markers=markers,
        comparison=comparison,
        noun_class=noun_class if is_content else "",
        kind=lexicon.noun_kind(lemma) or _by_stem("kinds").get(stem(word), ""),
        scope=lexicon.hypernym_scope(lemma) or _by_stem("hypernyms").get(stem(word), ""),
        unit=unit,
        constants=cued_by((word, fold(lemma))),
        case="" if is_number else features.get("Case", ""),
        is_plural=features.get("Number") == "Plur",
        is_imperative=features.get("Mood") == "Imp",
        tense=features.get("Tense", "") + features.get("VerbForm", "")[:1] if verb else "",
        is_negated=bool(verb)
        and word.startswith("ne")
        and not lexicon.spelling("not_negated").match(word),
    )


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """The same for `jablka` and `jablek`, or `Eliška` and `Elišce`, once accents are gone."""
    bare = _FLEETING_VOWEL.sub("", _ENDING.sub("", word))
    return (bare[:-1] + _HARDENED.get(bare[-1:], bare[-1:]))[:_STEM_LENGTH]


@lru_cache(maxsize=50_000)
def root(key: str) -> str:
    """The same for `strom` and `stromek`."""
    return _DIMINUTIVE.sub("", key)


def _verb_stem(word: str) -> str:
    return "v" + _VERB_ENDING.sub("", word.removeprefix("ne"))


def _unit(word: str, tag: str) -> Unit | None:
    if word == "s" and tag == "ADP":
        return None
    if (unit := read_measure(word)) or not (match := _implied_unit().match(word)):
        return unit
    return read_measure(match.lastgroup or "")


@cache
def _implied_unit() -> re.Pattern[str]:
    table = lexicon.read_table("spellings")["implied_unit"]
    units = "|".join(f"(?P<{unit}>{spelling})" for unit, spelling in table["of"].items())
    return re.compile(f"(?!{table['never']})(?:{table['leads']})?(?:{units})")


def _regular_comparison(word: str, markers: frozenset[str]) -> str:
    if word.startswith("nej") or "not_comparative" in markers:
        return ""
    return "more" if word.endswith(("ejsi", "eji")) and len(word) > 7 else ""


def _verb_class(word: str, lemma: str, tag: str, noun_class: str) -> str:
    """Also finds the verbs that the tagger misses, as it does in text without accents."""
    if tag in ("VERB", "AUX"):
        return lexicon.verb_class(lemma) or _verbs_by_stem().get(_verb_stem(word), UNLISTED)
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

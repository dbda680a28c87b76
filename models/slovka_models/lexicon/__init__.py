"""Czech word lists. Most TOML files beside this module map a class to its words.

Look-ups ignore case, and find a word typed without accents too.
"""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from slovka_core.czech.text import fold
from slovka_core.knowledge.units import UNITS

_LONGEST_BEGINNING = 16


@cache
def word_classes(name: str) -> dict[str, str]:
    """Every word of `name`.toml with its class."""
    exact = {word: label for label, words in read_table(name).items() for word in words.split()}
    return {fold(word): label for word, label in exact.items()} | exact


def _look_up(name: str, word: str) -> str:
    return word_classes(name).get(word.lower(), "")


@lru_cache(maxsize=50_000)
def verb_class(lemma: str) -> str:
    """`get`, `lose`, `give` and so on; empty for a verb that is not listed."""
    return _look_up("verbs", lemma) or _look_up("verbs", lemma.removeprefix("ne"))


def noun_class(lemma: str) -> str:
    """`person`, `animal` and so on, or empty."""
    return _look_up("nouns", lemma)


def noun_kind(lemma: str) -> str:
    """`bird`, `conifer`, `container` and so on, or empty."""
    return _look_up("kinds", lemma)


def hypernym_scope(lemma: str) -> str:
    """`general` for `ovoce`, `universal` for `kus`, or empty."""
    return _look_up("hypernyms", lemma)


def cue_class(form: str) -> str:
    """`all` for `dohromady`, `each` for `každém` and so on, or empty."""
    return _look_up("cues", form)


def comparison(form: str) -> str:
    """`more`, `less` or empty. UDPipe lemmatises `více` as `hodně`, so this takes the form."""
    return _look_up("comparatives", form)


@lru_cache(maxsize=100_000)
def markers(form: str) -> frozenset[str]:
    """`than` for `než`, `clitic`, `them` and `of_them` for `jich`, and so on."""
    whole, beginnings = _marked_forms()
    bare = fold(form)[:_LONGEST_BEGINNING]
    starts = (bare[:length] for length in range(1, len(bare) + 1))
    by_beginning = (name for start in starts for name in beginnings.get(start, ()))
    return frozenset((*whole.get(form.lower(), ()), *by_beginning))


@cache
def _marked_forms() -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    """The markers by whole form, and by beginning."""
    exact: dict[str, set[str]] = {}
    bare: dict[str, set[str]] = {}
    for name, words in read_table("markers").items():
        for word in words.split():
            exact.setdefault(word, set()).add(name)
            bare.setdefault(fold(word), set()).add(name)
    return bare | exact, {word[:-1]: names for word, names in bare.items() if word.endswith("*")}


@cache
def spelling(name: str) -> re.Pattern[str]:
    return re.compile(read_table("spellings")[name])


def verb_sense(lemma: str) -> str:
    """`goal` for `potřebovat`, `lack` for `chybět` and so on, or empty."""
    return _look_up("verb_senses", lemma)


@lru_cache(maxsize=50_000)
def verb_class_by_prefix(lemma: str) -> str:
    """A guess at the class of a verb that is not listed, or empty."""
    prefixes = word_classes("verb_prefixes")
    return next((label for prefix, label in prefixes.items() if lemma.startswith(prefix)), "")


def unit_forms(symbol: str) -> list[str]:
    """With 1, with 2 to 4, with 5 and more, and with a fraction."""
    spelt: str = read_table("agreement")["units"].get(symbol, "")
    own = UNITS[symbol].forms if symbol in UNITS else ()
    return spelt.split() or list(own) or [symbol] * 4


def plural_verb(form: str) -> str:
    """`jsou` for `je`; empty for a verb that is not listed."""
    plural: str = read_table("agreement")["verbs"].get(form.lower(), "")
    return plural


@cache
def read_table(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))

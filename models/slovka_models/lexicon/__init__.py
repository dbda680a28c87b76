"""Czech word lists. Each TOML file beside this module maps a class to its words.

Look-ups ignore case, and find a word typed without accents too.
"""

import tomllib
from functools import cache, lru_cache
from pathlib import Path

from slovka_core.text import fold


@cache
def word_classes(name: str) -> dict[str, str]:
    """Every word of `name`.toml with its class."""
    table = tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))
    exact = {word: label for label, words in table.items() for word in words.split()}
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


def hypernym_scope(lemma: str) -> str:
    """`general` for `ovoce`, `universal` for `kus`, or empty."""
    return _look_up("hypernyms", lemma)


def cue_class(form: str) -> str:
    """`all` for `dohromady`, `each` for `každém` and so on, or empty."""
    return _look_up("cues", form)


def comparison(form: str) -> str:
    """`more`, `less` or empty. UDPipe lemmatises `více` as `hodně`, so this takes the form."""
    return _look_up("comparatives", form)

"""Czech word lists. Each TOML file beside this module maps a class to its words.

Look-ups ignore case, and find a word typed without accents too.
"""

import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from slovka_core.czech.text import fold


@cache
def word_classes(name: str) -> dict[str, str]:
    """Every word of `name`.toml with its class."""
    exact = {word: label for label, words in _read(name).items() for word in words.split()}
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


def marker(form: str) -> str:
    """`than` for `než`, `of_them` for `jich` and so on, or empty."""
    return _look_up("markers", form)


def verb_sense(lemma: str) -> str:
    """`goal` for `potřebovat`, `lack` for `chybět` and so on, or empty."""
    return _look_up("verb_senses", lemma)


@lru_cache(maxsize=50_000)
def verb_class_by_prefix(lemma: str) -> str:
    """A guess at the class of a verb that is not listed, or empty."""
    prefixes = word_classes("verb_prefixes")
    return next((label for prefix, label in prefixes.items() if lemma.startswith(prefix)), "")


def parts_in(whole: str, part: str) -> int:
    """4 for `pes` and `noha`; 0 if it is not common knowledge."""
    return _constants().get((fold(whole), fold(part)), 0)


def is_clitic(form: str) -> bool:
    return bool(_look_up("clitics", form))


def unit_forms(symbol: str) -> list[str]:
    """With 1, with 2 to 4, with 5 and more, and with a fraction."""
    forms: str = _read("agreement")["units"].get(symbol, "")
    return forms.split() or [symbol] * 4


def plural_verb(form: str) -> str:
    """`jsou` for `je`; empty for a verb that is not listed."""
    plural: str = _read("agreement")["verbs"].get(form.lower(), "")
    return plural


@cache
def _constants() -> dict[tuple[str, str], int]:
    return {
        (fold(whole), fold(part)): int(count)
        for part, counts in _read("constants").items()
        for count, wholes in counts.items()
        for whole in wholes.split()
    }


@cache
def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))

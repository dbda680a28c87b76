"""What a word can mean in an instruction. The words are listed in `words.toml`."""

import re
import tomllib
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from importlib.resources import files

from slovka_core.czech.number_words import Kind, read_word
from slovka_core.czech.text import fold
from slovka_core.knowledge.units import read_unit
from slovka_core.numbers import simplify

Senses = Mapping[str, object]  # each tag, with the value that a rule takes from it

_TABLE = tomllib.loads((files(__package__) / "words.toml").read_text("utf-8"))


def _compile(section: str) -> dict[str, re.Pattern[str]]:
    def spell_out(words: str) -> str:
        while (longer := re.sub(r"\{([anv])\}", lambda m: _TABLE["endings"][m[1]], words)) != words:
            words = longer
        return "|".join(words.split())

    return {tag: re.compile(spell_out(words)) for tag, words in _TABLE[section].items()}


@lru_cache(maxsize=1)
def _patterns() -> tuple[dict[str, re.Pattern[str]], ...]:
    """Compiled on first use, so that commands that solve nothing start quickly."""
    return _compile("harmless") | _compile("meaningful"), _compile("places"), _compile("numbers")


_LENGTH = re.compile(f"({'|'.join(_TABLE['lengths'])})(?:cifern|mistn)[a-z]+")
HARMLESS = frozenset(_TABLE["harmless"])
BESIDE_ANY_FORMULA = frozenset(_TABLE["beside"]["any_formula"].split())
BESIDE_AN_INNER_GAP = frozenset(_TABLE["beside"]["inner_gap"].split())
PLACE_LETTERS: dict[str, int] = _TABLE["place_letters"]
SIGNS = {sign: tag for tag, signs in _TABLE["signs"].items() for sign in signs}
_NOT_NEGATIONS = ("nej", "nezapom", "nech", "neboj")
STRANGE: Senses = {"STRANGE": "STRANGE"}


@lru_cache(maxsize=50_000)
def senses_of(word: str) -> Senses:
    folded, lower = fold(word), word.lower()
    tags, places, numbers = _patterns()
    senses: dict[str, object] = {
        tag: tag
        for tag, words in tags.items()
        if words.fullmatch(folded) or (lower != folded and words.fullmatch(lower))
    }
    for tag, patterns in (("PLACE", places), ("NUMBER", numbers)):
        for value, words in patterns.items():
            if words.fullmatch(folded):
                senses[tag] = simplify(Fraction(value))
    if length := _LENGTH.fullmatch(folded):
        senses["LENGTH"] = _TABLE["lengths"][length[1]]
    if unit := read_unit(word):
        senses["UNIT"] = unit
    senses |= _number_senses(word, folded)
    if not senses and folded.startswith("ne") and not folded.startswith(_NOT_NEGATIONS):
        return {"WARY": "WARY"}  # it may be a negation
    return senses or STRANGE


def _number_senses(word: str, folded: str) -> Senses:
    match read_word(word):
        case Kind.CARDINAL, value if folded.startswith("tuc"):
            return {"NUMBER": value, "DOZEN": value}
        case Kind.CARDINAL, value:
            return {"NUMBER": value}
        case Kind.FRACTION, value:
            return {"PART": value}
        case Kind.ORDINAL, value:
            return {"ORDINAL": value}
        case Kind.FACTOR, value if "nasob" in folded:
            return {"FOLD": value}
        case Kind.PREFIX, value if "korun" in folded:
            return {"COIN": value}
        case Kind.PREFIX | Kind.FACTOR, _:
            return {"COMPOUND": "COMPOUND"}
    return {}

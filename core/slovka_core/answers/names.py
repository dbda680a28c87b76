"""Whether two phrases name the same person or thing, in whatever case and sentence."""

import re
from functools import lru_cache

from slovka_core.answers.likeness import Likeness, same_if
from slovka_core.answers.reading.words import FAMILIES, WORDS
from slovka_core.czech.number_words import Kind, read_word
from slovka_core.czech.text import unaccented
from slovka_core.knowledge.units import read_unit
from slovka_core.parts.asked import Phrasing

_WORD = re.compile(r"[0-9](?:\. ?)?[A-Ea-e]\b|[0-9]+\.(?= )|[0-9]+|[^\W0-9]+")
_ENDING = re.compile(
    r"(?<=..)(?:ov(?:ych|ym|ou|[aeioyu])|uv|[aeiy]mi|[eiy]ch|[ei]ho|[ei]mu|[aeiuy]m|ou|[aeiouy])$"
)
_FLEETING_E = re.compile(r"(?<=..)e(?=[klcnst]$)")
_SOFTENED = re.compile(r"(?:c|z|g|ch)$")
_HARD = {"c": "k", "z": "h", "g": "h", "ch": "s"}
_RIVAL = re.compile(
    r"\b(?:než|nez)\b.*|\bo [0-9][0-9 ,]*(?:Kč|[a-záčďéěíňóřšťúůýž]*)"
    r"|(?<=[^\W0-9])(?:: | [-–] ).*[0-9].*"
)
_COMPARATIVE = re.compile(r"\b(?:nej)?(vic|men[es]|\w{2,}(?:si|ejs))\w*")


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Alike for `Lenka` and `Lence`, `Marek` and `Markovi`, `2.` and `druhém`."""
    reading = read_word(word)
    if reading and reading[0] is Kind.ORDINAL:
        return f"{reading[1]}."
    word = unaccented(word).replace(" ", "")
    if not word.isalpha():
        return word if word.endswith(".") else word.replace(".", "")
    bare = _FLEETING_E.sub("", _ENDING.sub("", word))
    return _SOFTENED.sub(lambda soft: _HARD[soft[0]], bare)


_FAMILIES = [frozenset(map(stem, family)) for family in FAMILIES]


def is_of_family(stems: set[str]) -> bool:
    return any(stems & family for family in _FAMILIES)


def stems_of(text: str) -> set[str]:
    return {stem(word) for word in _WORD.findall(text) if unaccented(word) not in WORDS["fillers"]}


def compare_names(first: str, second: str, phrasing: Phrasing) -> Likeness:
    if unaccented(first) == unaccented(second):
        return Likeness.SAME
    if (unit := read_unit(first)) and (other_unit := read_unit(second)):
        return Likeness.SAME if unit == other_unit else Likeness.UNIT
    if _turns_question_round(first, phrasing) or _turns_question_round(second, phrasing):
        return Likeness.NOT_COMPARABLE
    first, second = _RIVAL.sub("", first), _RIVAL.sub("", second)
    one, other = stems_of(first), stems_of(second)
    in_text = stems_of(phrasing.part.text)
    ties = [not WORDS["ties"].isdisjoint(unaccented(name).split()) for name in (first, second)]
    if any(ties):
        is_named = bool((other if ties[0] else one) & in_text)
        return same_if(all(ties)) if all(ties) or is_named else Likeness.NOT_COMPARABLE
    for family in _FAMILIES:
        if one & family and other & family:
            return same_if(one & family == other & family)
    people = _people(first, phrasing), _people(second, phrasing)
    if all(people):
        if people[0] == people[1] or people[0].isdisjoint(people[1]):
            return same_if(people[0] == people[1])
        if not (people[0] < people[1] or people[1] < people[0]):
            return Likeness.VALUE
        return Likeness.NOT_COMPARABLE
    if one == other and one:
        return Likeness.SAME
    return _compare_things(one & in_text, other & in_text, phrasing)


def _turns_question_round(name: str, phrasing: Phrasing) -> bool:
    """`Pavel má méně` does not name Pavel as the one who has more."""
    said, asked = (
        set(_COMPARATIVE.findall(text)) for text in (unaccented(name), phrasing.question)
    )
    return bool(said and asked and said.isdisjoint(asked) and {"vic", "mene"} <= said | asked) or (
        bool(said and asked) and said.isdisjoint(asked) and not {"vic", "mene"} & (said | asked)
    )


def _people(name: str, phrasing: Phrasing) -> set[str]:
    """The text's proper names that the phrase holds. `Petra` is not `Petr` if both are there."""
    words = _WORD.findall(phrasing.part.text)
    common = {stem(word) for word in words if word.islower()}
    common |= {stem(word) for word in _WORD.findall(phrasing.part.question)[:1]}
    subjects = {
        unaccented(word)
        for before, word in zip(["", *words], words, strict=False)
        if word.istitle()
        and stem(word) not in common
        and before.lower() not in WORDS["prepositions"]
    }
    known = {stem(word) for word in words if word.istitle()} - common
    people = set()
    for word in _WORD.findall(name):
        word = word if stem(word) in known else re.sub("in[aeouy]?$", "a", word)  # Denisina
        if stem(word) in known and unaccented(word) not in WORDS["fillers"]:
            has_namesake = any(
                stem(man) == stem(word) and f"{man}a" in subjects for man in subjects
            )
            is_woman = has_namesake and unaccented(word).endswith(("a", "e", "y", "u"))
            people.add(stem(word) + "a" * is_woman)
    return people


def _compare_things(one: set[str], other: set[str], phrasing: Phrasing) -> Likeness:
    """Only the text's own words are compared, since a synonym is no different answer."""
    question, _, alternatives = phrasing.part.question.split("?")[0].partition(" nebo ")
    if alternatives:
        question = re.split(r"[,:–]", question)[0] if re.search(r"[,:–].", question) else ""
    shared_by_all = stems_of(question)
    one, other = one - shared_by_all, other - shared_by_all
    if not one or not other:
        return Likeness.NOT_COMPARABLE
    if one <= other or other <= one:
        return Likeness.SAME
    is_parallel = one.isdisjoint(other) or len(one) == len(other)
    return Likeness.VALUE if is_parallel else Likeness.NOT_COMPARABLE

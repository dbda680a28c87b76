"""Conjugates verbs from the principal parts in conjugation.txt."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product

from parser_build.datafile import read_groups
from parser_build.declension import join
from parser_build.tags import NUMBERS, PERSONS, Tags

_PAST = {
    "a": ("F Sing", "N Plur"),
    "o": ("N Sing",),
    "i": ("M Plur",),
    "y": ("F I Plur",),
}
_PRESENT = {"á": "ám áš á áme áte ají", "í": "ím íš í íme íte í", "e": "u eš e eme ete ou"}
_IRREGULAR_PLURAL = {"chcou": "chtějí"}


@cache
def _parts(group: str) -> dict[str, list[str]]:
    rows = next(rows for (name,), rows in read_groups("conjugation.txt") if name == group)
    return {row.split(":")[0]: row.split(":")[1:] for row in rows}


def conjugate(entry: str) -> Iterator[tuple[str, Tags]]:
    """The forms of a regular infinitive, or of an irregular one written prefix-root."""
    for form, tags in _affirmative(entry):
        yield form, Tags(tags.split())
        yield "ne" + form, Tags([*tags.split(), "Neg"])


def _affirmative(entry: str) -> Iterator[tuple[str, str]]:
    if "-" in entry:
        stem, root = entry.split("-")
        parts = _parts("roots")[root]
    else:
        suffix = next(suffix for suffix in _parts("suffixes") if entry.endswith(suffix))
        stem, parts = entry.removesuffix(suffix), _parts("suffixes")[suffix]
    pasts, presents, imperatives = (
        [stem + variant for variant in part.split("/") if variant != "-"] for part in parts
    )
    yield entry.replace("-", ""), "Inf"
    for past in pasts:
        yield past, "Past M I Sing"
        # šel loses its e (přišla); in a regular verb such as slyšel it stays.
        base = past[:-2] + "l" if entry.endswith("-jít") else past
        yield from ((base + end, f"Past {tags}") for end in _PAST for tags in _PAST[end])
    for present in presents:
        yield from _present(present)
    for imperative in imperatives:
        singular = _bare_imperative(imperative[:-1]) if imperative[-1] == "*" else imperative
        yield singular, "Imp P2 Sing"
        yield join(singular[:-1], "ěte") if singular[-1] == "i" else singular + "te", "Imp P2 Plur"


def _present(third: str) -> Iterator[tuple[str, str]]:
    endings = _PRESENT[third[-1]].split()
    for (number, person), ending in zip(product(NUMBERS, PERSONS), endings, strict=True):
        form = third[:-1] + ending
        yield _IRREGULAR_PLURAL.get(form, form), f"Pres {person} {number}"
        if third.endswith("je") and ending in ("u", "ou"):
            yield third[:-1] + ("i" if ending == "u" else "í"), f"Pres {person} {number}"


def _bare_imperative(stem: str) -> str:
    """zjisti after a cluster; otherwise a short vowel and a soft consonant: kup, vrať."""
    if re.search("[^aáeéěiíoóuúůyý]{2}$", stem):
        return stem + "i"
    for long, short in (("ou", "u"), ("á", "a"), ("í", "i")):
        stem = re.sub(f"{long}(.)$", rf"{short}\1", stem)
    return stem[:-1] + stem[-1].translate(str.maketrans("dtn", "ďťň"))

"""Czech number agreement: `5 jablek zůstalo`, but `3 jablka zůstala`.

A function gives None rather than a form that it cannot be sure of.
"""

from slovka_core.numbers import Exact
from slovka_models import lexicon
from slovka_models.document import Word

_INANIMATE = frozenset({"produce", "plant", "mushroom", "food", "vehicle", "clothing", "book"})
_HARD = "bdfghkmprtv"
_SOFT = "cčjřšž"


def is_many(value: Exact) -> bool:
    """Whether the noun stays in the genitive plural, as it is after `kolik`."""
    return value.denominator == 1 and not 1 <= abs(value.numerator) <= 4


def is_few(value: Exact) -> bool:
    return value in (2, 3, 4)


def unit_form(symbol: str, value: Exact) -> str:
    one, few, many, part = lexicon.unit_forms(symbol)
    return many if is_many(value) else few if is_few(value) else one if value == 1 else part


def noun_for_few(noun: Word, is_subject: bool) -> tuple[str, str] | None:
    """The form that a genitive plural takes after 2, 3 and 4, with its gender."""
    form = noun.form.lower()
    if form.endswith("ů") and len(form) > 2:
        ending = "y" if form[-2] in _HARD else "e" if form[-2] in _SOFT else ""
        # As a subject, an animate noun has another form: `3 ptáci`.
        is_safe = not is_subject or lexicon.noun_class(noun.lemma) in _INANIMATE
        return (form[:-1] + ending, "Masc") if ending and is_safe else None
    stem = noun.lemma[:-1]
    if form in (stem, f"{stem[:-1]}e{stem[-1:]}"):
        if noun.lemma.endswith("a") and noun.feature("Gender") == "Fem":
            return stem + "y", "Fem"
        if noun.lemma.endswith("o") and noun.feature("Gender") == "Neut":
            return stem + "a", "Neut"
    return None


def adjective_for_few(form: str, gender: str) -> str | None:
    if form.endswith("ých"):
        return form[:-3] + ("á" if gender == "Neut" else "é")
    return form[:-2] if form.endswith("ích") else None


def verb_for_few(form: str, gender: str) -> str | None:
    if form.endswith("lo"):
        return form[:-1] + ("a" if gender == "Neut" else "y")
    return lexicon.plural_verb(form) or None

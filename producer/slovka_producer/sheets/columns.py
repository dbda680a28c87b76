"""Tells which columns of an answer sheet hold the pupil, the problem and the answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from slovka_core.czech.text import fold
from slovka_core.errors import SlovkaError
from slovka_producer.readers.notes import quoted
from slovka_producer.readers.roles import column_position, columns_named, name_letters

AnswerRole = Literal["pupil", "id", "answer"]

_FIRST_NAME = "jméno, křestní jméno, first name, name"
_SURNAME = "příjmení, surname, last name"
_EMAIL = "e-mail, e-mailová adresa, email address, username, uživatelské jméno"
# A role takes the first of its groups that names a column.
_NAMES: dict[AnswerRole, tuple[str, ...]] = {
    "pupil": (
        """pupil, student, žák, žákyně, žák/žákyně, jméno a příjmení, příjmení a jméno, jméno žáka,
        celé jméno, tvoje jméno, vaše jméno, full name, your name, pupil name, student name""",
        f"{_FIRST_NAME}, {_SURNAME}",
        "pupil id, student id, id žáka, číslo žáka, kód žáka",
        _EMAIL,
    ),
    "id": (
        "problem id, question id, id úlohy, číslo úlohy, č. úlohy, číslo příkladu, číslo otázky",
        "id",
        "problem, question, úloha, příklad, otázka",
        "číslo, č.",
    ),
    "answer": ("answer, response, odpověď, odpověď žáka", "result, výsledek, řešení"),
}
_ABOUT_THE_PUPIL = """timestamp, časová značka, časové razítko, date, datum, time, čas, start time,
    completion time, last modified time, počáteční čas, čas zahájení, čas dokončení, class, třída,
    group, skupina, school, škola, score, skóre, total, total score, total points, celkem, body,
    points, celkem bodů, celkový počet bodů, grade, známka, note, poznámka, quiz feedback,
    id, číslo, č., poř. č., result, výsledek"""
# What a form adds beside each question: `7 [Score]`, `Body – 7`.
_FORM_REMARKS = "score|skore|points|body|feedback|zpetna vazba"
_BESIDE_A_QUESTION = re.compile(rf"^(?:{_FORM_REMARKS}) [-–] |\[(?:{_FORM_REMARKS})\]$")


@dataclass(frozen=True)
class AnswerColumns:
    """Each by name, position or letter. Whatever is None is found out from the header."""

    pupil: str | None = None
    id: str | None = None
    answer: str | None = None


def names_role(cells: Sequence[str], role: AnswerRole, chosen: AnswerColumns) -> bool:
    name = getattr(chosen, role)
    return bool((name and columns_named(cells, name)) or _candidates(cells, role))


def find_column(header: Sequence[str], role: AnswerRole, chosen: AnswerColumns) -> int | None:
    if name := getattr(chosen, role):
        return column_position(header, role, name)
    found = _candidates(header, role)
    if len(found) > 1:
        raise SlovkaError(
            f"the columns {quoted([header[index] for index in found])} could each be the {role}. "
            f"Choose one with --{role}-column."
        )
    return found[0] if found else None


def find_pupil_columns(header: Sequence[str], chosen: AnswerColumns) -> list[int]:
    """One column, or a first name and a surname."""
    first, last = _among(header, _FIRST_NAME), _among(header, _SURNAME)
    is_split = len(first) == len(last) == 1 and first[0] in _candidates(header, "pupil")
    if is_split and not chosen.pupil:
        return first + last
    if (found := find_column(header, "pupil", chosen)) is not None:
        return [found]
    if header[0] == "column 1":  # the empty corner of a grid
        return [0]
    # The row is not quoted: if it is no header, it holds a pupil's name.
    raise SlovkaError(
        "no column is known to hold the pupils. Head it pupil or žák, or use --pupil-column."
    )


def is_about_the_pupil(name: str) -> bool:
    """A timestamp, an address, a score: anything known not to be an answer."""
    known = ",".join((*_NAMES["pupil"], _ABOUT_THE_PUPIL))
    return bool(_among([name], known) or _BESIDE_A_QUESTION.search(fold(name)))


def _candidates(cells: Sequence[str], role: AnswerRole) -> list[int]:
    return next(filter(None, (_among(cells, names) for names in _NAMES[role])), [])


def _among(cells: Sequence[str], names: str) -> list[int]:
    known = set(map(name_letters, names.split(",")))
    return [index for index, cell in enumerate(cells) if name_letters(cell) in known]

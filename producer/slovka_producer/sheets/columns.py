"""Tells which columns of an answer sheet hold what. The headers are in `headers.toml`."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Literal

from slovka_core.czech.text import fold, plain
from slovka_core.errors import SlovkaError
from slovka_core.messages import message
from slovka_producer.readers.notes import quoted
from slovka_producer.readers.roles import column_position, columns_named
from slovka_producer.readers.words import name_letters

AnswerRole = Literal["pupil", "id", "answer"]

_HEADERS = tomllib.loads((files(__package__) / "headers.toml").read_text("utf-8"))
_NAMES = {
    kind: frozenset(map(name_letters, names.split(",")))
    for kind, names in _HEADERS["names"].items()
}
_PATTERNS = {name: re.compile(pattern) for name, pattern in _HEADERS["patterns"].items()}
# A role takes the first of its groups that names a column.
_ROLES: dict[AnswerRole, tuple[tuple[str, ...], ...]] = {
    "pupil": (("full_name",), ("first_name", "surname"), ("pupil_number",), ("email",)),
    "id": (("problem_id",), ("id",), ("problem",), ("number",)),
    "answer": (("answer",), ("result",)),
}
_NEVER_ANSWERS = _NAMES.keys() - {"problem_id", "problem", "answer", "unfinished"}


@dataclass(frozen=True)
class AnswerColumns:
    """Each by name, position or letter. Whatever is None is found out from the header."""

    pupil: str | None = None
    id: str | None = None
    answer: str | None = None


def names_role(cells: Sequence[str], role: AnswerRole, chosen: AnswerColumns) -> bool:
    name = getattr(chosen, role)
    return bool((name and columns_named(cells, name)) or candidates(cells, role))


def find_column(header: Sequence[str], role: AnswerRole, chosen: AnswerColumns) -> int | None:
    if name := getattr(chosen, role):
        return column_position(header, role, name)
    found = candidates(header, role)
    if len(found) > 1:
        names = quoted([header[index] for index in found])
        raise SlovkaError(message("marking.rival_columns", names=names, role=role))
    return found[0] if found else None


def candidates(cells: Sequence[str], role: AnswerRole) -> list[int]:
    return next(filter(None, (columns_of(cells, *kinds) for kinds in _ROLES[role])), [])


def columns_of(cells: Sequence[str], *kinds: str) -> list[int]:
    return [
        index
        for index, cell in enumerate(cells)
        if any(is_named(cell, kind) for kind in kinds) and not is_form_remark(cell)
    ]


def unknown_names(header: Sequence[str]) -> list[str]:
    return [name for name in header if not any(is_named(name, kind) for kind in _NAMES)]


def is_named(cell: str, kind: str) -> bool:
    return name_letters(cell) in _NAMES[kind]


def is_form_remark(name: str) -> bool:
    return _PATTERNS["form_remark"].search(fold(plain(name))) is not None


def is_about_the_pupil(name: str) -> bool:
    """A timestamp, an address, a score: anything known not to be an answer."""
    return bool(columns_of([name], *_NEVER_ANSWERS))


def numbered_columns(header: Sequence[str], pattern: str) -> dict[int, int]:
    """The position of `Response 1`, `Response 2` and so on, by their numbers."""
    found = (_PATTERNS[pattern].fullmatch(fold(plain(name))) for name in header)
    return {int(match[1]): index for index, match in enumerate(found) if match}

"""Tells which column holds the text, the key and so on."""

import re
from collections.abc import Sequence
from functools import lru_cache
from string import ascii_uppercase

from slovka_core.czech.text import fold, plain
from slovka_core.exercise import Role
from slovka_core.messages import message
from slovka_producer.readers.notes import quoted, refusal
from slovka_producer.readers.options import ReadOptions

_NAMES: dict[Role, str] = {
    "text": """text, problem, question, problem text, question text, word problem, zadání, úloha,
        slovní úloha, příklad, otázka, text úlohy, zadání úlohy, znění, znění úlohy, text zadání,
        text otázky""",
    "key": """answer, key, result, answer key, correct answer, výsledek, odpověď, řešení, klíč,
        správná odpověď, správný výsledek, správné řešení""",
    "expression": "expression, výraz, výpočet",
    "id": "id, číslo, č., číslo úlohy, č. úlohy, id úlohy, poř. č., pořadové číslo, problem id",
    "tolerance": "tolerance, odchylka",
}
_LONGEST_NAME = 200
_NO_COLUMN = "none"


@lru_cache(maxsize=10_000)
def name_letters(name: str) -> str:
    """`Výsledek (Kč):` and a second `vysledek` are both candidates for the key."""
    return re.sub(r"\([^()]*\)|\[[^\[\]]*\]|[\W_]", "", fold(plain(name)))


_ROLES = {name_letters(name): role for role, names in _NAMES.items() for name in names.split(",")}


def role_of(name: str) -> Role | None:
    return _ROLES.get(name_letters(name[:_LONGEST_NAME]))


def header_score(cells: Sequence[str], options: ReadOptions) -> int:
    """How many roles a row names. Without the text, it takes two to make a header."""
    roles = {role_of(cell) for cell in cells} - {None}
    roles |= {role for role, name in _chosen(options).items() if columns_named(cells, name)}
    return 2 * len(roles) if "text" in roles else len(roles) * (len(roles) > 1)


def assign_roles(header: Sequence[str], options: ReadOptions) -> dict[Role, int]:
    """The position of each role's column."""
    chosen = _chosen(options)
    positions = {
        role: column_position(header, role, name)
        for role, name in chosen.items()
        if name.lower() != _NO_COLUMN
    }
    taken = {*positions.values()}
    if len(taken) < len(positions):
        raise refusal("column_twice")
    taken |= {header.index(name) for name in own_results(header)}
    for role in _NAMES:
        if role in chosen:
            continue
        found = [i for i, name in enumerate(header) if role_of(name) == role and i not in taken]
        if len(found) > 1:
            names = quoted([header[index] for index in found])
            raise refusal(
                "rival_columns", names=names, role=message(f"files.role_{role}"), option=role
            )
        if found:
            positions[role] = found[0]
    if "text" not in positions:
        raise refusal("no_text_column", names=quoted(header))
    return positions


def own_results(header: Sequence[str]) -> list[str]:
    """The columns in which an export holds Slovka's answer, which must never pass for the key.

    An export names a column of its own `slovka_*` only where the bank has that name already.
    """
    if not all({name, f"slovka_{name}"} & {*header} for name in ("verdict", "confidence", "steps")):
        return []
    names = ("answer", "expression") if "predictions" in header else ("answer",)
    return [name for name in names if name in header and f"slovka_{name}" not in header]


def _chosen(options: ReadOptions) -> dict[Role, str]:
    chosen: dict[Role, str | None] = {
        "text": options.text_column,
        "key": options.key_column,
        "expression": options.expression_column,
        "id": options.id_column,
        "tolerance": options.tolerance_column,
    }
    return {role: name.strip() for role, name in chosen.items() if name}


def columns_named(cells: Sequence[str], name: str) -> list[int]:
    exact = [index for index, cell in enumerate(cells) if cell == name]
    folded = fold(plain(name))
    return exact or [
        index for index, cell in enumerate(cells) if fold(plain(cell[:_LONGEST_NAME])) == folded
    ]


def column_position(header: Sequence[str], role: str, name: str) -> int:
    if len(found := columns_named(header, name)) == 1:
        return found[0]
    for index in range(len(header)):
        if name.upper() in (str(index + 1), ascii_uppercase[index : index + 1]):
            return index
    raise refusal("unknown_column", option=role, name=quoted([name]), names=quoted(header))

"""Tells which column holds the text, the key and so on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from slovka_core.czech.text import fold, plain
from slovka_core.exercise import Role
from slovka_core.messages import message
from slovka_producer.readers.choices import OptionColumns, find_options, option_headings
from slovka_producer.readers.notes import quoted, refusal
from slovka_producer.readers.options import ReadOptions
from slovka_producer.readers.table import Table, TableRow
from slovka_producer.readers.words import (
    LONGEST_NAME,
    has_digit,
    is_exercise,
    meanings,
    name_letters,
)

FIELDS: tuple[Role, ...] = ("id", "text", "key", "expression", "tolerance")
_NO_COLUMN = "none"
_PIECES = meanings("pieces")
_PIECE_ORDER = list(dict.fromkeys(_PIECES.values()))
_WHOLE_TEXTS = ("text", "sum", "question")  # the pieces that may stand alone
_ROLES: dict[str, Role] = {
    letters: role
    for role in FIELDS
    for letters, entry in meanings("columns").items()
    if entry == role
} | {letters: "text" for letters, piece in _PIECES.items() if piece in _WHOLE_TEXTS}
_FIRST_LABEL = re.compile(r"\D{0,20}0*1\W*")


@dataclass(frozen=True, slots=True)
class ColumnLayout:
    positions: dict[Role, int]  # a JSON field that comes late is added
    pieces: tuple[int, ...]  # of the text, in reading order; its own column is one of them
    options: OptionColumns | None


def role_of(name: str) -> Role | None:
    return _ROLES.get(name_letters(name[:LONGEST_NAME]))


def header_score(cells: Sequence[str], options: ReadOptions) -> int:
    """How many roles a row names. Without the text, it takes two to make a header."""
    roles = {role_of(cell) for cell in cells} - {None}
    roles |= {role for role, name in chosen_columns(options).items() if is_named(cells, name)}
    return 2 * len(roles) if "text" in roles else len(roles) * (len(roles) > 1)


def lay_out(table: Table, sample: Sequence[TableRow], options: ReadOptions) -> ColumnLayout:
    header, chosen = table.header, chosen_columns(options)
    given = {
        role: _given_positions(header, role, name)
        for role, name in chosen.items()
        if name.lower() != _NO_COLUMN
    }
    taken = {index for indexes in given.values() for index in indexes}
    if len(taken) < sum(map(len, given.values())):
        raise refusal("column_twice")
    taken |= {header.index(name) for name in own_results(header)}
    offered = option_headings(header, taken)
    free = [index for index in range(len(header)) if index not in taken and index not in offered]
    pieces = given.get("text") or ([] if "text" in chosen else _find_pieces(table, free, sample))
    if not pieces:
        raise refusal("no_text_column", names=quoted(header))
    positions = {role: indexes[0] for role, indexes in given.items()}
    positions.setdefault("text", next((i for i in pieces if role_of(header[i])), pieces[0]))
    for role in FIELDS:
        if role not in chosen and role != "text":
            found = [index for index in free if role_of(header[index]) == role]
            if found := _one(table, found, role):
                positions[role] = found[0]
    if "id" not in positions and "id" not in chosen:  # "Úloha" may number the "Zadání" beside it
        spare = (i for i in free if i not in pieces and role_of(header[i]) == "text")
        if (numbering := next((i for i in spare if _is_numbering(sample, i)), None)) is not None:
            positions["id"] = numbering
    for role, index in positions.items():
        if index in table.hidden_columns and role not in chosen:
            name, what = quoted([header[index]]), message(f"files.role_{role}")
            table.notes.append(message("files.hidden_column_read", name=name, role=what))
    choice = find_options(header, offered, positions.get("key"), sample)
    return ColumnLayout(positions, tuple(pieces), choice)


def _find_pieces(table: Table, free: list[int], sample: Sequence[TableRow]) -> list[int]:
    kinds = {i: kind for i in free if (kind := _PIECES.get(name_letters(table.header[i])))}
    if not any(kind in _WHOLE_TEXTS for kind in kinds.values()):
        return []

    def is_piece(index: int) -> bool:
        """A column of such a name may hold only a title, a topic or a number."""
        if kinds[index] == "instruction" or _holds_sentences(sample, index):
            return True
        has_numbers = any(map(has_digit, filled_cells(sample, index)))
        return kinds[index] in _WHOLE_TEXTS and has_numbers and not _is_numbering(sample, index)

    found = list(filter(is_piece, kinds))
    if not any(kinds[index] in _WHOLE_TEXTS for index in found):
        found += [index for index, kind in kinds.items() if kind in _WHOLE_TEXTS]
    by_kind = ([index for index in found if kinds[index] == kind] for kind in _PIECE_ORDER)
    return [index for rivals in by_kind for index in _one(table, rivals, "text")]


def _one(table: Table, rivals: list[int], role: Role) -> list[int]:
    """One column at most. A visible one outranks the hidden."""
    hidden = [index for index in rivals if index in table.hidden_columns]
    if 0 < len(hidden) < len(rivals):
        passed_over = quoted([table.header[index] for index in hidden])
        table.notes.append(message("files.hidden_columns", names=passed_over))
        rivals = [index for index in rivals if index not in hidden]
    if len(rivals) > 1:
        names = quoted([table.header[index] for index in rivals])
        raise refusal("rival_columns", names=names, role=message(f"files.role_{role}"), option=role)
    return rivals


def filled_cells(sample: Sequence[TableRow], index: int) -> list[str]:
    cells = (row.cells[index].strip() for row in sample if index < len(row.cells))
    return [cell for cell in cells if cell]


def _holds_sentences(sample: Sequence[TableRow], index: int) -> bool:
    cells = filled_cells(sample, index)
    worded = (cell for cell in cells if re.search("[ =?]", cell))
    return 3 * sum(is_exercise(cell) or cell.endswith((".", ":")) for cell in worded) > len(cells)


def _is_numbering(sample: Sequence[TableRow], index: int) -> bool:
    cells = filled_cells(sample, index)
    return bool(cells and _FIRST_LABEL.fullmatch(cells[0]))


def own_results(header: Sequence[str]) -> list[str]:
    """The columns in which an export holds Slovka's answer, which must never pass for the key.

    An export names a column of its own `slovka_*` only where the bank has that name already.
    """
    if not is_export(header):
        return []
    names = ("answer", "expression") if "predictions" in header else ("answer",)
    return [name for name in names if name in header and f"slovka_{name}" not in header]


def is_export(header: Sequence[str]) -> bool:
    return all({name, f"slovka_{name}"} & {*header} for name in ("verdict", "confidence", "steps"))


def chosen_columns(options: ReadOptions) -> dict[Role, str]:
    chosen: dict[Role, str | None] = {
        "text": options.text_column,
        "key": options.key_column,
        "expression": options.expression_column,
        "id": options.id_column,
        "tolerance": options.tolerance_column,
    }
    return {role: name.strip() for role, name in chosen.items() if name}


def is_named(cells: Sequence[str], name: str) -> bool:
    return any(columns_named(cells, one.strip()) for one in {name, *name.split("+")} if one)


def columns_named(cells: Sequence[str], name: str) -> list[int]:
    exact = [index for index, cell in enumerate(cells) if cell == name]
    folded = fold(plain(name))
    return exact or [
        index for index, cell in enumerate(cells) if fold(plain(cell[:LONGEST_NAME])) == folded
    ]


def _given_positions(header: Sequence[str], role: Role, name: str) -> list[int]:
    """The text may be in several columns: `Příběh+Dotaz`."""
    is_sum = role == "text" and not columns_named(header, name)
    return [
        column_position(header, role, one.strip())
        for one in (name.split("+") if is_sum else [name])
    ]


def column_position(header: Sequence[str], role: str, name: str) -> int:
    if len(found := columns_named(header, name)) == 1:
        return found[0]
    for index in range(len(header)):
        if name and name.upper() in (str(index + 1), ascii_uppercase[index : index + 1]):
            return index
    raise refusal("unknown_column", option=role, name=quoted([name]), names=quoted(header))

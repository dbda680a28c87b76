"""Rows that share a merged cell: exercises on one story, or one exercise on several rows."""

import re
from collections.abc import Iterable, Iterator
from string import ascii_lowercase

from slovka_producer.readers.cells import join_lines
from slovka_producer.readers.roles import ColumnLayout
from slovka_producer.readers.table import TableRow
from slovka_producer.readers.words import asks


def unmerged(rows: Iterable[TableRow], layout: ColumnLayout) -> Iterator[TableRow]:
    """A row for each exercise, with an id and a key of its own."""
    group: list[TableRow] = []
    for row in rows:
        if group and not _belong_together(group[-1], row, layout):
            yield from _settled(group, layout)
            group = []
        if row.merged:
            group.append(row)
        else:
            yield row
    yield from _settled(group, layout)


def _shares(rows: list[TableRow], column: int | None) -> bool:
    tops = {row.merged.get(column) if row.merged and column is not None else None for row in rows}
    return len(tops) == 1 and None not in tops


def _belong_together(above: TableRow, row: TableRow, layout: ColumnLayout) -> bool:
    pair = [above, row]
    has_own_text = not all(_shares(pair, column) for column in layout.pieces)
    return not has_own_text or any(_shares(pair, layout.positions.get(r)) for r in ("id", "key"))


def _settled(group: list[TableRow], layout: ColumnLayout) -> list[TableRow]:
    if len(group) < 2:
        return group
    id_, key = layout.positions.get("id"), layout.positions.get("key")
    own_pieces = [column for column in layout.pieces if not _shares(group, column)]
    has_own_ids = id_ is not None and not _shares(group, id_)
    has_own_ids &= all(row.cells[id_ or 0].strip() for row in group)
    all_ask = all(any(asks(row.cells[column]) for column in own_pieces) for row in group)
    if not own_pieces or not (has_own_ids or all_ask):
        return [_joined(group, [*own_pieces, *([] if key is None else [key])], key)]
    if key is not None and _shares(group, key):
        keys = re.split(r"[;\n]|, ", group[0].cells[key].strip())
        if len(keys) == len(group):
            for row, own_key in zip(group, keys, strict=True):
                row.cells[key] = re.sub(r"^[a-z]\)", "", own_key.strip()).strip()
        elif not has_own_ids and (len(keys) > 1 or _shares(group, id_)):
            return [_joined(group, own_pieces, key)]
    if id_ is not None and _shares(group, id_):
        for index, row in enumerate(group):
            row.cells[id_] += ascii_lowercase[index : index + 1] or f"-{index + 1}"
    return group


def _joined(group: list[TableRow], columns: list[int], key: int | None) -> TableRow:
    first = group[0]
    for column in columns:
        if not _shares(group, column):
            cells = filter(None, (row.cells[column].strip() for row in group))
            first.cells[column] = "; ".join(cells) if column == key else join_lines(cells)
    first.has_picture = any(row.has_picture for row in group)
    return first

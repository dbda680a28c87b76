"""A bank as its file holds it, and the way from a table to one."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice

from slovka_core.exercise import Column, Exercise, Role
from slovka_core.messages import Message, message
from slovka_producer.readers.notes import quoted
from slovka_producer.readers.options import ReadOptions
from slovka_producer.readers.origin import Origin
from slovka_producer.readers.roles import assign_roles, own_results, role_of
from slovka_producer.readers.table import Table

_FIELDS: tuple[Role, ...] = ("id", "text", "key", "expression", "tolerance")
_ID_SAMPLE = 100


@dataclass(frozen=True, slots=True)
class Bank:
    columns: list[Column]  # in the file's order; later rows may bring more `extra` names
    exercises: Iterator[Exercise]  # streams, once
    origins: list[Origin]  # one for each sheet of each file
    notes: list[Message]  # complete once the exercises have been read, as is the next field
    question_types: Counter[str] = field(default_factory=Counter)  # of Moodle's files


def to_bank(tables: list[Table], options: ReadOptions) -> Bank:
    """One bank of all the tables that have a column of problems."""
    if len(tables) == 1:
        return _table_bank(tables[0], options)
    chosen = [t for t in tables if options.text_column or "text" in map(role_of, t.header)]
    chosen = chosen or tables[:1]
    banks = [_table_bank(table, options) for table in chosen]
    notes: list[Message] = []
    if others := [table.origin.sheet for table in tables if table not in chosen]:
        notes.append(message("files.other_sheets", names=quoted(others)))
    columns: dict[str, Column] = {}
    for column in chain.from_iterable(bank.columns for bank in banks):
        columns.setdefault(column.name if column.role == "extra" else f"\0{column.role}", column)

    def exercises() -> Iterator[Exercise]:
        for bank in banks:
            yield from bank.exercises
        notes.extend(note for table in tables for note in table.notes)

    origins = [origin for bank in banks for origin in bank.origins]
    return Bank(list(columns.values()), exercises(), origins, notes)


def _table_bank(table: Table, options: ReadOptions) -> Bank:
    header = table.header
    positions = assign_roles(header, options)
    roles = {index: role for role, index in positions.items()}
    columns = [Column(name, roles.get(index, "extra")) for index, name in enumerate(header)]
    others = [column.name for column in columns if column.role == "extra"]
    if results := [name for name in own_results(header) if name in others]:
        table.notes.append(message("files.own_results", names=quoted(results)))
    elif others and not (options.key_column or {"key", "expression"} & positions.keys()):
        table.notes.append(message("files.no_key_column", names=quoted(others)))
    names = {role: header[positions[role]] for role in _FIELDS if role in positions}
    origin = replace(table.origin, positions=positions, names=names)
    return Bank(columns, _exercises(table, positions), [origin], table.notes)


def _exercises(table: Table, positions: dict[Role, int]) -> Iterator[Exercise]:
    header = table.header
    known = len(header)
    head = list(islice(table.rows, _ID_SAMPLE))
    # Where the ids are numbers, a bare row number could pass for another row's id.
    ids = (row.cells[positions["id"]] for row in head if "id" in positions and not row.unreadable)
    prefix = "row " if any(cell.strip().isdecimal() for cell in ids) else ""
    width = 0
    for row in chain(head, table.rows):
        cells = row.cells
        if row.unreadable:
            yield Exercise(row.number, f"{prefix}{row.number}", cells[0], unreadable=row.unreadable)
            continue
        if len(cells) != width:
            width = len(cells)
            for index in range(known, width):  # a JSON field that the first objects lack
                if role := role_of(header[index]):
                    positions.setdefault(role, index)
            id_, text, key, expression, tolerance = (positions.get(role, -1) for role in _FIELDS)
            extra = [(header[i], i) for i in range(width) if i not in positions.values()]
        cells.append("")  # what a missing role reads, at -1
        yield Exercise(
            row.number,
            cells[id_].strip() or f"{prefix}{row.number}",
            cells[text],
            cells[key],
            cells[expression],
            cells[tolerance],
            {name: cells[index] for name, index in extra if cells[index]} if extra else {},
            sheet=table.origin.sheet,
        )

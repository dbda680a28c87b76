"""A bank as its file holds it, and the way from tables to one."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice

from slovka_core.errors import SlovkaError
from slovka_core.exercise import Column, Exercise
from slovka_core.messages import Message, message
from slovka_producer.readers.english_numbers import number_style
from slovka_producer.readers.exercises import read_exercises
from slovka_producer.readers.notes import cause_of, quoted
from slovka_producer.readers.options import ReadOptions
from slovka_producer.readers.origin import Origin
from slovka_producer.readers.roles import (
    FIELDS,
    chosen_columns,
    filled_cells,
    is_named,
    lay_out,
    own_results,
    role_of,
)
from slovka_producer.readers.table import Table, TableRow
from slovka_producer.readers.words import is_exercise

_SAMPLE = 500
_LABEL = re.compile(r"[0-9]{1,4}[a-z]?[.)]?")


@dataclass(frozen=True, slots=True)
class Bank:
    # In the file's order; later rows may bring more `extra` names. Where sheets or files differ,
    # each role has one column, under the first name that it has, and all the extras are there.
    columns: list[Column]
    exercises: Iterator[Exercise]  # streams, once
    origins: list[Origin]  # one for each sheet of each file
    notes: list[Message]  # complete once the exercises have been read, as is the next field
    question_types: Counter[str] = field(default_factory=Counter)  # of Moodle's files
    unread_files: int = 0  # among several; the notes name them
    skipped: list[Message] = field(default_factory=list)  # each question that the notes count


def to_bank(tables: Sequence[Table], options: ReadOptions, notes: list[Message]) -> Bank:
    """One bank of all the tables that hold problems. `notes` are about their file."""
    sampled = [(table, list(islice(table.rows, _SAMPLE))) for table in tables]
    chosen = [pair for pair in sampled if _holds_problems(*pair, options)] or sampled[:1]
    read = [table for table, _ in chosen]
    if others := [table.origin.sheet for table in tables if not any(table is t for t in read)]:
        notes.append(message("files.other_sheets", names=quoted(others)))

    def about(table: Table, note: Message) -> Message:
        place = message("files.sheet", name=quoted([table.origin.sheet]))
        return message("files.about", place=place, note=note) if len(read) > 1 else note

    banks = []
    for table, head in chosen:
        try:
            banks.append(_table_bank(table, head, _options_for(table, read, options)))
        except SlovkaError as error:
            raise SlovkaError(about(table, cause_of(error))) from None

    def exercises() -> Iterator[Exercise]:
        for table, bank in zip(read, banks, strict=True):
            yield from bank.exercises
            notes.extend(about(table, note) for note in bank.notes)

    origins = [origin for bank in banks for origin in bank.origins]
    return Bank(joined_columns(bank.columns for bank in banks), exercises(), origins, notes)


def joined_columns(layouts: Iterable[Sequence[Column]]) -> list[Column]:
    columns: dict[tuple[str, str], Column] = {}
    for column in chain.from_iterable(layouts):
        columns.setdefault((column.role, column.name if column.role == "extra" else ""), column)
    # "Otázka" may be one sheet's text, and another's second column.
    extras = {column.name for column in columns.values() if column.role == "extra"}
    return [
        Column(f"{name} ({role})" if role != "extra" and name in extras else name, role)
        for name, role in columns.values()
    ]


def _holds_problems(table: Table, head: list[TableRow], options: ReadOptions) -> bool:
    """A cover is headed "Slovní úloha" too, and a sheet of points has a column "Úloha"."""
    chosen = options.text_column
    if chosen and (is_named(table.header, chosen) or options.header_row is not None):
        return True
    roles = list(map(role_of, table.header))
    columns = (index for index, role in enumerate(roles) if role == "text")
    texts = [text for index in columns for text in filled_cells(head, index)]
    if "key" in roles or (options.key_column and len(table.header) > 1):
        return not all(map(_LABEL.fullmatch, texts))
    return any(map(is_exercise, texts))


def _options_for(table: Table, tables: Sequence[Table], options: ReadOptions) -> ReadOptions:
    """A column that is named for some sheets need not be on all of them."""
    for role, name in chosen_columns(options).items():
        if not is_named(table.header, name) and any(is_named(t.header, name) for t in tables):
            unset: dict[str, None] = {f"{role}_column": None}
            options = replace(options, **unset)
    return options


def _table_bank(table: Table, head: list[TableRow], options: ReadOptions) -> Bank:
    header, sample = table.header, [row for row in head if not row.unreadable]
    layout = lay_out(table, sample, options)
    positions = layout.positions
    roles = {index: role for role, index in positions.items()}
    columns = [Column(name, roles.get(index, "extra")) for index, name in enumerate(header)]
    others = [name for index, name in enumerate(header) if index not in (*roles, *layout.pieces)]
    if results := [name for name in own_results(header) if name in others]:
        table.notes.append(message("files.own_results", names=quoted(results)))
    elif others and not (options.key_column or {"key", "expression"} & positions.keys()):
        table.notes.append(message("files.no_key_column", names=quoted(others)))
    names = {role: header[positions[role]] for role in FIELDS if role in positions}
    origin = replace(
        table.origin,
        positions=positions,
        names=names | {"text": " + ".join(header[index] for index in layout.pieces)},
        numbers_options=bool(layout.options and layout.options.keys_are_numbers),
    )
    ids = filled_cells(sample, positions["id"]) if "id" in positions else []
    style, has_numbered_ids = number_style(sample, layout, origin), any(map(str.isdecimal, ids))
    exercises = read_exercises(table, chain(head, table.rows), layout, style, has_numbered_ids)
    return Bank(columns, exercises, [origin], table.notes)

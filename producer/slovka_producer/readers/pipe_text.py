"""One problem a line: `text | answer | expression`, the last two optional."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import TextIO

from slovka_core.messages import Message, message
from slovka_producer.readers.decoding import read_lines, rewind, without_comments
from slovka_producer.readers.delimited import chosen_delimiter, split_typed
from slovka_producer.readers.limits import MAX_HEADER_ROW
from slovka_producer.readers.notes import Occurrences, quoted, refusal
from slovka_producer.readers.options import ReadOptions
from slovka_producer.readers.origin import Origin
from slovka_producer.readers.table import Table, TableRow, fit_rows
from slovka_producer.readers.words import is_exercise

_HEADER = ("text", "answer", "expression")
_KEY_OR_ID = re.compile(r"[^\W0-9]{0,3}-?[0-9][0-9.,]*(?: ?[^\W0-9]+)?")
# Columns pasted from a spreadsheet must not end up in the text, key and all.
_BEFORE_KEY = {
    "|": re.compile(r"\|"),
    "\t": re.compile(r'(?:^\w+|[^\W0-9][\W]{0,3})\t[ "]{0,3}\S'),
    ";": re.compile(r'(?:[?!"] {0,3}; {0,3}|[^\W0-9][.]?;)[ "]{0,3}-?[0-9]'),
    ",": re.compile(r'[?!"] {0,3},[ "]{0,3}-?[0-9]'),
}


def read_pipe_text(stream: TextIO, origin: Origin, options: ReadOptions) -> Table:
    separator = chosen_delimiter(options) or _separator(stream)
    header = list(_HEADER)
    notes: list[Message] = []
    rows = fit_rows(_rows(stream, separator, notes), header, len(header), notes)
    head = list(islice(rows, MAX_HEADER_ROW))
    if options.text_column is None and (shifted := _led_by_something_else(head)):
        raise refusal("text_not_first", cells=quoted(shifted.cells[:2]))
    problems = chain(_without_title(head, notes), rows)
    return Table(header, problems, replace(origin, delimiter=separator), notes)


def _led_by_something_else(head: list[TableRow]) -> TableRow | None:
    """`12 | Kolik…?` may begin with a key or with an id."""
    shifted = [
        row
        for row in head
        if _KEY_OR_ID.fullmatch(row.cells[0]) and any(map(is_exercise, row.cells[1:2]))
    ]
    return shifted[0] if 2 * len(shifted) > len(head) else None


def _separator(stream: TextIO) -> str:
    lines = [line for line in islice(read_lines(rewind(stream)), MAX_HEADER_ROW) if line.strip()]
    for separator, pattern in _BEFORE_KEY.items():
        if 2 * sum(bool(pattern.search(line)) for line in lines) >= len(lines):
            return separator
    return "|"


def _rows(stream: TextIO, separator: str, notes: list[Message]) -> Iterator[TableRow]:
    for number, line in without_comments(rewind(stream), notes):
        cells = split_typed(line, separator) if '"' in line else None
        yield TableRow(number, [cell.strip() for cell in cells or line.split(separator)])


def _without_title(head: list[TableRow], notes: list[Message]) -> list[TableRow]:
    """Lines that are no problem, above the first that is one."""
    problems = (i for i, row in enumerate(head) if any(row.cells[1:]) or is_exercise(row.cells[0]))
    start = next(problems, 0)
    titles = Occurrences()
    for row in head[:start]:
        titles.add(message("files.named_row", row=row.number, name=quoted(row.cells[:1])))
    notes += titles.note(message("files.headings"))
    return head[start:]

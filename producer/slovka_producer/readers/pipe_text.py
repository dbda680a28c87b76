"""One problem a line: `text | answer | expression`, the last two optional."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import TextIO

from slovka_producer.readers.decoding import read_lines, rewind
from slovka_producer.readers.delimited import chosen_delimiter
from slovka_producer.readers.limits import MAX_HEADER_ROW
from slovka_producer.readers.notes import Tally
from slovka_producer.readers.options import ReadOptions
from slovka_producer.readers.table import Row, Table, fit_rows

_HEADER = ("text", "answer", "expression")
_KEY_AFTER = {"\t": re.compile(r"\S\t+ *-?[0-9]"), ";": re.compile(r";-?[0-9]|[?.]; ?[0-9]+\s*$")}


def read_pipe_text(stream: TextIO, options: ReadOptions) -> Table:
    separator = chosen_delimiter(options) or _separator(stream)
    header = list(_HEADER)
    notes: list[str] = []
    rows = fit_rows(_rows(stream, separator, notes), header, len(header), notes)
    return Table(header, rows, {"delimiter": "tab" if separator == "\t" else separator}, notes)


def _separator(stream: TextIO) -> str:
    """Columns pasted from a spreadsheet must not end up in the text, key and all."""
    lines = [line for line in islice(read_lines(rewind(stream)), MAX_HEADER_ROW) if line.strip()]
    if not any("|" in line for line in lines):
        for separator, pattern in _KEY_AFTER.items():
            if 2 * sum(bool(pattern.search(line)) for line in lines) > len(lines):
                return separator
    return "|"


def _rows(stream: TextIO, separator: str, notes: list[str]) -> Iterator[Row]:
    comments = Tally()
    for number, line in enumerate(read_lines(rewind(stream)), 1):
        if line.startswith("#") and not line[1:2].isdecimal():
            comments.add(f"line {number}")
        else:
            yield Row(number, [cell.strip() for cell in line.split(separator)])
    notes += comments.note("Comments were skipped")

"""CSV and TSV, as spreadsheets save them and as people type them."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count
from typing import TextIO

from slovka_core.messages import message
from slovka_producer.readers.decoding import read_lines, rewind
from slovka_producer.readers.limits import MAX_HEADER_ROW, MAX_LINE_LENGTH, MAX_ROW_LINES
from slovka_producer.readers.notes import refusal
from slovka_producer.readers.options import ReadOptions
from slovka_producer.readers.origin import Origin
from slovka_producer.readers.table import (
    HeaderTest,
    Table,
    TableRow,
    find_header,
    read_head,
    to_table,
    unreadable_row,
)

_NAMES = {";": "semicolon", "\t": "tab", ",": "comma", "|": "pipe"}
_ONE_COLUMN = ";"  # its commas are only commas
_SAMPLE = 50_000
_LONG_CELL = re.compile(r'([^;,|"\t\r\n]{60})[^;,|"\t\r\n]+')  # takes CleverCSV quadratic time
_SPELLINGS = {name: sign for sign, name in _NAMES.items()} | {"\\t": "\t"}
DECLARATION = re.compile(r'"?sep=([^"\r\n])"?[;,\t]*\s*', re.I)
# Slovka's exports, like many others, put an apostrophe before a formula, and before the id 007.
_GUARDED = re.compile(r"'(?=\s*[-=+@＝＋＠－]|[\t\r]|[0-9][-+0-9eE]*\Z)")


def read_delimited(
    stream: TextIO, origin: Origin, options: ReadOptions, is_header: HeaderTest
) -> Table:
    delimiter, header = find_layout(stream, options, is_header)
    rows = split_rows(stream, delimiter, header)
    if delimiter == "|":  # typed with spaces on both sides
        rows = (replace(row, cells=[cell.strip() for cell in row.cells]) for row in rows)
    return to_table(rows, options.header_row, is_header, replace(origin, delimiter=delimiter))


def find_layout(
    stream: TextIO, options: ReadOptions, is_header: HeaderTest
) -> tuple[str, TableRow | None]:
    """The delimiter, and the header that it gives."""
    declared = DECLARATION.fullmatch(rewind(stream).readline(100))
    given = chosen_delimiter(options) or (declared[1] if declared else None)
    delimiter = given or _detect_delimiter(stream)
    head = read_head(split_rows(stream, delimiter), options.header_row)
    header = find_header(head, options.header_row, is_header)
    if header and len(header.cells) == 1 and not given:
        return _ONE_COLUMN, header
    return delimiter, header


def _detect_delimiter(stream: TextIO) -> str:
    import clevercsv  # slow to import, and a workbook does not need it

    start = rewind(stream).read(_SAMPLE).replace("\0", "")  # CleverCSV raises on it
    lines = _LONG_CELL.sub(r"\1", start).splitlines(keepends=True)
    sample = "".join(lines[: 2 * MAX_HEADER_ROW])
    dialect = clevercsv.Sniffer().sniff(sample, delimiters=list(_NAMES))
    return (dialect and dialect.delimiter) or _ONE_COLUMN


def delimiter_name(delimiter: str) -> str:
    return _NAMES.get(delimiter, delimiter)


def chosen_delimiter(options: ReadOptions) -> str | None:
    if options.delimiter is None:
        return None
    delimiter = _SPELLINGS.get(options.delimiter.lower(), options.delimiter)
    if len(delimiter) != 1 or delimiter in '"\r\n ':
        raise refusal("unknown_delimiter", names=", ".join(_NAMES.values()))
    return delimiter


def split_rows(
    stream: TextIO, delimiter: str, header: TableRow | None = None
) -> Iterator[TableRow]:
    """A row that fails gives back every line but its first, so an open quote swallows nothing."""
    width = len(header.cells) if header else 0
    is_spaced = header is not None and any(cell.startswith(" ") for cell in header.cells[1:])
    lines = read_lines(rewind(stream))
    first = next(lines, "")
    if not DECLARATION.fullmatch(first):  # Excel does not show that line as a row
        lines = chain([first], lines)
    given_back: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while len(taken) < MAX_ROW_LINES:
            line = given_back.popleft() if given_back else next(lines, None)
            if line is None:
                return
            taken.append(line)
            yield line

    reader = None
    for number in count(1):
        taken.clear()
        reader = reader or csv.reader(
            feed(), delimiter=delimiter, skipinitialspace=is_spaced, strict=True
        )
        try:
            cells = next(reader, None)
        except csv.Error:
            cells = None
        if not taken:
            return
        if cells is None or (len(taken) > 1 and _are_whole_rows(taken, delimiter, width)):
            given_back.extendleft(reversed(taken[1:]))
            reader = None
            yield _salvage(number, taken[0], delimiter)
        elif "'" in taken[0] or len(taken) > 1:
            yield TableRow(number, [cell[1:] if _GUARDED.match(cell) else cell for cell in cells])
        else:
            yield TableRow(number, cells)


def _are_whole_rows(lines: list[str], delimiter: str, width: int) -> bool:
    """Tells two stray quotes, rows apart, from a cell with line breaks."""
    boundary = re.escape(delimiter) + "(?! )"
    if delimiter == ",":
        boundary = "(?<![0-9]),(?! )|,(?![ 0-9])"
    filled = (line for line in lines if line.strip())
    return width > 1 and all(len(re.findall(boundary, line)) == width - 1 for line in filled)


def _salvage(number: int, line: str, delimiter: str) -> TableRow:
    if len(line) >= MAX_LINE_LENGTH - 1:
        return unreadable_row(number, line, message("files.long_line", limit=MAX_LINE_LENGTH))
    if (cells := split_typed(line, delimiter)) is None:
        return unreadable_row(number, line, message("files.open_quote"))
    return TableRow(number, cells)


def split_typed(line: str, delimiter: str) -> list[str] | None:
    """Quotes may wrap a cell or be part of it: `"Ahoj," řekla.;5`. None if one is left open."""
    sign = re.escape(delimiter)
    cell = re.compile(rf'(?: *"((?:[^"]++|"")*+)" *|((?:"[^"]*+"|(?!"))[^{sign}]*+))(?:{sign}|\Z)')
    line = line.rstrip("\r\n")
    cells: list[str] = []
    position = 0
    while position < len(line):
        if not (match := cell.match(line, position)):
            return None
        cells.append(match[2] if match[1] is None else match[1].replace('""', '"'))
        position = match.end()
    return cells

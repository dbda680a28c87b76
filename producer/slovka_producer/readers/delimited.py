"""CSV and TSV, as spreadsheets save them and as people type them."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count
from typing import TextIO

from slovka_core.errors import SlovkaError
from slovka_producer.readers.decoding import read_lines, rewind
from slovka_producer.readers.limits import MAX_LINE_LENGTH, MAX_ROW_LINES
from slovka_producer.readers.options import ReadOptions
from slovka_producer.readers.table import (
    HeaderTest,
    Row,
    Table,
    find_header,
    likeness,
    read_head,
    to_table,
    unreadable_row,
)

_NAMES = {";": "semicolon", "\t": "tab", ",": "comma", "|": "pipe"}
_SPELLINGS = {name: sign for sign, name in _NAMES.items()} | {"\\t": "\t"}
_DECLARATION = re.compile(r'"?sep=([^"\r\n])"?[;,\t]*\s*', re.I)
# Slovka's exports, like many others, put an apostrophe before a formula, and before the id 007.
_GUARDED = re.compile(r"'(?=\s*[-=+@＝＋＠－]|[\t\r]|[0-9][-+0-9eE]*\Z)")


def read_delimited(stream: TextIO, options: ReadOptions, is_header: HeaderTest) -> Table:
    delimiter, header = sniff(stream, options, is_header)
    is_spaced = header is not None and any(cell.startswith(" ") for cell in header.cells[1:])
    rows = _rows(stream, delimiter, len(header.cells) if header else 0, is_spaced)
    if delimiter == "|":  # typed with spaces on both sides
        rows = (replace(row, cells=[cell.strip() for cell in row.cells]) for row in rows)
    understood = {"delimiter": delimiter_name(delimiter)}
    return to_table(rows, options.header_row, is_header, understood)


def sniff(stream: TextIO, options: ReadOptions, is_header: HeaderTest) -> tuple[str, Row | None]:
    """The delimiter that gives the likeliest header, and that header."""
    declared = _DECLARATION.fullmatch(rewind(stream).readline(100))
    given = chosen_delimiter(options) or (declared and declared[1])
    trials = []
    for delimiter in given or _NAMES:
        head = read_head(_rows(stream, delimiter), options.header_row)
        header = find_header(head, options.header_row, is_header)
        widths = [len(row.cells) for row in head if len(row.cells) > 1]
        evenness = max(map(widths.count, widths), default=0)
        if header and len(header.cells) == 1:
            evenness = 0  # one column, whose commas are only commas
        score = likeness(header, is_header) if header else (0, False)
        trials.append(((score, evenness), delimiter, header))
    return max(trials, key=lambda trial: trial[0])[1:]


def delimiter_name(delimiter: str) -> str:
    return _NAMES.get(delimiter, delimiter)


def chosen_delimiter(options: ReadOptions) -> str | None:
    if options.delimiter is None:
        return None
    delimiter = _SPELLINGS.get(options.delimiter.lower(), options.delimiter)
    if len(delimiter) != 1 or delimiter in '"\r\n ':
        names = ", ".join(_NAMES.values())
        raise SlovkaError(f"--delimiter takes one sign, or one of these words: {names}.")
    return delimiter


def _rows(stream: TextIO, delimiter: str, width: int = 0, is_spaced: bool = False) -> Iterator[Row]:
    """A row that fails gives back every line but its first, so an open quote swallows nothing."""
    lines = read_lines(rewind(stream))
    first = next(lines, "")
    if not _DECLARATION.fullmatch(first):  # Excel does not show that line as a row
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
            yield Row(number, [cell[1:] if _GUARDED.match(cell) else cell for cell in cells])
        else:
            yield Row(number, cells)


def _are_whole_rows(lines: list[str], delimiter: str, width: int) -> bool:
    """Tells two stray quotes, rows apart, from a cell with line breaks."""
    boundary = re.escape(delimiter) + "(?! )"
    if delimiter == ",":
        boundary = "(?<![0-9]),(?! )|,(?![ 0-9])"
    filled = (line for line in lines if line.strip())
    return width > 1 and all(len(re.findall(boundary, line)) == width - 1 for line in filled)


def _salvage(number: int, line: str, delimiter: str) -> Row:
    if len(line) >= MAX_LINE_LENGTH - 1:
        return unreadable_row(number, line, f"The line is over {MAX_LINE_LENGTH:,} characters.")
    if (cells := split_typed(line, delimiter)) is None:
        return unreadable_row(number, line, "A quote is opened and never closed.")
    return Row(number, cells)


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

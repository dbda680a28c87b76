"""Keys in CSV, TSV and plain text."""

import io
import re
from collections.abc import Iterator, Sequence

from slovka_producer.readers import Origin
from slovka_producer.readers.delimited import DECLARATION, split_rows
from slovka_producer.readers.formats import Format
from slovka_producer.writers.splices import (
    NO_KEY_CELL,
    NOT_WRITTEN,
    KeyChange,
    Patch,
    Span,
    Splice,
    cell_key,
    count_lines,
    line_spans,
)

_FORMULA = re.compile(r"[=+@＝＋＠－].|-[^0-9]|-.*[(|!]", re.S)
_ENGLISH_NUMBER = re.compile(r"[0-9]\.[0-9]|[1-9],[0-9]{3}(?![0-9])")
_DECIMAL_COMMA = re.compile(r"(?<![0-9])0,[0-9]|[0-9],(?![0-9]{3}(?![0-9]))[0-9]")


def patch_text(text: str, origin: Origin, changes: Sequence[KeyChange]) -> Iterator[Patch]:
    lines = line_spans(text)
    for change in changes:
        yield _patch(text, lines[change.exercise.row - 1], origin, change.key)


def patch_csv(text: str, origin: Origin, changes: Sequence[KeyChange]) -> Iterator[Patch]:
    records, keys = _records(text, origin)
    # One decimal comma would make the whole file read as Czech.
    is_english = origin.delimiter != ";" and _ENGLISH_NUMBER.search(keys)
    has_points = is_english and not _DECIMAL_COMMA.search(keys)
    for change in changes:
        key = cell_key(change, origin)
        key = re.sub("(?<=[0-9]),(?=[0-9])", ".", key) if has_points else key
        yield _patch(text, records[change.exercise.row - 1], origin, key)


def _records(text: str, origin: Origin) -> tuple[list[Span], str]:
    """Where each row stands as the reader counts them, and all their keys as written."""
    stream, delimiter = io.StringIO(text, newline=""), origin.delimiter or ";"
    unsplit = split_rows(stream, delimiter)
    header = origin.header_row and next(r for r in unsplit if r.number == origin.header_row)
    lines = line_spans(text)
    line = int(DECLARATION.fullmatch(lines[0].of(text)) is not None)
    records, keys, column = [], [], origin.key_column or 0
    for row in split_rows(stream, delimiter, header or None):
        first, line = line, line + count_lines(" ".join(row.cells))
        records.append(Span(lines[first].start, lines[line - 1].end))
        keys += row.cells[column : column + 1]
    return records, " | ".join(keys)


def _patch(text: str, record: Span, origin: Origin, key: str) -> Patch:
    column, delimiter = origin.key_column, origin.delimiter or ";"
    if column is None:
        return NO_KEY_CELL
    cells = _cells(text, record, delimiter)
    if origin.format is not Format.TEXT and _FORMULA.match(key):
        key = f"'{key}"
    old = cells[column].stripped(text) if column < len(cells) else Span(record.end, record.end)
    if origin.format is Format.TEXT and count_lines(key) > 1:
        return NOT_WRITTEN
    if old.of(text).startswith('"') or re.search(f'[{re.escape(delimiter)}"\r\n]', key):
        key = '"{}"'.format(key.replace('"', '""'))
    missing = max(column + 1 - len(cells), 0)
    return [Splice(old, (" | " if delimiter == "|" else delimiter) * missing + key)]


def _cells(text: str, record: Span, delimiter: str) -> list[Span]:
    sign = re.escape(delimiter)
    cell = re.compile(rf' *"(?:[^"]++|"")*+" *(?={sign}|\Z)|(?:"[^"]*+")?[^{sign}]*+')
    cells, position = [], record.start
    while position <= record.end and (found := cell.match(text, position, record.end)):
        cells.append(Span(*found.span()))
        position = found.end() + 1
    return cells

"""Opens a file with the reader that its format calls for."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from errno import errorcode
from functools import partial
from pathlib import Path
from typing import BinaryIO, TextIO, TypeVar

from slovka_core.errors import SlovkaError
from slovka_core.messages import message
from slovka_producer.readers.bank import Bank, to_bank
from slovka_producer.readers.decoding import open_text, rewind
from slovka_producer.readers.delimited import find_layout, read_delimited
from slovka_producer.readers.formats import (
    WORKBOOKS,
    Format,
    chosen_format,
    text_format,
    workbook_format,
)
from slovka_producer.readers.gift import read_gift
from slovka_producer.readers.json_rows import read_json
from slovka_producer.readers.limits import MAX_FILE, MEGABYTE
from slovka_producer.readers.moodle import quiz_bank
from slovka_producer.readers.moodle_xml import read_moodle_xml
from slovka_producer.readers.notes import cause_of, quoted, refusal
from slovka_producer.readers.options import ReadOptions
from slovka_producer.readers.origin import Origin
from slovka_producer.readers.pipe_text import read_pipe_text
from slovka_producer.readers.roles import header_score
from slovka_producer.readers.table import HeaderTest, Table
from slovka_producer.readers.workbooks import read_workbook

_T = TypeVar("_T")
_SAMPLE = 20_000
_SYSTEM_ERRORS = {FileNotFoundError: "missing", PermissionError: "forbidden"}
_QUIZZES = {Format.MOODLE: read_moodle_xml, Format.GIFT: read_gift}


@contextmanager
def open_bank(path: Path, options: ReadOptions) -> Iterator[Bank]:
    """Raises SlovkaError for a file that cannot be read, on opening or on reaching the damage."""
    with _open(path) as file:
        with naming(path):
            content = _read(file, path, options, partial(header_score, options=options))
            bank = content if isinstance(content, Bank) else to_bank(content, options)
        yield replace(bank, exercises=_named_errors(bank.exercises, path))


@contextmanager
def open_table(path: Path, options: ReadOptions, is_header: HeaderTest) -> Iterator[Table]:
    """Any tabular format. `is_header` finds the header among titles and sheets."""
    with _open(path) as file:
        with naming(path):
            tables = _read(file, path, options, is_header)
            if isinstance(tables, Bank):
                raise refusal("not_a_table")
            if len(tables) > 1:
                raise refusal("several_tables", names=quoted([t.origin.sheet for t in tables]))
        yield replace(tables[0], rows=_named_errors(tables[0].rows, path))


def _read(
    file: BinaryIO, path: Path, options: ReadOptions, is_header: HeaderTest
) -> list[Table] | Bank:
    chosen = chosen_format(options.format)
    if workbook := workbook_format(file.read(200)):
        return read_workbook(file, workbook, options, is_header)
    if chosen in WORKBOOKS:
        raise refusal("other_format", format=chosen.upper())
    stream = open_text(file, options.encoding)
    found = chosen or text_format(path, stream.read(_SAMPLE))
    if not chosen and found is Format.TEXT and _has_header(stream, options, is_header):
        found = Format.CSV
    origin = Origin(found, encoding=stream.encoding)
    if found in _QUIZZES:
        return quiz_bank(_QUIZZES[found](rewind(stream)), origin)
    if found in (Format.JSON, Format.JSONL):
        return [read_json(stream, origin, options, is_header)]
    if found is Format.TEXT:
        return [read_pipe_text(stream, origin, options)]
    return [read_delimited(stream, origin, options, is_header)]


def _has_header(stream: TextIO, options: ReadOptions, is_header: HeaderTest) -> bool:
    """Excel's "Unicode text" is a table, while a lone "Slovní úloha" is only a title."""
    header = find_layout(stream, options, is_header)[1]
    return bool(options.header_row) or (header is not None and len(header.cells) > 1)


def _open(path: Path) -> BinaryIO:
    with naming(path):
        if path.exists() and not path.is_file():
            raise refusal("not_a_file")
        if not (size := path.stat().st_size):
            raise refusal("empty")
        if size > MAX_FILE:
            raise refusal("too_large", limit=MAX_FILE // MEGABYTE)
        return path.open("rb")


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """The readers say what is wrong; this says with which file."""
    try:
        yield
    except OSError as error:
        name = _SYSTEM_ERRORS.get(type(error), "system_error")
        cause = message(f"files.{name}", code=errorcode.get(error.errno or 0, "?"))
        raise refusal("cannot_read", path=str(path), cause=cause) from error
    except SlovkaError as error:
        raise refusal("cannot_read", path=str(path), cause=cause_of(error)) from error


def _named_errors(items: Iterator[_T], path: Path) -> Iterator[_T]:
    with naming(path):
        yield from items

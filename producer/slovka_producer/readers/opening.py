"""Opens a file with the reader that its format calls for."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from errno import errorcode
from functools import partial
from pathlib import Path
from typing import BinaryIO, TextIO, TypeVar

from slovka_core.errors import SlovkaError
from slovka_core.messages import Message, message
from slovka_producer.readers.bank import Bank, to_bank
from slovka_producer.readers.decoding import open_text, rewind
from slovka_producer.readers.delimited import find_layout, read_delimited
from slovka_producer.readers.formats import (
    PACKED,
    Format,
    chosen_format,
    packed_format,
    text_format,
)
from slovka_producer.readers.json_rows import read_json
from slovka_producer.readers.limits import MAX_FILE, MEGABYTE
from slovka_producer.readers.notes import cause_of, quoted, refusal
from slovka_producer.readers.options import ReadOptions
from slovka_producer.readers.origin import Origin
from slovka_producer.readers.pipe_text import read_pipe_text
from slovka_producer.readers.quiz.gift import read_gift
from slovka_producer.readers.quiz.moodle_xml import read_moodle_xml
from slovka_producer.readers.quiz.questions import quiz_bank
from slovka_producer.readers.roles import header_score
from slovka_producer.readers.table import HeaderTest, Table

_T = TypeVar("_T")
_SAMPLE = 20_000
_SYSTEM_ERRORS = {FileNotFoundError: "missing", PermissionError: "forbidden"}
_QUIZZES = {Format.MOODLE: read_moodle_xml, Format.GIFT: read_gift}


@contextmanager
def open_file(path: Path, options: ReadOptions, name: str | None = None) -> Iterator[Bank]:
    """One file as a bank. Its refusals call it `name`, or else by its path."""
    notes: list[Message] = []
    with _open(path, name or path) as file:
        with naming(name or path):
            content = _read(file, path, options, partial(header_score, options=options), notes)
            bank = content if isinstance(content, Bank) else to_bank(content, options, notes)
        yield replace(bank, exercises=_named_errors(bank.exercises, name or path))


@contextmanager
def open_table(path: Path, options: ReadOptions, is_header: HeaderTest) -> Iterator[Table]:
    """Any tabular format. `is_header` finds the header among titles and sheets."""
    notes: list[Message] = []
    with _open(path, path) as file:
        with naming(path):
            tables = _read(file, path, options, is_header, notes)
            if isinstance(tables, Bank):
                raise refusal("not_a_table")
            table, *rivals = [table for table in tables if len(table.header) > 1] or tables
            if rivals:
                names = quoted([one.origin.sheet for one in (table, *rivals)])
                raise refusal("several_tables", names=names)
        if others := [one.origin.sheet for one in tables if one is not table]:
            notes.append(message("files.other_sheets", names=quoted(others)))
        table.notes[:0] = notes
        yield replace(table, rows=_named_errors(table.rows, path))


@contextmanager
def open_tables(path: Path, options: ReadOptions, is_header: HeaderTest) -> Iterator[list[Table]]:
    """Every table that has a header, for a person to choose from. Moodle's files have none."""
    with _open(path, path) as file:
        content = _read(file, path, options, is_header, [])
        yield [] if isinstance(content, Bank) else content


def _read(
    file: BinaryIO, path: Path, options: ReadOptions, is_header: HeaderTest, notes: list[Message]
) -> list[Table] | Bank:
    chosen, packed = chosen_format(options.format), packed_format(file)
    # These two are slow to import, and most commands read no such file.
    if packed is Format.DOCX:
        from slovka_producer.readers.word.worksheet import read_word

        return read_word(file, options, is_header, notes)
    if packed:
        from slovka_producer.readers.workbook.sheets import read_workbook

        return read_workbook(file, packed, options, is_header, notes)
    if chosen in PACKED:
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


def _open(path: Path, name: Path | str) -> BinaryIO:
    with naming(name):
        if path.exists() and not path.is_file():
            raise refusal("not_a_file")
        if not (size := path.stat().st_size):
            raise refusal("empty")
        if size > MAX_FILE:
            raise refusal("too_large", limit=MAX_FILE // MEGABYTE)
        return path.open("rb")


@contextmanager
def naming(path: Path | str) -> Iterator[None]:
    """The readers say what is wrong; this says with which file."""
    try:
        yield
    except OSError as error:
        name = _SYSTEM_ERRORS.get(type(error), "system_error")
        cause = message(f"files.{name}", code=errorcode.get(error.errno or 0, "?"))
        raise refusal("cannot_read", path=str(path), cause=cause) from error
    except SlovkaError as error:
        raise refusal("cannot_read", path=str(path), cause=cause_of(error)) from error


def _named_errors(items: Iterator[_T], path: Path | str) -> Iterator[_T]:
    with naming(path):
        yield from items

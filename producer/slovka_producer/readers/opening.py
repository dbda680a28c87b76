"""Opens a file with the reader that its format calls for."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import BinaryIO, TextIO, TypeVar

from slovka_core.errors import SlovkaError
from slovka_producer.readers.bank import Bank, to_bank
from slovka_producer.readers.decoding import open_text, rewind
from slovka_producer.readers.delimited import read_delimited, sniff
from slovka_producer.readers.formats import (
    WORKBOOKS,
    Format,
    chosen_format,
    text_format,
    workbook_format,
)
from slovka_producer.readers.gift import read_gift
from slovka_producer.readers.json_rows import read_json
from slovka_producer.readers.moodle import Question, quiz_bank
from slovka_producer.readers.moodle_xml import read_moodle_xml
from slovka_producer.readers.notes import quoted
from slovka_producer.readers.options import ReadOptions
from slovka_producer.readers.pipe_text import read_pipe_text
from slovka_producer.readers.roles import header_score
from slovka_producer.readers.table import HeaderTest, Table
from slovka_producer.readers.workbooks import read_workbook

_T = TypeVar("_T")
_SAMPLE = 20_000
_QUIZZES = {Format.MOODLE: read_moodle_xml, Format.GIFT: read_gift}


@contextmanager
def open_bank(path: Path, options: ReadOptions) -> Iterator[Bank]:
    """Raises SlovkaError for a file that cannot be read, on opening or on reaching the damage."""
    with _open(path) as file:
        with _naming(path):
            content, understood = _read(file, path, options, partial(header_score, options=options))
            bank = to_bank(content, options) if isinstance(content, list) else quiz_bank(content)
        _put_first(understood, bank.understood)
        yield replace(bank, exercises=_named_errors(bank.exercises, path))


@contextmanager
def open_table(path: Path, options: ReadOptions, is_header: HeaderTest) -> Iterator[Table]:
    """Any tabular format. `is_header` finds the header among titles, delimiters and sheets."""
    with _open(path) as file:
        with _naming(path):
            tables, understood = _read(file, path, options, is_header)
            if not isinstance(tables, list):
                raise SlovkaError("it holds Moodle questions, and a table is needed here.")
            if len(tables) > 1:
                names = quoted([table.sheet for table in tables])
                raise SlovkaError(f"the sheets {names} each hold a table. Choose one with --sheet.")
            table = tables[0]
        _put_first(understood, table.understood)
        yield replace(table, rows=_named_errors(table.rows, path))


def _read(
    file: BinaryIO, path: Path, options: ReadOptions, is_header: HeaderTest
) -> tuple[list[Table] | Iterator[Question], dict[str, str]]:
    chosen = chosen_format(options.format)
    if workbook := workbook_format(file.read(200)):
        return read_workbook(file, workbook, options, is_header), {"format": workbook}
    if chosen in WORKBOOKS:
        raise SlovkaError(f"it is not an {chosen.upper()} workbook. Leave out --format.")
    stream = open_text(file, options.encoding)
    found = chosen or text_format(path, stream.read(_SAMPLE))
    if not chosen and found is Format.TEXT and _has_header(stream, options, is_header):
        found = Format.CSV
    understood = {"format": found.value, "encoding": stream.encoding}
    if found in _QUIZZES:
        return _QUIZZES[found](rewind(stream)), understood
    if found in (Format.JSON, Format.JSONL):
        return [read_json(stream, options, is_header, found is Format.JSONL)], understood
    if found is Format.TEXT:
        return [read_pipe_text(stream, options)], understood
    return [read_delimited(stream, options, is_header)], understood


def _has_header(stream: TextIO, options: ReadOptions, is_header: HeaderTest) -> bool:
    """Excel's "Unicode text" is a table, while a lone "Slovní úloha" is only a title."""
    header = sniff(stream, options, is_header)[1]
    return bool(options.header_row) or (header is not None and len(header.cells) > 1)


def _put_first(facts: dict[str, str], understood: dict[str, str]) -> None:
    """In place, because a reader may add to its own as it goes."""
    merged = {name: str(fact) for name, fact in (facts | understood).items()}
    understood.clear()
    understood.update(merged)


def _open(path: Path) -> BinaryIO:
    with _naming(path):
        if path.exists() and not path.is_file():
            raise SlovkaError("it is a folder or a pipe. Give a file.")
        if not path.stat().st_size:
            raise SlovkaError("it is empty.")
        return path.open("rb")


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """The readers say what is wrong; this says with which file."""
    try:
        yield
    except OSError as error:
        reason = error.strerror or error
        raise SlovkaError(f"Cannot read {path}: {reason}. Check the path.") from error
    except SlovkaError as error:
        raise SlovkaError(f"Cannot read {path}: {error}") from error


def _named_errors(items: Iterator[_T], path: Path) -> Iterator[_T]:
    with _naming(path):
        yield from items

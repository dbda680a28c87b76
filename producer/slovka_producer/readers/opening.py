"""Opens a file with the reader that its content, its name or `--format` calls for."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import BinaryIO, TypeVar

from slovka_core.errors import SlovkaError
from slovka_producer.readers.bank import Bank, to_bank
from slovka_producer.readers.decoding import open_text
from slovka_producer.readers.delimited import read_delimited
from slovka_producer.readers.json_rows import read_json
from slovka_producer.readers.options import ReadOptions
from slovka_producer.readers.pipe_text import read_pipe_text
from slovka_producer.readers.roles import header_score
from slovka_producer.readers.table import HeaderTest, Table

_T = TypeVar("_T")


@contextmanager
def open_bank(path: Path, options: ReadOptions) -> Iterator[Bank]:
    with _open(path) as file:
        with _naming(path):
            table = _read_table(file, path, options, partial(header_score, options=options))
            bank = to_bank(table, options)
        yield replace(bank, exercises=_named_errors(bank.exercises, path))


@contextmanager
def open_table(path: Path, options: ReadOptions, is_header: HeaderTest) -> Iterator[Table]:
    """Any tabular format. `is_header` finds the header among titles, delimiters and sheets."""
    with _open(path) as file:
        with _naming(path):
            table = _read_table(file, path, options, is_header)
        yield replace(table, rows=_named_errors(table.rows, path))


def _read_table(file: BinaryIO, path: Path, options: ReadOptions, is_header: HeaderTest) -> Table:
    stream = open_text(file, options.encoding)
    name = options.format or path.suffix[1:].lower()
    if name in ("json", "jsonl"):
        table = read_json(stream, options, is_header, name == "jsonl")
    elif name == "txt":
        table = read_pipe_text(stream, options)
    else:
        table = read_delimited(stream, options, is_header)
    return replace(
        table, understood={"format": name, "encoding": stream.encoding} | table.understood
    )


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

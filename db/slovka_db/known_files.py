"""Knows the files that Slovka has read or written, so that no output replaces somebody's work.

Only hashes are kept, so nothing of an answer sheet or of its name reaches the database.
"""

import hashlib
import os
from pathlib import Path

import sqlalchemy as sa

from slovka_db.database import Database
from slovka_db.schema import input_files, written_files


def remember_input(database: Database, path: Path) -> None:
    _remember(database, input_files, hash=_content(path))


def was_input(database: Database, path: Path) -> bool:
    """Read as a bank or an answer sheet, wherever it has moved since."""
    return _is_known(database, input_files, hash=_content(path))


def remember_written(database: Database, path: Path) -> None:
    _remember(database, written_files, hash=_content(path), place=_place(path))


def is_as_written(database: Database, path: Path) -> bool:
    return _is_known(database, written_files, hash=_content(path))


def was_edited(database: Database, path: Path) -> bool:
    """Slovka has written to this place, but never what is there now."""
    was_written = _is_known(database, written_files, place=_place(path))
    return was_written and not is_as_written(database, path)


def _remember(database: Database, table: sa.Table, **hashes: str) -> None:
    with database.exclusive() as connection:
        connection.execute(sa.delete(table).filter_by(**hashes))
        connection.execute(sa.insert(table).values(**hashes))


def _is_known(database: Database, table: sa.Table, **hashes: str) -> bool:
    with database.read() as connection:
        return connection.execute(sa.select(table).filter_by(**hashes).limit(1)).first() is not None


def _content(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _place(path: Path) -> str:
    return hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()

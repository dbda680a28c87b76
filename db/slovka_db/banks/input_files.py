"""Knows the files that were read as a bank or an answer sheet, wherever they have moved.

Only a hash of the whole file is kept, so nothing of an answer sheet reaches the database.
"""

import hashlib
from pathlib import Path

import sqlalchemy as sa

from slovka_db.database import Database
from slovka_db.schema import input_files


def remember_input(database: Database, path: Path) -> None:
    content = _hash(path)
    with database.exclusive() as connection:
        if not _is_known(connection, content):
            connection.execute(sa.insert(input_files).values(hash=content))


def was_input(database: Database, path: Path) -> bool:
    content = _hash(path)
    with database.read() as connection:
        return _is_known(connection, content)


def _is_known(connection: sa.Connection, content: str) -> bool:
    return bool(connection.scalar(sa.select(sa.exists().where(input_files.c.hash == content))))


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()

"""Knows the corrected files that nobody has edited since, which a newer one may replace."""

import hashlib
from pathlib import Path

import sqlalchemy as sa

from slovka_db.database import Database
from slovka_db.schema import fixed_files


def remember_fixed(database: Database, path: Path) -> None:
    content = _hash(path)
    with database.exclusive() as connection:
        connection.execute(sa.delete(fixed_files).filter_by(hash=content))
        connection.execute(sa.insert(fixed_files).values(hash=content))


def is_as_fixed(database: Database, path: Path) -> bool:
    query = sa.select(fixed_files).filter_by(hash=_hash(path))
    with database.read() as connection:
        return connection.execute(query).first() is not None


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()

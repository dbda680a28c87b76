"""Model bundles by content hash, so that workers need no shared disk."""

from collections.abc import Callable

import sqlalchemy as sa

from slovka_core.errors import SlovkaError
from slovka_db.database import Database
from slovka_db.schema import model_checks, models, training_rows


def store_model(database: Database, model_hash: str, bundle: Callable[[], bytes]) -> None:
    """`bundle` is called only if the model is new."""
    with database.exclusive() as connection:
        if connection.scalar(sa.select(models.c.hash).where(models.c.hash == model_hash)) is None:
            connection.execute(sa.insert(models).values(hash=model_hash, bundle=bundle()))


def hashes_starting_with(database: Database, prefix: str) -> list[str]:
    query = sa.select(models.c.hash).where(models.c.hash.startswith(prefix, autoescape=True))
    with database.read() as connection:
        return list(connection.scalars(query))


def fetch_model(database: Database, model_hash: str) -> bytes:
    with database.read() as connection:
        query = sa.select(models.c.bundle).where(models.c.hash == model_hash)
        bundle: bytes | None = connection.scalar(query)
    if bundle is None:
        raise SlovkaError(f"The model {model_hash[:12]} is not stored. See `slovka models list`.")
    return bundle


def store_training_rows(database: Database, model_hash: str, rows: bytes) -> None:
    """They stay here, for upgrading the model, and never travel with its bundle."""
    with database.exclusive() as connection:
        connection.execute(sa.delete(training_rows).where(training_rows.c.model == model_hash))
        connection.execute(sa.insert(training_rows).values(model=model_hash, packed=rows))


def fetch_training_rows(database: Database, model_hash: str) -> bytes | None:
    query = sa.select(training_rows.c.packed).where(training_rows.c.model == model_hash)
    with database.read() as connection:
        rows: bytes | None = connection.scalar(query)
    return rows


def has_passed_check(database: Database, model_hash: str, code: str) -> bool:
    with database.read() as connection:
        return _has_passed(connection, model_hash, code)


def record_passed_check(database: Database, model_hash: str, code: str) -> None:
    with database.exclusive() as connection:
        if not _has_passed(connection, model_hash, code):
            connection.execute(sa.insert(model_checks).values(model=model_hash, code=code))


def _has_passed(connection: sa.Connection, model_hash: str, code: str) -> bool:
    query = sa.select(model_checks).filter_by(model=model_hash, code=code)
    return connection.execute(query).first() is not None

"""Model bundles by content hash, so that workers need no shared disk."""

from collections.abc import Callable

import sqlalchemy as sa

from slovka_core.errors import SlovkaError
from slovka_db.database import Database
from slovka_db.schema import models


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

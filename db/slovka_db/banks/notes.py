"""What the reader had to say about a bank's file, such as the questions that it skipped."""

from collections.abc import Sequence

import msgspec
import sqlalchemy as sa

from slovka_core.messages import Message
from slovka_db.database import Database
from slovka_db.schema import bank_versions


def store_notes(database: Database, version_id: int, notes: Sequence[Message]) -> None:
    update = sa.update(bank_versions).where(bank_versions.c.id == version_id)
    with database.write() as connection:
        connection.execute(update.values(notes=msgspec.json.encode(notes).decode()))


def read_notes(database: Database, version_id: int) -> list[Message]:
    query = sa.select(bank_versions.c.notes).where(bank_versions.c.id == version_id)
    with database.read() as connection:
        return msgspec.json.decode(connection.scalar(query) or "[]", type=list[Message])

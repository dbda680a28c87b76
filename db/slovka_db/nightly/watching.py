"""The banks that the nightly job grades."""

import sqlalchemy as sa

from slovka_db.banks.versions import latest_version
from slovka_db.database import Database
from slovka_db.dialects import NOW
from slovka_db.schema import banks, watched_banks


def watched_since(database: Database) -> dict[str, float]:
    """By the bank's name."""
    query = sa.select(banks.c.name, watched_banks.c.since).join_from(watched_banks, banks)
    with database.read() as connection:
        return {bank.name: bank.since for bank in connection.execute(query)}


def set_watched(database: Database, name: str, is_watched: bool) -> None:
    latest_version(database, name)  # refuses an unknown name
    with database.exclusive() as connection:
        bank_id = connection.scalar(sa.select(banks.c.id).where(banks.c.name == name))
        its_row = watched_banks.c.bank_id == bank_id
        if not is_watched:
            connection.execute(sa.delete(watched_banks).where(its_row))
        elif not connection.scalar(sa.select(sa.exists().where(its_row))):
            connection.execute(sa.insert(watched_banks).values(bank_id=bank_id, since=NOW))

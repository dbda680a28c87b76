"""Replies, stored by text, model and prompt, so that nothing is paid for twice."""

import msgspec
import sqlalchemy as sa

from slovka_core.opinions.replies import Reply
from slovka_db.database import Database
from slovka_db.schema import replies


def stored_reply(database: Database, prompt: str) -> Reply | None:
    with database.read() as connection:
        found = connection.scalar(sa.select(replies.c.reply).filter_by(prompt=prompt))
    return msgspec.json.decode(found, type=Reply) if found else None


def store_reply(database: Database, prompt: str, reply: Reply) -> None:
    """As JSON, which spells out the characters that PostgreSQL cannot hold."""
    with database.exclusive() as connection:
        connection.execute(sa.delete(replies).filter_by(prompt=prompt))
        written = msgspec.json.encode(reply).decode()
        connection.execute(sa.insert(replies).values(prompt=prompt, reply=written))

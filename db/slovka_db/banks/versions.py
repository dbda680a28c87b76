"""Banks and their versions. An import shows as a whole or not at all."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from slovka_core.errors import SlovkaError, UnavailableError
from slovka_core.exercise import Column, Exercise
from slovka_core.grading.validation import text_identity
from slovka_db.banks.duplicates import mark_duplicates
from slovka_db.database import Database
from slovka_db.dialects import NOW, insert_many
from slovka_db.owners import is_gone, this_process
from slovka_db.schema import bank_versions, banks, problems

# Small enough that an import never keeps SQLite's one write lock from the workers for long.
_BATCH = 2000
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class BankVersion(NamedTuple):
    id: int
    bank: str
    number: int
    total: int


def import_bank(
    database: Database,
    name: str,
    source: str,
    columns: Sequence[Column],
    exercises: Iterable[Exercise],
) -> BankVersion:
    """Stores a new version, or returns the latest one if nothing has changed."""
    _discard_abandoned(database)
    layout = msgspec.json.encode([(_storable(column.name), column.role) for column in columns])
    with database.write() as connection:
        version_id: int = connection.execute(
            sa.insert(bank_versions).returning(bank_versions.c.id),
            {"source": _storable(source), "columns": layout.decode()}
            | {
                "total": 0,
                "owner": this_process(),
                "touched_at": connection.scalar(sa.select(NOW)),
            },
        ).scalar_one()
    try:
        content_hash, total = _copy(database, version_id, layout, exercises)
        if not total:
            raise SlovkaError(f"{source} holds no problems. `slovka check` shows how it is read.")
        mark_duplicates(database, version_id)
        return _publish(database, _storable(name), version_id, content_hash, total)
    finally:
        # If this fails too, as on a full disk, the next import clears the rows away.
        with suppress(UnavailableError):
            _discard_unpublished(database, version_id)


def latest_version(database: Database, name: str) -> BankVersion:
    versions = latest_versions(database)
    for version in versions:
        if version.bank == name:
            return version
    known = ", ".join(version.bank for version in versions[:20]) or "none yet"
    raise SlovkaError(f"There is no bank named {name!r}; grade it first. Banks: {known}.")


def latest_versions(database: Database) -> list[BankVersion]:
    newer = bank_versions.alias()
    latest = sa.select(sa.func.max(newer.c.number)).where(newer.c.bank_id == banks.c.id)
    query = (
        sa.select(bank_versions.c.id, banks.c.name, bank_versions.c.number, bank_versions.c.total)
        .join_from(bank_versions, banks)
        .where(bank_versions.c.number == latest.scalar_subquery())
        .order_by(banks.c.name)
    )
    with database.read() as connection:
        return [BankVersion(*row) for row in connection.execute(query)]


def _copy(
    database: Database, version_id: int, layout: bytes, exercises: Iterable[Exercise]
) -> tuple[str, int]:
    content = hashlib.sha256(layout)
    total = 0
    stream = iter(exercises)
    while batch := list(islice(stream, _BATCH)):
        try:
            encoded = msgspec.json.encode(batch)
        except UnicodeEncodeError:
            encoded = b"\\u0000"
        if b"\\u0000" in encoded:
            batch = [_storable_exercise(exercise) for exercise in batch]
            encoded = msgspec.json.encode(batch)
        content.update(encoded)
        rows = [_row(version_id, total + index, exercise) for index, exercise in enumerate(batch)]
        total += len(batch)
        with database.write() as connection:
            insert_many(connection, problems, rows)
            _update(connection, version_id, total=total)
    return content.hexdigest(), total


def _row(version_id: int, position: int, exercise: Exercise) -> tuple[object, ...]:
    return (
        version_id,
        position,
        exercise.row,
        exercise.id,
        exercise.text,
        exercise.key_text,
        exercise.expression_text,
        exercise.tolerance_text,
        _json(exercise.extra),
        _json(exercise.unreadable),
        text_identity(exercise.text),
        exercise.sheet or None,
        exercise.file or None,
        _json(exercise.other_keys),
    )


def _json(value: object) -> str | None:
    return msgspec.json.encode(value).decode() if value else None


def _storable(text: str) -> str:
    """SQL holds neither NUL nor half a surrogate pair. The mark makes a row `broken_encoding`."""
    return _UNSTORABLE.sub("\ufffd", text)


def _storable_exercise(exercise: Exercise) -> Exercise:
    def mended(value: object) -> object:
        if isinstance(value, dict):
            return {mended(name): mended(item) for name, item in value.items()}
        if isinstance(value, tuple):
            return tuple(map(mended, value))
        return _storable(value) if isinstance(value, str) else value

    return msgspec.convert(mended(msgspec.to_builtins(exercise)), Exercise)


def _publish(
    database: Database, name: str, version_id: int, content_hash: str, total: int
) -> BankVersion:
    with database.exclusive() as connection:
        bank_id = connection.scalar(sa.select(banks.c.id).where(banks.c.name == name))
        if bank_id is None:
            bank_id = connection.scalar(sa.insert(banks).values(name=name).returning(banks.c.id))
        latest = connection.execute(
            sa.select(bank_versions)
            .where(bank_versions.c.bank_id == bank_id)
            .order_by(bank_versions.c.number.desc())
            .limit(1)
        ).first()
        if latest and latest.content_hash == content_hash:
            return BankVersion(latest.id, name, latest.number, total)
        number = latest.number + 1 if latest else 1
        _update(connection, version_id, bank_id=bank_id, number=number, content_hash=content_hash)
        return BankVersion(version_id, name, number, total)


def _update(connection: sa.Connection, version_id: int, **values: object) -> None:
    update = sa.update(bank_versions).where(bank_versions.c.id == version_id)
    if not connection.execute(update.values(touched_at=NOW, **values)).rowcount:
        raise SlovkaError("The import stood still for so long that it was cleared. Run it again.")


def _discard_abandoned(database: Database) -> None:
    query = sa.select(bank_versions.c.id, bank_versions.c.owner, NOW - bank_versions.c.touched_at)
    with database.read() as connection:
        unpublished = connection.execute(query.where(bank_versions.c.bank_id.is_(None))).all()
    for version_id, owner, silent_seconds in unpublished:
        if is_gone(owner, silent_seconds):
            _discard_unpublished(database, version_id)


def _discard_unpublished(database: Database, version_id: int) -> None:
    unpublished = (bank_versions.c.id == version_id) & bank_versions.c.bank_id.is_(None)
    with database.read() as connection:
        total = connection.scalar(sa.select(bank_versions.c.total).where(unpublished))
    if total is not None:
        delete_rows(database, problems.c.version_id, version_id, total)
        with database.write() as connection:
            connection.execute(sa.delete(bank_versions).where(unpublished))


def delete_rows(database: Database, parent: sa.Column[int], parent_id: int, total: int) -> None:
    """Deletes a version's problems or a run's outcomes, in short transactions."""
    table = parent.table
    for end in range(10 * _BATCH, total + 10 * _BATCH, 10 * _BATCH):
        with database.write() as connection:
            connection.execute(sa.delete(table).where(parent == parent_id, table.c.position < end))

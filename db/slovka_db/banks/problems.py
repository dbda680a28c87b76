"""Reading a stored bank's rows."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from slovka_core.exercise import Exercise, place
from slovka_core.grading.validation import Fault
from slovka_core.grading.verdicts import Category
from slovka_core.messages import Message, message
from slovka_db.database import Database
from slovka_db.schema import problems

PAGE = 2000
_c = problems.c
_IN_RANGE = (
    (_c.version_id == sa.bindparam("version"))
    & (_c.position >= sa.bindparam("start"))
    & (_c.position < sa.bindparam("stop"))
)
_TEXTS = sa.select(_c.text, _c.unreadable).where(_IN_RANGE).order_by(_c.position)
_PROBLEMS = (
    sa.select(_c.row, _c.id, _c.text, _c.key_text, _c.expression_text, _c.tolerance_text)
    .add_columns(_c.extra, _c.unreadable, _c.sheet, _c.file, _c.other_keys)
    .add_columns(_c.duplicate, _c.duplicate_of, _c.duplicate_sheet, _c.duplicate_file)
    .where(_IN_RANGE)
    .order_by(_c.position)
)
_read_extra = msgspec.json.Decoder(dict[str, str]).decode
_read_keys = msgspec.json.Decoder(tuple[str, ...]).decode
read_message = msgspec.json.Decoder(Message).decode


class Problem(NamedTuple):
    exercise: Exercise
    duplicate: Fault | None


def read_texts(database: Database, version_id: int, positions: range) -> list[str]:
    """The texts, and nothing of the key. An unreadable row has no text."""
    with database.read() as connection:
        rows = connection.execute(_TEXTS, _bounds(version_id, positions)).all()
    return ["" if unreadable else text for text, unreadable in rows]


def read_problems(database: Database, version_id: int, positions: range) -> list[Problem]:
    with database.read() as connection:
        return select_problems(connection, version_id, positions)


def stream_problems(database: Database, version_id: int) -> Iterator[Problem]:
    start = 0
    while page := read_problems(database, version_id, range(start, start + PAGE)):
        yield from page
        start += PAGE


def select_problems(connection: sa.Connection, version_id: int, positions: range) -> list[Problem]:
    rows = connection.execute(_PROBLEMS, _bounds(version_id, positions)).all()
    return [Problem(_exercise(*row[:-4]), _duplicate(*row[-4:])) for row in rows]


def _exercise(
    row: int,
    id_: str,
    text: str,
    key: str,
    expression: str,
    tolerance: str,
    extra: str | None,
    unreadable: str | None,
    sheet: str | None,
    file: str | None,
    other_keys: str | None,
) -> Exercise:
    return Exercise(
        row,
        id_,
        text,
        key,
        expression,
        tolerance,
        _read_extra(extra) if extra else {},
        read_message(unreadable) if unreadable else None,
        sheet or "",
        file or "",
        _read_keys(other_keys) if other_keys else (),
    )


def _duplicate(category: str | None, row: int, sheet: str | None, file: str | None) -> Fault | None:
    if category is None:
        return None
    earlier = place(row, sheet or "", file or "")
    return Fault(Category(category), message(f"row.{category}", place=earlier))


def _bounds(version_id: int, positions: range) -> dict[str, int]:
    return {"version": version_id, "start": positions.start, "stop": positions.stop}

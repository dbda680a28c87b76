"""Reading a stored bank's rows."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from slovka_core.exercise import Exercise
from slovka_core.grading.validation import Fault
from slovka_core.grading.verdicts import Category
from slovka_db.database import Database
from slovka_db.schema import problems

PAGE = 2000
_c = problems.c
_IN_RANGE = (
    (_c.version_id == sa.bindparam("version"))
    & (_c.position >= sa.bindparam("start"))
    & (_c.position < sa.bindparam("stop"))
)
_TEXTS = sa.select(_c.text, _c.unreadable, _c.text_hash).where(_IN_RANGE).order_by(_c.position)
_PROBLEMS = (
    sa.select(_c.row, _c.id, _c.text, _c.key_text, _c.expression_text, _c.tolerance_text)
    .add_columns(_c.extra, _c.unreadable, _c.duplicate, _c.duplicate_of)
    .where(_IN_RANGE)
    .order_by(_c.position)
)
_DUPLICATE_DETAILS = {
    Category.DUPLICATE_ID: "Row {} has the same id.",
    Category.DUPLICATE_CONFLICTING_KEY: "Row {} has the same text with another key.",
}
_read_extra = msgspec.json.Decoder(dict[str, str]).decode


class Problem(NamedTuple):
    exercise: Exercise
    duplicate: Fault | None


def read_texts(database: Database, version_id: int, positions: range) -> list[tuple[str, int]]:
    """Each text with its hash, and nothing of the key. An unreadable row has no text."""
    with database.read() as connection:
        rows = connection.execute(_TEXTS, _bounds(version_id, positions)).all()
    return [("" if unreadable else text, text_hash) for text, unreadable, text_hash in rows]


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
    return [
        Problem(
            Exercise(
                row, id_, text, key, formula, margin, _read_extra(extra) if extra else {}, bad
            ),
            Fault(Category(twin), _DUPLICATE_DETAILS[twin].format(twin_row)) if twin else None,
        )
        for row, id_, text, key, formula, margin, extra, bad, twin, twin_row in rows
    ]


def _bounds(version_id: int, positions: range) -> dict[str, int]:
    return {"version": version_id, "start": positions.start, "stop": positions.stop}

"""Marks the rows that repeat an earlier id, or an earlier text under another key.

The database does the sorting, so that memory does not grow with the bank.
"""

import json
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice
from typing import Any

import sqlalchemy as sa

from slovka_core.answers.comparing import Likeness, compare
from slovka_core.answers.lining_up import line_up
from slovka_core.decisions.exported import home_of
from slovka_core.errors import UnreadableError
from slovka_core.exercise import PICTURE
from slovka_core.grading.validation import Key, asked_in, text_fault
from slovka_core.grading.verdicts import Category
from slovka_core.parts.asked import Asked
from slovka_db.database import Database
from slovka_db.schema import problems

_BATCH = 2000
_KEYS_REMEMBERED = 20  # for one text; each later key is compared with them all
_Mark = dict[str, object]
_c = problems.c


def mark_duplicates(database: Database, version_id: int) -> None:
    readable = (_c.version_id == version_id) & _c.unreadable.is_(None)
    update = sa.update(problems).where(
        _c.version_id == version_id, _c.position == sa.bindparam("at")
    )
    with database.read() as reader:
        # A repeated id comes last, and so wins over a conflicting key.
        marks = chain(_conflicting_keys(reader, readable), _repeated_ids(reader, readable))
        while batch := list(islice(marks, _BATCH)):
            with database.write() as writer:
                writer.execute(update, batch)


def _mark(position: int, category: Category, earlier: Sequence[object]) -> _Mark:
    twin = dict(zip(("duplicate_of", "duplicate_sheet", "duplicate_file"), earlier, strict=True))
    return {"at": position, "duplicate": category.value, **twin}


def _repeats(connection: sa.Connection, rows: sa.ColumnElement[bool], *by: sa.Column[Any]) -> bool:
    """Far cheaper than the window queries, which most banks then do not need."""
    repeated = sa.select(*by).where(rows).group_by(*by).having(sa.func.count() > 1)
    return connection.execute(repeated.limit(1)).first() is not None


def _repeated_ids(connection: sa.Connection, rows: sa.ColumnElement[bool]) -> Iterator[_Mark]:
    name = (_c.id, _c.sheet, _c.file)  # ids may restart on each sheet
    if not _repeats(connection, rows, *name):
        return
    copies = sa.func.count().over(partition_by=name).label("copies")
    counted = sa.select(*name, _c.position, _c.row, _c.extra, copies).where(rows).subquery()
    query = sa.select(counted).where(counted.c.copies > 1).order_by(*list(counted.c)[:4])
    found = connection.execute(query.execution_options(yield_per=_BATCH))
    for (_, sheet, file), namesakes in groupby(found, key=lambda problem: problem[:3]):
        last_rows: dict[tuple[str, str], int] = {}
        for problem in namesakes:
            home = home_of(json.loads(problem.extra or "{}"))  # an export joins several sheets
            if home in last_rows:
                yield _mark(problem.position, Category.DUPLICATE_ID, (last_rows[home], sheet, file))
            last_rows[home] = problem.row


def _conflicting_keys(connection: sa.Connection, rows: sa.ColumnElement[bool]) -> Iterator[_Mark]:
    rows &= _c.key_text != ""
    if not _repeats(connection, rows, _c.text_hash):
        return
    lowest = sa.func.min(_c.key_text).over(partition_by=_c.text_hash)
    highest = sa.func.max(_c.key_text).over(partition_by=_c.text_hash)
    keyed = (
        sa.select(_c.text_hash, _c.position, _c.row, _c.sheet, _c.file, _c.text, _c.key_text)
        .add_columns((lowest != highest).label("differs"))
        .where(rows)
        .subquery()
    )
    query = sa.select(keyed).where(keyed.c.differs).order_by(keyed.c.text_hash, keyed.c.position)
    found = connection.execute(query.execution_options(yield_per=_BATCH))
    for _, same_text in groupby(found, key=lambda problem: problem.text_hash):
        distinct: dict[tuple[str, str], tuple[Key, Sequence[object]]] = {}
        asked: dict[str, list[Asked]] = {}
        for problem in same_text:
            if text_fault(text := problem.text) or PICTURE in text:
                continue
            if text not in asked:
                asked[text] = asked_in(text)
            try:
                key = line_up(problem.key_text, asked[text])
            except UnreadableError:
                continue  # that row is invalid on its own
            for other, earlier in distinct.values():
                if _conflict(key, other, asked[text]):
                    yield _mark(problem.position, Category.DUPLICATE_CONFLICTING_KEY, earlier)
                    break
            if len(distinct) < _KEYS_REMEMBERED:
                place = (problem.row, problem.sheet, problem.file)
                distinct.setdefault((text, problem.key_text), (key, place))


def _conflict(key: Key, other: Key, asked: Sequence[Asked]) -> bool:
    return any(
        compare(ours.answer, theirs.answer, part) not in (Likeness.SAME, Likeness.NOT_COMPARABLE)
        for ours, theirs, part in zip(key, other, asked, strict=False)
        if ours and theirs and ours.answer and theirs.answer
    )

"""Going through a run's doubtful rows, a page at a time."""

from typing import NamedTuple

from slovka.api.deciding import refusal
from slovka_core.decisions.decision import Reviewed
from slovka_core.decisions.restyling import suggested_key
from slovka_core.grading.results import Run
from slovka_db.database import Database
from slovka_db.decisions.doubtful import (
    DoubtCount,
    Doubts,
    count_doubtful,
    new_positions,
    page_doubtful,
    previous_run,
    read_rows,
)


class Doubt(NamedTuple):
    row: Reviewed
    suggestion: str | None  # the key that accepting Slovka's answer would give
    is_new: bool  # the previous version's run did not doubt this text with this key


class ReviewPage(NamedTuple):
    doubts: list[Doubt]
    counts: DoubtCount  # over all the pages
    previous_run: int | None  # without one, no row is marked as new


def review_page(database: Database, run: Run, which: Doubts, offset: int, limit: int) -> ReviewPage:
    """The likeliest fault first."""
    count = count_doubtful(database, run, which)
    rows = page_doubtful(database, run, which, min(max(offset, 0), count.total), max(limit, 0))
    previous = previous_run(database, run)
    new = new_positions(database, run, which) if previous else set()
    doubts = [Doubt(row, _suggestion(row), row.position in new) for row in rows]
    return ReviewPage(doubts, count, previous)


def row_at(database: Database, run: Run, position: int) -> Reviewed:
    """For `decide`."""
    if not 0 <= position < run.total:
        raise refusal("no_row")
    return next(read_rows(database, run, [position]))


def _suggestion(row: Reviewed) -> str | None:
    return suggested_key(row.exercise, row.outcome) if row.outcome else None

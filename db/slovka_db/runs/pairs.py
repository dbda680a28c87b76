"""What comparing two runs reads: a few columns, a page at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec
import sqlalchemy as sa

from slovka_core.comparison.scores import Answered, BankRow, Flip, GivenAnswer
from slovka_core.grading.results import Run
from slovka_core.grading.verdicts import Verdict
from slovka_core.numbers import json_number
from slovka_db.banks.problems import PAGE
from slovka_db.database import Database
from slovka_db.runs.lifecycle import require_unpruned
from slovka_db.schema import outcomes, problems


class _Judged(msgspec.Struct, gc=False):
    right: bool | None = None


class _Part(msgspec.Struct, gc=False):
    key_text: str | None = None
    answer_text: str | None = None


_Query = TypeVar("_Query", bound="sa.Select[*tuple[Any, ...]]")
_o, _p = outcomes.c, problems.c
_read_judged = msgspec.json.Decoder(dict[str, _Judged]).decode
_read_parts = msgspec.json.Decoder(list[_Part]).decode
_CHOSEN = (_o.run_id == sa.bindparam("run")) & _o.position.in_(sa.bindparam("at", expanding=True))
_ANSWERED = sa.select(
    _o.position, _o.verdict, _o.key, _o.category, _o.expression_type, _o.predictions, _o.parts
).where(_CHOSEN, _o.verdict != Verdict.FAILED.value)


def fingerprints(database: Database, run: Run) -> Iterator[tuple[int, int, int]]:
    """For matching within this process: Python's hashes differ in the next."""
    columns = sa.select(
        _p.id, _p.text_hash, _p.key_text, _p.expression_text, _p.tolerance_text, _p.other_keys
    )
    for start in range(0, run.total, PAGE):
        with _reading(database, run) as connection:
            rows = connection.execute(_page(columns, run, start)).all()
        for id_, text_hash, key, expression, tolerance, other_keys in rows:
            yield hash(id_), text_hash, hash((text_hash, key or expression, tolerance, other_keys))


def text_hashes(database: Database, run: Run, start: int) -> Sequence[int]:
    """Of one page."""
    with _reading(database, run) as connection:
        return connection.scalars(_page(sa.select(_p.text_hash), run, start)).all()


def read_answered(database: Database, run: Run, positions: list[int]) -> dict[int, Answered | None]:
    """None for a problem without a valid key. One that is not graded, or failed, is absent."""
    with _reading(database, run) as connection:
        rows = connection.execute(_ANSWERED, {"run": run.id, "at": positions}).all()
    return {
        position: None
        if verdict == Verdict.INVALID or not _has_key(key, parts)
        else Answered(verdict == Verdict.AGREES, category, shape, _right_solvers(predictions))
        for position, verdict, key, category, shape, predictions, parts in rows
    }


def read_flips(
    database: Database, before: Run, after: Run, places: Sequence[tuple[int, int, bool]]
) -> list[Flip]:
    """Each place is a problem's position before and after, and whether a model learned from it."""
    flips = []
    for start in range(0, len(places), PAGE):
        page = places[start : start + PAGE]
        olds, news = [place[0] for place in page], [place[1] for place in page]
        with _reading(database, before, after) as connection:
            was, now = _answers(connection, before, olds), _answers(connection, after, news)
        for (old, new, is_trained), at in zip(page, read_rows(database, after, news), strict=True):
            key, answer = now[new]
            shown = at.key_text if key is None else key
            flips.append(Flip(at.id, at.row, at.text, shown, was[old][1], answer, is_trained))
    return flips


def read_rows(database: Database, run: Run, positions: Sequence[int]) -> list[BankRow]:
    """In the order of `positions`."""
    columns = sa.select(_p.position, _p.id, _p.row, _p.sheet, _p.text).add_columns(
        _p.key_text, _p.expression_text, _p.tolerance_text
    )
    found = {}
    for start in range(0, len(positions), PAGE):
        chosen = (_p.version_id == run.version_id) & _p.position.in_(
            positions[start : start + PAGE]
        )
        with _reading(database, run) as connection:
            rows = connection.execute(columns.where(chosen)).all()
        for position, id_, row, sheet, text, key, expression, tolerance in rows:
            key_text = (key or expression) + (f" ± {tolerance}" if tolerance else "")
            found[position] = BankRow(id_, row, sheet, text, key_text)
    return [found[position] for position in positions]


@contextmanager
def _reading(database: Database, *runs: Run) -> Iterator[sa.Connection]:
    with database.read() as connection:
        yield connection
        for run in runs:
            require_unpruned(connection, run)


def _answers(
    connection: sa.Connection, run: Run, positions: list[int]
) -> dict[int, tuple[float | None, GivenAnswer]]:
    """Each with its key, if that is one number."""
    query = sa.select(_o.position, _o.key, _o.parts).add_columns(
        _o.answer_text, _o.expression, _o.solver, _o.category
    )
    found: dict[int, tuple[float | None, GivenAnswer]] = {}
    for row in connection.execute(query.where(_CHOSEN), {"run": run.id, "at": positions}):
        if len(parts := _read_parts(row.parts or "[]")) > 1:
            answers = "; ".join(part.answer_text or "?" for part in parts)
            found[row.position] = None, GivenAnswer(answers, None, row.solver, row.category)
        else:
            key = None if row.key is None else json_number(row.key)
            found[row.position] = key, GivenAnswer(*row[3:])
    return found


def _has_key(number: float | None, parts: str | None) -> bool:
    return number is not None or any(part.key_text for part in _read_parts(parts or "[]"))


def _page(query: _Query, run: Run, start: int) -> _Query:
    on_page = _p.position.between(start, start + PAGE - 1)
    return query.where(_p.version_id == run.version_id, on_page).order_by(_p.position)


def _right_solvers(predictions: str) -> dict[str, bool]:
    return {solver: bool(judged.right) for solver, judged in _read_judged(predictions).items()}

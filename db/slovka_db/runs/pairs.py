"""What comparing two runs reads: a few columns, a page at a time."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

import msgspec
import sqlalchemy as sa

from slovka_core.answers.numbers import json_number
from slovka_core.comparison.scores import Answered, Flip, GivenAnswer
from slovka_core.grading.results import Run
from slovka_core.grading.verdicts import Verdict
from slovka_db.banks.problems import PAGE
from slovka_db.database import Database
from slovka_db.schema import outcomes, problems


class _Judged(msgspec.Struct, gc=False):
    right: bool | None = None


_Query = TypeVar("_Query", bound="sa.Select[*tuple[Any, ...]]")
_o, _p = outcomes.c, problems.c
_read_judged = msgspec.json.Decoder(dict[str, _Judged]).decode
_CHOSEN = (_o.run_id == sa.bindparam("run")) & _o.position.in_(sa.bindparam("at", expanding=True))
_ANSWERED = sa.select(
    _o.position, _o.verdict, _o.key, _o.category, _o.expression_type, _o.predictions
).where(_CHOSEN, _o.verdict != Verdict.FAILED.value)


def fingerprints(database: Database, run: Run) -> Iterator[tuple[int, int, int]]:
    """For matching within this process: Python's hashes differ in the next."""
    columns = sa.select(_p.id, _p.text_hash, _p.key_text, _p.expression_text, _p.tolerance_text)
    for start in range(0, run.total, PAGE):
        with database.read() as connection:
            rows = connection.execute(_page(columns, run, start)).all()
        for id_, text_hash, key, expression, tolerance in rows:
            yield hash(id_), text_hash, hash((text_hash, key or expression, tolerance))


def text_hashes(database: Database, run: Run, start: int) -> Sequence[int]:
    """Of one page."""
    with database.read() as connection:
        return connection.scalars(_page(sa.select(_p.text_hash), run, start)).all()


def read_answered(database: Database, run: Run, positions: list[int]) -> dict[int, Answered | None]:
    """None for a problem without a valid key. One that is not graded, or failed, is absent."""
    with database.read() as connection:
        rows = connection.execute(_ANSWERED, {"run": run.id, "at": positions}).all()
    return {
        position: None
        if key is None or verdict == Verdict.INVALID
        else Answered(verdict == Verdict.AGREES, category, shape, _right_solvers(predictions))
        for position, verdict, key, category, shape, predictions in rows
    }


def read_flips(
    database: Database, before: Run, after: Run, places: Sequence[tuple[int, int, bool]]
) -> list[Flip]:
    """Each place is a problem's position before and after, and whether a model learned from it."""
    flips = []
    with database.read() as connection:
        for start in range(0, len(places), PAGE):
            page = places[start : start + PAGE]
            olds, news = [place[0] for place in page], [place[1] for place in page]
            was, now = _answers(connection, before, olds), _answers(connection, after, news)
            asked = sa.select(_p.position, _p.id, _p.row, _p.text).where(
                _p.version_id == after.version_id, _p.position.in_(news)
            )
            exercises = {position: cells for position, *cells in connection.execute(asked)}
            for old, new, is_trained in page:
                (id_, row, text), (key, answer) = exercises[new], now[new]
                flips.append(Flip(id_, row, text, key, was[old][1], answer, is_trained))
    return flips


def _answers(
    connection: sa.Connection, run: Run, positions: list[int]
) -> dict[int, tuple[float, GivenAnswer]]:
    query = sa.select(_o.position, _o.key, _o.answer_text, _o.expression, _o.solver, _o.category)
    rows = connection.execute(query.where(_CHOSEN), {"run": run.id, "at": positions})
    return {position: (json_number(key), GivenAnswer(*cells)) for position, key, *cells in rows}


def _page(query: _Query, run: Run, start: int) -> _Query:
    on_page = _p.position.between(start, start + PAGE - 1)
    return query.where(_p.version_id == run.version_id, on_page).order_by(_p.position)


def _right_solvers(predictions: str) -> dict[str, bool]:
    return {solver: bool(judged.right) for solver, judged in _read_judged(predictions).items()}

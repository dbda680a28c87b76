"""Writing and reading what was found for each problem, and reusing earlier predictions."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from slovka_core.grading.results import Outcome, PartOutcome, Result, Run, SolverResult
from slovka_core.grading.verdicts import Category, Verdict
from slovka_core.messages import verbatim
from slovka_core.numbers import json_number
from slovka_db.banks.problems import PAGE, read_message, select_problems
from slovka_db.database import Database
from slovka_db.dialects import insert_many, is_among
from slovka_db.runs.lifecycle import require_unpruned
from slovka_db.schema import outcomes

_c = outcomes.c
_encode = msgspec.json.Encoder().encode
_read_steps = msgspec.json.Decoder(list[str]).decode
_read_predictions = msgspec.json.Decoder(dict[str, SolverResult]).decode
_read_parts = msgspec.json.Decoder(list[PartOutcome]).decode
# What `to_outcome` reads.
OUTCOME_COLUMNS = [
    column
    for column in _c
    if column.name not in ("run_id", "position", "cache_key", "cached", "in_doubt")
]


class Cached(NamedTuple):
    """What the solvers made of a row's text, and what that is kept for."""

    key: int | None = None
    solved: str | None = None  # under that key, for later runs
    in_doubt: str | None = None  # for this run's second opinion


_NOTHING = Cached()


def insert_outcomes(
    connection: sa.Connection,
    run_id: int,
    start: int,
    found: Sequence[Outcome],
    cached: Sequence[Cached | None],
) -> None:
    entries = (entry or _NOTHING for entry in cached)
    rows = [
        (
            run_id,
            position,
            outcome.verdict.value,
            outcome.category and outcome.category.value,
            outcome.detail,
            _double(outcome.key),
            _double(outcome.tolerance),
            _double(outcome.answer),
            outcome.answer_text,
            outcome.expression,
            _encode(outcome.steps).decode(),
            outcome.solver,
            outcome.confidence,
            outcome.suspicion,
            outcome.expression_type,
            _encode(outcome.predictions).decode(),
            entry.key,
            entry.solved,
            _encode(outcome.cause).decode() if outcome.cause else None,
            outcome.form and str(outcome.form),
            _write_parts(outcome.parts),
            entry.in_doubt,
        )
        for position, (outcome, entry) in enumerate(zip(found, entries, strict=True), start)
    ]
    insert_many(connection, outcomes, rows)


def replace_outcome(connection: sa.Connection, run_id: int, position: int, new: Outcome) -> Outcome:
    """Returns the old one. The row's entry in the cache stays."""
    here = (_c.run_id == run_id) & (_c.position == position)
    query = sa.select(_c.cache_key, _c.cached, *OUTCOME_COLUMNS).where(here)
    key, solved, *cells = connection.execute(query).one()
    connection.execute(sa.delete(outcomes).where(here))
    insert_outcomes(connection, run_id, position, [new], [Cached(key, solved)])
    return to_outcome(*cells)


def cached_predictions(database: Database, keys: Collection[int]) -> dict[int, str]:
    with database.read() as connection:
        is_wanted = is_among(connection, _c.cache_key, keys)
        query = sa.select(_c.cache_key, _c.cached).where(is_wanted, _c.cached.is_not(None))
        rows = connection.execute(query).all()
    return {row[0]: row[1] for row in rows}


def stream_results(database: Database, run: Run) -> Iterator[Result]:
    """Every problem of the run's bank, in input order."""
    for start in range(0, run.total, PAGE):
        positions = range(start, start + PAGE)
        query = sa.select(_c.position, *OUTCOME_COLUMNS).where(
            _c.run_id == run.id, _c.position.between(start, positions[-1])
        )
        with database.read() as connection:
            problems = select_problems(connection, run.version_id, positions)
            found = {position: to_outcome(*cells) for position, *cells in connection.execute(query)}
            require_unpruned(connection, run)
        for position, problem in enumerate(problems, start):
            yield Result(problem.exercise, found.get(position))


def to_outcome(
    verdict: str,
    category: str | None,
    detail: str | None,
    key: float | None,
    tolerance: float | None,
    answer: float | None,
    answer_text: str | None,
    expression: str | None,
    steps: str,
    solver: str | None,
    confidence: float | None,
    suspicion: float | None,
    expression_type: str | None,
    predictions: str,
    cause: str | None,
    form: str | None,
    parts: str | None,
) -> Outcome:
    outcome = Outcome(
        Verdict(verdict),
        Category(category) if category else None,
        read_message(cause) if cause else verbatim(detail) if detail else None,
        _number(key),
        _number(tolerance),
        _number(answer),
        answer_text,
        expression,
        _read_steps(steps),
        solver,
        confidence,
        suspicion,
        expression_type,
        _read_predictions(predictions),
        form,
        _read_parts(parts) if parts else [],
    )
    if len(outcome.parts) == 1:
        outcome.parts[0].predictions = outcome.predictions
    return outcome


def _write_parts(parts: list[PartOutcome]) -> str | None:
    """A lone part's predictions are the row's, and stand only there."""
    if len(parts) == 1:
        parts = [msgspec.structs.replace(parts[0], predictions={})]
    return _encode(parts).decode() if parts else None


def _double(value: float | None) -> float | None:
    return None if value is None else float(value)


def _number(value: float | None) -> float | None:
    return None if value is None else json_number(value)

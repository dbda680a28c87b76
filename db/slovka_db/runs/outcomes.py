"""Writing and reading what was found for each problem, and reusing earlier predictions."""

from collections.abc import Collection, Iterator, Sequence

import msgspec
import sqlalchemy as sa

from slovka_core.answers.numbers import json_number
from slovka_core.grading.results import Outcome, Result, Run, SolverResult
from slovka_core.grading.verdicts import Category, Verdict
from slovka_core.messages import verbatim
from slovka_db.banks.problems import PAGE, read_message, select_problems
from slovka_db.database import Database
from slovka_db.dialects import insert_many
from slovka_db.schema import outcomes

_c = outcomes.c
_encode = msgspec.json.Encoder().encode
_read_steps = msgspec.json.Decoder(list[str]).decode
read_predictions = msgspec.json.Decoder(dict[str, SolverResult]).decode
_CACHED = sa.select(_c.cache_key, _c.predictions).where(
    _c.cache_key.in_(sa.bindparam("keys", expanding=True))
)


def insert_outcomes(
    connection: sa.Connection,
    run_id: int,
    start: int,
    found: Sequence[Outcome],
    cache_keys: Sequence[int | None],
) -> None:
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
            cache_key,
            _encode(outcome.cause).decode() if outcome.cause else None,
        )
        for position, (outcome, cache_key) in enumerate(zip(found, cache_keys, strict=True), start)
    ]
    insert_many(connection, outcomes, rows)


def cached_predictions(database: Database, keys: Collection[int]) -> dict[int, str]:
    """As JSON, for `read_predictions`."""
    with database.read() as connection:
        rows = connection.execute(_CACHED, {"keys": list(keys)}).all()
    return {row[0]: row[1] for row in rows}


def stream_results(database: Database, run: Run) -> Iterator[Result]:
    """Every problem of the run's bank, in input order."""
    for start in range(0, run.total, PAGE):
        positions = range(start, start + PAGE)
        query = sa.select(*list(outcomes.c)[1:]).where(
            _c.run_id == run.id, _c.position.between(start, positions[-1])
        )
        with database.read() as connection:
            problems = select_problems(connection, run.version_id, positions)
            found = {position: _outcome(*cells) for position, *cells in connection.execute(query)}
        for position, problem in enumerate(problems, start):
            yield Result(problem.exercise, found.get(position))


def _outcome(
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
    _cache_key: int | None,
    cause: str | None,
) -> Outcome:
    return Outcome(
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
        read_predictions(predictions),
    )


def _double(value: float | None) -> float | None:
    return None if value is None else float(value)


def _number(value: float | None) -> float | None:
    return None if value is None else json_number(value)

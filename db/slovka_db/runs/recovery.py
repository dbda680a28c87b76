"""What happens to a chunk that dies: retry it, split it, and at last fail its one problem."""

from collections.abc import Collection

import sqlalchemy as sa

from slovka_core.grading.judging import failure
from slovka_core.grading.results import RunState
from slovka_core.grading.verdicts import Category
from slovka_db.banks.problems import select_problems
from slovka_db.database import Database
from slovka_db.dialects import NOW
from slovka_db.runs.chunks import Ticket, close_chunk, held_by
from slovka_db.runs.lifecycle import IN_FLIGHT, ChunkState, add_chunks, halt, select_run
from slovka_db.runs.workers import Crew, runs_of
from slovka_db.schema import chunks, runs

# The less a death says about the chunk itself, the less it counts. None is a lease that ran out.
_STRIKES = {Category.TIMEOUT: 3, Category.CRASH: 2, None: 1}
_SPLIT_AT = 2
_FAIL_AT = 6
_PIECES = 8
_TOO_MANY_FAILURES = 25
_c = chunks.c


def abandon_chunk(database: Database, ticket: Ticket, cause: Category) -> None:
    """A stage crashed or ran out of time."""
    with database.exclusive() as connection:
        _retry(connection, ticket, cause)


def give_back_chunk(database: Database, ticket: Ticket) -> None:
    """It could not be graded, through no fault of its own."""
    with database.exclusive() as connection:
        again = sa.update(chunks).where(held_by(ticket))
        if connection.execute(again.values(state=ChunkState.PENDING.value, token=None)).rowcount:
            _count_retry(connection, ticket)


def sweep(database: Database, crew: Crew, held_tokens: Collection[str], seconds: float) -> None:
    """Renews the leases of the crew's chunks that somebody holds, and takes back overdue ones."""
    leased = IN_FLIGHT & _c.run_id.in_(sa.select(runs.c.id).where(runs_of(crew)))
    with database.exclusive() as connection:
        renewal = sa.update(chunks).where(leased, _c.token.in_(list(held_tokens)))
        connection.execute(renewal.values(lease_until=NOW + seconds))
        overdue = sa.select(_c.run_id, _c.start, _c.size, _c.token).where(
            leased, _c.lease_until < NOW
        )
        for row in connection.execute(overdue.with_for_update()).all():
            _retry(connection, Ticket(*row), None)


def _retry(connection: sa.Connection, ticket: Ticket, cause: Category | None) -> None:
    held = sa.select(_c.state, _c.strikes).where(held_by(ticket)).with_for_update()
    if (chunk := connection.execute(held).first()) is None:
        return
    # A message that was lost before anything began says nothing about the chunk.
    is_blameless = cause is None and chunk.state == ChunkState.LEASED
    strikes = chunk.strikes + (0 if is_blameless else _STRIKES[cause])
    if ticket.size == 1 and strikes >= _FAIL_AT:
        _fail(connection, ticket, cause or Category.CRASH)
        return
    if ticket.size > 1 and strikes >= _SPLIT_AT:
        connection.execute(sa.delete(chunks).where(held_by(ticket)))
        add_chunks(connection, ticket.run, ticket.positions, -(-ticket.size // _PIECES))
    else:
        again = sa.update(chunks).where(held_by(ticket))
        connection.execute(
            again.values(state=ChunkState.PENDING.value, token=None, strikes=strikes)
        )
    _count_retry(connection, ticket)


def _count_retry(connection: sa.Connection, ticket: Ticket) -> None:
    counted = sa.update(runs).where(runs.c.id == ticket.run)
    connection.execute(counted.values(retries=runs.c.retries + 1))


def _fail(connection: sa.Connection, ticket: Ticket, cause: Category) -> None:
    run = select_run(connection, ticket.run)
    [problem] = select_problems(connection, run.version_id, ticket.positions)
    outcome = failure(problem.exercise, cause)
    close_chunk(connection, ticket, ChunkState.FAILED, [outcome], [None])
    failed = connection.execute(
        sa.select(sa.func.count()).where(_c.run_id == run.id, _c.state == ChunkState.FAILED.value)
    ).scalar_one()
    # When nearly everything fails, the problems are not to blame, and isolating each takes days.
    if failed >= max(_TOO_MANY_FAILURES, 0.9 * run.done):
        notice = f"{failed} problems failed and hardly any was graded. The log shows the cause."
        halt(connection, run.id, RunState.INTERRUPTED, notice)

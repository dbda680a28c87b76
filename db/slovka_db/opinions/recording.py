"""Takes up a leased row, and records what came of asking about it."""

from typing import NamedTuple

import sqlalchemy as sa
from msgspec.structs import replace

from slovka_core.exercise import Exercise
from slovka_core.grading.results import Outcome, Run
from slovka_core.grading.verdicts import Verdict
from slovka_core.messages import Message
from slovka_db.banks.problems import select_problems
from slovka_db.database import Database
from slovka_db.opinions.account import select_account, update_account
from slovka_db.opinions.leases import RowTicket, row_held_by
from slovka_db.runs.chunks import revise_outcome
from slovka_db.runs.lifecycle import ChunkState, select_run
from slovka_db.schema import opinions, outcomes

_c = opinions.c


class RowInDoubt(NamedTuple):
    run: Run
    exercise: Exercise
    solved: str  # what the solvers made of the text


class Spending(NamedTuple):
    requests: int = 0  # retries included
    input_tokens: int = 0
    output_tokens: int = 0


def start_row(database: Database, ticket: RowTicket) -> RowInDoubt | None:
    """None for a stale ticket, and for a second delivery of a good one."""
    with database.exclusive() as connection:
        waiting = sa.update(opinions).where(
            row_held_by(ticket), _c.state == ChunkState.LEASED.value
        )
        if not connection.execute(waiting.values(state=ChunkState.STARTED.value)).rowcount:
            return None
        run, at = select_run(connection, ticket.run), ticket.position
        [problem] = select_problems(connection, run.version_id, range(at, at + 1))
        solved = sa.select(outcomes.c.in_doubt).filter_by(run_id=run.id, position=at)
        return RowInDoubt(run, problem.exercise, connection.execute(solved).scalar_one())


def record_spending(database: Database, run_id: int, spent: Spending, failures: int) -> None:
    """Whatever has become of the ticket. `failures` of 0 says that the server works again."""
    with database.exclusive() as connection:
        was = select_account(connection, run_id)
        sums = {name: getattr(was, name) + amount for name, amount in spent._asdict().items()}
        failures = failures and was.failures + failures
        update_account(connection, run_id, replace(was, failures=failures, **sums))


def record_opinion(database: Database, ticket: RowTicket, outcome: Outcome) -> bool:
    """False for a stale ticket."""
    with database.exclusive() as connection:
        if not _close(connection, ticket, ChunkState.DONE, strikes=0):
            return False
        before = revise_outcome(connection, ticket.run, ticket.position, outcome)
        change = outcome.verdict if outcome.verdict is not before.verdict else None
        was = select_account(connection, ticket.run)
        now = replace(
            was,
            given=was.given + 1,
            confirmed=was.confirmed + (change is Verdict.AGREES),
            suspected=was.suspected + (change is Verdict.KEY_SUSPECT),
        )
        update_account(connection, ticket.run, now)
        return True


def record_missing(database: Database, ticket: RowTicket, cause: Message | None) -> None:
    """Without a cause, the row was not asked about, since the server had been failing."""
    with database.exclusive() as connection:
        if _close(connection, ticket, ChunkState.FAILED, strikes=int(cause is not None)):
            was = select_account(connection, ticket.run)
            now = replace(was, missing=was.missing + 1, cause=cause or was.cause)
            update_account(connection, ticket.run, now)


def _close(connection: sa.Connection, ticket: RowTicket, state: ChunkState, strikes: int) -> bool:
    held = sa.update(opinions).where(row_held_by(ticket))
    closing = held.values(state=state.value, token=None, strikes=_c.strikes + strikes)
    return bool(connection.execute(closing).rowcount)

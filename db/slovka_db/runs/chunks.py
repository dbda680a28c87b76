"""Leased chunks: SQL knows the work, and the queue only carries it.

A chunk is handed out under a random token. Whatever arrives with another token is stale and
changes nothing, so every row is written exactly once however often it is delivered.
"""

import secrets
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from slovka_core.grading.results import Outcome, Run, RunState, Tally
from slovka_db.database import Database
from slovka_db.dialects import NOW
from slovka_db.runs.lifecycle import IN_FLIGHT, ChunkState, select_run
from slovka_db.runs.outcomes import Cached, insert_outcomes, replace_outcome
from slovka_db.runs.workers import Crew, count_processes, runs_of
from slovka_db.schema import chunks, runs

# Enough to keep every process busy. More would only fill Redis and delay the next small bank.
_CHUNKS_PER_PROCESS = 2
_c = chunks.c
_IS_RUNNING = runs.c.state == RunState.RUNNING.value


class Ticket(NamedTuple):
    run: int
    start: int
    size: int
    token: str

    @property
    def positions(self) -> range:
        return range(self.start, self.start + self.size)

    def __str__(self) -> str:
        return f"run {self.run}, problems {self.start + 1}-{self.start + self.size}"


def held_by(ticket: Ticket) -> sa.ColumnElement[bool]:
    return (_c.run_id == ticket.run) & (_c.start == ticket.start) & (_c.token == ticket.token)


def lease_for_queue(database: Database, crew: Crew, seconds: float) -> list[Ticket]:
    """Fills the crew's window. The run with the fewest chunks in it goes first."""
    with database.exclusive() as connection:
        processes = count_processes(connection, crew)
        queued = sa.select(runs.c.id).where(_IS_RUNNING, runs_of(crew))
        run_ids = list(connection.scalars(queued.order_by(runs.c.total - runs.c.done)))
        if not processes or not run_ids:
            return []
        in_flight = Counter(
            connection.scalars(sa.select(_c.run_id).where(IN_FLIGHT, _c.run_id.in_(run_ids)))
        )
        room = _CHUNKS_PER_PROCESS * processes - in_flight.total()
        leased: list[Ticket] = []
        while run_ids and len(leased) < room:
            run_id = min(run_ids, key=lambda run_id: in_flight[run_id])
            if ticket := _lease(connection, run_id, seconds):
                leased.append(ticket)
                in_flight[run_id] += 1
            else:
                run_ids.remove(run_id)
        return leased


def lease_one(database: Database, run_id: int) -> Ticket | None:
    """For an embedded run, whose parent process watches the chunk instead of a clock."""
    with database.exclusive() as connection:
        is_running = connection.scalar(sa.select(_IS_RUNNING).where(runs.c.id == run_id))
        return _lease(connection, run_id, None) if is_running else None


def _lease(connection: sa.Connection, run_id: int, seconds: float | None) -> Ticket | None:
    pending = (_c.state == ChunkState.PENDING.value) & (_c.run_id == run_id)
    first = sa.select(_c.start, _c.size).where(pending).order_by(_c.start).limit(1)
    if (row := connection.execute(first).first()) is None:
        return None
    ticket = Ticket(run_id, row.start, row.size, secrets.token_hex(8))
    connection.execute(
        sa.update(chunks)
        .where(_c.run_id == run_id, _c.start == ticket.start)
        .values(state=ChunkState.LEASED.value, token=ticket.token)
        .values(lease_until=None if seconds is None else NOW + seconds)
    )
    return ticket


def start_chunk(database: Database, ticket: Ticket) -> Run | None:
    """None for a stale ticket, and for a second delivery of a good one."""
    with database.write() as connection:
        waiting = sa.update(chunks).where(held_by(ticket), _c.state == ChunkState.LEASED.value)
        if not connection.execute(waiting.values(state=ChunkState.STARTED.value)).rowcount:
            return None
        not_begun = sa.update(runs).where(runs.c.id == ticket.run, runs.c.touched_at.is_(None))
        connection.execute(not_begun.values(touched_at=NOW))
        return select_run(connection, ticket.run)


def finish_chunk(
    database: Database, ticket: Ticket, found: Sequence[Outcome], cached: Sequence[Cached | None]
) -> Run | None:
    """Writes a chunk's rows and marks it done, in one transaction. None for a stale ticket."""
    with database.write() as connection:
        if not close_chunk(connection, ticket, ChunkState.DONE, found, cached):
            return None
        return select_run(connection, ticket.run)


def close_chunk(
    connection: sa.Connection,
    ticket: Ticket,
    state: ChunkState,
    found: Sequence[Outcome],
    cached: Sequence[Cached | None],
) -> bool:
    tally = msgspec.json.encode(Tally.of(list(found))).decode()
    closing = sa.update(chunks).where(held_by(ticket))
    if not connection.execute(closing.values(state=state.value, token=None, tally=tally)).rowcount:
        return False
    insert_outcomes(connection, ticket.run, ticket.start, found, cached)
    done = runs.c.done + ticket.size
    is_over = (done == runs.c.total) & runs.c.second_opinion.is_(None)
    connection.execute(
        sa.update(runs)
        .where(runs.c.id == ticket.run)
        .values(
            done=done,
            state=sa.case((is_over, RunState.DONE.value), else_=runs.c.state),
            seconds=runs.c.seconds + NOW - sa.func.coalesce(runs.c.touched_at, NOW),
            touched_at=NOW,
        )
    )
    return True


def revise_outcome(connection: sa.Connection, run_id: int, position: int, new: Outcome) -> Outcome:
    """Replaces a graded row, in its chunk's tally too. Needs an exclusive transaction."""
    old = replace_outcome(connection, run_id, position, new)
    earlier = sa.select(_c.start, _c.tally).where(_c.run_id == run_id, _c.start <= position)
    start, counted = connection.execute(earlier.order_by(_c.start.desc()).limit(1)).one()
    tallies = msgspec.json.decode(counted, type=Tally), -Tally.of([old]), Tally.of([new])
    its_chunk = sa.update(chunks).filter_by(run_id=run_id, start=start)
    connection.execute(its_chunk.values(tally=msgspec.json.encode(Tally.total(tallies)).decode()))
    return old

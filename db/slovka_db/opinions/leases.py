"""Hands out the rows that wait for an opinion, under tokens as `runs.chunks` does with chunks."""

import secrets
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import sqlalchemy as sa
from msgspec.structs import replace

from slovka_core.grading.results import RunState
from slovka_core.messages import message
from slovka_db.database import Database
from slovka_db.dialects import NOW
from slovka_db.opinions.account import select_account, update_account
from slovka_db.runs.lifecycle import BEING_ASKED, ChunkState
from slovka_db.schema import opinions, runs

_FAIL_AT = 3
_c = opinions.c


class RowTicket(NamedTuple):
    run: int
    position: int
    token: str

    def __str__(self) -> str:
        return f"run {self.run}, problem {self.position + 1}"


def row_held_by(ticket: RowTicket) -> sa.ColumnElement[bool]:
    return (_c.run_id == ticket.run) & (_c.position == ticket.position) & (_c.token == ticket.token)


def lease_rows(
    database: Database, run_ids: Sequence[int], window: int, seconds: float | None
) -> list[RowTicket]:
    """Until these runs have `window` rows in flight. The run with the fewest goes first."""
    with database.exclusive() as connection:
        are_running = sa.select(runs.c.id).where(
            runs.c.id.in_(run_ids), runs.c.state == RunState.RUNNING.value
        )
        waiting = list(connection.scalars(are_running))
        flying = sa.select(_c.run_id, _c.text_hash).where(BEING_ASKED, _c.run_id.in_(waiting))
        rows = connection.execute(flying).all()
        in_flight, texts = Counter(row.run_id for row in rows), [row.text_hash for row in rows]
        leased = []
        while waiting and in_flight.total() < window:
            run_id = min(waiting, key=lambda run_id: in_flight[run_id])
            if row := _next_row(connection, run_id, texts):
                leased.append(_lease(connection, run_id, row[0], seconds))
                in_flight[run_id] += 1
                texts.append(row[1])
            else:
                waiting.remove(run_id)
        return leased


def _next_row(connection: sa.Connection, run_id: int, texts: list[int]) -> Sequence[int] | None:
    """A text that is being asked about waits for that reply, and one that failed goes last."""
    pending = sa.select(_c.position, _c.text_hash).where(
        _c.state == ChunkState.PENDING.value, _c.run_id == run_id, _c.text_hash.not_in(texts)
    )
    return connection.execute(pending.order_by(_c.strikes, _c.place).limit(1)).first()


def _lease(connection: sa.Connection, run: int, position: int, seconds: float | None) -> RowTicket:
    ticket = RowTicket(run, position, secrets.token_hex(8))
    connection.execute(
        sa.update(opinions)
        .where(_c.run_id == run, _c.position == position)
        .values(state=ChunkState.LEASED.value, token=ticket.token)
        .values(lease_until=None if seconds is None else NOW + seconds)
    )
    return ticket


def sweep_rows(database: Database, held_tokens: Collection[str], seconds: float) -> None:
    """Renews the leases that this worker holds, and takes back everybody's overdue ones."""
    with database.exclusive() as connection:
        renewal = sa.update(opinions).where(BEING_ASKED, _c.token.in_(list(held_tokens)))
        connection.execute(renewal.values(lease_until=NOW + seconds))
        overdue = sa.select(opinions).where(BEING_ASKED, _c.lease_until < NOW)
        for row in connection.execute(overdue).all():
            # A message that was lost before anything began says nothing about the row.
            strikes = row.strikes + (row.state == ChunkState.STARTED)
            is_lost = strikes >= _FAIL_AT and row.state == ChunkState.STARTED
            state = ChunkState.FAILED if is_lost else ChunkState.PENDING
            held = row_held_by(RowTicket(row.run_id, row.position, row.token))
            connection.execute(
                sa.update(opinions)
                .where(held)
                .values(state=state.value, token=None, strikes=strikes)
            )
            if is_lost:
                was = select_account(connection, row.run_id)
                now = replace(was, missing=was.missing + 1, cause=message("opinions.lost"))
                update_account(connection, row.run_id, now)

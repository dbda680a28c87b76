"""Chooses the rows that get a second opinion, once a run's own grading is over."""

import sqlalchemy as sa
from msgspec.structs import replace

from slovka_core.grading.results import Run
from slovka_core.grading.verdicts import Category, Verdict
from slovka_core.messages import Message
from slovka_db.database import Database
from slovka_db.dialects import insert_many
from slovka_db.opinions.account import account_of, select_account, update_account
from slovka_db.runs.lifecycle import ChunkState, select_run
from slovka_db.schema import opinions, outcomes, problems

_o, _p, _c = outcomes.c, problems.c, opinions.c
_MOST_DOUBTFUL_FIRST = (
    sa.case({Verdict.KEY_SUSPECT.value: 0, Verdict.DISAGREES.value: 1}, value=_o.verdict, else_=2),
    sa.func.coalesce(_o.suspicion, 0).desc(),
    # No opinion checks a key that is not there, nor sees a picture.
    sa.case((_o.category == Category.NEEDS_PICTURE.value, 2), (_p.key_text == "", 1), else_=0),
    _o.position,
)


def choose_rows(database: Database, run_id: int) -> Run:
    """Does nothing unless the run is waiting for it."""
    with database.exclusive() as connection:
        _choose(connection, select_run(connection, run_id))
        return select_run(connection, run_id)


def give_up(database: Database, run_id: int, cause: Message) -> None:
    """Ends the run with its own verdicts. `resume` asks for the opinions that are missing."""
    with database.exclusive() as connection:
        if not (run := select_run(connection, run_id)).awaits_opinions:
            return
        _choose(connection, run)
        left = sa.update(opinions).where(_c.run_id == run_id, _c.state != ChunkState.DONE.value)
        missing = connection.execute(
            left.values(state=ChunkState.FAILED.value, token=None)
        ).rowcount
        account = select_account(connection, run_id)
        update_account(connection, run_id, replace(account, missing=missing, cause=cause))


def _choose(connection: sa.Connection, run: Run) -> None:
    account = account_of(run)
    if not run.awaits_opinions or account.doubtful is not None:
        return
    # A resumed run has chosen before, and may have graded failed rows since.
    chosen = set(connection.scalars(sa.select(_c.position).where(_c.run_id == run.id)))
    doubtful = (
        sa.select(_o.position, _p.text_hash)
        .join_from(outcomes, problems, _p.position == _o.position)
        .where(_o.run_id == run.id, _p.version_id == run.version_id, _o.in_doubt.is_not(None))
        .order_by(*_MOST_DOUBTFUL_FIRST)
    )
    new = [row for row in connection.execute(doubtful) if row.position not in chosen]
    room = len(new) if account.limit is None else account.limit - len(chosen)
    rows = [
        (run.id, position, place, text_hash, ChunkState.PENDING.value, None, None, 0)
        for place, (position, text_hash) in enumerate(new[:room], len(chosen))
    ]
    insert_many(connection, opinions, rows)
    counted = replace(account, doubtful=len(chosen) + len(new), chosen=len(chosen) + len(rows))
    update_account(connection, run.id, counted)

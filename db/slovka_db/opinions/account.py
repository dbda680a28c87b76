"""A run's account of its second opinion. Every change needs an exclusive transaction."""

import sqlalchemy as sa

from slovka_core.grading.results import Run, RunState, SecondOpinion
from slovka_db.dialects import NOW
from slovka_db.runs.lifecycle import select_run, write_second_opinion
from slovka_db.schema import runs


def account_of(run: Run) -> SecondOpinion:
    if run.second_opinion is None:
        raise ValueError(f"run {run.id} has no second opinion")
    return run.second_opinion


def select_account(connection: sa.Connection, run_id: int) -> SecondOpinion:
    return account_of(select_run(connection, run_id))


def update_account(connection: sa.Connection, run_id: int, account: SecondOpinion) -> None:
    """Ends the run when no row is left to ask about."""
    update = sa.update(runs).where(runs.c.id == run_id)
    connection.execute(update.values(second_opinion=write_second_opinion(account), touched_at=NOW))
    if account.is_settled:
        is_graded = (runs.c.done == runs.c.total) & (runs.c.state == RunState.RUNNING.value)
        connection.execute(update.where(is_graded).values(state=RunState.DONE.value))

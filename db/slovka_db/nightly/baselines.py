"""Each bank's baseline: the last accepted run, by which every night judges the active model."""

from collections.abc import Collection

import sqlalchemy as sa

from slovka_core.errors import SlovkaError
from slovka_core.grading.results import Run, RunState
from slovka_db.database import Database
from slovka_db.runs.lifecycle import HAS_FAILED_ROWS, select_run
from slovka_db.schema import baselines, runs

# The gate judges Slovka's own model, so a language model's opinions have no place in it.
IS_UNAIDED = runs.c.second_opinion.is_(None)
IS_WHOLE = (runs.c.state == RunState.DONE.value) & ~HAS_FAILED_ROWS & IS_UNAIDED


def select_baseline(connection: sa.Connection, bank: str) -> int | None:
    run_id: int | None = connection.scalar(sa.select(baselines.c.run_id).filter_by(bank=bank))
    return run_id


def set_baseline(connection: sa.Connection, bank: str, run_id: int) -> None:
    """Needs an exclusive transaction."""
    connection.execute(sa.delete(baselines).where(baselines.c.bank == bank))
    connection.execute(sa.insert(baselines).values(bank=bank, run_id=run_id))


def accept_runs(database: Database, run_ids: Collection[int]) -> list[Run]:
    """Makes each the baseline of its bank; all of them or none."""
    with database.exclusive() as connection:
        accepted = [select_run(connection, run_id) for run_id in run_ids]
        for run in accepted:
            if run.second_opinion:
                raise SlovkaError(
                    f"Run {run.id} has a second opinion, so it cannot be a baseline. "
                    "Grade its bank without one."
                )
            if not connection.scalar(sa.select(IS_WHOLE).where(runs.c.id == run.id)):
                raise SlovkaError(
                    f"Run {run.id} is unfinished or has failed rows, so it cannot be a baseline. "
                    f"See `slovka status {run.id}`."
                )
            set_baseline(connection, run.bank, run.id)
        return accepted

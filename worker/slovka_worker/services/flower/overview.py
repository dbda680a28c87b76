"""The runs that an operator cares about: all that are running, and the latest others."""

from typing import NamedTuple

from slovka_core.grading.results import Run, RunState
from slovka_core.grading.verdicts import Verdict
from slovka_db.database import Database
from slovka_db.runs.lifecycle import list_runs, running_runs, tally
from slovka_worker.runs import why_waiting

_LATEST = 20


class RunView(NamedTuple):
    run: Run
    verdicts: dict[str, int]
    waiting: str | None  # why no worker is at it

    @property
    def is_moving(self) -> bool:
        return self.run.state is RunState.RUNNING and not self.waiting

    @property
    def seconds_left(self) -> float | None:
        return self.run.seconds_left if self.is_moving else None

    @property
    def failed(self) -> int:
        return self.verdicts.get(Verdict.FAILED, 0)


def read_overview(database: Database) -> list[RunView]:
    """The running ones first."""
    runs = {run.id: run for run in (*running_runs(database), *list_runs(database, _LATEST))}
    return [
        RunView(run, tally(database, run.id).verdicts, why_waiting(database, run))
        for run in runs.values()
    ]

"""Gets an embedded run's opinions, in threads of this process."""

import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress

from slovka_core.errors import UnavailableError
from slovka_core.grading.results import Run, RunState
from slovka_core.settings import Settings
from slovka_db.database import Database
from slovka_db.opinions.choosing import choose_rows
from slovka_db.opinions.leases import RowTicket, lease_rows
from slovka_db.runs.lifecycle import get_run, stop_run
from slovka_worker.opinions.stage import OpinionStage

_POLL_SECONDS = 0.25


def consult_embedded(
    database: Database, settings: Settings, run: Run, on_progress: Callable[[Run], None]
) -> Run:
    """`on_progress` sees the chosen rows before any is sent. An error interrupts the run."""
    try:
        stage = OpinionStage(database, settings)
        on_progress(run := choose_rows(database, run.id))
        asking: set[Future[str]] = set()
        while run.awaits_opinions:
            tickets = lease_rows(database, [run.id], settings.llm_concurrency, seconds=None)
            asking.update(_in_background(stage, ticket) for ticket in tickets)
            ended, asking = wait(asking, _POLL_SECONDS, FIRST_COMPLETED)
            for future in ended:
                future.result()
            on_progress(run := get_run(database, run.id))
    finally:
        with suppress(UnavailableError):
            if run.awaits_opinions:
                stop_run(database, run.id, RunState.INTERRUPTED, "It was stopped.")
    return run


def _in_background(stage: OpinionStage, ticket: RowTicket) -> Future[str]:
    """An executor's threads would keep Ctrl-C waiting for the server."""
    future = Future[str]()

    def consult() -> None:
        try:
            future.set_result(stage.consult(ticket))
        except Exception as error:  # noqa: BLE001 - raised again by `result`
            future.set_exception(error)

    threading.Thread(target=consult, daemon=True).start()
    return future

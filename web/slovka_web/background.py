"""Grades embedded runs in threads of the server. Queued ones are the workers' business."""

import logging
import threading

from slovka_core.errors import SlovkaError
from slovka_core.grading.results import Run, RunState
from slovka_core.settings import Settings
from slovka_db.database import Database
from slovka_db.runs.lifecycle import stop_run
from slovka_producer.following import carry_out_embedded

_log = logging.getLogger(__name__)


class BackgroundRuns:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._settings = settings
        self._threads: dict[int, threading.Thread] = {}

    def carry_out(self, run: Run) -> None:
        """For a run that this process has just started or resumed."""
        if run.state is RunState.RUNNING and not run.is_queued:
            thread = threading.Thread(target=self._grade, args=[run], daemon=True)
            thread.start()
            self._threads[run.id] = thread

    def stop(self, run_id: int, state: RunState, notice: str | None = None) -> None:
        """Waits for the run's thread, so that resuming cannot meet it."""
        stop_run(self._database, run_id, state, notice)
        if thread := self._threads.pop(run_id, None):
            thread.join()

    def interrupt_all(self) -> None:
        for run_id, thread in list(self._threads.items()):
            if thread.is_alive():
                self.stop(run_id, RunState.INTERRUPTED, "The web page was stopped.")

    def _grade(self, run: Run) -> None:
        try:
            carry_out_embedded(self._database, self._settings, run, lambda _: None)
        except SlovkaError as error:  # the run is `interrupted` now, and its page says why
            _log.warning("%s", error)

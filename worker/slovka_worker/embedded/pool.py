"""Grades a run without a server: a child process for each core, each watched by a thread.

The standard pools do not serve: one dead child breaks them, and a hung one cannot be stopped.
"""

import json
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from typing import TypeAlias

import psutil

from slovka_core.errors import SlovkaError, UnavailableError
from slovka_core.grading.results import Run, RunState
from slovka_core.grading.verdicts import Category
from slovka_core.settings import Settings
from slovka_db.database import Database
from slovka_db.runs.chunks import Ticket, lease_one
from slovka_db.runs.lifecycle import get_run, stop_run
from slovka_db.runs.recovery import abandon_chunk
from slovka_worker.watchdog import TIMED_OUT_STATUS

_POLL_SECONDS = 0.25
_IDLE_SECONDS = 0.05
_TRIES_TO_START = 3
_MOST_SPARES = 4  # a small bank needs no more

Spares: TypeAlias = list[subprocess.Popen[bytes]]


def process_count(settings: Settings) -> int:
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count()
    return settings.processes or cores or 1


@contextmanager
def spare_children(count: int) -> Iterator[Spares]:
    """For `grade_embedded`. They take a second to start, which can pass while a bank is read."""
    spares = [_spawn() for _ in range(min(count, _MOST_SPARES))]
    try:
        yield spares
    finally:
        for child in spares:
            _bury(child)


def grade_embedded(
    database: Database,
    settings: Settings,
    run: Run,
    on_progress: Callable[[Run], None],
    spares: Spares | None = None,
) -> Run:
    """Returns when grading has ended. On any error the run is left `interrupted`, with no child."""
    stopping = threading.Event()
    lanes = [
        _Lane(database, settings, run, stopping, spares or [])
        for _ in range(process_count(settings))
    ]
    notice = "It was stopped."
    try:
        with ThreadPoolExecutor(len(lanes)) as threads:
            try:
                working = {threads.submit(lane.work) for lane in lanes}
                while run.is_grading:
                    ended, working = wait(working, _POLL_SECONDS, FIRST_EXCEPTION)
                    for future in ended:
                        future.result()
                    on_progress(run := get_run(database, run.id))
            finally:
                stopping.set()
                for lane in lanes:
                    lane.kill_child()
    except SlovkaError as error:
        notice = str(error)
        raise SlovkaError(f"{error} Then `slovka resume {run.id}` continues.") from error
    finally:
        # If even this cannot be written, the run shows as interrupted once this process is gone.
        with suppress(UnavailableError):
            if run.is_grading:
                stop_run(database, run.id, RunState.INTERRUPTED, notice)
    return run


class _Lane:
    """Feeds chunks to one child, and replaces the child when it dies."""

    def __init__(
        self,
        database: Database,
        settings: Settings,
        run: Run,
        stopping: threading.Event,
        spares: Spares,
    ) -> None:
        self._database = database
        self._settings = settings
        self._run = run
        self._stopping = stopping
        self._spares = spares  # shared by the lanes
        self._child: subprocess.Popen[bytes] | None = None

    def work(self) -> None:
        try:
            while not self._stopping.is_set():
                if ticket := lease_one(self._database, self._run.id):
                    self._grade(ticket)
                elif get_run(self._database, self._run.id).is_grading:
                    self._stopping.wait(_IDLE_SECONDS)  # another lane's chunk may yet be split
                else:
                    return
        finally:
            self._bury_child()

    def kill_child(self) -> None:
        if child := self._child:
            child.kill()

    def _grade(self, ticket: Ticket) -> None:
        if self._child is None or self._child.poll() is not None:
            self._start_child()
        reply = self._ask(ticket)
        if reply != "done" and not self._stopping.is_set():
            cause = Category.TIMEOUT if reply == "timed out" else Category.CRASH
            abandon_chunk(self._database, ticket, cause)

    def _start_child(self) -> None:
        for _ in range(_TRIES_TO_START):
            self._bury_child()
            try:
                self._child = self._spares.pop()
            except IndexError:
                self._child = _spawn()
            setup = {"settings": self._settings.model_dump(mode="json"), "run": self._run.id}
            if self._stopping.is_set() or self._ask(setup) == "ready":
                return
        raise SlovkaError("The grading process dies as it starts. Check that memory is free.")

    def _ask(self, message: object) -> str | None:
        """None if the child crashed instead of replying."""
        child = self._child
        if not (child and child.stdin and child.stdout) or self._stopping.is_set():
            return None
        with suppress(BrokenPipeError):
            child.stdin.write(json.dumps(message).encode() + b"\n")
            child.stdin.flush()
        if not (line := child.stdout.readline()):
            self._bury_child()
            return "timed out" if child.returncode == TIMED_OUT_STATUS else None
        status, error = json.loads(line)
        if error:
            raise SlovkaError(error)
        return str(status)

    def _bury_child(self) -> None:
        if self._child:
            _bury(self._child)
            self._child = None


def _spawn() -> subprocess.Popen[bytes]:
    # Its own session keeps Ctrl-C from it; it ends when its input closes.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "slovka_worker.embedded.child"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
    )


def _bury(child: subprocess.Popen[bytes]) -> None:
    with suppress(BrokenPipeError), child:
        child.kill()

"""Runs the real `slovka` command against one home, database and broker."""

import json
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import psutil
import sqlalchemy as sa

import slovka_core
from bench.servers import wait_for
from slovka_core.grading.results import Run, RunState
from slovka_core.settings import Settings
from slovka_db.database import Database, open_database
from slovka_db.runs.lifecycle import get_run
from slovka_db.runs.workers import live_workers

OTHER_RELEASE = "the other release"
_SIGNING_ITS_ROWS = f"""

def judge(*arguments, _judge=judge):
    from msgspec.structs import replace

    return replace(_judge(*arguments), solver={OTHER_RELEASE!r})
"""
_PORTS_WAITING_FOR_THE_LOCK = sa.text(
    "SELECT client_port FROM pg_stat_activity WHERE wait_event = 'advisory'"
)


class Installation:
    """Keyword arguments are settings: `broker_url=...` sets `SLOVKA_BROKER_URL`."""

    def __init__(self, home: Path, **settings: object) -> None:
        self.home = home
        home.mkdir(parents=True, exist_ok=True)
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith("SLOVKA_")}
        self.configure(home=home, **settings)
        self._started: list[subprocess.Popen[bytes]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._started:
            self.kill(process)

    def configure(self, **settings: object) -> None:
        self.environment |= {f"SLOVKA_{k.upper()}": str(v or "") for k, v in settings.items()}

    def other_release(self, folder: Path) -> "Installation":
        """On the same servers, with other code. Its rows name `OTHER_RELEASE` as their solver."""
        core = shutil.copytree(slovka_core.__path__[0], folder / "slovka_core")
        with (core / "grading" / "judging.py").open("a", encoding="utf-8") as judging:
            judging.write(_SIGNING_ITS_ROWS)
        other = Installation(folder / "home")
        search_path = filter(None, [str(folder), self.environment.get("PYTHONPATH")])
        other.environment = self.environment | {"PYTHONPATH": os.pathsep.join(search_path)}
        return other

    @property
    def database(self) -> Database:
        url = self.environment.get("SLOVKA_DATABASE_URL") or None
        return open_database(Settings(home=self.home, database_url=url), pooled=False)

    def run(
        self, *arguments: object, code: int | None = 0, seconds: float = 300
    ) -> subprocess.CompletedProcess[str]:
        """Raises unless the command exits with `code`; None allows any."""
        result = subprocess.run(
            _command(arguments),
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=seconds,
        )
        if code is not None and result.returncode != code:
            raise AssertionError(f"exit {result.returncode}\n{result.stdout}\n{result.stderr}")
        return result

    def json(self, *arguments: object, code: int = 0, seconds: float = 300) -> Any:
        return json.loads(self.run(*arguments, "--json", code=code, seconds=seconds).stdout)

    def start(self, *arguments: object) -> subprocess.Popen[bytes]:
        """In the background, in a process group of its own. `output` has what it printed."""
        with (self.home / f"process-{len(self._started)}.log").open("wb") as log:
            process = subprocess.Popen(
                _command(arguments),
                env=self.environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self._started.append(process)
        return process

    def output(self, process: subprocess.Popen[bytes]) -> str:
        return (self.home / f"process-{self._started.index(process)}.log").read_text()

    def start_worker(self, concurrency: int = 1) -> subprocess.Popen[bytes]:
        """Returns once it is ready for work."""
        process = self.start("worker", "--concurrency", concurrency)
        database = self.database
        wait_for(lambda: any(f" {process.pid} " in w.name for w in live_workers(database)))
        return process

    def kill(self, process: subprocess.Popen[bytes]) -> None:
        """With its whole process group, as kill -9 would."""
        if process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    @contextmanager
    def frozen_with_the_lock(self, worker: subprocess.Popen[bytes]) -> Iterator[None]:
        """Stops a worker and its pool while it is waiting for PostgreSQL's lock, and so gets it."""
        main = psutil.Process(worker.pid)

        def is_waiting() -> bool:
            connection.execute(sa.select(sa.func.pg_stat_clear_snapshot()))
            ports = set(connection.scalars(_PORTS_WAITING_FOR_THE_LOCK))
            return any(
                socket.laddr and socket.laddr.port in ports for socket in main.net_connections()
            )

        with self.database.exclusive() as connection:
            wait_for(is_waiting)
            os.killpg(worker.pid, signal.SIGSTOP)
        try:
            yield
        finally:
            os.killpg(worker.pid, signal.SIGCONT)

    def await_end(self, run_id: int, seconds: float = 180) -> Run:
        database = self.database
        wait_for(lambda: get_run(database, run_id).state is not RunState.RUNNING, seconds)
        return get_run(database, run_id)


def _command(arguments: tuple[object, ...]) -> list[str]:
    return [sys.executable, "-P", "-m", "slovka", *map(str, arguments)]

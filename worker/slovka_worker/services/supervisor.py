"""Keeps a few processes alive, and leaves none behind."""

import os
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from celery.platforms import set_pdeathsig

_STOP_SECONDS = 8
_LONGEST_PAUSE_SECONDS = 30
_HEALTHY_AFTER_SECONDS = 20


@dataclass
class Service:
    name: str
    command: Sequence[str]
    environment: Mapping[str, str]
    log: Path
    _process: subprocess.Popen[bytes] | None = None
    _started_at: float = 0
    _pause: float = 0

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def start(self) -> None:
        with self.log.open("ab") as log:
            # A process group of its own: Ctrl-C must not stop Redis before the worker.
            self._process = subprocess.Popen(
                self.command,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                preexec_fn=partial(set_pdeathsig, "SIGKILL"),  # even if the supervisor is killed
            )
        self._started_at = time.monotonic()

    def revive(self) -> bool:
        """Starts it again if it has died, pausing ever longer for one that keeps dying."""
        age = time.monotonic() - self._started_at
        if self.is_running or age < self._pause:
            return False
        is_flapping = age < self._pause + _HEALTHY_AFTER_SECONDS
        self._pause = min(2 * self._pause + 1, _LONGEST_PAUSE_SECONDS) if is_flapping else 0
        self.stop()
        self.start()
        return True

    def stop(self) -> None:
        if self._process is None:
            return
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_STOP_SECONDS)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._process = None

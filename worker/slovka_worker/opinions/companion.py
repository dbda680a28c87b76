"""Keeps the opinions' worker alive beside a worker that grades."""

import logging
import subprocess
import sys
from functools import partial
from typing import Any, ClassVar

from celery import bootsteps
from celery.platforms import set_pdeathsig

_REVIVE_SECONDS = 5


class Companion(bootsteps.StartStopStep):  # type: ignore[misc]
    """A consumer's step. Its process outlasts a reconnection, and ends with the worker."""

    requires: ClassVar = ("celery.worker.consumer.tasks:Tasks",)

    def __init__(self, consumer: Any, **options: Any) -> None:
        super().__init__(consumer, **options)
        self._process: subprocess.Popen[bytes] | None = None
        self._timer_entry: Any = None

    def start(self, consumer: Any) -> None:
        level = logging.getLevelName(consumer.controller.loglevel)
        self._revive(level)
        self._timer_entry = consumer.timer.call_repeatedly(_REVIVE_SECONDS, self._revive, [level])

    def stop(self, consumer: Any) -> None:
        if self._timer_entry:
            self._timer_entry.cancel()

    def shutdown(self, consumer: Any) -> None:
        """It does not wait for a slow server: the leases bring those rows back."""
        self.stop(consumer)
        if self._process:
            self._process.kill()
            self._process.wait()

    def _revive(self, log_level: str) -> None:
        if self._process is None or self._process.poll() is not None:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "slovka_worker.opinions.queued", log_level],
                stdin=subprocess.DEVNULL,
                preexec_fn=partial(set_pdeathsig, "SIGKILL"),  # even if the worker is killed
            )

"""A stage's time limit, enforced by the very process that runs the stage."""

import faulthandler
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from slovka_core.settings import Settings
from slovka_db.runs.chunks import Ticket

# Of a process that the watchdog ended. One that crashes dies of a signal.
TIMED_OUT_STATUS = 1


def time_limit(ticket: Ticket, settings: Settings) -> float:
    """For one stage. Small chunks get less, so that a hanging problem is cornered quickly."""
    return settings.stage_seconds * max(ticket.size / 500, 1 / 6)


@contextmanager
def watchdog(ticket: Ticket, settings: Settings) -> Iterator[None]:
    """It needs no GIL, so it ends a hang in C code too, and shows where that was."""
    log = sys.__stderr__ or sys.stderr  # Celery puts a logger in the place of the second
    faulthandler.dump_traceback_later(time_limit(ticket, settings), file=log, exit=True)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()

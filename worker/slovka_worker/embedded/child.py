"""One process of an embedded run. It reads tickets from its input, and replies a line each."""

import json
import logging
import os
import queue
import sys
import threading
from collections.abc import Callable

from slovka_core.errors import SlovkaError
from slovka_core.settings import Settings
from slovka_db.runs.chunks import Ticket
from slovka_db.runs.lifecycle import get_run
from slovka_worker.stages.chunk import RefusedError, Stages
from slovka_worker.watchdog import watchdog

_log = logging.getLogger(__name__)


def main() -> None:
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w", buffering=1)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a stray print must not pass for a reply
    inbox: queue.SimpleQueue[str] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=[inbox], daemon=True).start()
    try:
        _serve(inbox.get, lambda status: print(json.dumps([status, None]), file=replies))
    except (SlovkaError, RefusedError) as error:
        print(json.dumps(["error", str(error)]), file=replies)
    except BrokenPipeError:
        pass  # the parent is gone
    os._exit(2)  # the listening thread would block an orderly exit


def _listen(inbox: queue.SimpleQueue[str]) -> None:
    for line in sys.stdin:
        inbox.put(line)
    os._exit(0)  # the parent is gone, perhaps killed: do not outlive it


def _serve(receive: Callable[[], str], reply: Callable[[str], None]) -> None:
    setup = json.loads(receive())
    settings = Settings(**setup["settings"])
    stages = Stages(settings)
    run = get_run(stages.database, setup["run"])
    stages.warm_up(run)
    reply("ready")
    while True:
        ticket = Ticket(*json.loads(receive()))
        try:
            _grade(stages, ticket, settings)
            status = "done"
        except (SlovkaError, RefusedError):
            raise
        except Exception:  # noqa: BLE001 - logged here, and recorded as a crash by the parent
            _log.exception("Grading crashed on %s, which will be split or tried again.", ticket)
            status = "crashed"
        reply(status)


def _grade(stages: Stages, ticket: Ticket, settings: Settings) -> None:
    with watchdog(ticket, settings):
        parsed = stages.parse(ticket)
    if parsed is None:
        return
    solved = {}
    for solver in parsed.run.solvers:
        with watchdog(ticket, settings):
            solved[solver] = stages.solve(solver, parsed)
    with watchdog(ticket, settings):
        stages.record(ticket, parsed.run, parsed.slots, solved)


if __name__ == "__main__":
    main()

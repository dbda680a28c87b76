"""`slovka worker`."""

import gc
import os
import socket
from collections.abc import Callable

from celery import Celery

from slovka_core.errors import SlovkaError
from slovka_core.settings import Settings
from slovka_db.database import open_database
from slovka_models.parser import load_parser
from slovka_worker.embedded.pool import process_count
from slovka_worker.queue.app import NIGHTLY_QUEUE, create_app, queue_of
from slovka_worker.queue.broker import require_broker
from slovka_worker.queue.heartbeat import Heartbeat, PatientConsumer
from slovka_worker.runs import own_crew


def run_worker(
    settings: Settings, concurrency: int | None, log_level: str, say: Callable[[str], None]
) -> int:
    app = create_app(require_broker(settings, "A worker"))
    queues = [queue_of(own_crew(settings)), NIGHTLY_QUEUE]
    open_database(settings, pooled=False)
    load_parser(settings.udpipe_model)  # before the fork, so that the children share it
    # Importing these declares the tasks. A child that is spawned, not forked, does so again.
    app.conf.include = ["slovka_worker.queue.tasks", "slovka_worker.nightly.beat"]
    app.steps["consumer"].add(Heartbeat)
    if settings.llm_url:
        _add_opinions(app, settings.llm_url, say)
    worker = app.Worker(
        hostname=f"slovka-{os.getpid()}@{socket.gethostname()}",
        concurrency=concurrency or process_count(settings),
        pool_cls="prefork",  # the only pool that survives a segfault and enforces time limits
        consumer_cls=PatientConsumer,
        queues=queues,
        loglevel=log_level,
        without_gossip=True,
        without_mingle=True,
        quiet=True,
    )
    say(f"Worker {worker.hostname} grades with {worker.concurrency} processes.")
    gc.freeze()  # so that the children's collections neither scan nor copy what they inherit
    worker.start()
    return int(worker.exitcode or 0)


def _add_opinions(app: Celery, llm_url: str, say: Callable[[str], None]) -> None:
    from slovka_worker.opinions.companion import Companion
    from slovka_worker.opinions.connecting import require_client

    try:
        require_client()
    except SlovkaError as error:
        say(f"This worker only grades. {error}")
        return
    app.conf.llm_url = llm_url  # for the heartbeat, which tells the others
    app.steps["consumer"].add(Companion)
    say(f"Runs that want a second opinion will send their doubtful texts to {llm_url}.")

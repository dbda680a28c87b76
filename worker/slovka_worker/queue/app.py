"""The Celery application."""

import os
from typing import Any

from celery import Celery
from celery.backends.redis import RedisBackend
from kombu.utils.url import parse_url

from slovka_db.runs.workers import Crew

# Any worker may carry out the nightly job. Grading has a queue for each crew.
NIGHTLY_QUEUE = "slovka.nightly"


def queue_of(crew: Crew) -> str:
    return f"slovka.{crew.code[:12]}.{crew.parser[:12]}"


class ChordOnlyBackend(RedisBackend):  # type: ignore[misc]
    """Joins chords. Nobody awaits a result, and subscribing to each would leak memory."""

    def add_pending_result(self, result: Any, *_: Any, **__: Any) -> Any:
        return result

    def on_task_call(self, *_: Any) -> None:
        pass


def create_app(broker_url: str) -> Celery:
    # Celery lets these override explicit settings, in this process and in its children.
    for name in [name for name in os.environ if name.startswith("CELERY_")]:
        del os.environ[name]
    app = Celery("slovka")
    backend_url = broker_url.replace("redis+socket://", "socket://", 1)
    app.conf.update(
        broker_url=broker_url,
        result_backend=f"{__name__}:{ChordOnlyBackend.__name__}+{backend_url}",
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_channel_error_retry=True,  # such as a full Redis
        broker_use_ssl=parse_url(broker_url).get("ssl"),  # Flower does not read it from the URL
        broker_transport_options={
            "socket_connect_timeout": 4,
            "max_retries": 2,
            # Leases recover lost work, so Redis need not keep a copy of what a worker holds.
            "ack_emulation": False,
        },
        # Late acknowledgement would loop for ever on a segfault.
        task_acks_late=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        task_default_queue=NIGHTLY_QUEUE,
        task_ignore_result=True,
        result_expires=900,
        result_backend_transport_options={"retry_policy": {"max_retries": 2}},
        worker_prefetch_multiplier=1,
        worker_lost_wait=0.5,
        worker_proc_alive_timeout=120,  # a spawned child imports everything anew
        worker_send_task_events=True,
    )
    app.set_default()
    return app

"""The long-running processes of a cluster: the worker and Flower."""

import ipaddress
import os
import socket
from collections.abc import Callable

from slovka_core.errors import SlovkaError
from slovka_core.settings import Settings
from slovka_db.database import open_database
from slovka_models.parser import load_parser
from slovka_worker.embedded.pool import process_count
from slovka_worker.queue.app import create_app
from slovka_worker.queue.broker import require_broker


def run_worker(
    settings: Settings, concurrency: int | None, log_level: str, say: Callable[[str], None]
) -> int:
    from slovka_worker.nightly.beat import register_tick
    from slovka_worker.queue.heartbeat import Heartbeat
    from slovka_worker.queue.tasks import register_stages

    app = create_app(require_broker(settings, "A worker"))
    open_database(settings, pooled=False)
    load_parser(settings.udpipe_model)  # before the fork, so that the children share it
    register_stages(app)
    register_tick(app)
    app.steps["consumer"].add(Heartbeat)
    worker = app.Worker(
        hostname=f"slovka-{os.getpid()}@{socket.gethostname()}",
        concurrency=concurrency or process_count(settings),
        pool_cls="prefork",  # the only pool that survives a segfault and enforces time limits
        loglevel=log_level,
        without_gossip=True,
        without_mingle=True,
        quiet=True,
    )
    say(f"Worker {worker.hostname} grades with {worker.concurrency} processes.")
    worker.start()
    return int(worker.exitcode or 0)


def run_flower(settings: Settings, address: str, port: int, say: Callable[[str], None]) -> None:
    if not _is_loopback(address) and not os.environ.get("FLOWER_BASIC_AUTH"):
        raise SlovkaError(
            f"Flower on {address} would let anyone stop the workers. "
            "Set FLOWER_BASIC_AUTH to USER:PASSWORD, or leave --address out."
        )
    app = create_app(require_broker(settings, "Flower"))
    check_port(address, port)
    say(f"Flower: http://{address}:{port}")
    app.start(
        [
            "flower",
            f"--address={address}",
            f"--port={port}",
            "--max-tasks=10000",
            "--tasks-columns=name,state,args,result,received,runtime,worker",
            "--logging=warning",
        ]
    )


def check_port(address: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        socket.create_server((address, port), family=family).close()
    except OSError as error:
        raise SlovkaError(
            f"Cannot listen on {address}:{port}: {error.strerror}. Choose another --port."
        ) from error


def _is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"

"""`slovka flower`."""

import ipaddress
import os
from collections.abc import Callable

from flower import urls
from tornado.web import url

from slovka_core.errors import SlovkaError
from slovka_core.settings import Settings
from slovka_db.database import open_database
from slovka_worker.queue.app import create_app
from slovka_worker.queue.broker import require_broker
from slovka_worker.services.flower.views import MetricsView, RunsView, Templates
from slovka_worker.services.ports import check_port


def run_flower(settings: Settings, address: str, port: int, say: Callable[[str], None]) -> None:
    if not _is_loopback(address) and not os.environ.get("FLOWER_BASIC_AUTH"):
        raise SlovkaError(
            f"Flower on {address} would let anyone stop the workers. "
            "Set FLOWER_BASIC_AUTH to USER:PASSWORD, or leave --address out."
        )
    app = create_app(require_broker(settings, "Flower"))
    check_port(address, port)
    source = {"database": open_database(settings)}
    # Flower has no hook for more pages. It builds its server from these, and the first match wins.
    urls.handlers[:0] = [
        url("/runs", RunsView, source, "runs"),
        url("/metrics", MetricsView, source),
    ]
    urls.settings["template_loader"] = Templates(urls.settings["template_path"])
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


def _is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"

"""`slovka up`: a private Redis, a worker, beat and Flower, all on loopback."""

import json
import os
import secrets
import shutil
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from slovka_core.errors import SlovkaError
from slovka_core.private_files import private_home
from slovka_core.settings import Settings
from slovka_db.database import open_database
from slovka_db.owners import this_process
from slovka_db.runs.workers import live_workers
from slovka_models.parser import parser_hash
from slovka_worker.queue.broker import announcement_path
from slovka_worker.services.ports import check_port
from slovka_worker.services.supervisor import Service

_LOOPBACK = "127.0.0.1"
_FLOWER_PORT = 5555
_START_SECONDS = 90
_NO_REDIS = (
    "There is no redis-server or valkey-server on PATH. Install one: `sudo apt install "
    "redis-server` (Debian, Ubuntu), `sudo dnf install valkey` (Fedora) or `brew install redis` "
    "(macOS). `slovka grade` also works without it."
)


def run_up(
    settings: Settings,
    concurrency: int | None,
    flower_port: int | None,
    say: Callable[[str], None],
    warn: Callable[[str], None],
) -> None:
    """Returns after Ctrl-C or SIGTERM, with every process gone."""
    redis_server = shutil.which("redis-server") or shutil.which("valkey-server")
    if redis_server is None:
        raise SlovkaError(_NO_REDIS)
    if settings.broker_url:
        raise SlovkaError("`slovka up` runs a broker of its own. Unset SLOVKA_BROKER_URL.")
    parser_hash(settings.udpipe_model)
    home = private_home(settings)
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stopping.set())

    with ExitStack() as stack:  # unwinds backwards, so the worker stops before Redis
        database = stack.enter_context(open_database(settings, pooled=False))
        (home / "logs").mkdir(parents=True, exist_ok=True)
        stack.enter_context(_only_one(home))
        flower_port = flower_port or _free_port(_FLOWER_PORT)
        check_port(_LOOPBACK, flower_port)
        # Other users of the machine reach loopback too, hence the password.
        redis_port, password = _free_port(0), secrets.token_hex(16)
        broker_url = f"redis://:{password}@{_LOOPBACK}:{redis_port}/0"
        config = stack.enter_context(
            _private_file(home / "redis.conf", _redis_config(redis_port, password))
        )
        environment = {**os.environ, "SLOVKA_BROKER_URL": broker_url, "SLOVKA_HOME": str(home)}
        services: list[Service] = []

        def start(name: str, *command: str) -> None:
            service = Service(name, command, environment, home / "logs" / f"{name}.log")
            service.log.write_bytes(b"")
            stack.callback(service.stop)
            service.start()
            services.append(service)

        start("redis", redis_server, str(config))
        _await(lambda: _listens(redis_port), services, stopping)
        announcement = json.dumps({"owner": this_process(), "broker_url": broker_url})
        stack.enter_context(_private_file(announcement_path(settings), announcement))
        slovka = (sys.executable, "-P", "-m", "slovka")
        processes = [f"--concurrency={concurrency}"] if concurrency else []
        start("worker", *slovka, "worker", *processes)
        start("beat", *slovka, "beat")
        start("flower", *slovka, "flower", f"--port={flower_port}")
        _await(lambda: _listens(flower_port) and bool(live_workers(database)), services, stopping)
        if not stopping.is_set():
            say(f"Flower: http://{_LOOPBACK}:{flower_port}")
            say(f"`slovka grade` now uses this worker. Logs are in {home / 'logs'}. Ctrl-C stops.")
        while not stopping.wait(0.5):
            for service in services:
                if service.revive():
                    warn(f"The {service.name} process died and was restarted. See {service.log}.")


def _redis_config(port: int, password: str) -> str:
    # No persistence: SQL knows the work.
    return f'bind {_LOOPBACK}\nport {port}\nrequirepass {password}\nsave ""\nappendonly no\n'


def _await(
    is_ready: Callable[[], bool], services: list[Service], stopping: threading.Event
) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while not is_ready() and not stopping.wait(0.1):
        for service in services:
            if not service.is_running:
                raise SlovkaError(f"The {service.name} process did not start. See {service.log}.")
        if time.monotonic() > deadline:
            raise SlovkaError(f"Starting took too long. See the logs in {services[0].log.parent}.")


@contextmanager
def _only_one(home: Path) -> Iterator[None]:
    import fcntl  # Windows has none, and no Redis either

    with (home / "up.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise SlovkaError(f"`slovka up` is already running for {home}.") from None
        yield


@contextmanager
def _private_file(path: Path, content: str) -> Iterator[Path]:
    path.unlink(missing_ok=True)
    path.touch(mode=0o600)
    path.write_text(content)
    try:
        yield path
    finally:
        path.unlink(missing_ok=True)


def _free_port(preferred: int) -> int:
    try:
        server = socket.create_server((_LOOPBACK, preferred))
    except OSError:
        server = socket.create_server((_LOOPBACK, 0))
    with server:
        return int(server.getsockname()[1])


def _listens(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex((_LOOPBACK, port)) == 0

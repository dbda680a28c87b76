"""Throw-away Redis and PostgreSQL servers on loopback."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self, TypeVar

import psutil
import psycopg
from redis import Redis

PASSWORD = "tajne-heslo-123"
_T = TypeVar("_T")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


def listens(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def wait_for(condition: Callable[[], _T | None], seconds: float = 120) -> _T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"{condition} did not hold within {seconds} s")
        time.sleep(0.05)
    return result


def find_redis() -> str | None:
    return shutil.which("redis-server") or shutil.which("valkey-server")


def find_postgres() -> Path | None:
    """The folder of the server's programs, which Debian keeps off PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else shutil.which("initdb")
    return Path(initdb).resolve().parent if initdb else None


class RedisServer:
    """With `tls`, a PEM file of a certificate and its key, it speaks only TLS."""

    def __init__(self, tls: Path | None = None) -> None:
        self.port = free_port()
        self.url = f"{'rediss' if tls else 'redis'}://:{PASSWORD}@127.0.0.1:{self.port}/0"
        self._listening = ["--port", str(self.port)]
        if tls:
            self._listening = ["--port", "0", "--tls-port", str(self.port)]
            self._listening += ["--tls-cert-file", str(tls), "--tls-key-file", str(tls)]
            self._listening += ["--tls-auth-clients", "no"]

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def start(self) -> None:
        options = ["--bind", "127.0.0.1", *self._listening, "--requirepass", PASSWORD]
        command = [find_redis() or "redis-server", *options, "--save", ""]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_for(lambda: listens(self.port))

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def client(self) -> Redis:
        return Redis.from_url(self.url)

    @contextmanager
    def full(self) -> Iterator[None]:
        """At its `maxmemory`, where it answers but refuses whatever needs more."""
        with self.client() as client:
            client.config_set("maxmemory", 1)
            yield
            client.config_set("maxmemory", 0)


class PostgresServer:
    def __init__(self) -> None:
        self.port = free_port()
        self._folder = Path(tempfile.mkdtemp(prefix="slovka-postgres-"))
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None

    def __enter__(self) -> Self:
        (self._folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self._folder, self._user)
        login = ["--username=slovka", "--pwfile=password", "--auth=scram-sha-256"]
        self._run("initdb", "data", *login, "--encoding=UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if listens(self.port):
            self.kill()
        shutil.rmtree(self._folder)

    def start(self) -> None:
        options = f"-h 127.0.0.1 -p {self.port} -k {self._folder}"
        self._run("pg_ctl", "start", "--wait", "-D", "data", "-l", "log", "-o", options)

    def kill(self) -> None:
        """As abruptly as a crash: the next start recovers from the log."""
        self._run("pg_ctl", "stop", "--wait", "-D", "data", "--mode=immediate")

    def restart(self) -> None:
        """In good order, as for an update."""
        self._run("pg_ctl", "stop", "--wait", "-D", "data", "--mode=fast")
        self.start()

    def cpu_seconds(self) -> float:
        """Of the server and all its processes, past and present."""
        server = psutil.Process(int((self._folder / "data/postmaster.pid").read_text().split()[0]))
        return sum(sum(process.cpu_times()[:4]) for process in [server, *server.children()])

    def new_database(self, encoding: str = "UTF8") -> str:
        name = f"slovka_{secrets.token_hex(4)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            options = f"ENCODING '{encoding}' TEMPLATE template0"
            connection.execute(f"CREATE DATABASE {name} {options}".encode())
        return self._url(name)

    def _url(self, database: str) -> str:
        return f"postgresql://slovka:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def _run(self, program: str, *arguments: str) -> None:
        command = [str((find_postgres() or Path()) / program), *arguments]
        subprocess.run(
            command, cwd=self._folder, user=self._user, stdout=subprocess.DEVNULL, check=True
        )

"""Commands that run servers. Each imports Celery only when it is called."""

from enum import StrEnum
from typing import Annotated

import typer

from slovka.terminal import literal, out, warn
from slovka_core.settings import load_settings
from slovka_db.database import open_database

_Concurrency = Annotated[
    int | None, typer.Option(min=1, help="Worker processes. Default: one a core.")
]


class _LogLevel(StrEnum):
    WARNING = "warning"
    INFO = "info"
    DEBUG = "debug"


def up(
    concurrency: _Concurrency = None,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Flower's. Default: 5555, or a free one.")
    ] = None,
) -> None:
    """Run Redis, a worker, beat and Flower on this machine, until Ctrl-C."""
    from slovka_worker.up import run_up

    run_up(load_settings(), concurrency, port, lambda line: out.print(literal(line)), warn)


def worker(
    concurrency: _Concurrency = None,
    log_level: Annotated[
        _LogLevel, typer.Option(help="`info` logs each task.")
    ] = _LogLevel.WARNING,
) -> None:
    """Grade chunks from the broker, until stopped."""
    from slovka_worker.services import run_worker

    raise typer.Exit(run_worker(load_settings(), concurrency, log_level.upper(), warn))


def flower(
    port: Annotated[int, typer.Option(min=1, max=65535)] = 5555,
    address: Annotated[
        str, typer.Option(help="Beyond loopback, FLOWER_BASIC_AUTH must be set.")
    ] = "127.0.0.1",
) -> None:
    """Serve Flower, which shows workers, tasks and throughput."""
    from slovka_worker.services import run_flower

    run_flower(load_settings(), address, port, warn)


def migrate() -> None:
    """Create or upgrade the database. Every other command does this too, when it must."""
    with open_database(load_settings()) as database:
        out.print(literal(f"The database {database} is up to date."))

"""Commands that run servers. Each imports Celery only when it is called."""

from enum import StrEnum
from typing import Annotated

import typer

from slovka.display.terminal import JsonFlag, literal, out, print_json, table, warn
from slovka_core.settings import load_settings
from slovka_db.database import open_database
from slovka_db.owners import is_here
from slovka_db.runs.workers import live_workers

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
    from slovka_worker.services.up import run_up

    run_up(load_settings(), concurrency, port, lambda line: out.print(literal(line)), warn)


def worker(
    concurrency: _Concurrency = None,
    log_level: Annotated[
        _LogLevel, typer.Option(help="`info` logs each task.")
    ] = _LogLevel.WARNING,
) -> None:
    """Grade chunks from the broker, until stopped."""
    from slovka_worker.services.worker import run_worker

    raise typer.Exit(run_worker(load_settings(), concurrency, log_level.upper(), warn))


def workers(
    here: Annotated[
        bool, typer.Option("--here", help="Only this machine's; exit 1 if there is none.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """List the workers that are alive."""
    with open_database(load_settings()) as database:
        alive = [worker for worker in live_workers(database) if not here or is_here(worker.name)]
    if as_json:
        print_json([worker._asdict() for worker in alive])
    else:
        listing = table("Host and process", ">Processes", "Parser", "Code", "")
        for name, processes, parser, code, notice, _ in alive:
            place, hashes = literal(name.rpartition(" ")[0]), (parser[:12], (code or "")[:12])
            listing.add_row(place, str(processes), *hashes, literal(notice or ""))
        out.print(listing if alive else "No worker is alive.")
    raise typer.Exit(int(here and not alive))


def beat() -> None:
    """Start the nightly job every night, until stopped. The workers carry it out."""
    from slovka_worker.nightly.beat import run_beat

    run_beat(load_settings(), warn)


def flower(
    port: Annotated[int, typer.Option(min=1, max=65535)] = 5555,
    address: Annotated[
        str, typer.Option(help="Beyond loopback, FLOWER_BASIC_AUTH must be set.")
    ] = "127.0.0.1",
) -> None:
    """Serve Flower, which shows runs, workers, tasks and throughput."""
    from slovka_worker.services.flower.server import run_flower

    run_flower(load_settings(), address, port, warn)


def migrate() -> None:
    """Create or upgrade the database. Every other command does this too, when it must."""
    with open_database(load_settings()) as database:
        out.print(literal(f"The database {database} is up to date."))

"""The `slovka` command."""

import atexit
import gc
import io
import signal
import sys
from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated

import typer

from slovka.commands import (
    banks,
    check,
    compare,
    decide,
    fix,
    grade,
    mark,
    models,
    paper,
    runs,
    services,
    solve,
    train,
    web,
)
from slovka.display.terminal import err, literal, out
from slovka.nightly import commands as nightly
from slovka_core.errors import SlovkaError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

_PANELS: dict[str, list[Callable[..., None]]] = {
    "Grading": [grade.grade, solve.solve, check.check, mark.mark],
    "Correcting": [web.web, decide.decide, fix.fix],
    "Runs": [runs.runs, runs.status, grade.resume, runs.cancel, runs.export, runs.report],
    "Models": [train.train, paper.paper],
    "Nightly": [compare.compare, nightly.nightly, nightly.prune],
    "Services": [
        services.up,
        services.worker,
        services.workers,
        services.beat,
        services.flower,
        services.migrate,
    ],
}
for panel, commands in _PANELS.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)
app.add_typer(models.app, name="models", rich_help_panel="Models")
app.add_typer(banks.app, name="banks", rich_help_panel="Nightly")


def _show_version(asked: bool) -> None:
    if asked:
        out.print(f"slovka {version('slovka')}")
        raise typer.Exit


@app.callback()
def _slovka(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Solve Czech primary-school maths word problems, and grade whole exercise banks."""


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as on Ctrl-C
    atexit.register(gc.freeze)  # else Python takes a fifth of a second to collect its modules
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a terminal may lack Czech letters
    try:
        app(prog_name="slovka")
    except SlovkaError as error:
        _fail(str(error))
    except OSError as error:
        if error.strerror is None:
            raise
        _fail(f"{error.strerror}: {error.filename}" if error.filename else f"{error.strerror}.")


def _fail(message: str) -> None:
    err.print(literal(f"Error: {message}", "red"))
    sys.exit(2)

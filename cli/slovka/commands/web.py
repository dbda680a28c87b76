"""`slovka web`."""

from typing import Annotated

import typer

from slovka.display.terminal import literal, out
from slovka_core.settings import load_settings


def web(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8765,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    address: Annotated[
        str, typer.Option(help="For a container. The page answers only to 127.0.0.1 and localhost.")
    ] = "127.0.0.1",
) -> None:
    """Check, correct and mark in the browser, in Czech or English."""
    from slovka_web.server import serve  # Flask is slow to import

    serve(load_settings(), address, port, not no_browser, lambda line: out.print(literal(line)))

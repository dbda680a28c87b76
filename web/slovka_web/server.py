"""Serves the pages until Ctrl-C."""

import logging
import socket
import threading
import webbrowser
from collections.abc import Callable

from waitress.server import create_server

from slovka_core.errors import SlovkaError
from slovka_core.settings import Settings
from slovka_web.app import create_app
from slovka_web.forms import MAX_BANK_BYTES
from slovka_web.site import open_site

_THREADS = 8


def serve(
    settings: Settings, address: str, port: int, open_browser: bool, tell: Callable[[str], None]
) -> None:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns of every short wait
    with _listen(address, port) as listener, open_site(settings) as site:
        server = create_server(
            create_app(site),
            sockets=[listener],
            threads=_THREADS,
            max_request_body_size=MAX_BANK_BYTES,
        )
        entrance = f"http://127.0.0.1:{listener.getsockname()[1]}/?token="
        tell(f"Slovka is at {entrance}{site.gate.token}")
        tell("The address is its password. Ctrl-C stops it.")
        if open_browser:
            # This waits for as long as some browsers stay open.
            once = entrance + site.gate.ticket()
            threading.Thread(target=webbrowser.open, args=[once], daemon=True).start()
        server.run()


def _listen(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port))
    except OSError as error:
        raise SlovkaError(
            f"Cannot listen on {address}:{port}: {error.strerror}. "
            "If `slovka web` is running already, use its address. Else choose another --port."
        ) from error

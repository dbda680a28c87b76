"""Ports to listen on."""

import socket

from slovka_core.errors import SlovkaError


def check_port(address: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        socket.create_server((address, port), family=family).close()
    except OSError as error:
        raise SlovkaError(
            f"Cannot listen on {address}:{port}: {error.strerror}. Choose another --port."
        ) from error

"""Finds the broker, if there is one, and checks that it answers."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

from slovka_core.errors import SlovkaError, UnavailableError
from slovka_core.settings import Settings, hide_passwords
from slovka_db.owners import is_gone

if TYPE_CHECKING:
    from redis import Redis

_TIMEOUT_SECONDS = 4
_URL_CURE = "Set SLOVKA_BROKER_URL to redis://:PASSWORD@HOST:PORT/0, with the password URL-encoded."


def announcement_path(settings: Settings) -> Path:
    """Where `slovka up` tells other commands about itself."""
    return settings.home.expanduser() / "up.json"


def find_broker(settings: Settings) -> str | None:
    """The configured broker, else that of a running `slovka up`, else None."""
    if settings.broker_url:
        return settings.broker_url
    try:
        announcement = json.loads(announcement_path(settings).read_bytes())
    except (OSError, ValueError):
        return None
    # On another machine that shares the home, the broker's loopback address is of no use.
    is_usable = not is_gone(announcement["owner"], silent_seconds=float("inf"))
    return str(announcement["broker_url"]) if is_usable else None


def require_broker(settings: Settings, purpose: str) -> str:
    url = find_broker(settings)
    if url is None:
        raise SlovkaError(f"{purpose} needs a broker. Run `slovka up`, or set SLOVKA_BROKER_URL.")
    check_broker(url)
    return url


def connect(url: str) -> "Redis":
    # Imported here: embedded runs never need it.
    from redis import Redis
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    try:
        return Redis.from_url(
            url.replace("redis+socket://", "unix://", 1).replace("virtual_host=", "db="),
            socket_connect_timeout=_TIMEOUT_SECONDS,
            socket_timeout=_TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), retries=1),
        )
    except ValueError:
        raise SlovkaError(f"The broker's address cannot be read. {_URL_CURE}") from None


def check_broker(url: str) -> None:
    from redis import RedisError

    try:
        with connect(url) as client:
            client.ping()
    except RedisError as error:
        raise UnavailableError(
            f"Cannot reach the broker {hide_passwords(url)}: {str(error).rstrip('.')}. "
            "Check that Redis is running and that SLOVKA_BROKER_URL is right."
        ) from error

"""Finds the broker, if there is one, and checks that it answers."""

import json
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from slovka_core.errors import SlovkaError, UnavailableError
from slovka_core.settings import Settings, without_password
from slovka_db.owners import is_gone

if TYPE_CHECKING:
    from redis import Redis

_TIMEOUT_SECONDS = 4
_SCHEMES = ("redis", "rediss", "redis+socket")
_URL_CURE = "Set SLOVKA_BROKER_URL to redis://:PASSWORD@HOST:PORT/0, with the password URL-encoded."


def announcement_path(settings: Settings) -> Path:
    """Where `slovka up` tells other commands about itself."""
    return settings.home.expanduser() / "up.json"


def find_broker(settings: Settings) -> str | None:
    """The configured broker, else that of a running `slovka up`, else None."""
    if settings.broker_url:
        return _normalised(settings.broker_url)
    try:
        announcement = json.loads(announcement_path(settings).read_bytes())
    except (OSError, ValueError):
        return None
    # On another machine that shares the home, the broker's loopback address is of no use.
    is_usable = not is_gone(announcement["owner"], silent_seconds=float("inf"))
    return str(announcement["broker_url"]) if is_usable else None


def _normalised(url: str) -> str:
    """In a form that redis-py, Celery and Flower read alike, and whose password they all hide."""
    unreadable = SlovkaError(f"The broker's address cannot be read. {_URL_CURE}")
    try:
        parts = urlsplit(url.strip())
        parts.port  # noqa: B018 - raises for one that is no number
    except ValueError:
        raise unreadable from None
    # After a bare /, ? or # in the password, its pieces would pass for the host and show in errors.
    if parts.scheme not in _SCHEMES or "@" in parts.path + parts.query + parts.fragment:
        raise unreadable
    login, _, host = parts.netloc.rpartition("@")
    # As redis-cli reads it: a login without a colon is the password.
    user, _, password = login.partition(":") if ":" in login else ("", "", login)
    options = dict(parse_qsl(parts.query))
    password = options.pop("password", unquote(password))
    login = f"{user}:{quote(password, safe='')}@" if user or password else ""
    if parts.scheme == "rediss":  # Celery would check no certificate
        checks = options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
        if checks not in ("required", "optional", "none"):
            raise unreadable
        options["ssl_cert_reqs"] = checks
        options.setdefault("ssl_check_hostname", str(checks != "none").lower())
    query = f"?{urlencode(options)}" if options else ""
    return f"{parts.scheme}://{login}{host}{parts.path}{query}"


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
        cure = (
            "For a private authority's certificate, add ?ssl_ca_certs=FILE to SLOVKA_BROKER_URL."
            if "CERTIFICATE_VERIFY_FAILED" in str(error)
            else "Check that Redis is running and that SLOVKA_BROKER_URL is right."
        )
        raise UnavailableError(
            f"Cannot reach the broker {without_password(url)}: {str(error).rstrip('.')}. {cure}"
        ) from error


def write_refusal(redis: "Redis") -> str | None:
    """Why a Redis that answers takes no writes, such as being at its `maxmemory`."""
    from redis import OutOfMemoryError, ResponseError

    try:
        redis.set("slovka:probe", "", ex=60)
    except OutOfMemoryError:
        return "Redis is full. Free some of its memory, or raise its maxmemory."
    except ResponseError as error:
        return f"Redis refuses writes: {error}"
    return None

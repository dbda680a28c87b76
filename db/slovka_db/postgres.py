"""What PostgreSQL needs: a driver, UTF-8, and a way past a frozen client's locks."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import sqlalchemy as sa
from sqlalchemy import exc

from slovka_core.errors import SlovkaError

# Without these, a connection to a server that has vanished hangs for many minutes.
_TIMEOUTS = {"connect_timeout": 4, "keepalives_idle": 10, "keepalives_interval": 3}
_LOOKS_A_LEASE = 10
# Sessions that block another while the server waits for their client. Tools such as psql and
# pg_dump have another application name, and other roles' sessions are hidden; both are left alone.
_END_FROZEN_SESSIONS = sa.text("""
    WITH ours AS (
        SELECT * FROM pg_stat_activity
        WHERE datname = current_database() AND usename = session_user
            AND application_name = current_setting('application_name'))
    SELECT pid, pg_terminate_backend(pid) FROM ours
    WHERE pid IN (SELECT unnest(pg_blocking_pids(pid)) FROM ours WHERE wait_event_type = 'Lock')
        AND wait_event_type = 'Client'
        AND query_start < now() - make_interval(secs => :silence)
        AND state_change < now() - make_interval(secs => :grace)
""")
_log = logging.getLogger(__name__)


def postgres_engine(url: sa.URL, **options: Any) -> sa.Engine:
    timeouts = {name: value for name, value in _TIMEOUTS.items() if name not in url.query}
    try:
        return sa.create_engine(url, connect_args=timeouts | {"client_encoding": "utf8"}, **options)
    except ImportError as error:
        raise SlovkaError(
            "PostgreSQL needs its client library, libpq. Install it from your system's packages, "
            'or run `pip install ".[postgres]"` in the clone of Slovka.'
        ) from error


def check_encoding(connection: sa.Connection) -> None:
    if (encoding := connection.scalar(sa.text("SHOW server_encoding"))) != "UTF8":
        raise SlovkaError(
            f"The database {connection.engine.url.database} is encoded in {encoding}, and Slovka "
            "needs UTF-8. Make one: createdb --encoding=UTF8 --template=template0 NAME"
        )


@contextmanager
def ending_frozen_sessions(engine: sa.Engine, lease_seconds: float) -> Iterator[None]:
    """While the body waits, ends the sessions of clients that hold a lock and have gone silent.

    The server's own timeouts do not serve: they miss a client that froze in the middle of a
    COPY or a message, and they would end a slow one that is in nobody's way.
    """
    finished = threading.Event()
    pause = lease_seconds / _LOOKS_A_LEASE
    # The grace is for a live client that has long waited for the lock, and has only just got it.
    limits = {"silence": lease_seconds / 2, "grace": pause}

    def watch() -> None:
        while not finished.wait(pause):
            # An outage is reported by the transaction that is being watched.
            with suppress(exc.DBAPIError), engine.begin() as connection:
                for pid, _ in connection.execute(_END_FROZEN_SESSIONS, limits):
                    _log.warning("Ended database session %d, whose client froze with a lock.", pid)

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()  # a worker forks, and must not do so beside a thread

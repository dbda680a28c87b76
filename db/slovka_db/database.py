"""Opening SQLite or PostgreSQL, migrating it, and transactions."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy import exc

from slovka_core.errors import SlovkaError, UnavailableError
from slovka_core.settings import Settings, hide_passwords
from slovka_db.schema import REVISION

_SQLITE_WAIT_SECONDS = 30
_ADVISORY_LOCK = 0x510_7CA
# Without these, a connection to a server that has vanished hangs for many minutes.
_POSTGRES_TIMEOUTS = {"connect_timeout": 4, "keepalives_idle": 10, "keepalives_interval": 3}
_URL_CURE = "Set SLOVKA_DATABASE_URL to postgresql://USER:PASSWORD@HOST/NAME or sqlite:///PATH."


class Database:
    """Never share one across a fork. One that is not `pooled` holds no connection to inherit."""

    def __init__(self, url: str, pooled: bool = True) -> None:
        self._url = _read_url(url)
        self.is_sqlite = self._url.get_backend_name() == "sqlite"
        options: dict[str, Any] = {} if pooled else {"poolclass": sa.NullPool}
        if self.is_sqlite:
            arguments = {"timeout": _SQLITE_WAIT_SECONDS, "isolation_level": None}
            self._engine = sa.create_engine(self._url, connect_args=arguments, **options)
            sa.event.listen(self._engine, "connect", _configure_sqlite)
        else:
            timeouts = {k: v for k, v in _POSTGRES_TIMEOUTS.items() if k not in self._url.query}
            self._engine = sa.create_engine(
                self._url, connect_args=timeouts, pool_pre_ping=pooled, **options
            )

    def __str__(self) -> str:
        return str(self._url.database) if self.is_sqlite else hide_passwords(str(self._url))

    def __enter__(self) -> "Database":
        return self

    def __exit__(self, *_: object) -> None:
        self._engine.dispose()

    def read(self) -> AbstractContextManager[sa.Connection]:
        return self._transaction("BEGIN")

    def write(self) -> AbstractContextManager[sa.Connection]:
        # A plain BEGIN that later writes fails at once, instead of waiting for the lock.
        return self._transaction("BEGIN IMMEDIATE")

    @contextmanager
    def exclusive(self) -> Iterator[sa.Connection]:
        """A write that no other exclusive one overlaps, for deciding on what it has read."""
        with self.write() as connection:
            if not self.is_sqlite:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
            yield connection

    def migrate(self) -> None:
        """Safe when several processes start at once."""
        with self.read() as connection:
            found = _revision(connection)
        if found == REVISION:
            return
        if found > REVISION:
            raise SlovkaError(f"The database {self} was written by a newer Slovka. Upgrade Slovka.")
        from slovka_db.migrations import upgrade  # Alembic is slow to import

        try:
            with self.exclusive() as connection:
                upgrade(connection)
        except exc.ProgrammingError as error:
            raise SlovkaError(
                f"Cannot create tables in {self}: {_first_line(error)}. "
                "Give Slovka a database of its own, with the right to create tables."
            ) from error

    @contextmanager
    def _transaction(self, sqlite_begin: str) -> Iterator[sa.Connection]:
        try:
            with self._engine.begin() as connection:
                if self.is_sqlite:
                    connection.exec_driver_sql(sqlite_begin)
                yield connection
        except exc.DBAPIError as error:
            # SQLite reports a file that is no database with the base class itself.
            is_outage = isinstance(error, exc.OperationalError) or type(error) is exc.DatabaseError
            if is_outage or error.connection_invalidated:
                raise self._unavailable(_first_line(error)) from error
            raise
        except self._engine.dialect.loaded_dbapi.OperationalError as error:  # from COPY
            raise self._unavailable(str(error)) from error

    def _unavailable(self, reason: str) -> UnavailableError:
        cure = (
            "Check that the disk has room and that the file is a writable Slovka database."
            if self.is_sqlite
            else "Check that PostgreSQL is running and that SLOVKA_DATABASE_URL is right."
        )
        return UnavailableError(f"Cannot use the database {self}: {reason}. {cure}")


def database_url(settings: Settings) -> str:
    return settings.database_url or f"sqlite:///{settings.home.expanduser().resolve()}/slovka.db"


def open_database(settings: Settings, pooled: bool = True) -> Database:
    """Creates and migrates it on first use."""
    if not settings.database_url:
        try:
            settings.home.expanduser().mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SlovkaError(
                f"Cannot create {settings.home}: {error.strerror}. "
                "Set SLOVKA_HOME to a writable folder."
            ) from error
    database = Database(database_url(settings), pooled)
    database.migrate()
    return database


def _read_url(text: str) -> sa.URL:
    if text.startswith("sqlite:///") and text != "sqlite:///:memory:":
        return sa.URL.create("sqlite", database=str(Path(text.removeprefix("sqlite:///"))))
    try:
        url = sa.make_url(text)
    except (exc.ArgumentError, ValueError):
        raise SlovkaError(f"The database address cannot be read. {_URL_CURE}") from None
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise SlovkaError(f"Slovka needs PostgreSQL or an SQLite file. {_URL_CURE}")
    if "@" in (url.host or ""):
        raise SlovkaError("Write an @ in the password of SLOVKA_DATABASE_URL as %40.")
    return url.set(drivername="postgresql+psycopg")


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    deadline = time.monotonic() + _SQLITE_WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            # The first switch to WAL does not wait for a rival process as other statements do.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
    connection.execute("PRAGMA synchronous = NORMAL")
    connection.execute("PRAGMA foreign_keys = ON")


def _revision(connection: sa.Connection) -> str:
    if not sa.inspect(connection).has_table("alembic_version"):
        return ""
    return connection.scalar(sa.text("SELECT version_num FROM alembic_version")) or ""


def _first_line(error: exc.DBAPIError) -> str:
    return hide_passwords(str(error.orig).partition("\n")[0].rstrip("."))

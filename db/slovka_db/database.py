"""Opening SQLite or PostgreSQL, migrating it, and transactions."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy import exc

from slovka_core.errors import SlovkaError, UnavailableError
from slovka_core.private_files import make_private, private_home
from slovka_core.settings import DEFAULT_LEASE_SECONDS, Settings, without_password
from slovka_db.postgres import check_encoding, ending_frozen_sessions, postgres_engine
from slovka_db.schema import REVISION
from slovka_db.sqlite import WAIT_SECONDS, prepare_file, sqlite_engine

_ADVISORY_LOCK = 0x510_7CA
_URL_CURE = "Set SLOVKA_DATABASE_URL to postgresql://USER:PASSWORD@HOST/NAME or sqlite:///PATH."


class Database:
    """Never share a connection across a fork. One that is not `pooled` holds none to inherit."""

    def __init__(
        self, url: str, pooled: bool = True, lease_seconds: float = DEFAULT_LEASE_SECONDS
    ) -> None:
        self._url = _read_url(url)
        self._lease_seconds = lease_seconds
        self.is_sqlite = self._url.get_backend_name() == "sqlite"
        options: dict[str, Any] = {} if pooled else {"poolclass": sa.NullPool}
        if self.is_sqlite:
            prepare_file(Path(str(self)))
            self._engine = sqlite_engine(self._url, **options)
        else:
            self._engine = postgres_engine(self._url, pool_pre_ping=pooled, **options)

    def __str__(self) -> str:
        if self.is_sqlite:
            return str(self._url.database)
        return without_password(str(self._url.set(query={})))

    def __enter__(self) -> "Database":
        return self

    def __exit__(self, *_: object) -> None:
        self.disconnect()

    def disconnect(self) -> None:
        """The next transaction connects again."""
        self._engine.dispose()

    def read(self) -> AbstractContextManager[sa.Connection]:
        return self._transaction()

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        if self.is_sqlite:
            # A plain BEGIN that later writes fails at once, instead of waiting for the lock.
            with self._transaction("BEGIN IMMEDIATE") as connection:
                yield connection
        else:
            watching = ending_frozen_sessions(self._engine, self._lease_seconds)
            with watching, self._transaction() as connection:
                yield connection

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
            if not self.is_sqlite:
                check_encoding(connection)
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
    def _transaction(self, sqlite_begin: str = "BEGIN") -> Iterator[sa.Connection]:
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
        if not self.is_sqlite:
            cure = "Check that PostgreSQL is running and that SLOVKA_DATABASE_URL is right."
        elif "locked" in reason:
            cure = f"Another process has held it for {WAIT_SECONDS} s. Let that go on, or end it."
        else:
            cure = "Check that the disk has room and that the file is a writable Slovka database."
        return UnavailableError(f"Cannot use the database {self}: {reason}. {cure}")


def locate_database(settings: Settings, pooled: bool = True) -> Database:
    """Without connecting, for a process that has opened it before."""
    url = settings.database_url or f"sqlite:///{private_home(settings)}/slovka.db"
    return Database(url, pooled, settings.lease_seconds)


def open_database(settings: Settings, pooled: bool = True) -> Database:
    """Creates and migrates it on first use."""
    make_private(settings.home.expanduser())  # it may hold logs, even with a database elsewhere
    database = locate_database(settings, pooled)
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
    # Else a piece of the password would pass for the host or the name, and show in errors.
    if url.password and text.split(":", 2)[2].count("@") > 1:
        raise SlovkaError("Write an @ in the password of SLOVKA_DATABASE_URL as %40.")
    return url.set(drivername="postgresql+psycopg")


def _revision(connection: sa.Connection) -> str:
    if not sa.inspect(connection).has_table("alembic_version"):
        return ""
    return connection.scalar(sa.text("SELECT version_num FROM alembic_version")) or ""


def _first_line(error: exc.DBAPIError) -> str:
    return str(error.orig).partition("\n")[0].rstrip(".")

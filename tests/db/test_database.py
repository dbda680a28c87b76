"""Opening a database: what is refused at once, what stays private, and frozen lock holders."""

import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
import sqlalchemy as sa

from bench.servers import free_port
from slovka_core.errors import SlovkaError, UnavailableError
from slovka_core.settings import Settings
from slovka_db.database import open_database
from slovka_db.schema import banks


def modes(home):
    return {path.name: stat.S_IMODE(path.stat().st_mode) for path in (home, *home.iterdir())}


def test_the_home_and_the_database_are_private_even_if_they_were_not(tmp_path):
    home = tmp_path / "home"
    private = {"home": 0o700} | {f"slovka.db{end}": 0o600 for end in ("", "-wal", "-shm")}
    with open_database(Settings(home=home)):
        assert modes(home) == private
        for path in (home, *home.iterdir()):
            path.chmod(0o755 if path.is_dir() else 0o644)
        with open_database(Settings(home=home)):
            assert modes(home) == private


def test_a_folder_that_everybody_shares_stays_open(tmp_path):
    tmp_path.chmod(0o1777)
    with open_database(Settings(home=tmp_path)):
        assert (modes(tmp_path)[tmp_path.name], modes(tmp_path)["slovka.db"]) == (0o1777, 0o600)


def test_an_old_sqlite_is_named(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(SlovkaError, match=r"needs 3\.35"):
        open_database(Settings())


def test_a_network_drive_is_refused_but_not_a_disk_mounted_below_it(tmp_path, monkeypatch):
    kinds = {"/": "ext4", str(tmp_path): "nfs4", str(tmp_path / "disk"): "xfs"}
    mounts = [SimpleNamespace(mountpoint=at, fstype=kind) for at, kind in kinds.items()]
    monkeypatch.setattr("psutil.disk_partitions", lambda all: mounts)
    with pytest.raises(SlovkaError, match=r"network drive.*WAL"):
        open_database(Settings(home=tmp_path / "disks"))
    open_database(Settings(home=tmp_path / "disk"), pooled=False)


@pytest.mark.parametrize("encoding", ["LATIN2", "SQL_ASCII"])
def test_a_postgresql_database_must_be_utf8(postgres_server, encoding):
    with pytest.raises(SlovkaError, match=f"encoded in {encoding}"):
        open_database(Settings(database_url=postgres_server.new_database(encoding)), pooled=False)


@pytest.mark.parametrize(
    "login", ["u:taj ne@{}/d", "u:taj@ne/x@{}/d", "u:taj/ne@{}/d", "u@{}/d?password=taj ne"]
)
def test_no_piece_of_a_password_shows_in_an_error(login):
    url = "postgresql://" + login.format(f"127.0.0.1:{free_port()}")
    with pytest.raises(SlovkaError) as refusal:
        open_database(Settings(database_url=url))
    assert not any(piece in str(refusal.value) for piece in ("taj", "ne/", "ne@"))


@pytest.fixture
def impatient(postgres_server):
    with open_database(
        Settings(database_url=postgres_server.new_database(), lease_seconds=1)
    ) as db:
        yield db


def add_bank(database, name):
    with database.exclusive() as connection:
        connection.execute(sa.insert(banks).values(name=name))


@pytest.mark.parametrize("frozen", ["with the lock", "with a row", "in a COPY"])
def test_a_frozen_client_does_not_hold_up_the_others(impatient, frozen):
    with ThreadPoolExecutor() as threads, pytest.raises(UnavailableError), ExitStack() as stack:
        holder = stack.enter_context(
            impatient.exclusive() if frozen == "with the lock" else impatient.write()
        )
        holder.execute(sa.insert(banks).values(name="same"))
        if frozen == "in a COPY":
            stack.enter_context(holder.connection.cursor().copy("COPY banks (name) FROM STDIN"))
        threads.submit(add_bank, impatient, "same").result(timeout=60)
    with impatient.read() as connection:
        assert connection.scalars(sa.select(banks.c.name)).all() == ["same"]


def test_a_client_whose_query_is_merely_slow_keeps_its_lock(impatient):
    with ThreadPoolExecutor() as threads:
        with impatient.exclusive() as holder:
            waiter = threads.submit(add_bank, impatient, "second")
            holder.execute(sa.text("INSERT INTO banks (name) SELECT 'first' FROM pg_sleep(1.5)"))
        waiter.result()
    with impatient.read() as connection:
        assert len(connection.execute(sa.select(banks)).all()) == 2

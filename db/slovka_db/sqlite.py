"""What an SQLite file needs: a recent library, a local disk, privacy and WAL."""

import os
import sqlite3
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
import sqlalchemy as sa

from slovka_core.errors import SlovkaError
from slovka_core.private_files import make_private

WAIT_SECONDS = 30
_OLDEST_VERSION = (3, 35)  # the first with RETURNING
_NETWORK_FILE_SYSTEMS = frozenset(
    "afpfs afs ceph cifs davfs fuse.glusterfs fuse.rclone fuse.sshfs lustre "
    "nfs nfs4 smb3 smbfs webdav".split()
)


def sqlite_engine(url: sa.URL, **options: Any) -> sa.Engine:
    arguments = {"timeout": WAIT_SECONDS, "isolation_level": None}
    engine = sa.create_engine(url, connect_args=arguments, **options)
    sa.event.listen(engine, "connect", _configure)
    return engine


def prepare_file(path: Path) -> None:
    if sqlite3.sqlite_version_info < _OLDEST_VERSION:
        raise SlovkaError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Slovka needs 3.35 or newer. "
            "Use a newer Python, or set SLOVKA_DATABASE_URL to a PostgreSQL database."
        )
    path = Path(os.path.realpath(path))
    if _is_on_network_drive(path):
        raise SlovkaError(
            f"{path} is on a network drive, where SQLite's write-ahead log (WAL) does not work and "
            "data could be lost. Set SLOVKA_HOME to a folder on a local disk, and move the file "
            "there. To share a database, use PostgreSQL."
        )
    # Never opens a file that exists: closing it would drop this process's SQLite locks on it.
    with suppress(OSError):  # SQLite will say what is wrong with the path
        path.touch(mode=0o600, exist_ok=False)
    for suffix in ("", "-wal", "-shm"):
        if (file := Path(f"{path}{suffix}")).is_file():
            make_private(file)


def _is_on_network_drive(path: Path) -> bool:
    if path.drive.startswith("\\\\"):  # a Windows share
        return True
    around = [m for m in psutil.disk_partitions(all=True) if path.is_relative_to(m.mountpoint)]
    # Of several mounts at one place the last is on top.
    mount = max(reversed(around), key=lambda mount: len(mount.mountpoint), default=None)
    return mount is not None and mount.fstype in _NETWORK_FILE_SYSTEMS


def _configure(connection: sqlite3.Connection, _: object) -> None:
    deadline = time.monotonic() + WAIT_SECONDS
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

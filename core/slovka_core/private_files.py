"""Keeps other users of the machine out of Slovka's files."""

import stat
from contextlib import suppress
from pathlib import Path

from slovka_core.errors import SlovkaError
from slovka_core.settings import Settings

_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def private_home(settings: Settings) -> Path:
    """Creates the home folder, or closes one that was left open."""
    home = settings.home.expanduser().resolve()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SlovkaError(
            f"Cannot create {settings.home}: {error.strerror}. "
            "Set SLOVKA_HOME to a writable folder."
        ) from error
    make_private(home)
    return home


def make_private(path: Path) -> None:
    """Leaves alone what is not ours to change: another user's file, or a folder such as /tmp."""
    with suppress(OSError):
        mode = stat.S_IMODE(path.stat().st_mode)
        if mode & _OTHERS and not mode & stat.S_ISVTX:
            path.chmod(mode & ~_OTHERS)

"""What the pages share for as long as the server runs."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import current_app

from slovka_core.private_files import private_home
from slovka_core.settings import Settings
from slovka_db.database import Database, open_database
from slovka_web.access import Gate
from slovka_web.background import BackgroundRuns
from slovka_web.held_sheets import HeldSheets
from slovka_web.uploads import Uploads


@dataclass(frozen=True)
class Site:
    settings: Settings
    database: Database
    gate: Gate
    uploads: Uploads
    sheets: HeldSheets
    background: BackgroundRuns
    scratch: Path

    @contextmanager
    def scratch_folder(self) -> Iterator[Path]:
        """For the files of one request."""
        self.scratch.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=self.scratch) as folder:
            yield Path(folder)


@contextmanager
def open_site(settings: Settings) -> Iterator[Site]:
    folder = private_home(settings) / "web"
    folder.mkdir(mode=0o700, exist_ok=True)
    scratch = folder / "scratch"
    shutil.rmtree(scratch, ignore_errors=True)  # a killed server may have left an answer sheet
    with open_database(settings) as database:
        gate, uploads = Gate(folder / "token"), Uploads(folder / "uploads", database)
        uploads.sweep()
        background = BackgroundRuns(database, settings)
        try:
            yield Site(settings, database, gate, uploads, HeldSheets(), background, scratch)
        finally:
            background.interrupt_all()


def site() -> Site:
    """That of the current request."""
    current: Site = current_app.extensions["site"]
    return current

"""Keeps uploaded banks, since a corrected file is written from its original."""

import secrets
import shutil
import threading
import time
from pathlib import Path

import msgspec
from werkzeug.datastructures import FileStorage

from slovka_core.grading.results import Run
from slovka_db.database import Database
from slovka_db.runs.lifecycle import list_runs
from slovka_producer.readers import ReadOptions
from slovka_reports.files import replacing

UNUSED_SECONDS = 24 * 3600
_RECORD = "upload.json"


class Upload(msgspec.Struct, frozen=True):
    id: str
    file_name: str
    uploaded_at: float
    # The rest is known once it is graded.
    run: int | None = None
    version: tuple[str, int] | None = None  # the bank's name, and the id of its version
    reading: ReadOptions = ReadOptions()


class Uploads:
    """A folder for each upload, with its record and, under its own name, the file."""

    def __init__(self, folder: Path, database: Database) -> None:
        folder.mkdir(mode=0o700, exist_ok=True)
        self._folder = folder
        self._database = database
        self._sweeping = threading.RLock()  # so that no record vanishes while it is read
        self.starting = threading.Lock()  # held while an upload is turned into a run

    def add(self, file: FileStorage, name: str) -> Upload:
        self.sweep()
        upload = Upload(secrets.token_hex(16), name, time.time())
        self.path(upload).parent.mkdir(parents=True)
        self._write(upload)  # first, so that `sweep` also finds half a file
        file.save(self.path(upload))
        return upload

    def path(self, upload: Upload) -> Path:
        return self._folder / upload.id / "file" / upload.file_name

    def find(self, upload_id: str) -> Upload | None:
        return next((upload for upload in self._all() if upload.id == upload_id), None)

    def behind(self, run: Run) -> Upload | None:
        """The newest: a file may change, say in its styles, without making a new version."""
        return next((upload for upload in self._all() if upload.version == _version(run)), None)

    def keep(self, upload: Upload, reading: ReadOptions, run: Run) -> None:
        graded = msgspec.structs.replace(upload, run=run.id, version=_version(run), reading=reading)
        self._write(graded)
        self.sweep()

    def sweep(self) -> None:
        """Deletes those never graded, those replaced, and those whose runs have been pruned."""
        with self._sweeping:
            uploads = self._all()
            wanted = set(map(_version, list_runs(self._database)))
            for upload in uploads:
                if upload.version in wanted:
                    wanted.remove(upload.version)
                elif upload.version or time.time() - upload.uploaded_at > UNUSED_SECONDS:
                    shutil.rmtree(self._folder / upload.id)

    def _all(self) -> list[Upload]:
        """The last graded first."""
        with self._sweeping:
            records = [path.read_bytes() for path in self._folder.glob(f"*/{_RECORD}")]
        uploads = (msgspec.json.decode(record, type=Upload) for record in records)
        return sorted(uploads, key=lambda upload: upload.run or 0, reverse=True)

    def _write(self, upload: Upload) -> None:
        with replacing(self._folder / upload.id / _RECORD) as draft:
            draft.write_bytes(msgspec.json.encode(upload))


def _version(run: Run) -> tuple[str, int]:
    return run.bank, run.version_id

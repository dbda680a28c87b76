"""The model bundle: JSON and arrays, with a format version and a content hash.

A bundle is a folder on disk and a zip of the same files in SQL. Reading one runs no code.
"""

import hashlib
import io
import json
import lzma
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from slovka_core.errors import SlovkaError

if TYPE_CHECKING:
    from slovka_models.solvers.base import State

FORMAT_VERSION = 1
BUNDLED_MODEL = Path(__file__).parent / "data" / "model"
_MANIFEST = "manifest.json"
_TRAINING_ROWS = "training.jsonl.xz"
_FILE_NAME = re.compile(r"\w[\w.-]*")


class TrainingRow(NamedTuple):
    text: str
    expression: str


class Score(msgspec.Struct, frozen=True):
    """How a solver, or `all` of them together, did on held-out stories."""

    problems: int
    answered: int
    right: int

    @property
    def accuracy(self) -> float:
        return self.right / max(self.problems, 1)

    @property
    def precision(self) -> float:
        return self.right / max(self.answered, 1)


class Manifest(msgspec.Struct, frozen=True, kw_only=True):
    solvers: list[str]
    parser: str  # the hash of the parser that it was trained with
    recipe: dict[str, Any]
    data: dict[str, int]  # usable problems by source
    scores: dict[str, Score]
    format: int = FORMAT_VERSION
    files: dict[str, str] = {}  # SHA-256 by name
    hash: str = ""  # of this manifest without its hash, and so of every file


@dataclass(frozen=True)
class Bundle:
    manifest: Manifest
    files: Mapping[str, bytes] = field(compare=False, repr=False)  # the manifest has their hashes

    def __hash__(self) -> int:
        return hash(self.manifest.hash)

    @classmethod
    def build(
        cls, manifest: Manifest, states: Mapping[str, "State"], rows: Iterable[TrainingRow]
    ) -> "Bundle":
        lines = "".join(json.dumps(row._asdict(), ensure_ascii=False) + "\n" for row in rows)
        files = {_TRAINING_ROWS: lzma.compress(lines.encode())}
        for name, state in states.items():
            files[f"{name}.json"], files[f"{name}.npz"] = state.to_bytes()
        digests = {name: _sha256(content) for name, content in sorted(files.items())}
        manifest = msgspec.structs.replace(manifest, files=digests)
        content_hash = _content_hash(msgspec.to_builtins(manifest))
        return cls(msgspec.structs.replace(manifest, hash=content_hash), files)

    @property
    def hash(self) -> str:
        return self.manifest.hash

    def has(self, part: str) -> bool:
        return f"{part}.json" in self.files

    def state(self, part: str) -> "State":
        from slovka_models.solvers.base import State  # NumPy is slow to import

        return State.from_bytes(self.files[f"{part}.json"], self.files[f"{part}.npz"])

    def training_rows(self) -> list[TrainingRow]:
        lines = lzma.decompress(self.files[_TRAINING_ROWS]).splitlines()
        return [TrainingRow(**json.loads(line)) for line in lines]

    def to_zip(self) -> bytes:
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, content in self._all_files().items():
                archive.writestr(name, content)
        return buffer.getvalue()

    def save(self, folder: Path) -> None:
        """Replaces an older bundle only once the new one is whole."""
        check_destination(folder)
        folder = folder.resolve()
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".slovka-") as scratch:
            new = Path(scratch, "new")
            new.mkdir()
            for name, content in self._all_files().items():
                (new / name).write_bytes(content)
            if folder.exists():
                shutil.move(folder, Path(scratch, "old"))
            new.rename(folder)

    def _all_files(self) -> dict[str, bytes]:
        manifest = msgspec.json.format(msgspec.json.encode(self.manifest), indent=2) + b"\n"
        return {_MANIFEST: manifest, **self.files}


def check_destination(folder: Path) -> None:
    """Refuses a place where saving a bundle would destroy something else."""
    if not folder.exists():
        return
    if folder.is_dir():
        present = {path.name for path in folder.iterdir()}
        own = {name for name in present if name.endswith((".json", ".npz", ".jsonl.xz"))}
        if not present or (present == own and {_MANIFEST, _TRAINING_ROWS} <= own):
            return
    raise SlovkaError(f"{folder} holds something other than a model. Name a new or empty folder.")


def read_bundle(folder: Path) -> Bundle:
    if not (folder / _MANIFEST).is_file():
        raise SlovkaError(f"{folder} is not a model bundle. Make one with `slovka train`.")
    return _verified(folder, str(folder))


def unzip_bundle(content: bytes, name: str) -> Bundle:
    try:
        return _verified(zipfile.Path(zipfile.ZipFile(io.BytesIO(content))), name)
    except zipfile.BadZipFile as error:
        raise _damaged(name, str(error)) from error


def _verified(root: Path | zipfile.Path, name: str) -> Bundle:
    try:
        fields = msgspec.json.decode((root / _MANIFEST).read_bytes(), type=dict[str, Any])
        if isinstance(version := fields.get("format"), int) and version > FORMAT_VERSION:
            raise SlovkaError(
                f"The model {name} has format {version}, newer than this Slovka's "
                f"{FORMAT_VERSION}. Upgrade Slovka."
            )
        manifest = msgspec.convert(fields, Manifest)
        if manifest.hash != _content_hash(fields):
            raise _damaged(name, f"{_MANIFEST} does not match its hash")
        if not all(map(_FILE_NAME.fullmatch, manifest.files)):
            raise _damaged(name, "it names files outside its folder")
        files = {file: (root / file).read_bytes() for file in manifest.files}
    except (OSError, KeyError, msgspec.DecodeError) as error:
        raise _damaged(name, str(error)) from error
    needed = [f"{solver}.{kind}" for solver in manifest.solvers for kind in ("json", "npz")]
    for file in [*files, *needed, _TRAINING_ROWS]:
        if file not in files or _sha256(files[file]) != manifest.files[file]:
            raise _damaged(name, f"{file} does not match its hash")
    return Bundle(manifest, files)


def _damaged(name: str, reason: str) -> SlovkaError:
    return SlovkaError(f"The model {name} is damaged: {reason}. Copy or train it again.")


def _content_hash(fields: dict[str, Any]) -> str:
    return _sha256(json.dumps(fields | {"hash": ""}, sort_keys=True).encode())


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()

"""The model bundle: JSON and arrays, with a format version and a content hash.

A bundle is a folder on disk and a zip of the same files in SQL. Reading one runs no code.
Whether today's code can still follow it is for `fingerprint` to say.
"""

import hashlib
import io
import json
import re
import shutil
import struct
import tempfile
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from slovka_core.errors import SlovkaError
from slovka_models.training_rows import TrainingRow, unpack_rows

if TYPE_CHECKING:
    from slovka_models.solvers.base import State

FORMAT_VERSION = 2  # of the files' layout; a change of features needs no new one
BUNDLED_MODEL = Path(__file__).parent / "data" / "model"
_MANIFEST = "manifest.json"
_HASHES = "training.hashes"  # little-endian 64-bit integers, in the order of training
_FORMAT_1_ROWS = "training.jsonl.xz"
_FILE_NAME = re.compile(r"\w[\w.-]*")


# By solver, then by what was observed: four hexadecimal digits for each probe problem.
Fingerprint = dict[str, dict[str, str]]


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
    # Format 1 has none, and writing even an empty one would break its hash.
    fingerprint: Fingerprint | msgspec.UnsetType = msgspec.UNSET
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
        files = {_HASHES: b"".join(struct.pack("<q", row.identity) for row in rows)}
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

    def trained_on(self) -> list[int]:
        """The `identity` of each training row."""
        if self.manifest.format == 1:
            return [row.identity for row in self.rows_inside()]
        return [identity for (identity,) in struct.iter_unpack("<q", self.files[_HASHES])]

    def rows_inside(self) -> list[TrainingRow]:
        """Only format 1 gives its training rows away."""
        return unpack_rows(self.files[_FORMAT_1_ROWS]) if self.manifest.format == 1 else []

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
    """Refuses a place where saving a bundle would destroy anything that Slovka did not write."""
    if not folder.exists():
        return
    foreign = _foreign_files(folder) if folder.is_dir() else [folder]
    if foreign:
        raise SlovkaError(
            f"{folder} holds something other than a model ({foreign[0].name}). "
            "Name a new or empty folder."
        )


def _foreign_files(folder: Path) -> list[Path]:
    """Slovka's own are a manifest that matches its hash, and the files that match the manifest."""
    paths = sorted(folder.iterdir())
    try:
        own = _read_manifest(folder, str(folder)).files
    except SlovkaError:
        return paths
    return [
        path
        for path in paths
        if path.name != _MANIFEST
        and not (
            path.name in own and path.is_file() and _sha256(path.read_bytes()) == own[path.name]
        )
    ]


def read_bundle(folder: Path) -> Bundle:
    if not (folder / _MANIFEST).is_file():
        raise SlovkaError(f"{folder} is not a model bundle. Make one with `slovka train`.")
    return _verified(folder, str(folder))


def unzip_bundle(content: bytes, name: str) -> Bundle:
    try:
        return _verified(zipfile.Path(zipfile.ZipFile(io.BytesIO(content))), name)
    except zipfile.BadZipFile as error:
        raise damaged(name, str(error)) from error


def _read_manifest(root: Path | zipfile.Path, name: str) -> Manifest:
    try:
        fields = msgspec.json.decode((root / _MANIFEST).read_bytes(), type=dict[str, Any])
        if isinstance(version := fields.get("format"), int) and version > FORMAT_VERSION:
            raise SlovkaError(
                f"The model {name} has format {version}, newer than this Slovka's "
                f"{FORMAT_VERSION}. Upgrade Slovka."
            )
        manifest = msgspec.convert(fields, Manifest)
    except (OSError, KeyError, msgspec.DecodeError) as error:
        raise damaged(name, str(error)) from error
    if manifest.hash != _content_hash(fields):
        raise damaged(name, f"{_MANIFEST} does not match its hash")
    if not all(map(_FILE_NAME.fullmatch, manifest.files)):
        raise damaged(name, "it names files outside its folder")
    return manifest


def _verified(root: Path | zipfile.Path, name: str) -> Bundle:
    manifest = _read_manifest(root, name)
    try:
        files = {file: (root / file).read_bytes() for file in manifest.files}
    except (OSError, KeyError) as error:
        raise damaged(name, str(error)) from error
    needed = [f"{solver}.{kind}" for solver in manifest.solvers for kind in ("json", "npz")]
    for file in [*files, *needed, _FORMAT_1_ROWS if manifest.format == 1 else _HASHES]:
        if file not in files or _sha256(files[file]) != manifest.files[file]:
            raise damaged(name, f"{file} does not match its hash")
    if len(files.get(_HASHES, b"")) % struct.calcsize("<q"):
        raise damaged(name, f"{_HASHES} is cut short")
    return Bundle(manifest, files)


def damaged(name: str, reason: str) -> SlovkaError:
    return SlovkaError(f"The model {name} is damaged: {reason}. Copy or train it again.")


def _content_hash(fields: dict[str, Any]) -> str:
    return _sha256(json.dumps(fields | {"hash": ""}, sort_keys=True).encode())


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()

"""Slovka's own columns in an exported table, and what an editor has typed into them since."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple
from zlib import crc32

from slovka_core.decisions.decision import subject_of
from slovka_core.exercise import Exercise

PREFIX = "slovka_"  # before a name of ours that the bank has too
SEAL = "slovka_seal"
_SEAL = re.compile(r"s([0-9a-f]{16})((?:-[0-9a-f]{6}){5})")
# A spreadsheet may save a cell again without these.
_PADDING = re.compile(r"[\s']")


class Editable(NamedTuple):
    """The cells of a row in which an editor can decide."""

    key: str
    answer: str
    decision: str
    corrected_key: str
    decision_note: str


class Seal(NamedTuple):
    """Checksums of a row as it was exported. They tell its edits even after its run is pruned."""

    subject: str
    cells: list[str]

    @classmethod
    def of(cls, exercise: Exercise, cells: Editable) -> "Seal":
        return cls(subject_checksum(exercise), list(map(_checksum, cells)))

    @classmethod
    def read(cls, written: str) -> "Seal | None":
        found = _SEAL.fullmatch(written.strip())
        return cls(found[1], found[2].split("-")[1:]) if found else None

    def __str__(self) -> str:
        return "-".join([f"s{self.subject}", *self.cells])

    def edited(self, cells: Editable) -> set[str]:
        """The names of the fields that differ."""
        found = zip(cells._fields, cells, self.cells, strict=True)
        return {name for name, cell, checksum in found if _checksum(cell) != checksum}


def subject_checksum(exercise: Exercise) -> str:
    text_hash, key, _ = subject_of(exercise)
    return f"{text_hash % 2**40:010x}{_checksum(key)}"


def our_column(names: Iterable[str], name: str) -> str:
    """What our column `name` is called in a table: of its namesakes, the most prefixed."""
    return max((n for n in names if n.rpartition(PREFIX)[2] == name), key=len, default="")


def home_of(extra: Mapping[str, str]) -> tuple[str, str]:
    """The file and the sheet that a row of an export came from. Ids may restart on each."""
    return extra.get(our_column(extra, "file"), ""), extra.get(our_column(extra, "sheet"), "")


def _checksum(cell: str) -> str:
    return f"{crc32(_PADDING.sub('', cell).encode(errors='replace')) % 2**24:06x}"

"""The problems that a model is trained on. A bundle holds only their hashes."""

import json
import lzma
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from slovka_core.errors import SlovkaError
from slovka_core.grading.validation import text_identity

# The project's own rows ship with the package, for `--with-builtin`.
BUILTIN_ROWS = Path(__file__).parent / "data" / "training.jsonl.xz"


class TrainingRow(NamedTuple):
    text: str
    expression: str

    @property
    def identity(self) -> int:
        return text_identity(self.text)


def builtin_rows() -> list[TrainingRow]:
    return unpack_rows(BUILTIN_ROWS.read_bytes())


def pack_rows(rows: Iterable[TrainingRow]) -> bytes:
    lines = "".join(json.dumps(row._asdict(), ensure_ascii=False) + "\n" for row in rows)
    return lzma.compress(lines.encode())


def unpack_rows(packed: bytes) -> list[TrainingRow]:
    try:
        return [TrainingRow(**json.loads(line)) for line in lzma.decompress(packed).splitlines()]
    except (lzma.LZMAError, ValueError, TypeError) as error:
        raise SlovkaError(f"A model's training rows are damaged: {error}") from error

import struct
import zlib
from types import SimpleNamespace

import pytest

from slovka_producer.readers import ReadOptions, open_bank


@pytest.fixture
def read(tmp_path):
    """Reads a bank to its end. With `content`, writes the file first."""

    def read(name, content=None, **options):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        with open_bank(path, ReadOptions(**options)) as bank:
            exercises = list(bank.exercises)
        return SimpleNamespace(
            exercises=exercises,
            pairs=[(exercise.text, exercise.key_text) for exercise in exercises],
            rows=[exercise.row for exercise in exercises],
            unreadable=[exercise.row for exercise in exercises if exercise.unreadable],
            columns=bank.columns,
            origins=bank.origins,
            question_types=bank.question_types,
            notes=" ".join(map(str, bank.notes)),
        )

    return read


@pytest.fixture
def picture(tmp_path):
    """The path of a PNG of one pixel."""

    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0)
    chunks = map(chunk, (header, b"IDAT" + zlib.compress(bytes(2)), b"IEND"))
    (tmp_path / "dot.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(chunks))
    return str(tmp_path / "dot.png")

"""JSON Lines, for programs."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import msgspec

# JSON allows these inside a string, but `str.splitlines` and its kin would break the line there.
_LINE_BREAKS = {chr(code).encode(): rb"\u%04x" % code for code in (0x85, 0x2028, 0x2029)}


def write_json_lines(path: Path, records: Iterable[Mapping[str, object]]) -> None:
    encode = msgspec.json.Encoder().encode
    with path.open("wb") as file:
        for record in records:
            line = encode(record)
            for raw, escaped in _LINE_BREAKS.items():
                line = line.replace(raw, escaped)
            file.write(line + b"\n")

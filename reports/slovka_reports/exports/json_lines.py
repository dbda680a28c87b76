"""JSON Lines, for programs."""

from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path

import msgspec

_BATCH = 1000
# JSON allows these inside a string, but `str.splitlines` and its kin would break the line there.
_LINE_BREAKS = {chr(code).encode(): rb"\u%04x" % code for code in (0x85, 0x2028, 0x2029)}


def write_json_lines(path: Path, records: Iterable[Mapping[str, object]]) -> None:
    encode = msgspec.json.Encoder().encode_lines
    remaining = iter(records)
    with path.open("wb") as file:
        while lines := encode(islice(remaining, _BATCH)):
            for raw, escaped in _LINE_BREAKS.items():
                lines = lines.replace(raw, escaped)
            file.write(lines)

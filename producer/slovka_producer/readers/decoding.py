"""Finds a text file's encoding, and reads its lines."""

import codecs
import io
import re
from collections.abc import Iterator
from functools import partial
from typing import BinaryIO, TextIO

from slovka_core.errors import SlovkaError
from slovka_producer.readers.limits import MAX_LINE_LENGTH, MEGABYTE
from slovka_producer.readers.notes import Tally

# UTF-32 comes first, because its mark begins like that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_LEGACY = ("windows-1250", "iso-8859-2", "cp852", "mac-latin2")
_CZECH = "áčďéěíňóřšťúůýž"
_CONTROLS = [chr(code) for code in (*range(9), *range(14, 26), *range(28, 32))]
_SAMPLE = 4096
_COMMENT = re.compile(r"#(?![0-9])|//|```|sep=.\s*$")


def open_text(file: BinaryIO, encoding: str | None) -> TextIO:
    """A byte that does not belong becomes U+FFFD, which spoils its own row only."""
    encoding = encoding or detect_encoding(file)
    file.seek(0)
    try:
        stream = io.TextIOWrapper(file, encoding, errors="replace", newline="")
        sample = stream.read(_SAMPLE)
    except (LookupError, UnicodeError):
        raise SlovkaError(
            f"it cannot be read as {encoding!r}. "
            "Try --encoding with utf-8, utf-16-le, windows-1250 or iso-8859-2."
        ) from None
    if sum(map(sample.count, _CONTROLS)) > max(len(sample) // 50, 3):
        raise SlovkaError(
            f"it is not text in {encoding}. Save it as XLSX or CSV, or name its --encoding."
        )
    return rewind(stream)


def rewind(stream: TextIO) -> TextIO:
    """Goes back to the start, past any byte-order mark."""
    stream.seek(0)
    if stream.read(1) != "\ufeff":
        stream.seek(0)
    return stream


def read_lines(stream: TextIO) -> Iterator[str]:
    """Lines with their ends. One that reaches MAX_LINE_LENGTH is cut there."""
    read = partial(stream.readline, MAX_LINE_LENGTH)
    for line in iter(read, ""):
        rest = line
        while len(rest) == MAX_LINE_LENGTH and rest[-1] not in "\r\n":
            rest = read()
        # Joined files bring their marks along, and DOS ends a file with Ctrl-Z.
        yield line.lstrip("\ufeff\x1a")


def without_comments(stream: TextIO, notes: list[str]) -> Iterator[tuple[int, str]]:
    """Numbered lines, for the formats that hold one row a line."""
    comments = Tally()
    for number, line in enumerate(read_lines(stream), 1):
        if _COMMENT.match(line):
            comments.add(f"line {number}")
        else:
            yield number, line
    notes += comments.note("Comments were skipped")


def detect_encoding(file: BinaryIO) -> str:
    file.seek(0)
    chunk = file.read(MEGABYTE)
    for mark, encoding in _MARKS.items():
        if chunk.startswith(mark):
            return encoding
    head = chunk[:_SAMPLE]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) > len(head) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    while chunk and chunk.isascii():
        chunk = file.read(MEGABYTE)
    return _likeliest_encoding(chunk + file.read(MEGABYTE // 8))


def _likeliest_encoding(sample: bytes) -> str:
    """General detectors confuse the Czech code pages on short files; counting letters does not."""
    text = sample.decode("utf-8", "replace")
    broken = text.count("\ufffd") - sample.count("\ufffd".encode())
    if broken <= len(text) - len(text.encode("ascii", "ignore")) - broken:
        return "utf-8"

    def czechness(encoding: str) -> int:
        decoded = sample.decode(encoding, "replace")
        return 2 * sum(map(decoded.count, _CZECH + "\u00a0„“–×·")) + sum(
            map(decoded.count, _CZECH.upper())
        )

    return max(_LEGACY, key=czechness)

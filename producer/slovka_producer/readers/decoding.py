"""Decodes a text file, and reads its lines."""

import io
import re
from collections.abc import Iterator
from functools import partial
from typing import BinaryIO, TextIO

from slovka_core.messages import Message, message
from slovka_producer.readers.limits import MAX_LINE_LENGTH, MEGABYTE
from slovka_producer.readers.notes import Occurrences, quoted, refusal

_CZECH_ENCODINGS = """utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be
    cp1250 iso8859-2 cp852 mac-latin2""".split()
_COMMENT = re.compile(r"#(?![0-9])|//|```|sep=.\s*$")


def open_text(file: BinaryIO, encoding: str | None) -> TextIO:
    """A byte that does not belong becomes U+FFFD, which spoils its own row only."""
    encoding = encoding or _detect_encoding(file)
    file.seek(0)
    try:
        return rewind(io.TextIOWrapper(file, encoding, errors="replace", newline=""))
    except (LookupError, UnicodeError):
        raise refusal("unknown_encoding", encoding=quoted([encoding])) from None


def _detect_encoding(file: BinaryIO) -> str:
    import chardet  # slow to import, and a workbook does not need it

    file.seek(0)
    chunks = iter(partial(file.read, MEGABYTE), b"")
    first = next(chunks)
    # The first accent may come late.
    sample = next((c for c in chunks if not c.isascii()), first) if first.isascii() else first
    found = chardet.detect(
        sample, max_bytes=MEGABYTE, include_encodings=_CZECH_ENCODINGS, no_match_encoding="utf-8"
    )
    if found["encoding"] is None:
        raise refusal("not_text")
    return found["encoding"].lower()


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


def without_comments(stream: TextIO, notes: list[Message]) -> Iterator[tuple[int, str]]:
    """Numbered lines, for the formats that hold one row a line."""
    comments = Occurrences()
    for number, line in enumerate(read_lines(stream), 1):
        if _COMMENT.match(line):
            comments.add(message("files.line", line=number))
        else:
            yield number, line
    notes += comments.note(message("files.comments"))

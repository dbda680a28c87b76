"""Tells a file's format. Its content outranks its extension, and `--format` outranks both."""

import re
from enum import StrEnum
from pathlib import Path
from typing import BinaryIO

from slovka_core.messages import message
from slovka_producer.readers.notes import quoted, refusal
from slovka_producer.readers.packing import open_archive


class Format(StrEnum):
    CSV = "csv"
    TSV = "tsv"
    XLSX = "xlsx"
    XLS = "xls"
    ODS = "ods"
    DOCX = "docx"
    JSON = "json"
    JSONL = "jsonl"
    TEXT = "text"
    MOODLE = "moodle"
    GIFT = "gift"


PACKED = (Format.XLSX, Format.XLS, Format.ODS, Format.DOCX)
_ZIP_MARK = b"PK\x03\x04"
_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"
_MAIN_PARTS = {
    "xl/workbook.xml": Format.XLSX,
    "content.xml": Format.ODS,
    "word/document.xml": Format.DOCX,
    "word/document2.xml": Format.DOCX,  # from Word in the browser
}
_FOREIGN = {
    b"%PDF": "pdf",
    b"{\\rtf": "rtf",
    b"\x1f\x8b": "archive",
    b"\x89PNG": "picture",
    b"\xff\xd8\xff": "picture",
    b"SQLite format": "database",
}
_NAMES = {known.value: known for known in Format} | {
    "xlsm": Format.XLSX,
    "txt": Format.TEXT,
    "pipe": Format.TEXT,
    "xml": Format.MOODLE,
    "moodle-xml": Format.MOODLE,
    "ndjson": Format.JSONL,
    "tab": Format.TSV,
}
_XML = re.compile(r"\s*<(?:\?xml|quiz|!doctype|html|table)", re.I)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"|\s*\[\s*[\["]')
_GIFT = re.compile(r"^(?:\$CATEGORY:|::[^\n]{0,200}::)|\{\s*(?:[#=~]|(?:T|F|TRUE|FALSE)\})", re.M)


def chosen_format(name: str | None) -> Format | None:
    if name is None:
        return None
    if known := _NAMES.get(name.lower().lstrip(".")):
        return known
    raise refusal("unknown_format", formats=", ".join(Format), name=quoted([name]))


def named_format(path: Path) -> Format | None:
    return _NAMES.get(path.suffix[1:].lower())


def packed_format(file: BinaryIO) -> Format | None:
    """None for a file that may be text."""
    start = file.read(20)
    if start.startswith(_ZIP_MARK):
        with open_archive(file) as archive:
            parts = set(archive.namelist())
        if found := [kind for part, kind in _MAIN_PARTS.items() if part in parts]:
            return found[0]
        raise refusal("foreign", kind=message("files.kind_archive"))
    if start.startswith(_OLD_OFFICE_MARK):
        return Format.XLS
    for mark, what in _FOREIGN.items():
        if start.startswith(mark):
            raise refusal("foreign", kind=message(f"files.kind_{what}"))
    return None


def text_format(path: Path, start: str) -> Format:
    """TEXT is only the last resort: such a file may still turn out to have a header."""
    named = named_format(path)
    if _XML.match(start):
        return Format.MOODLE
    if named in (Format.JSON, Format.JSONL, Format.GIFT, Format.MOODLE):
        return named
    if _JSON.match(start):
        return Format.JSON
    if named in (Format.CSV, Format.TSV):
        return named
    return Format.GIFT if _GIFT.search(start) else Format.TEXT

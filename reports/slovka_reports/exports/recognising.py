"""Tells Slovka's own exports and reports from everything else, by how they begin."""

import re
import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile, is_zipfile

_HEAD_BYTES = 2**22
_REPORT = re.compile(rb"<!doctype html>\s.{0,8000} \xc2\xb7 Slovka</title>", re.DOTALL)
_WORD = re.compile(rb"[a-z]+")
# The header, or the first record, of results, of single marks and of pupils' totals.
_HEADINGS = [
    set(b"answer steps confidence verdict category detail suspicion".split()),
    set(b"pupil id answer mark category row note".split()),
    set(b"pupil score right wrong blank unreadable".split()),
]


def is_own_output(path: Path) -> bool:
    """False for a workbook that Excel has saved again: it may hold somebody's edits."""
    if is_zipfile(path):
        header = _first_sheet(path).partition(b"</row>")[0]
    else:
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
        if _REPORT.match(head):
            return True
        header = head.partition(b"\r\n" if path.suffix.lower() == ".csv" else b"\n")[0]
    words = set(_WORD.findall(header))
    return any(headings <= words for headings in _HEADINGS)


def _first_sheet(path: Path) -> bytes:
    """Slovka writes its texts into the sheet itself; spreadsheets move them to a shared table."""
    try:
        with ZipFile(path) as workbook, workbook.open("xl/worksheets/sheet1.xml") as sheet:
            return sheet.read(_HEAD_BYTES)
    except (BadZipFile, KeyError, EOFError, RuntimeError, zlib.error):
        return b""

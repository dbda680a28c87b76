"""Looks through a zipped workbook before Calamine, which trusts it, lays it out in memory.

Calamine keeps a sheet as one full rectangle, so two far-apart cells would exhaust the memory. It
also gives "" for an error and for a formula that was never calculated, which would pass for a
blank key. Patterns find both in a fraction of the time that an XML parser would take.
"""

import html
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import BinaryIO, TypeAlias
from zipfile import BadZipFile, ZipFile

from slovka_core.messages import message
from slovka_producer.readers.limits import (
    MAX_LINE_LENGTH,
    MAX_PACKING_RATIO,
    MAX_SHEET_CELLS,
    MAX_UNPACKED,
    MEGABYTE,
)
from slovka_producer.readers.notes import refusal

# By the row's number: the column's position from 0, and what its cell shows.
Corrections: TypeAlias = dict[int, list[tuple[int, str]]]

_ERROR = "#ERROR"
_UNCALCULATED = "#NOT CALCULATED"
_SMALL = 10 * MEGABYTE  # unpacked; any ratio is harmless below it
_LONG_TEXT = 500

_CELL = rb"<(?:\w+:)?c\b"
_PLACE = _CELL + rb"""[^<>]*?\sr=["']([A-Za-z]{1,7})([0-9]{1,10})["']"""
_UNPLACED = re.compile(_CELL + rb"(?![^<>]*?\sr=)")
_ROW_NUMBER = re.compile(rb"""row\b[^<>]*?\sr=["']([0-9]{1,10})""")
_SHARED = re.compile(rb"""t=["']s["'][^<>]*+><(?:\w+:)?v>([0-9]{1,10})""")
_FILLED = re.compile(_PLACE + rb"[^<>]*+(?<!/)>(?!</)")
_FAILED = re.compile(_PLACE + rb'[^<>]*? t="e"[^<>]*+>(?:<f[^<>]*+>(?:[^<]*+</f>)?)?<v>([^<]*+)')
_PENDING = re.compile(
    _PLACE + rb'(?![^<>]*? t="str")[^<>]*+><f[^<>]*+>(?:[^<]*+</f>)?(?:<v ?/>|<v></v>)?</c>'
)
_ODS_TAG = re.compile(
    rb"<(table:table(?:-row|-cell)?|table:covered-table-cell|text:s)(?=[\s/>])([^<>]*+)>"
)
_ODS_CONTENT = re.compile(rb"(?:[^<]++|<(?!/?table:))*+")
_ODS_REPEAT = re.compile(rb'(?:-repeated|text:c)="([0-9]{1,18})')


def survey(file: BinaryIO) -> dict[str, Corrections]:
    """Refuses a workbook past the limits, and gives each sheet's cells that need correcting."""
    try:
        with ZipFile(file) as archive:
            _check_packing(archive)
            parts = archive.namelist()
            if "content.xml" in parts:
                return _survey_ods(archive)
            if "xl/workbook.xml" not in parts:
                raise refusal("foreign", kind=message("files.kind_archive"))
            sheets, long_texts = _xlsx_sheets(archive), _long_texts(archive)
            return {
                name: _survey_xlsx(archive, part, long_texts)
                for part in parts
                if (name := sheets.get(part.lower()))
            }
    # RuntimeError is how zipfile reports a password and an unknown packing.
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError):
        raise refusal("damaged") from None


def _check_packing(archive: ZipFile) -> None:
    unpacked = sum(part.file_size for part in archive.infolist())
    packed = sum(part.compress_size for part in archive.infolist())
    if unpacked > MAX_UNPACKED or unpacked > max(_SMALL, MAX_PACKING_RATIO * packed):
        raise refusal(
            "unpacks",
            size=unpacked // MEGABYTE,
            limit=MAX_UNPACKED // MEGABYTE,
            ratio=MAX_PACKING_RATIO,
        )
    # A part that understates its size fails its checksum here.
    if damaged := archive.testzip():
        raise BadZipFile(damaged)


def _check_size(rows: int, columns: int, copied: int) -> None:
    if copied > MAX_UNPACKED:
        raise refusal("repeats_text", limit=MAX_UNPACKED // MEGABYTE)
    if rows * columns > MAX_SHEET_CELLS:
        raise refusal("wide_sheet", rows=rows, columns=columns, limit=MAX_SHEET_CELLS)


def _pieces(archive: ZipFile, name: str, boundary: bytes) -> Iterator[bytes]:
    """A part in pieces that each end with `boundary`, so that none cuts a cell in two."""
    rest = b""
    with archive.open(name) as part:
        while chunk := part.read(MEGABYTE):
            whole, found, rest = (rest + chunk).rpartition(boundary)
            if len(rest) > 4 * MAX_LINE_LENGTH:
                raise BadZipFile("a row without an end")
            yield whole + found
    yield rest


def _attribute(tag: bytes, name: bytes) -> str:
    match = re.search(rb"[\s:]" + name + rb"""=(["'])(.*?)\1""", tag)
    return html.unescape(match[2].decode(errors="replace")) if match else ""


def _xlsx_sheets(archive: ZipFile) -> dict[str, str]:
    """Each sheet's name, by its part."""
    links = re.findall(
        rb"<(?:\w+:)?Relationship\s[^<>]*", archive.read("xl/_rels/workbook.xml.rels")
    )
    sheets = re.findall(rb"<(?:\w+:)?sheet\s[^<>]*", archive.read("xl/workbook.xml"))
    names = {_attribute(sheet, b"id"): _attribute(sheet, b"name") for sheet in sheets}
    return {
        str(PurePosixPath("xl", _attribute(link, b"Target"))).lstrip("/").lower(): name
        for link in links
        if (name := names.get(_attribute(link, b"Id")))
    }


def _long_texts(archive: ZipFile) -> dict[bytes, int]:
    """The sizes of the long shared strings, by index. Each use of one makes a copy."""
    if "xl/sharedStrings.xml" not in archive.namelist():
        return {}
    pieces = _pieces(archive, "xl/sharedStrings.xml", b"</si>")
    sizes = (len(text) for piece in pieces for text in piece.split(b"</si>")[:-1])
    return {b"%d" % index: size for index, size in enumerate(sizes) if size > _LONG_TEXT}


def _survey_xlsx(archive: ZipFile, part: str, long_texts: dict[bytes, int]) -> Corrections:
    corrections: Corrections = defaultdict(list)
    rows = columns = copied = 0
    for piece in _pieces(archive, part, b"row>"):
        if places := _FILLED.findall(piece):
            letters, numbers = map(set, zip(*places, strict=True))
            rows = max(rows, *map(int, numbers))
            columns = max(columns, *map(_column_number, letters))
        if _UNPLACED.search(piece):  # such a cell follows the one before it
            widths = [len(re.findall(_CELL, row)) for row in piece.split(b"row>")]
            rows = max([rows + sum(map(bool, widths)), *map(int, _ROW_NUMBER.findall(piece))])
            columns = max(columns, *widths)
        if long_texts:
            copied += sum(long_texts.get(index, 0) for index in _SHARED.findall(piece))
        _check_size(rows, columns, copied)
        for column, row, error in _FAILED.findall(piece) if b't="e"' in piece else ():
            text = error.decode(errors="replace")
            corrections[int(row)].append((_column_number(column) - 1, text))
        for column, row in _PENDING.findall(piece) if b"<f" in piece else ():
            corrections[int(row)].append((_column_number(column) - 1, _UNCALCULATED))
    return corrections


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _survey_ods(archive: ZipFile) -> dict[str, Corrections]:
    """Calamine lays out every sheet of an ODS at once, so their areas add up."""
    sheets: dict[str, Corrections] = {}
    corrections: Corrections = defaultdict(list)
    row = height = column = widest = last_filled = earlier_rows = copied = 0
    for piece in _pieces(archive, "content.xml", b"table-row>"):
        for match in _ODS_TAG.finditer(piece):
            tag, attributes = match.groups()
            repeat = int(found[1]) if (found := _ODS_REPEAT.search(attributes)) else 1
            if tag == b"table:table":
                corrections = sheets[_attribute(attributes, b"name")] = defaultdict(list)
                earlier_rows += last_filled
                row = last_filled = 0
            elif tag == b"table:table-row":
                row, height, column = row + repeat, repeat, 0
            elif tag == b"text:s":
                copied += repeat * height
            else:
                column += repeat
                has_value = b"office:value" in attributes
                if not has_value and b"table:formula" not in attributes:
                    continue
                widest, last_filled = max(widest, column), row
                if repeat * height > 1:
                    text = _ODS_CONTENT.match(piece, match.end())
                    copied += (
                        repeat * height * (len(attributes) // 4 + len(text[0] if text else b""))
                    )
                if not has_value or b'value-type="error"' in attributes:
                    corrections[row].append((column - 1, _ERROR if has_value else _UNCALCULATED))
        _check_size(earlier_rows + last_filled, widest, copied)
    return sheets

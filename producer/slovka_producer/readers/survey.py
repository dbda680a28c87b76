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

from slovka_core.errors import SlovkaError
from slovka_producer.readers.limits import (
    MAX_LINE_LENGTH,
    MAX_PACKING_RATIO,
    MAX_SHEET_CELLS,
    MAX_UNPACKED,
    MEGABYTE,
)

# By the row's number: the column's position from 0, and what its cell shows.
Corrections: TypeAlias = dict[int, list[tuple[int, str]]]

DAMAGED = "it is damaged, or is no workbook ({}). Open it in a spreadsheet and save it again."
_ERROR = "#ERROR"
_UNCALCULATED = "#NOT CALCULATED"
_SMALL = 10 * MEGABYTE  # unpacked; any ratio is harmless below it

_PLACE = rb'<(?:\w+:)?c\b[^<>]*? r="([A-Z]{1,3})([0-9]{1,10})"'
_FILLED = re.compile(_PLACE + rb"[^<>]*+(?<!/)>(?!</)")
_FAILED = re.compile(_PLACE + rb'[^<>]*? t="e"[^<>]*+>(?:<f[^<>]*+>(?:[^<]*+</f>)?)?<v>([^<]*+)')
_PENDING = re.compile(
    _PLACE + rb'(?![^<>]*? t="str")[^<>]*+><f[^<>]*+>(?:[^<]*+</f>)?(?:<v ?/>|<v></v>)?</c>'
)
_ODS_TAG = re.compile(
    rb"<(table:table(?:-row|-cell)?|table:covered-table-cell|text:s)(?=[\s/>])([^<>]*+)>"
)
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
                raise SlovkaError("it is an archive or a document. Give an XLSX or ODS workbook.")
            sheets = _xlsx_sheets(archive)
            return {sheets[part]: _survey_xlsx(archive, part) for part in parts if part in sheets}
    # RuntimeError is how zipfile reports a password and an unknown packing.
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError) as error:
        raise SlovkaError(DAMAGED.format(error)) from None


def _check_packing(archive: ZipFile) -> None:
    unpacked = sum(part.file_size for part in archive.infolist())
    packed = sum(part.compress_size for part in archive.infolist())
    if unpacked > MAX_UNPACKED or unpacked > max(_SMALL, MAX_PACKING_RATIO * packed):
        raise SlovkaError(
            f"it unpacks to {unpacked // MEGABYTE:,} MB, past the limit of "
            f"{MAX_UNPACKED // MEGABYTE:,} MB or {MAX_PACKING_RATIO} times its size. "
            "Save it as CSV."
        )
    # A part that understates its size fails its checksum here.
    if damaged := archive.testzip():
        raise BadZipFile(damaged)


def _check_area(rows: int, columns: int) -> None:
    if rows * columns > MAX_SHEET_CELLS:
        raise SlovkaError(
            f"a sheet spans {rows:,} rows and {columns:,} columns, past the limit of "
            f"{MAX_SHEET_CELLS:,} cells. Delete stray cells far from the table, or save it as CSV."
        )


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
        str(PurePosixPath("xl", _attribute(link, b"Target"))).lstrip("/"): name
        for link in links
        if (name := names.get(_attribute(link, b"Id")))
    }


def _survey_xlsx(archive: ZipFile, part: str) -> Corrections:
    corrections: Corrections = defaultdict(list)
    rows = columns = 0
    for piece in _pieces(archive, part, b"row>"):
        if places := _FILLED.findall(piece):
            letters, numbers = map(set, zip(*places, strict=True))
            rows = max(rows, *map(int, numbers))
            columns = max(columns, *map(_column_number, letters))
            _check_area(rows, columns)
        for column, row, error in _FAILED.findall(piece) if b't="e"' in piece else ():
            text = error.decode(errors="replace")
            corrections[int(row)].append((_column_number(column) - 1, text))
        for column, row in _PENDING.findall(piece) if b"<f" in piece else ():
            corrections[int(row)].append((_column_number(column) - 1, _UNCALCULATED))
    return corrections


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _survey_ods(archive: ZipFile) -> dict[str, Corrections]:
    """Calamine lays out every sheet of an ODS at once, so their areas add up."""
    sheets: dict[str, Corrections] = {}
    corrections: Corrections = defaultdict(list)
    row = column = widest = last_filled = earlier_rows = spaces = 0
    for piece in _pieces(archive, "content.xml", b">"):
        for tag, attributes in _ODS_TAG.findall(piece):
            repeat = int(match[1]) if (match := _ODS_REPEAT.search(attributes)) else 1
            if tag == b"table:table":
                corrections = sheets[_attribute(attributes, b"name")] = defaultdict(list)
                earlier_rows += last_filled
                row = last_filled = 0
            elif tag == b"table:table-row":
                row, column = row + repeat, 0
            elif tag == b"text:s":
                if (spaces := spaces + repeat) > MAX_UNPACKED // 10:
                    raise BadZipFile("endless spaces")
            else:
                column += repeat
                has_value = b"office:value" in attributes
                if has_value or b"table:formula" in attributes:
                    widest, last_filled = max(widest, column), row
                    _check_area(earlier_rows + row, widest)
                    if not has_value or b'value-type="error"' in attributes:
                        corrections[row].append(
                            (column - 1, _ERROR if has_value else _UNCALCULATED)
                        )
    return sheets

"""Surveys an XLSX workbook: its number formats, struck and raised text, formulas and pictures."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from zipfile import ZipFile

from slovka_core.answers.expression_parser import parse_expression
from slovka_core.answers.expressions import evaluate
from slovka_core.errors import UnreadableError
from slovka_producer.readers.cells import UNCALCULATED, cell_text, run_text
from slovka_producer.readers.limits import MAX_COLUMNS
from slovka_producer.readers.packing import (
    XmlElement,
    attributes,
    elements,
    is_on,
    links,
    local_name,
)
from slovka_producer.readers.workbook.looks import PLAIN, Allowance, CellLook, SheetLooks
from slovka_producer.readers.workbook.number_formats import BUILT_IN

_WORKBOOK = "xl/workbook.xml"
_TRUE = ("1", "true")
_ARITHMETIC = re.compile(r"[-+*/(). 0-9]+")
_PICTURE_FORMULA = re.compile(r"\b(?:IMAGE|DISPIMG)\(")


class _Run(NamedTuple):
    text: str
    is_struck: bool | None  # None where it has the cell's font
    position: str


@dataclass(frozen=True, slots=True)
class _Shared:
    """What the sheets of a workbook have in common."""

    styles: dict[str | None, CellLook]  # those that are not plain
    lengths: list[int]  # of the shared strings
    runs: dict[int, list[_Run]]  # of the shared strings that have several fonts
    was_calculated: bool
    allowance: Allowance


def survey_xlsx(archive: ZipFile, allowance: Allowance) -> dict[str, SheetLooks]:
    parts, sheets, was_calculated = links(archive, _WORKBOOK), {}, False
    for element in elements(archive, _WORKBOOK, "sheet", "calcPr"):
        facts = attributes(element)
        if local_name(element) == "sheet":
            sheets[facts["name"]] = parts.get(facts["id"], "")
        else:  # a program that cannot calculate stores zeros, and leaves the work to Excel
            was_calculated = facts.get("fullCalcOnLoad") not in _TRUE
    lengths, runs = [], {}
    for index, string in enumerate(elements(archive, "xl/sharedStrings.xml", "si")):
        if found := _runs(string):
            runs[index] = found
        lengths.append(sum(map(len, string.itertext())))
    shared = _Shared(_styles(archive), lengths, runs, was_calculated, allowance)
    return {name: _survey_sheet(archive, part, shared) for name, part in sheets.items()}


def _styles(archive: ZipFile) -> dict[str | None, CellLook]:
    formats = {str(number): code for number, code in BUILT_IN.items()}
    struck: set[str] = set()
    styles: dict[str | None, CellLook] = {}
    for group in elements(archive, "xl/styles.xml", "numFmts", "fonts", "cellXfs"):
        for index, entry in enumerate(group):
            name, format_id = local_name(entry), entry.get("numFmtId", "0")
            if name == "numFmt" and entry.get("formatCode", "").lower() != "general":
                formats[format_id] = entry.get("formatCode", "")
            elif name == "font" and is_on(entry.find("{*}strike")):
                struck.add(str(index))
            elif name == "xf":
                look = CellLook(formats.get(format_id, ""), None, entry.get("fontId") in struck)
                styles |= {str(index): look} if look != PLAIN else {}
    return styles


def _runs(string: XmlElement) -> list[_Run]:
    runs = []
    for run in string.iterchildren("{*}r"):
        font = run.find("{*}rPr")
        is_struck = None if font is None else is_on(font.find("{*}strike"))
        position = attributes(run.find("{*}rPr/{*}vertAlign")).get("val", "")
        runs.append(_Run((run.findtext("{*}t") or "").replace("_x000D_", ""), is_struck, position))
    return runs


def _survey_sheet(archive: ZipFile, part: str, shared: _Shared) -> SheetLooks:
    looks = SheetLooks()
    number = height = width = 0
    for element in elements(archive, part, "row", "col", "mergeCell", "filterColumn", "drawing"):
        name = local_name(element)
        if name == "row":
            number = int(element.get("r") or number + 1)
            if element.get("hidden") in _TRUE:
                is_folded = element.get("outlineLevel", "0") != "0"
                (looks.folded_rows if is_folded else looks.hidden_rows).add(number)
            rows, columns = _survey_row(element, number, looks, shared)
            if rows > height or columns > width:
                height, width = max(height, rows), max(width, columns)
                shared.allowance.check_sheet(height, width)
        elif name == "col" and (element.get("hidden") in _TRUE or element.get("width") == "0"):
            first, last = (min(int(element.attrib[end]), MAX_COLUMNS) for end in ("min", "max"))
            looks.hidden_columns.update(range(max(first - 1, 0), last))
        elif name == "mergeCell":
            corners = element.get("ref", "").split(":")
            (top, left), (bottom, _) = _place(corners[0]), _place(corners[-1])
            looks.merges[top].append((left, bottom))
        elif name == "filterColumn":
            looks.folded_rows, looks.hidden_rows = looks.folded_rows | looks.hidden_rows, set()
        elif name == "drawing":
            drawing = links(archive, part).get(attributes(element)["id"], "")
            corners_at = (at.findtext("{*}row") for at in elements(archive, drawing, "from"))
            looks.pictures.update(int(row) + 1 for row in corners_at if row)
    shared.allowance.take_sheet(height, width)
    return looks


def _survey_row(
    row: XmlElement, number: int, looks: SheetLooks, shared: _Shared
) -> tuple[int, int]:
    """Gives how many rows and columns its filled cells reach over."""
    column = -1
    height = width = copied = 0
    for cell in row:
        reference = cell.get("r")
        number, column = _place(reference) if reference else (number, column + 1)
        if not len(cell):
            continue
        height, width = max(height, number), max(width, column + 1)
        look, kind, first = shared.styles.get(cell.get("s"), PLAIN), cell.get("t"), cell[0]
        if kind == "s":
            index = int((first.text if len(cell) == 1 else cell.findtext("{*}v")) or 0)
            copied += shared.lengths[index]
            look = _with_runs(look, shared.runs[index]) if index in shared.runs else look
        elif kind == "inlineStr":
            look = _with_runs(look, _runs(cell[-1]))
        elif kind == "e" or local_name(first) == "f":
            formula = cell.findtext("{*}f")
            if cell.get("vm") or _PICTURE_FORMULA.search(formula or ""):
                looks.pictures.add(number)
                look = CellLook(text="")
            else:
                look = _with_result(look, kind, formula, cell.findtext("{*}v"), shared)
        if look is not PLAIN:
            looks.cells[number].append((column, look))
    shared.allowance.take_text(copied)
    return height, width


def _with_runs(look: CellLook, runs: list[_Run]) -> CellLook:
    if not (look.is_struck and runs) and not any(run.is_struck or run.position for run in runs):
        return look
    kept = (r for r in runs if not (look.is_struck if r.is_struck is None else r.is_struck))
    text = "".join(run_text(run.text, run.position) for run in kept)
    return CellLook(text=text, is_struck=not text.strip())


def _with_result(
    look: CellLook, kind: str | None, formula: str | None, stored: str | None, shared: _Shared
) -> CellLook:
    """Calamine gives "" for an error or a missing result, which would pass for a blank key."""
    if kind == "e":
        return look._replace(text=stored)
    if kind == "str" or stored not in (None, "", "0"):
        return look
    if formula and _ARITHMETIC.fullmatch(formula) and not look.number_format:
        with suppress(UnreadableError):
            value = evaluate(parse_expression(formula.replace(".", ",")))
            return look._replace(text=cell_text(float(value)))
    return look if stored and shared.was_calculated else look._replace(text=UNCALCULATED)


def _place(reference: str) -> tuple[int, int]:
    letters = reference.rstrip("0123456789")
    return int(reference[len(letters) :]), _column(letters)


@lru_cache(maxsize=20_000)
def _column(letters: str) -> int:
    places = enumerate(reversed(letters.upper()[:7]))
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in places) - 1

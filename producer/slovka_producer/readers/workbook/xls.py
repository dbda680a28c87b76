"""Surveys a workbook of Excel 97–2003."""

import io
import struct
from itertools import pairwise
from typing import BinaryIO

import xlrd
from xlrd.biffh import XLRDError
from xlrd.compdoc import CompDocError

from slovka_producer.readers.cells import run_text
from slovka_producer.readers.limits import MAX_XLS, MEGABYTE
from slovka_producer.readers.notes import refusal
from slovka_producer.readers.workbook.looks import PLAIN, Allowance, CellLook, SheetLooks

_POSITIONS = {1: "superscript", 2: "subscript"}
# xlrd checks little, so damage surfaces as whatever it leads to.
_DAMAGE = (XLRDError, CompDocError, struct.error, AssertionError, LookupError, ValueError)


def survey_xls(file: BinaryIO) -> tuple[dict[str, SheetLooks], Allowance]:
    file.seek(0)
    if len(content := file.read(MAX_XLS + 1)) > MAX_XLS:
        raise refusal("too_large", limit=MAX_XLS // MEGABYTE)
    allowance = Allowance(len(content))
    try:
        book = xlrd.open_workbook(
            file_contents=content,
            logfile=io.StringIO(),
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
        )
        return {sheet.name: _survey_sheet(book, sheet, allowance) for sheet in book}, allowance
    except _DAMAGE as error:
        raise refusal("locked" if "encrypted" in str(error) else "damaged") from None


def _survey_sheet(book: xlrd.Book, sheet: xlrd.sheet.Sheet, allowance: Allowance) -> SheetLooks:
    looks = SheetLooks()
    height = width = 0
    for row in range(sheet.nrows):
        for column, kind in enumerate(sheet.row_types(row)):
            if kind in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                continue
            height, width = row + 1, max(width, column + 1)
            allowance.take_text(len(str(sheet.cell_value(row, column))))
            if (look := _look(book, sheet, row, column)) != PLAIN:
                looks.cells[row + 1].append((column, look))
        allowance.check_sheet(height, width)
    allowance.take_sheet(height, width)
    for top, below, left, _ in sheet.merged_cells:
        looks.merges[top + 1].append((left, below))
    for row, about in sheet.rowinfo_map.items():
        if about.hidden:
            (looks.folded_rows if about.outline_level else looks.hidden_rows).add(row + 1)
    looks.hidden_columns = {column for column, about in sheet.colinfo_map.items() if about.hidden}
    book.unload_sheet(sheet.name)
    return looks


def _look(book: xlrd.Book, sheet: xlrd.sheet.Sheet, row: int, column: int) -> CellLook:
    cell = sheet.cell(row, column)
    style = book.xf_list[sheet.cell_xf_index(row, column)]
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return CellLook(text=xlrd.error_text_from_code[int(cell.value)])
    if changes := sheet.rich_text_runlist_map.get((row, column)):
        ends = pairwise([(0, style.font_index), *changes, (None, 0)])
        runs = (
            (str(cell.value)[start:end], book.font_list[font]) for (start, font), (end, _) in ends
        )
        text = "".join(
            run_text(piece, _POSITIONS.get(font.escapement, ""))
            for piece, font in runs
            if not font.struck_out
        )
        return CellLook(text=text, is_struck=not text.strip())
    code = book.format_map[style.format_key].format_str or ""
    is_struck = bool(book.font_list[style.font_index].struck_out)
    return CellLook("" if code.lower() == "general" else code, None, is_struck)

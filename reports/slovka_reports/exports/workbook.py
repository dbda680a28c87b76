"""Writes sheets as an XLSX workbook, a row at a time. No cell can become a formula."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from slovka_core.errors import SlovkaError
from slovka_core.messages import Language
from slovka_reports.exports.sheets import Cell, Heading, Sheet, SheetRow, Tone
from slovka_reports.wording import Wording

MAX_ROWS = 1_048_575  # below the header
MAX_COLUMNS = 16_384
MAX_CELL_LENGTH = 32_767  # in UTF-16 code units

_HEADER = {"bold": True, "font_color": "#FFFFFF", "bg_color": "#27405C", "valign": "vcenter"}
_BODY = {
    "text_wrap": True,
    "valign": "top",
    "align": "left",
    "bottom": 1,
    "bottom_color": "#D9DEE4",
}
_FILLS = {
    Tone.PLAIN: {},
    Tone.WARNING: {"bg_color": "#FFE9A8"},
    Tone.FAULT: {"bg_color": "#F9D0CB"},
}
_FILTER_BUTTON_WIDTH = 4
_A4 = 9
# LibreOffice does not fit rows to their text, so we do; but each height stays in memory.
_FITTED_ROWS = 50_000
_LINE_POINTS = 15
_MAX_LINES = 12


def write_workbook(path: Path, sheets: Iterable[Sheet], language: Language = Language.EN) -> None:
    """Rows past Excel's limit continue on `name 2`, `name 3` and so on."""
    with TemporaryDirectory(prefix="slovka-") as scratch:
        workbook = Workbook(path, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        for sheet in sheets:
            _add_sheet(workbook, _fitted_sheet(sheet, Wording(language, "run")))
        try:
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError that it wraps


def _add_sheet(workbook: Workbook, sheet: Sheet) -> None:
    if len(sheet.headings) > MAX_COLUMNS:
        raise SlovkaError(f"A workbook holds {MAX_COLUMNS} columns at most. Export to .jsonl.")
    rows = iter(sheet.rows)
    carried: list[SheetRow] = []
    for part in count(1):
        name = sheet.name if part == 1 else f"{sheet.name} {part}"
        _add_worksheet(workbook, name, sheet.headings, islice(chain(carried, rows), MAX_ROWS))
        if not (carried := list(islice(rows, 1))):
            return


def _add_worksheet(
    workbook: Workbook, name: str, headings: Sequence[Heading], rows: Iterable[SheetRow]
) -> None:
    worksheet = workbook.add_worksheet(name)
    worksheet.freeze_panes(1, 0)
    worksheet.set_paper(_A4)
    worksheet.set_landscape()
    worksheet.fit_to_pages(1, 0)
    worksheet.repeat_rows(0)
    worksheet.set_row(0, 22)
    header = workbook.add_format(_HEADER)
    widths = [max(h.width, min(len(h.name), 30) + _FILTER_BUTTON_WIDTH) for h in headings]
    for column, heading in enumerate(headings):
        worksheet.set_column(column, column, widths[column], None, {"hidden": heading.is_hidden})
        _write(worksheet, 0, column, heading.name, header)
    formats = {tone: _row_formats(workbook, headings, tone) for tone in Tone}
    shown_widths = {at: widths[at] for at, h in enumerate(headings) if not h.is_hidden}
    line = 0
    for line, row in enumerate(rows, 1):
        if line <= _FITTED_ROWS:
            worksheet.set_row(line, _height(row, shown_widths))
        for column, (cell, style) in enumerate(zip(row.cells, formats[row.tone], strict=True)):
            _write(worksheet, line, column, cell, style)
    worksheet.autofilter(0, 0, line, len(headings) - 1)
    for column, heading in enumerate(headings):
        if heading.choices and line:
            values, hint = heading.choices
            rule = {"validate": "list", "source": values, "input_message": hint}
            worksheet.data_validation(1, column, line, column, rule | {"error_message": hint})


def _height(row: SheetRow, widths: Mapping[int, int]) -> int:
    lines = (
        cell.count("\n") + len(cell) // (width - 2) + 1
        for column, width in widths.items()
        if isinstance(cell := row.cells[column], str)
    )
    return _LINE_POINTS * min(max(lines, default=1), _MAX_LINES) + 2


def _row_formats(workbook: Workbook, headings: Sequence[Heading], tone: Tone) -> list[Format]:
    general = workbook.add_format(_BODY | _FILLS[tone])
    share = workbook.add_format(_BODY | _FILLS[tone] | {"num_format": "0%"})
    text = workbook.add_format(_BODY | _FILLS[tone] | {"num_format": "@"})
    return [share if h.is_share else text if h.takes_text else general for h in headings]


def _write(worksheet: Worksheet, line: int, column: int, cell: Cell, style: Format) -> None:
    if cell is None or cell == "":
        worksheet.write_blank(line, column, None, style)
    elif not isinstance(cell, str):
        worksheet.write_number(line, column, cell, style)
    elif cell.startswith("<r>"):
        # XlsxWriter would take this for rich text of its own, and copy it into the XML unescaped.
        worksheet.write_rich_string(line, column, "<", "r", cell[2:], style)
    else:
        worksheet.write_string(line, column, cell, style)


def _fitted_sheet(sheet: Sheet, wording: Wording) -> Sheet:
    headings = [h._replace(name=str(_fitted(h.name, wording))) for h in sheet.headings]
    rows = (
        SheetRow([_fitted(cell, wording) for cell in cells], tone) for cells, tone in sheet.rows
    )
    return Sheet(sheet.name, headings, rows)


def _fitted(cell: Cell, wording: Wording) -> Cell:
    if not isinstance(cell, str) or 2 * len(cell) <= MAX_CELL_LENGTH:
        return cell
    units = cell.encode("utf-16-le")
    if len(units) <= 2 * MAX_CELL_LENGTH:
        return cell
    notice = wording.phrase("export.cut", length=str(len(cell)))
    return units[: 2 * (MAX_CELL_LENGTH - len(notice))].decode("utf-16-le", "ignore") + notice

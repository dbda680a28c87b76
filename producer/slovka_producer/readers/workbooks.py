"""XLSX, XLS and ODS: finds the sheet with the table, and reads its cells as text."""

from collections.abc import Iterator
from itertools import chain, repeat
from typing import BinaryIO

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from slovka_core.messages import message
from slovka_producer.readers.cells import cell_text
from slovka_producer.readers.formats import Format
from slovka_producer.readers.notes import quoted, refusal
from slovka_producer.readers.options import ReadOptions
from slovka_producer.readers.origin import Origin
from slovka_producer.readers.survey import Corrections, survey
from slovka_producer.readers.table import (
    HeaderTest,
    Table,
    TableRow,
    find_header,
    likeness,
    read_head,
    to_table,
)


def read_workbook(
    file: BinaryIO, kind: Format, options: ReadOptions, is_header: HeaderTest
) -> list[Table]:
    """A table for each sheet that holds one. The first one's notes name the other sheets."""
    corrections = {} if kind is Format.XLS else survey(file)
    file.seek(0)
    try:
        with CalamineWorkbook.from_filelike(file) as workbook:
            names = [s.name for s in workbook.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
            if options.sheet is None:
                sheets = _sheets_with_tables(workbook, names, options, is_header)
            else:
                sheets = [workbook.get_sheet_by_name(_chosen_name(names, options.sheet))]
    except PasswordError:
        raise refusal("locked") from None
    except CalamineError:
        raise refusal("damaged") from None
    tables = []
    for sheet in sheets:
        rows = _rows(sheet, corrections.get(sheet.name, {}))
        table = to_table(
            rows, options.header_row, is_header, Origin(kind, sheet.name), is_grid=True
        )
        tables.append(table)
    read = [sheet.name for sheet in sheets]
    if options.sheet is None and (others := [name for name in names if name not in read]):
        tables[0].notes.append(message("files.other_sheets", names=quoted(others)))
    return tables


def _chosen_name(names: list[str], chosen: str) -> str:
    spellings = {str(position): name for position, name in enumerate(names, 1)}
    spellings |= {name.strip().lower(): name for name in names}
    if name := spellings.get(chosen.strip().lower()):
        return name
    raise refusal("unknown_sheet", name=quoted([chosen]), names=quoted(names))


def _sheets_with_tables(
    workbook: CalamineWorkbook, names: list[str], options: ReadOptions, is_header: HeaderTest
) -> list[CalamineSheet]:
    hidden = {s.name for s in workbook.sheets_metadata if s.visible != SheetVisibleEnum.Visible}
    ranked = []
    for name in names:
        sheet = workbook.get_sheet_by_name(name)
        head = read_head(_rows(sheet, {}), options.header_row)
        header = find_header(head, options.header_row, is_header)
        score, is_wide = likeness(header, is_header) if header else (0, False)
        has_rows = sheet.end is not None and sheet.end[0] >= (header.number if header else 0)
        asks = any("?" in cell or "=" in cell for row in head for cell in row.cells)
        ranked.append(((has_rows, score > 0, name not in hidden, is_wide or asks), sheet))
    if not ranked:
        raise refusal("no_sheet")
    has_rows, *_ = top = max(rank for rank, _ in ranked)
    return [sheet for rank, sheet in ranked if rank == top][: None if has_rows else 1]


def _rows(sheet: CalamineSheet, corrections: Corrections) -> Iterator[TableRow]:
    # The rows come from the top, but without the empty columns on their left.
    margin = [""] * (sheet.start[1] if sheet.start else 0)
    blanks = repeat((), max(corrections, default=0) - (sheet.end[0] + 1 if sheet.end else 0))
    for number, values in enumerate(chain(sheet.iter_rows() if sheet.end else (), blanks), 1):
        cells = margin + [value if type(value) is str else cell_text(value) for value in values]
        for column, text in corrections.get(number, ()):
            cells += [""] * (column + 1 - len(cells))
            cells[column] = cells[column] or text
        yield TableRow(number, cells)

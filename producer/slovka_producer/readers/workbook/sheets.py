"""Finds a workbook's tables, and reads their cells as a person sees them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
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

from slovka_core.messages import Message, message
from slovka_producer.readers.formats import Format
from slovka_producer.readers.limits import MAX_COLUMNS
from slovka_producer.readers.notes import Occurrences, quoted, refusal
from slovka_producer.readers.options import ReadOptions
from slovka_producer.readers.origin import Origin
from slovka_producer.readers.packing import checked_size, open_archive
from slovka_producer.readers.table import (
    HeaderTest,
    Table,
    TableRow,
    chosen_sheet,
    find_header,
    read_head,
    to_table,
    typed_row,
)
from slovka_producer.readers.workbook.looks import Allowance, SheetLooks
from slovka_producer.readers.workbook.number_formats import shown
from slovka_producer.readers.workbook.ods import survey_ods
from slovka_producer.readers.workbook.xls import survey_xls
from slovka_producer.readers.workbook.xlsx import survey_xlsx

_PICTURE_REACH = 3  # a picture in the blank rows this far below a row belongs to it


def read_workbook(
    file: BinaryIO, kind: Format, options: ReadOptions, is_header: HeaderTest, notes: list[Message]
) -> list[Table]:
    """A table for each visible sheet that has a header and rows; one table at least."""
    surveyed, allowance = _survey(file, kind)
    sheets = _load(file, options.sheet, notes)
    found, others = [], []
    for sheet in sheets:
        looks, own_notes = surveyed.get(sheet.name, SheetLooks()), list[Message]()
        rows = _rows(sheet, looks, allowance, own_notes)
        head = read_head(rows, options.header_row)
        header = find_header(head, options.header_row, is_header)
        start = header.number if header else 0
        has_rows = sheet.end is not None and sheet.end[0] >= start
        rank = (has_rows, header is not None or options.header_row == 0)
        found.append((rank, sheet.name, chain(head, rows), looks, own_notes))
    best = max(rank for rank, *_ in found)
    tables: list[Table] = []
    for rank, name, all_rows, looks, own_notes in found:
        if rank != best or (tables and not all(best)):
            others.append(name)
            continue
        origin = Origin(kind, name)
        table = to_table(all_rows, options.header_row, is_header, origin, True, own_notes)
        tables.append(replace(table, hidden_columns=frozenset(looks.hidden_columns)))
    if others:
        notes.append(message("files.other_sheets", names=quoted(others)))
    return tables


def _survey(file: BinaryIO, kind: Format) -> tuple[dict[str, SheetLooks], Allowance]:
    if kind is Format.XLS:
        return survey_xls(file)
    with open_archive(file) as archive:
        allowance = Allowance(checked_size(archive))
        return (survey_ods if kind is Format.ODS else survey_xlsx)(archive, allowance), allowance


def _load(file: BinaryIO, chosen: str | None, notes: list[Message]) -> list[CalamineSheet]:
    file.seek(0)
    try:
        with CalamineWorkbook.from_filelike(file) as workbook:
            sheets = [s for s in workbook.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
            if chosen is not None:
                return [workbook.get_sheet_by_name(chosen_sheet([s.name for s in sheets], chosen))]
            visible = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible]
            if not visible:
                raise refusal("no_sheet")
            if hidden := [s.name for s in sheets if s.visible != SheetVisibleEnum.Visible]:
                notes.append(message("files.hidden_sheets", names=quoted(hidden)))
            return list(map(workbook.get_sheet_by_name, visible))
    except PasswordError:
        raise refusal("locked") from None
    except CalamineError:
        raise refusal("damaged") from None


def _rows(
    sheet: CalamineSheet, looks: SheetLooks, allowance: Allowance, notes: list[Message]
) -> Iterator[TableRow]:
    tallies: defaultdict[str, Occurrences] = defaultdict(Occurrences)
    merges: dict[int, tuple[int, int, str]] = {}  # by column: the top row, the bottom, the text
    held: TableRow | None = None
    for row in _shown_rows(sheet, looks):
        number, cells = row.number, row.cells
        for column, bottom in looks.merges.get(number, ()):
            if bottom > number and column < len(cells) and cells[column]:
                merges[column] = number, bottom, cells[column]
        if not any(cells):
            if row.struck:
                tallies["struck_rows"].add_row(number)
            elif row.has_picture and held and number - held.number <= _PICTURE_REACH:
                held.has_picture = True
            continue
        if number in looks.hidden_rows:
            tallies["hidden_rows"].add_row(number)
            continue
        if number in looks.folded_rows:
            tallies["filtered_rows"].add_row(number)
        if merges := merges and {c: merge for c, merge in merges.items() if number <= merge[1]}:
            row.merged = {column: top for column, (top, _, _) in merges.items()}
            for column, (_, _, text) in merges.items():
                cells += [""] * (column + 1 - len(cells))
                cells[column] = text
                allowance.take_text(len(text))
        if held:
            yield held
        held = row
    if held:
        yield held
    for subject, tally in tallies.items():
        notes += tally.note(message(f"files.{subject}"))


def _shown_rows(sheet: CalamineSheet, looks: SheetLooks) -> Iterator[TableRow]:
    # The rows come from the top, but without the empty columns on their left.
    margin: list[object] = [""] * (sheet.start[1] if sheet.start else 0)
    last = max(looks.cells, default=0)
    blanks = repeat((), max(last - (sheet.end[0] + 1 if sheet.end else 0), 0) + _PICTURE_REACH)
    for number, found in enumerate(chain(sheet.iter_rows() if sheet.end else (), blanks), 1):
        values = [*margin, *found]
        row = typed_row(number, values)
        row.has_picture = number in looks.pictures
        for column, look in looks.cells.pop(number, ()):
            if not 0 <= column <= MAX_COLUMNS:
                continue
            row.cells += [""] * (column + 1 - len(row.cells))
            if look.is_struck:
                row.cells[column] = ""
                row.struck += (column,)
            elif look.text is not None:
                row.cells[column] = look.text
            elif column < len(values):
                row.cells[column] = shown(values[column], look.number_format)
            if column < len(values) and isinstance(values[column], float):
                row.decimals += (column,)  # 12 may be shown as 12,000
        yield row

"""What a person sees of a sheet, and Calamine does not tell.

A survey collects it before Calamine opens the file, and refuses a workbook that would fill the
memory: Calamine lays a sheet out as one full rectangle, and copies a shared text into each cell.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from slovka_producer.readers.limits import MAX_CELLS, MAX_REPEATED_TEXT, MEGABYTE
from slovka_producer.readers.notes import refusal


class CellLook(NamedTuple):
    number_format: str = ""
    text: str | None = None  # shown in place of the value
    is_struck: bool = False


PLAIN = CellLook()


@dataclass(slots=True)
class SheetLooks:
    """Rows count from 1, and columns from 0."""

    # By row: the columns whose cells are not plain.
    cells: dict[int, list[tuple[int, CellLook]]] = field(default_factory=lambda: defaultdict(list))
    # By their top row: the left column and the bottom row.
    merges: dict[int, list[tuple[int, int]]] = field(default_factory=lambda: defaultdict(list))
    hidden_rows: set[int] = field(default_factory=set)
    folded_rows: set[int] = field(default_factory=set)  # out of sight by a filter or an outline
    hidden_columns: set[int] = field(default_factory=set)
    pictures: set[int] = field(default_factory=set)  # the rows in which one starts


class Allowance:
    """The text and the cells that a workbook may still bring."""

    def __init__(self, file_size: int) -> None:
        self._text = file_size + MAX_REPEATED_TEXT
        self._cells = MAX_CELLS

    def take_text(self, length: int) -> None:
        self._text -= length
        if self._text < 0:
            raise refusal("repeats_text", limit=MAX_REPEATED_TEXT // MEGABYTE)

    def check_sheet(self, rows: int, columns: int) -> None:
        if rows * columns > self._cells:
            raise refusal("wide_sheet", rows=rows, columns=columns, limit=MAX_CELLS)

    def take_sheet(self, rows: int, columns: int) -> None:
        self.check_sheet(rows, columns)
        self._cells -= rows * columns

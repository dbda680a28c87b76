"""CSV that opens correctly in Czech Excel: a BOM, semicolons and decimal commas."""

import csv
import re
from pathlib import Path

from slovka_reports.exports.sheets import Cell, Sheet

_FORMULA = re.compile(r"[\t\r]|\s*[=+@＝＋＠－]|\s*-(?![0-9]+(?:,[0-9]+)?\Z)")
_LOSES_DIGITS = re.compile(r"0[0-9]+|[0-9]{16,}|[0-9]+[eE][+-]?[0-9]+")
# An ISO date is left to become one.
_DATE_OR_TIME = re.compile(r"(?![0-9]{4}-[0-9]{2}-)[0-9]{1,4}(?: ?[-./:] ?[0-9]{1,4}){1,2}\.?")


def write_csv(path: Path, sheet: Sheet) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter=";")
        writer.writerow([_field(heading.name) for heading in sheet.headings])
        writer.writerows(map(_field, row.cells) for row in sheet.rows)


def _field(cell: Cell) -> str:
    if cell is None:
        return ""
    if not isinstance(cell, str):
        return str(cell).replace(".", ",")
    if _FORMULA.match(cell) or _LOSES_DIGITS.fullmatch(cell):
        return f"'{cell}"
    # After a space, Excel leaves `1/3`, `12.5` and `9 - 4` alone.
    return f" {cell}" if _DATE_OR_TIME.fullmatch(cell) else cell

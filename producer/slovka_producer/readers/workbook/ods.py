"""Surveys an ODS workbook, which stores what each cell shows beside its value."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple
from zipfile import ZipFile

from slovka_producer.readers.cells import UNCALCULATED, cell_text, duration_text, run_text
from slovka_producer.readers.limits import MAX_COLUMNS
from slovka_producer.readers.packing import XmlElement, attributes, elements, local_name
from slovka_producer.readers.workbook.looks import PLAIN, Allowance, CellLook, SheetLooks

_SHOWN_NUMBER = re.compile(r"([^0-9-]*)(-?[0-9](?:[0-9.,\s]*[0-9])?)(\D*)")
_PLAIN_NUMBER = re.compile(r"-?[0-9]+(?:,[0-9]+)?")
_DURATION = re.compile(r"PT([0-9]{1,9})H([0-9]{1,2})M([0-9]{1,2})")
_LONGEST_NUMBER = 100
_MAX_RUN = 100_000  # of rows that one element repeats; a longer run is the sheet's blank rest


class _Font(NamedTuple):
    is_struck: bool | None  # None where the style does not say
    position: str


@dataclass(slots=True)
class _SheetSoFar:
    looks: SheetLooks = field(default_factory=SheetLooks)
    column_styles: list[str] = field(default_factory=list)
    row: int = 0
    height: int = 0
    width: int = 0


def survey_ods(archive: ZipFile, allowance: Allowance) -> dict[str, SheetLooks]:
    sheets: dict[str, SheetLooks] = {}
    fonts: dict[str, _Font] = {}
    sheet = _SheetSoFar()
    for element in elements(archive, "content.xml", "style", "table-column", "table-row", "table"):
        name, facts = local_name(element), attributes(element)
        if name == "style":
            fonts[facts.get("name", "")] = _font(attributes(element.find("{*}text-properties")))
        elif name == "table-column":
            start = len(sheet.column_styles)
            count = min(int(facts.get("number-columns-repeated", 1)), MAX_COLUMNS - start)
            sheet.column_styles += [facts.get("default-cell-style-name", "")] * count
            if facts.get("visibility") == "collapse":
                sheet.looks.hidden_columns.update(range(start, start + count))
        elif name == "table-row":
            _survey_row(element, sheet, fonts, allowance)
        else:
            allowance.take_sheet(sheet.height, sheet.width)
            sheets[facts.get("name", "")], sheet = sheet.looks, _SheetSoFar()
    return sheets


def _font(facts: dict[str, str]) -> _Font:
    line, shift = facts.get("text-line-through-style"), facts.get("text-position", "0")
    is_lowered = shift.startswith(("sub", "-"))
    position = "" if shift.startswith("0") else "subscript" if is_lowered else "superscript"
    return _Font(None if line is None else line != "none", position)


def _survey_row(
    row: XmlElement, sheet: _SheetSoFar, fonts: dict[str, _Font], allowance: Allowance
) -> None:
    facts, looks = attributes(row), sheet.looks
    times = max(int(facts.get("number-rows-repeated", 1)), 1)
    numbers = range(sheet.row + 1, sheet.row + 1 + min(times, _MAX_RUN))
    sheet.row += times
    end = 0
    for cell in row:
        about = attributes(cell)
        start, end = end, end + max(int(about.get("number-columns-repeated", 1)), 1)
        if (spanned := int(about.get("number-rows-spanned", 1))) > 1:
            looks.merges[numbers[0]].append((start, numbers[0] + spanned - 1))
        if len(cell) and any(map(_is_picture, cell)):
            looks.pictures.add(numbers[0])
        if "value-type" not in about and "formula" not in about:
            continue
        sheet.height, sheet.width = sheet.row, max(sheet.width, end)
        allowance.check_sheet(sheet.height, sheet.width)
        spaces = sum(int(attributes(space).get("c", 1)) for space in cell.iter("{*}s"))
        length = sum(map(len, [*cell.itertext(), about.get("string-value", "")])) + abs(spaces)
        allowance.take_text(times * (end - start) * length)
        style = about.get("style-name") or "".join(sheet.column_styles[start : start + 1])
        if (look := _look(cell, about, fonts, style)) != PLAIN:
            for number in numbers:
                looks.cells[number] += [(column, look) for column in range(start, end)]
    if facts.get("visibility", "visible") != "visible" and sheet.height == sheet.row:
        is_grouped = next(row.iterancestors("{*}table-row-group"), None) is not None
        is_folded = is_grouped or facts["visibility"] == "filter"
        (looks.folded_rows if is_folded else looks.hidden_rows).update(numbers)


def _is_picture(element: XmlElement) -> bool:
    return local_name(element) not in ("p", "h", "annotation", "detective")


def _look(cell: XmlElement, about: dict[str, str], fonts: dict[str, _Font], style: str) -> CellLook:
    is_struck = bool(style in fonts and fonts[style].is_struck)
    kind = about.get("value-type")  # LibreOffice's own comes last, and tells errors
    if kind == "string":
        return _rich_text(cell, fonts, is_struck)
    text, shown = None, (cell.findtext("{*}p") or "")[:_LONGEST_NUMBER]
    if kind in (None, "error"):
        text = UNCALCULATED if kind is None else shown or "#ERROR"
    elif kind == "percentage":
        return CellLook("0%", None, is_struck)
    elif kind == "time" and (span := _DURATION.match(about.get("time-value", ""))):
        hours, minutes, seconds = map(int, span.groups())
        if hours >= 24 or shown.lstrip("0") == f"{minutes}:{seconds:02}".lstrip("0"):
            text = duration_text(3600 * hours + 60 * minutes + seconds)
    elif kind in ("float", "currency") and (parts := _SHOWN_NUMBER.fullmatch(shown)):
        text = parts[1] + _padded(float(about["value"]), parts[2].replace(".", ",")) + parts[3]
    is_bare = text is not None and text == about.get("value")
    return CellLook("", None if is_bare else text, is_struck)


def _padded(value: float, shown: str) -> str:
    """With the zeros that are shown around it, but never rounded."""
    is_exact = _PLAIN_NUMBER.fullmatch(shown) and float(shown.replace(",", ".")) == value
    return shown if is_exact else cell_text(value)


def _rich_text(cell: XmlElement, fonts: dict[str, _Font], is_struck: bool) -> CellLook:
    styles = [fonts.get(attributes(span).get("style-name", "")) for span in cell.iter("{*}span")]
    if not any(
        font and (font.position or font.is_struck not in (None, is_struck)) for font in styles
    ):
        return CellLook(is_struck=is_struck)
    paragraphs = cell.iterchildren("{*}p")
    text = "\n".join(_seen(paragraph, fonts, _Font(is_struck, "")) for paragraph in paragraphs)
    return CellLook(text=text, is_struck=not text.strip())


def _seen(element: XmlElement, fonts: dict[str, _Font], outer: _Font) -> str:
    own = fonts.get(attributes(element).get("style-name", ""), outer)
    font = _Font(outer.is_struck if own.is_struck is None else own.is_struck, own.position)

    def written(text: str | None) -> str:
        return "" if font.is_struck or not text else run_text(text, font.position)

    spacing = {"s": " ", "tab": "\t", "line-break": "\n"}.get(local_name(element))
    inside = (_seen(child, fonts, font) + written(child.tail) for child in element)
    return written(spacing or element.text) + "".join(inside)

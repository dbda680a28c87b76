"""Keys in XLSX. Only their cells are replaced in the sheets' XML; every other part is copied."""

import html
import re
import shutil
from collections.abc import Iterator, Sequence
from copy import copy
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from string import ascii_uppercase
from zipfile import ZipFile

from slovka_core.messages import Message, message
from slovka_producer.readers import Origin
from slovka_producer.readers.packing import attributes, elements, links
from slovka_producer.writers.splices import (
    NO_KEY_CELL,
    KeyChange,
    Patch,
    Span,
    Splice,
    cell_key,
    czech_decimal,
    spliced,
)
from slovka_producer.writers.xml_spans import Node, find_node, find_nodes

_WORKBOOK = "xl/workbook.xml"
# What a number format may show around the number: `24 Kč`, `25 %`.
_FORMATTED = re.compile(r"([^0-9−–-]*)([-−–]?[0-9]+(?:\s[0-9]{3})*(?:,[0-9]+)?)([^0-9]*)")
_CLOCK = re.compile(r"([0-9]{1,2}):([0-5][0-9])")
_FRACTION = re.compile(r"[0-9]+/[1-9][0-9]*")
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_DATA_END = re.compile(r"</((?:\w+:)?)sheetData>(?!\s*<\1sheetCalcPr)")


def write_xlsx(
    source: Path, target: Path, origins: Sequence[Origin], changes: Sequence[KeyChange]
) -> dict[int, Message]:
    """Returns why it left a change out, by its position."""
    left: dict[int, Message] = {}
    patched: dict[str, bytes] = {}
    with ZipFile(source) as archive, ZipFile(target, "w") as written:
        parts = _sheet_parts(archive)
        has_formulas = any(_FORMULA.search(archive.read(part)) for part in parts.values())
        for origin in origins:
            if not (own := [one for one in changes if one.exercise.sheet == origin.sheet]):
                continue
            text = archive.read(parts[origin.sheet]).decode(errors="surrogateescape")
            splices: list[Splice] = []
            for change, patch in zip(own, _patches(text, origin, own), strict=True):
                if isinstance(patch, Message):
                    left[change.position] = patch
                else:
                    splices += patch
            if splices and has_formulas:
                splices += _recalculation(text)
            patched[parts[origin.sheet]] = spliced(text, splices).encode(errors="surrogateescape")
        written.comment = archive.comment
        for entry in archive.infolist():
            if entry.filename in patched or entry.is_dir():
                written.writestr(copy(entry), patched.get(entry.filename, b""))
            else:
                with archive.open(entry) as part, written.open(copy(entry), "w") as twin:
                    shutil.copyfileobj(part, twin)
    return left


def _sheet_parts(archive: ZipFile) -> dict[str, str]:
    targets, names = links(archive, _WORKBOOK), {name.lower(): name for name in archive.namelist()}
    sheets = map(attributes, elements(archive, _WORKBOOK, "sheet"))
    parts = {sheet["name"]: targets.get(sheet["id"], "").lower() for sheet in sheets}
    return {sheet: names[part] for sheet, part in parts.items() if part in names}


def _recalculation(text: str) -> Iterator[Splice]:
    """A formula may depend on a key, and its stored result is then stale."""
    if end := _DATA_END.search(text):
        yield Splice(Span(end.end(), end.end()), f'<{end[1]}sheetCalcPr fullCalcOnLoad="1"/>')


def _patches(text: str, origin: Origin, changes: Sequence[KeyChange]) -> Iterator[Patch]:
    wanted = {change.exercise.row for change in changes}
    rows, number = {}, 0
    for node in find_nodes(text, "row"):
        if (number := int(node.attributes.get("r") or number + 1)) in wanted:
            rows[number] = node
    for change in changes:
        row, column = rows.get(change.exercise.row), origin.key_column
        if row is None or column is None:
            yield NO_KEY_CELL
        else:
            yield _patch(text, row, column, change, cell_key(change, origin))


def _patch(text: str, row: Node, column: int, change: KeyChange, key: str) -> Patch:
    span, old = _cell_at(text, row, column)
    if old and find_node(text, "f", old):
        return message("decisions.key_is_formula")
    prefix = row.tag.removesuffix("row")
    facts = old.attributes if old else {}
    opening = f'<{prefix}c r="{_letters(column)}{change.exercise.row}"'
    opening += f' s="{int(facts["s"])}"' if facts.get("s") else ""
    is_text = facts.get("t") in ("s", "str", "inlineStr") and change.exercise.key_text
    number = None if is_text else _number(key, change.exercise.key_text)
    if number is not None:
        return [Splice(span, f"{opening}><{prefix}v>{number}</{prefix}v></{prefix}c>")]
    # `_x0041_` is how XLSX spells a character.
    content = html.escape(re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", key), quote=False)
    string = f'<{prefix}is><{prefix}t xml:space="preserve">{content}</{prefix}t></{prefix}is>'
    return [Splice(span, f'{opening} t="inlineStr">{string}</{prefix}c>')]


def _cell_at(text: str, row: Node, column: int) -> tuple[Span, Node | None]:
    """A blank cell may be missing from the XML; then this is where it belongs."""
    at = -1
    for cell in find_nodes(text, "c", row):
        letters = cell.attributes.get("r", "").rstrip("0123456789").upper()
        at = _column(letters) if letters else at + 1
        if at == column:
            return cell.whole, cell
        if at > column:
            return Span(cell.whole.start, cell.whole.start), None
    return Span(row.inner.end, row.inner.end), None


def _number(key: str, old_key: str) -> Decimal | float | None:
    """What a number cell that showed `old_key` must hold to show `key`. None if nothing does."""
    if (clock := _CLOCK.fullmatch(key)) and _CLOCK.fullmatch(old_key):
        return (60 * int(clock[1]) + int(clock[2])) / (24 * 60)
    if _FRACTION.fullmatch(key) and _FRACTION.fullmatch(old_key):
        return float(Fraction(key))
    is_bare = not old_key or old_key.startswith("#") or re.fullmatch("[A-H]", old_key)
    new, old = _FORMATTED.fullmatch(key), _FORMATTED.fullmatch("0" if is_bare else old_key)
    if not (new and old) or (new[1], new[3]) != (old[1], old[3]):
        return None
    number = czech_decimal(new[2])
    return number / 100 if number and "%" in old[3] else number


def _column(letters: str) -> int:
    return sum(26**at * (ord(letter) - ord("A") + 1) for at, letter in enumerate(letters[::-1])) - 1


def _letters(column: int) -> str:
    rest, last = divmod(column, 26)
    return (_letters(rest - 1) if rest else "") + ascii_uppercase[last]

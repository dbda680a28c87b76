"""Turns a table's rows into exercises, and passes over the rows that are none."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from slovka_core.exercise import PICTURE, Exercise
from slovka_core.messages import message
from slovka_producer.readers.cells import UNCALCULATED, join_lines
from slovka_producer.readers.english_numbers import NumberStyle, settle_numbers
from slovka_producer.readers.merged import unmerged
from slovka_producer.readers.notes import Occurrences
from slovka_producer.readers.roles import FIELDS, ColumnLayout, role_of
from slovka_producer.readers.table import Table, TableRow
from slovka_producer.readers.words import asks, has_digit, name_letters, names

_SHORT = 40  # a text that may be no exercise at all
_TOTALS, _PICTURE_COLUMNS = names("total"), names("picture")
_COUNT = re.compile(r"[\s:]*[0-9][0-9,. ]*(?:bod\w*|b\.?|úloh)?\s*$")
_UNIT = re.compile(r"\s*+(?:[(\[][^0-9?]*[)\]]|[-–]+)?\s*+")
_HEADING = re.compile(r"\D*$|.* [^\W\d]{3}|[^\W\d]{3,} ")
_SHOWS_PICTURE = re.compile(r"<(?:img|svg)\b|!\[[^\[\]]*\]\(", re.I)
_NAMES_PICTURE = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|bmp)\b|^https?:|^ano$|\[obr", re.I)
_TWO_NUMBERS = re.compile(r"[0-9]\D++[0-9]")

_Tallies = defaultdict[str, Occurrences]


def read_exercises(
    table: Table,
    rows: Iterable[TableRow],
    layout: ColumnLayout,
    style: NumberStyle,
    has_numbered_ids: bool,
) -> Iterator[Exercise]:
    header, positions, sheet = table.header, layout.positions, table.origin.sheet
    # Where the ids are numbers, a bare row number could pass for another row's id.
    prefix = "row " if has_numbered_ids else ""
    tallies: _Tallies = defaultdict(Occurrences)
    known, width, story = len(header), 0, ""
    for row in unmerged(_exercise_rows(table, rows, layout, tallies), layout):
        cells, number = row.cells, row.number
        if row.unreadable:
            yield Exercise(
                number, f"{prefix}{number}", cells[0], unreadable=row.unreadable, sheet=sheet
            )
            continue
        if len(cells) != width:
            width = len(cells)
            for index in range(known, width):  # a JSON field that the first objects lack
                if role := role_of(header[index]):
                    positions.setdefault(role, index)
            id_, text_at, key_at, expression, tolerance = (positions.get(r, -1) for r in FIELDS)
            extra = [(header[i], i) for i in range(width) if i not in positions.values()]
            pictures = [i for name, i in extra if name_letters(name) in _PICTURE_COLUMNS]
        cells.append("")  # what a missing role reads, at -1
        text, key = cells[text_at], cells[key_at]
        if len(layout.pieces) > 1:
            pieces = [cells[index].strip() for index in layout.pieces]
            if story and _lacks_story(pieces):
                pieces[0] = story
                tallies["borrowed_stories"].add_row(number)
            story = "" if "?" in (told := _whole(pieces[:-1])) else told
            text = _whole(pieces)
        if layout.options:
            text, key = layout.options.complete(text, key, cells)
        if _has_picture(row, text, pictures) and PICTURE not in text:
            text = f"{text} {PICTURE}".lstrip()
        if key_at in row.struck:
            tallies["struck_keys"].add_row(number)
        elif key == UNCALCULATED:
            tallies["uncalculated_keys"].add_row(number)
        exercise = Exercise(
            number,
            cells[id_].strip() or f"{prefix}{number}",
            text,
            key,
            cells[expression],
            cells[tolerance],
            {name: cells[index] for name, index in extra if cells[index]} if extra else {},
            sheet=sheet,
        )
        if style is not NumberStyle.CZECH and (
            subject := settle_numbers(exercise, style, key_at in row.decimals)
        ):
            tallies[subject].add_row(number)
        yield exercise
    for subject, tally in tallies.items():
        table.notes.extend(tally.note(message(f"files.{subject}")))


def _exercise_rows(
    table: Table, rows: Iterable[TableRow], layout: ColumnLayout, tallies: _Tallies
) -> Iterator[TableRow]:
    text_at, is_first = layout.positions["text"], True
    for row in rows:
        is_plain = row.unreadable or (len(row.cells[text_at]) > _SHORT and not row.struck)
        if not is_plain and (kind := _other_kind(table, row, layout, is_first)):
            tallies[kind].add_row(row.number)
        else:
            yield row
        is_first = False


def _other_kind(table: Table, row: TableRow, layout: ColumnLayout, is_first: bool) -> str | None:
    """What the row is, if it is no exercise."""
    if layout.pieces[-1] in row.struck or layout.positions["text"] in row.struck:
        return "struck_rows"
    text = " ".join(row.cells[index] for index in layout.pieces).strip()
    if len(text) > _SHORT or row.has_picture or ("?" in text or "=" in text):
        return None
    filled = [cell.strip() for cell in row.cells if cell.strip()]
    if name_letters(_COUNT.sub("", (text or filled[0])[:_SHORT])) in _TOTALS:
        return "totals"
    has_role = any(
        row.cells[index].strip() for index in layout.positions.values() if index < len(row.cells)
    )
    if not (text or has_role) and all(map(_COUNT.fullmatch, filled)):
        return "totals"
    is_in_header = table.origin.header_row in (row.merged or {}).values()
    label = row.cells[layout.positions["id"]] if "id" in layout.positions else ""
    if is_first and (is_in_header or (_UNIT.fullmatch(text + label) and _are_units(filled))):
        return "units"
    is_alone = len(filled) == 1 and not text and filled[0] == row.cells[0].strip()
    if is_alone and layout.positions.get("key") != 0 and _HEADING.match(filled[0][:_SHORT]):
        return None if asks(filled[0]) and has_digit(filled[0]) else "headings"
    return None


def _are_units(cells: Sequence[str]) -> bool:
    return all(len(cell) <= _SHORT and not re.search("(?<![m])[0-9]", cell) for cell in cells)


def _lacks_story(pieces: Sequence[str]) -> bool:
    """A merged story is saved to CSV in its first row only."""
    question = pieces[-1]
    is_whole = _TWO_NUMBERS.search(question) or ". " in question or "=" in question
    return bool(question) and not any(pieces[:-1]) and not is_whole


def _whole(pieces: Sequence[str]) -> str:
    """A piece that another repeats is left out: an export holds the whole text beside them."""
    filled = list(dict.fromkeys(filter(None, pieces)))
    kept = [p for p in filled if " " not in p or not any(p in q for q in filled if q is not p)]
    return join_lines(kept)


def _has_picture(row: TableRow, text: str, columns: list[int]) -> bool:
    if row.has_picture or (("<" in text or "![" in text) and _SHOWS_PICTURE.search(text)):
        return True
    return bool(columns) and any(_NAMES_PICTURE.search(row.cells[i].strip()) for i in columns)

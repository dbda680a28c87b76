"""A header and numbered rows of strings: what every tabular format comes down to."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import TypeAlias

from slovka_core.errors import SlovkaError
from slovka_core.messages import Message, message
from slovka_producer.readers.cells import cell_text
from slovka_producer.readers.limits import MAX_COLUMNS, MAX_HEADER_ROW
from slovka_producer.readers.notes import Occurrences, quoted, refusal
from slovka_producer.readers.origin import Origin

# How much a row looks like the header: a count of known names, or just True. Zero is "not at all".
HeaderTest: TypeAlias = Callable[[Sequence[str]], int]
_MAX_RAW_LENGTH = 2000


@dataclass(slots=True)
class TableRow:
    number: int  # as a person sees it
    cells: list[str]  # one for each name in the header
    unreadable: Message | None = None  # why; `cells` then holds only the raw text
    # The rest is what a workbook or a Word table shows besides the text.
    merged: dict[int, int] | None = None  # the top row of each cell that spans rows, by its column
    struck: tuple[int, ...] = ()  # the columns that are struck out whole, and so blank
    has_picture: bool = False
    decimals: tuple[int, ...] = ()  # the columns that hold a number, whose comma is decimal


@dataclass(frozen=True, slots=True)
class Table:
    header: list[str]  # unique names; a later row may add more at the end
    rows: Iterator[TableRow]  # without blank ones
    origin: Origin
    notes: list[Message]  # complete once the rows have been read
    hidden_columns: frozenset[int] = frozenset()


def typed_row(number: int, values: Sequence[object]) -> TableRow:
    """Of a format that has numbers as well as text."""
    row = TableRow(number, list(map(cell_text, values)))
    if float in map(type, values):
        row.decimals = tuple(i for i, v in enumerate(values) if isinstance(v, float) and v % 1)
    return row


def unreadable_row(number: int, raw: str, reason: Message) -> TableRow:
    return TableRow(number, [raw_excerpt(raw)], reason)


def raw_excerpt(raw: str) -> str:
    return raw[:_MAX_RAW_LENGTH].rstrip("\r\n")


def read_head(rows: Iterator[TableRow], header_row: int | None) -> list[TableRow]:
    """The rows among which the header may be."""
    return list(islice(rows, max(header_row or 0, MAX_HEADER_ROW)))


def find_header(
    head: Sequence[TableRow], header_row: int | None, is_header: HeaderTest
) -> TableRow | None:
    """The row asked for, or else the first of the likeliest."""
    readable = [row for row in head if not row.unreadable]
    if header_row is not None:
        return next((row for row in readable if row.number == header_row), None)
    best = max(readable, key=lambda row: likeness(row, is_header), default=None)
    return best if best and is_header(best.cells) else None


def likeness(row: TableRow, is_header: HeaderTest) -> tuple[int, bool]:
    """A title that happens to read "Slovní úloha" stands alone in its row."""
    return is_header(row.cells), len(_filled(row.cells)) > 1


def to_table(
    rows: Iterator[TableRow],
    header_row: int | None,
    is_header: HeaderTest,
    origin: Origin,
    is_grid: bool = False,
    notes: list[Message] | None = None,
) -> Table:
    """In a grid, a cell beyond the header is in a column of its own; in text, it is a fault."""
    head = read_head(rows, header_row)
    notes = [] if notes is None else notes
    if header_row == 0:
        names = [""] * max((len(row.cells) for row in head), default=0)
    elif found := find_header(head, header_row, is_header):
        header_row, names = found.number, found.cells
        titles = [row for row in head if row.number < header_row and _filled(row.cells)]
        if titles:
            first = quoted(_filled(titles[0].cells)[:1])
            notes.append(message("files.titles", count=len(titles), first=first))
    else:
        raise no_header(head, header_row)
    head = [row for row in head if row.number > header_row]
    used = max(_used_width(cells) for cells in (names, *(row.cells for row in head)))
    header = unique_names(names[:used])
    origin = replace(origin, header_row=header_row)
    room = MAX_COLUMNS if is_grid else len(names)
    return Table(header, fit_rows(chain(head, rows), header, room, notes), origin, notes)


def chosen_sheet(names: Sequence[str], chosen: str) -> str:
    spellings = {str(position): name for position, name in enumerate(names, 1)}
    spellings |= {name.strip().lower(): name for name in names}
    if (name := spellings.get(chosen.strip().lower())) is None:
        raise refusal("unknown_sheet", name=quoted([chosen]), names=quoted(names))
    return name


def no_header(head: Sequence[TableRow], header_row: int | None) -> SlovkaError:
    widest = max((_filled(row.cells) for row in head), key=len, default=[])
    if not widest:
        return refusal("empty")
    if header_row:
        return refusal("bad_header_row", row=header_row)
    return refusal("no_header", cells=quoted(widest))


def unique_names(cells: Iterable[str]) -> list[str]:
    names: list[str] = []
    for cell in cells:
        add_name(names, cell)
    return names


def add_name(names: list[str], cell: str) -> None:
    if len(names) == MAX_COLUMNS:
        raise refusal("many_columns", limit=MAX_COLUMNS)
    name = base = cell.strip() or f"column {len(names) + 1}"
    taken, copy = set(names), 1
    while name in taken:
        copy += 1
        name = f"{base} ({copy})"
    names.append(name)


def fit_rows(
    rows: Iterable[TableRow], header: list[str], room: int, notes: list[Message]
) -> Iterator[TableRow]:
    """Gives each row the header's width. Up to `room` cells, the header grows instead."""
    repeats = Occurrences()
    for row in rows:
        cells = row.cells
        if row.unreadable:
            yield row
            continue
        if not "".join(cells).strip():
            continue
        if len(cells) != len(header):
            used = _used_width(cells)
            if used > room:
                reason = message("files.many_cells", count=used, expected=room)
                yield unreadable_row(row.number, " | ".join(cells), reason)
                continue
            while len(header) < used:
                add_name(header, "")
            row.cells = cells = (cells + [""] * len(header))[: len(header)]
        if cells == header:
            repeats.add_row(row.number)
        else:
            yield row
    notes += repeats.note(message("files.header_repeats"))


def _filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell.strip()]


def _used_width(cells: Sequence[str]) -> int:
    width = len(cells)
    while width and not cells[width - 1].strip():
        width -= 1
    return width

"""A header and numbered rows of strings: what every tabular format comes down to."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import TypeAlias

from slovka_core.errors import SlovkaError
from slovka_producer.readers.limits import MAX_COLUMNS, MAX_HEADER_ROW
from slovka_producer.readers.notes import Tally, quoted

# How much a row looks like the header: a count of known names, or just True. Zero is "not at all".
HeaderTest: TypeAlias = Callable[[Sequence[str]], int]
_MAX_RAW_LENGTH = 2000


@dataclass(slots=True)
class Row:
    number: int  # as a person sees it
    cells: list[str]  # one for each name in the header
    unreadable: str | None = None  # why it could not be read; `cells` then holds only its raw text


@dataclass(frozen=True, slots=True)
class Table:
    header: list[str]  # unique names; a later row may add more at the end
    rows: Iterator[Row]  # without blank ones
    understood: dict[str, str]
    notes: list[str]  # complete once the rows have been read
    sheet: str = ""


def unreadable_row(number: int, raw: str, reason: str) -> Row:
    return Row(number, [raw_excerpt(raw)], reason)


def raw_excerpt(raw: str) -> str:
    return raw[:_MAX_RAW_LENGTH].rstrip("\r\n")


def read_head(rows: Iterator[Row], header_row: int | None) -> list[Row]:
    """The rows among which the header may be."""
    return list(islice(rows, max(header_row or 0, MAX_HEADER_ROW)))


def find_header(head: Sequence[Row], header_row: int | None, is_header: HeaderTest) -> Row | None:
    """The row asked for, or else the first of the likeliest."""
    readable = [row for row in head if not row.unreadable]
    if header_row is not None:
        return next((row for row in readable if row.number == header_row), None)
    best = max(readable, key=lambda row: likeness(row, is_header), default=None)
    return best if best and is_header(best.cells) else None


def likeness(row: Row, is_header: HeaderTest) -> tuple[int, bool]:
    """A title that happens to read "Slovní úloha" stands alone in its row."""
    return is_header(row.cells), len(_filled(row.cells)) > 1


def to_table(
    rows: Iterator[Row],
    header_row: int | None,
    is_header: HeaderTest,
    understood: dict[str, str],
    is_grid: bool = False,
) -> Table:
    """In a grid, a cell beyond the header is in a column of its own; in text, it is a fault."""
    head = read_head(rows, header_row)
    notes: list[str] = []
    if header_row == 0:
        names = [""] * max((len(row.cells) for row in head), default=0)
    elif found := find_header(head, header_row, is_header):
        header_row, names = found.number, found.cells
        titles = [row for row in head if row.number < header_row and _filled(row.cells)]
        if titles:
            first = quoted(_filled(titles[0].cells)[:1])
            notes.append(f"Rows above the header were skipped: {len(titles)}, from {first}.")
    else:
        raise no_header(head, header_row)
    head = [row for row in head if row.number > header_row]
    used = max(_used_width(cells) for cells in (names, *(row.cells for row in head)))
    header = unique_names(names[:used])
    understood = understood | {"header row": str(header_row or "none")}
    room = MAX_COLUMNS if is_grid else len(names)
    return Table(header, fit_rows(chain(head, rows), header, room, notes), understood, notes)


def no_header(head: Sequence[Row], header_row: int | None) -> SlovkaError:
    widest = max((_filled(row.cells) for row in head), key=len, default=[])
    if not widest:
        return SlovkaError("it is empty.")
    if header_row:
        return SlovkaError(f"row {header_row} cannot be the header. Check --header-row.")
    return SlovkaError(
        f"no header was recognised; one row reads {quoted(widest)}. Name its columns with "
        "--text-column and the like, or number them and give --header-row (0 if there is none)."
    )


def unique_names(cells: Iterable[str]) -> list[str]:
    names: list[str] = []
    for cell in cells:
        add_name(names, cell)
    return names


def add_name(names: list[str], cell: str) -> None:
    if len(names) == MAX_COLUMNS:
        raise SlovkaError(f"it has more than {MAX_COLUMNS} columns. Remove those not needed.")
    name = base = cell.strip() or f"column {len(names) + 1}"
    taken, copy = set(names), 1
    while name in taken:
        copy += 1
        name = f"{base} ({copy})"
    names.append(name)


def fit_rows(rows: Iterable[Row], header: list[str], room: int, notes: list[str]) -> Iterator[Row]:
    """Gives each row the header's width. Up to `room` cells, the header grows instead."""
    repeats = Tally()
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
                reason = (
                    f"The row has {used} cells where {room} are expected. "
                    "A cell that holds the delimiter needs quotes."
                )
                yield unreadable_row(row.number, " | ".join(cells), reason)
                continue
            while len(header) < used:
                add_name(header, "")
            row.cells = cells = (cells + [""] * len(header))[: len(header)]
        if cells == header:
            repeats.add(f"row {row.number}")
        else:
            yield row
    notes += repeats.note("Repeats of the header were skipped")


def _filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell.strip()]


def _used_width(cells: Sequence[str]) -> int:
    width = len(cells)
    while width and not cells[width - 1].strip():
        width -= 1
    return width

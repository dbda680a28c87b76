"""Tells which pupil each row of an answer sheet belongs to."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from operator import itemgetter

from slovka_core.czech.text import fold, plain
from slovka_core.errors import SlovkaError
from slovka_core.messages import Message, message
from slovka_producer.readers import TableRow
from slovka_producer.readers.notes import Occurrences
from slovka_producer.sheets.columns import AnswerColumns, candidates, columns_of, find_column


def find_name_columns(header: Sequence[str], chosen: AnswerColumns) -> list[list[int]]:
    """Where a row's name may be, the best first: each one column, or a first name and a surname."""
    if chosen.pupil or (account := _forms_account(header)) is None:
        found = [_name_columns(header, chosen)]
    else:
        # The account may be nobody's or a parent's, so the form's own question comes first.
        own = [re.sub("[0-9]$", "", name) for name in header]  # Excel's second "Jméno" is "Jméno2"
        own[: account + 1] = [""] * (account + 1)
        found = [_name_columns(own, chosen), [account]]
    if found := [columns for columns in found if columns]:
        return found
    if header[0] == "column 1":  # the empty corner of a grid
        return [[0]]
    # The row is not quoted: if it is no header, it holds a pupil's name.
    raise SlovkaError(message("marking.no_pupil_column"))


def _forms_account(header: Sequence[str]) -> int | None:
    """Microsoft Forms begins with ID, Start time, Completion time, Email and Name."""
    is_forms = columns_of(header[:5], "start_time") == [1] and 3 in columns_of(header[:5], "email")
    return 4 if is_forms and header[4:] else None


def _name_columns(header: Sequence[str], chosen: AnswerColumns) -> list[int]:
    first, last = columns_of(header, "first_name"), columns_of(header, "surname")
    if (
        len(first) == len(last) == 1
        and first[0] in candidates(header, "pupil")
        and not chosen.pupil
    ):
        return first + last
    found = find_column(header, "pupil", chosen)
    return [] if found is None else [found]


def with_pupils(
    rows: Iterable[TableRow], names: list[list[int]], marks: list[int], notes: list[Message]
) -> Iterator[tuple[TableRow, str]]:
    """`marks` are the columns, such as the class, that tell two pupils of one name apart."""
    named = _with_names(rows, names, notes)
    return _told_apart(list(named), marks) if marks else named


def _with_names(
    rows: Iterable[TableRow], names: list[list[int]], notes: list[Message]
) -> Iterator[tuple[TableRow, str]]:
    spellings: dict[str, str] = {}
    nameless = Occurrences()

    @cache
    def first_spelling(cells: str | tuple[str, ...]) -> str:
        name = plain(cells if isinstance(cells, str) else " ".join(cells))
        return spellings.setdefault(name.casefold(), name)

    sources = [itemgetter(*columns) for columns in names]
    for row in rows:
        name = ""
        for source in () if row.unreadable else sources:
            if name := first_spelling(source(row.cells)):
                break
        if not name and not row.unreadable:
            name = f"row {row.number}"
            nameless.add_row(row.number)
        yield row, name
    notes += nameless.note(message("marking.nameless_rows"))


def _told_apart(
    rows: list[tuple[TableRow, str]], marks: list[int]
) -> Iterator[tuple[TableRow, str]]:
    for column in marks:
        seen: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for row, name in rows:
            if name and (mark := _mark(row.cells[column])):
                seen[name].setdefault(mark, plain(row.cells[column]))
        namesakes = {name: own for name, own in seen.items() if len(own) > 1}
        for index, (row, name) in enumerate(rows):
            if name in namesakes and (mark := _mark(row.cells[column])):
                rows[index] = row, f"{name} ({namesakes[name][mark]})"
    return iter(rows)


def _mark(cell: str) -> str:
    """`3.A`, `3. A` and `3a` are one class."""
    text = fold(plain(cell))
    return text if "@" in text else re.sub(r"[\W_]", "", text)

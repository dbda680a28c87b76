"""Finds what an editor has typed into an exported workbook or CSV file."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from slovka_core.decisions.exported import SEAL, Editable, Seal, our_column
from slovka_core.errors import SlovkaError
from slovka_core.exercise import Column, Exercise
from slovka_core.messages import Message, message
from slovka_producer.readers import ReadOptions, open_bank

_OURS = (*Editable._fields[1:], "file", "sheet")


class ExportRow(NamedTuple):
    row: Exercise  # of the export
    home: tuple[str, str]  # the file and the sheet that it came from
    cells: Editable
    edited: set[str]  # which of the cells
    seal: Seal | None  # None in a table made by hand


def read_edits(path: Path, reading: ReadOptions) -> list[ExportRow]:
    with open_bank(path, reading) as bank:
        names = _our_names(bank.columns)
        if not names["decision"]:
            raise SlovkaError(message("decisions.no_decision_column", path=str(path)))
        edits = (_edit(row, names) for row in bank.exercises)
        return [edit for edit in edits if edit.edited or edit.row.unreadable]


def noting_edits(
    exercises: Iterator[Exercise], columns: Sequence[Column], notes: list[Message]
) -> Iterator[Exercise]:
    """An export that is graded as a bank takes its keys from the key column alone."""
    names = _our_names(columns)
    count, first = 0, None
    for row in exercises:
        if SEAL in row.extra and _edit(row, names).edited - {"key"}:
            count, first = count + 1, first or row.place
        yield row
    if first:
        notes.append(message("decisions.typed_into_export", count=count, place=first))


def _our_names(columns: Sequence[Column]) -> dict[str, str]:
    extra = [column.name for column in columns if column.role == "extra"]
    return {name: our_column(extra, name) for name in _OURS}


def _edit(row: Exercise, names: dict[str, str]) -> ExportRow:
    *ours, file, sheet = (row.extra.get(names[name], "") for name in _OURS)
    cells = Editable(row.key_text, *ours)
    if seal := Seal.read(row.extra.get(SEAL, "")):
        # A column that was deleted says nothing.
        edited = {name for name in seal.edited(cells) if names.get(name, "key")}
    elif cells.decision.strip() or cells.corrected_key.strip():
        edited = {"key", "decision", "corrected_key"}
    else:
        edited = set()
    return ExportRow(row, (file, sheet), cells, edited, seal)

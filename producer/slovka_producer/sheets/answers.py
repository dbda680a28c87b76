"""Reads a sheet of pupils' answers."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from sys import intern
from typing import NamedTuple

from slovka_core.errors import SlovkaError
from slovka_core.marking.class_marking import PupilAnswer
from slovka_core.messages import Message, message
from slovka_producer.readers import ReadOptions, Table, open_table
from slovka_producer.readers.opening import naming
from slovka_producer.sheets.columns import AnswerColumns, columns_of, is_named, names_role
from slovka_producer.sheets.layouts import Layout, find_layout
from slovka_producer.sheets.problem_ids import ProblemIds
from slovka_producer.sheets.pupils import find_name_columns, with_pupils


class AnswerSheet(NamedTuple):
    answers: Iterator[PupilAnswer]  # streams, once
    notes: list[Message]  # complete once the answers have been read


@contextmanager
def open_answers(
    path: Path, options: ReadOptions, chosen: AnswerColumns, ids: ProblemIds
) -> Iterator[AnswerSheet]:
    with open_table(path, options, partial(_header_score, chosen, ids)) as table:
        with naming(path):
            names = find_name_columns(table.header, chosen)
            layout = find_layout(table, chosen, ids, {index for own in names for index in own})
        yield AnswerSheet(_answers(path, table, names, layout), table.notes)


def _header_score(chosen: AnswerColumns, ids: ProblemIds, cells: Sequence[str]) -> int:
    """Answers look like ids too, so two ids count as much as any more, and the first row wins."""
    if sum(bool(cell.strip()) for cell in cells) < 2 and not (cells[1:] and ids.knows(cells[1])):
        return 0
    roles = 2 * names_role(cells, "pupil", chosen)
    roles += names_role(cells, "id", chosen) and names_role(cells, "answer", chosen)
    return 1 + 3 * roles + min(2, sum(map(ids.knows_label, cells)))


def _answers(
    path: Path, table: Table, names: list[list[int]], layout: Layout
) -> Iterator[PupilAnswer]:
    states = columns_of(table.header, "state")
    row = None
    for row, pupil in with_pupils(table.rows, names, layout.marks, table.notes):
        if row.unreadable:
            yield PupilAnswer(row.number, "", "", row.cells[0], is_raw_row=True)
            continue
        is_draft = bool(states) and is_named(row.cells[states[0]], "unfinished")
        try:
            answers = layout.answers(row.cells)
        except SlovkaError:
            with naming(path):
                raise
        for id_, written in answers:
            # Answers repeat, and all are kept in memory.
            yield PupilAnswer(row.number, pupil, id_, intern(written), False, is_draft)
    if row is None:
        with naming(path):
            raise SlovkaError(message("marking.no_answers"))

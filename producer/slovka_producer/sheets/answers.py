"""Reads pupils' answers: a row per answer (long), or a row per pupil (wide)."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from sys import intern
from typing import NamedTuple, TypeAlias

from slovka_core.errors import SlovkaError
from slovka_core.exercise import Exercise
from slovka_core.marking.class_results import PupilAnswer
from slovka_core.messages import Message, message
from slovka_producer.readers import ReadOptions, Table, open_table
from slovka_producer.readers.notes import Occurrences, quoted
from slovka_producer.sheets.columns import (
    AnswerColumns,
    find_column,
    find_pupil_columns,
    is_about_the_pupil,
    names_role,
)
from slovka_producer.sheets.problem_ids import ProblemIds

_FindId: TypeAlias = Callable[[str], str | None]
# Gives the problem ids and the answers in a row's cells.
_Layout: TypeAlias = Callable[[list[str]], list[tuple[str, str]]]


class AnswerSheet(NamedTuple):
    answers: Iterator[PupilAnswer]  # streams, once
    notes: list[Message]  # complete once the answers have been read


@contextmanager
def open_answers(
    path: Path, options: ReadOptions, chosen: AnswerColumns, bank: Mapping[str, Exercise]
) -> Iterator[AnswerSheet]:
    find_id = cache(ProblemIds(bank).find)
    with open_table(path, options, partial(_header_score, chosen, find_id)) as table:
        try:
            pupil = find_pupil_columns(table.header, chosen)
            layout = _long(table, chosen, find_id) or _wide(table, pupil, find_id)
        except SlovkaError as error:
            raise SlovkaError(f"Cannot read {path}: {error}") from error
        yield AnswerSheet(_answers(table, pupil, layout), table.notes)


def _header_score(chosen: AnswerColumns, find_id: _FindId, cells: Sequence[str]) -> int:
    """Answers look like ids too, so two ids count as much as any more, and the first row wins."""
    if sum(bool(cell.strip()) for cell in cells) < 2 and not (len(cells) > 1 and find_id(cells[1])):
        return 0
    roles = 2 * names_role(cells, "pupil", chosen)
    roles += names_role(cells, "id", chosen) and names_role(cells, "answer", chosen)
    return 1 + 3 * roles + min(2, sum(find_id(cell) is not None for cell in cells))


def _long(table: Table, chosen: AnswerColumns, find_id: _FindId) -> _Layout | None:
    # A wide sheet may number its pupils under "Číslo", and add up their marks under "Výsledek".
    if not chosen.answer and sum(find_id(name) is not None for name in table.header) > 1:
        return None
    if (answer := find_column(table.header, "answer", chosen)) is None:
        return None
    if (id_ := find_column(table.header, "id", chosen)) is None:
        raise SlovkaError("no column is known to hold the problems' ids. Use --id-column.")
    return lambda cells: [(find_id(cells[id_]) or cells[id_].strip(), cells[answer])]


def _wide(table: Table, pupil: list[int], find_id: _FindId) -> _Layout:
    @cache  # by width, because the header grows when a later row brings a new column
    def problem_columns(width: int) -> dict[int, str]:
        return {
            index: find_id(name) or name
            for index, name in enumerate(table.header[:width])
            if index not in pupil and (find_id(name) or not is_about_the_pupil(name))
        }

    columns = problem_columns(len(table.header))
    if not any(map(find_id, columns.values())):
        raise SlovkaError(
            "it has no column of answers, and no column is headed by a problem id of this bank. "
            "Check --bank, or name the columns with --id-column and --answer-column."
        )
    if skipped := [name for i, name in enumerate(table.header) if i not in (*columns, *pupil)]:
        table.notes.append(message("files.answerless_columns", names=quoted(skipped)))
    return lambda cells: [(id_, cells[index]) for index, id_ in problem_columns(len(cells)).items()]


def _answers(table: Table, pupil: list[int], layout: _Layout) -> Iterator[PupilAnswer]:
    nameless = Occurrences()
    for row in table.rows:
        if row.unreadable:
            yield PupilAnswer(row.number, "", "", row.cells[0], is_raw_row=True)
            continue
        name = " ".join(word for index in pupil for word in row.cells[index].split())
        if not name:
            name = f"row {row.number}"
            nameless.add_row(row.number)
        for id_, written in layout(row.cells):
            # Names and answers repeat, and all are kept in memory.
            yield PupilAnswer(row.number, intern(name), id_, intern(written))
    table.notes.extend(nameless.note(message("files.nameless_rows")))

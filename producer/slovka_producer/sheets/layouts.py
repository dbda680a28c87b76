"""Where a sheet keeps its answers: one in each row (long), a column for each problem (wide), or
Moodle's numbered columns."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from slovka_core.czech.text import clean, plain
from slovka_core.errors import SlovkaError
from slovka_core.messages import message
from slovka_producer.readers import Table
from slovka_producer.readers.notes import quoted
from slovka_producer.sheets.columns import (
    AnswerColumns,
    columns_of,
    find_column,
    is_about_the_pupil,
    is_form_remark,
    numbered_columns,
    unknown_names,
)
from slovka_producer.sheets.problem_ids import ProblemIds

_DIGITS = re.compile("[0-9]+")


class Layout(NamedTuple):
    answers: Callable[[list[str]], list[tuple[str, str]]]  # a row's problem ids and answers
    marks: list[int]  # the columns that tell two pupils of one name apart


def find_layout(table: Table, chosen: AnswerColumns, ids: ProblemIds, names: set[int]) -> Layout:
    """`names` are the columns that hold the pupil's name."""
    layout = _moodle(table, chosen, ids) or _long(table, chosen, ids) or _wide(table, ids, names)
    kinds = ("group", "pupil_number", "email")
    marks = [index for kind in kinds for index in columns_of(table.header, kind)] + layout.marks
    return Layout(layout.answers, [index for index in marks if index not in names])


def _finder(table: Table, ids: ProblemIds) -> Callable[[str, list[str]], str]:
    """A row may name the bank's sheet, and so may the answers' own sheet by its name."""
    column = next(iter(columns_of(table.header, "bank_sheet")), None)

    @cache
    def find(name: str, sheet: str) -> str:
        return ids.find(name, sheet or table.origin.sheet) or name.strip()

    return lambda name, cells: find(name, "" if column is None else cells[column])


def _long(table: Table, chosen: AnswerColumns, ids: ProblemIds) -> Layout | None:
    # A wide sheet may number its pupils under "Číslo", and add up their marks under "Výsledek".
    if not chosen.answer and sum(map(ids.knows, unknown_names(table.header))) > 1:
        return None
    if (answer := find_column(table.header, "answer", chosen)) is None:
        return None
    if (id_ := find_column(table.header, "id", chosen)) is None:
        raise SlovkaError(message("marking.no_id_column"))
    find = _finder(table, ids)
    return Layout(lambda cells: [(find(cells[id_], cells), cells[answer])], [])


def _wide(table: Table, ids: ProblemIds, names: set[int]) -> Layout:
    @cache  # by width, because the header grows when a later row brings a new column
    def problem_columns(width: int) -> dict[int, str]:
        return {
            index: name
            for index, name in enumerate(table.header[:width])
            if index not in names
            and not is_form_remark(name)
            and (ids.knows(name) or not is_about_the_pupil(name))
        }

    columns = problem_columns(len(table.header))
    if not any(map(ids.knows, columns.values())):
        raise SlovkaError(message("marking.no_answer_columns"))
    skipped = [
        name
        for index, name in enumerate(table.header)
        if index not in columns and index not in names and not is_form_remark(name)
    ]
    if skipped:
        table.notes.append(message("marking.answerless_columns", names=quoted(skipped)))
    find = _finder(table, ids)
    return Layout(
        lambda cells: [(find(n, cells), cells[i]) for i, n in problem_columns(len(cells)).items()],
        columns_of(table.header, "number"),
    )


def _moodle(table: Table, chosen: AnswerColumns, ids: ProblemIds) -> Layout | None:
    """A quiz may draw its questions at random, so each row's own question text comes first."""
    responses = numbered_columns(table.header, "moodle_response")
    if not responses or chosen.answer:
        return None
    questions = numbered_columns(table.header, "moodle_question")
    find = _finder(table, ids)
    are_ids = all(ids.knows(str(number)) for number in responses)
    in_order = dict(enumerate(ids.bank, 1))
    if not questions and not are_ids:
        table.notes.append(message("marking.by_position"))
    by_text = cache(ids.find_by_text)

    def problem(number: int, cells: list[str]) -> str:
        text = cells[questions[number]].strip() if number in questions else ""
        if found := by_text(text):
            return found
        guess = find(str(number), cells) if are_ids else in_order.get(number, "")
        if guess in ids.bank and (text in ("", "-") or _has_numbers_of(text, ids.bank[guess].text)):
            return guess
        return table.header[responses[number]]

    return Layout(lambda cells: [(problem(n, cells), cells[i]) for n, i in responses.items()], [])


def _has_numbers_of(question: str, text: str) -> bool:
    """A reworded question is still that problem, and one with other numbers is not."""
    return set(_DIGITS.findall(clean(text))) <= set(_DIGITS.findall(plain(question)))

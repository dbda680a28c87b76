"""Gathers training rows from banks, and lists those that cannot be used."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from slovka_core.answers.expressions import render
from slovka_core.exercise import Exercise
from slovka_core.grading.validation import check
from slovka_models.parser import Parser
from slovka_models.training_rows import TrainingRow, builtin_rows
from slovka_producer.readers import ReadOptions, open_bank


class SkippedRow(NamedTuple):
    file: str
    row: int
    id: str
    reason: str


@dataclass
class TrainingData:
    sources: dict[str, list[TrainingRow]] = field(default_factory=dict)  # by file name
    skipped: list[SkippedRow] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_training_data(
    paths: Sequence[Path], reading: ReadOptions, with_builtin: bool, parser: Parser
) -> TrainingData:
    data = TrainingData()
    for path in paths:
        rows = data.sources.setdefault(path.name, [])
        with open_bank(path, reading) as bank:
            for exercise in bank.exercises:
                if isinstance(found := _training_row(exercise, parser), str):
                    data.skipped.append(SkippedRow(path.name, exercise.row, exercise.id, found))
                else:
                    rows.append(found)
        data.notes += map(str, bank.notes)
    if with_builtin:
        data.sources["builtin"] = builtin_rows()
    return data


def _training_row(exercise: Exercise, parser: Parser) -> TrainingRow | str:
    """The row, or the reason why it is of no use."""
    _, expression, fault = check(exercise)
    if fault:
        return f"{fault.category}. {fault.cause}"
    if expression is None:
        return "It has no expression."
    if obstacle := parser.parse([exercise.text])[0].obstacle:
        return f"{obstacle}. No solver would be asked."
    return TrainingRow(exercise.text, render(expression))

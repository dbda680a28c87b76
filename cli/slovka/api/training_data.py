"""Gathers training rows from banks, and lists those that cannot be used."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from slovka_core.answers.expression_parser import parse_expression
from slovka_core.answers.expressions import Expression, render
from slovka_core.answers.lining_up import Piece
from slovka_core.errors import UnreadableError
from slovka_core.exercise import Exercise
from slovka_core.grading.part_judging import number_as_asked
from slovka_core.grading.validation import check
from slovka_core.grading.verdicts import Category
from slovka_core.parts.asked import asked_by
from slovka_core.parts.forms import is_bare
from slovka_core.parts.part import Part
from slovka_core.parts.splitting import split_exercise
from slovka_core.parts.telling import told
from slovka_models.document import Document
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
                for found in _training_rows(exercise, parser):
                    if isinstance(found, str):
                        data.skipped.append(SkippedRow(path.name, exercise.row, exercise.id, found))
                    else:
                        rows.append(found)
        data.notes += map(str, bank.notes)
    if with_builtin:
        data.sources["builtin"] = builtin_rows()
    return data


def _training_rows(exercise: Exercise, parser: Parser) -> Iterator[TrainingRow | str]:
    """For each part, its row or the reason why it is of no use."""
    checked = check(exercise)
    if fault := checked.fault:
        yield f"{fault.category}. {fault.cause}"
        return
    parts = split_exercise(exercise.text)
    is_lone = len(parts) == 1 and not parts[0].options
    texts = [exercise.text] if is_lone else list(map(told, parts))
    expressions = [checked.expression] if len(parts) == 1 else _expressions(exercise, len(parts))
    for part, text, document, expression, piece in zip(
        parts, texts, parser.parse(texts), expressions, checked.keys[0], strict=True
    ):
        if obstacle := Category.NOT_UNDERSTOOD if is_bare(part) else document.obstacle:
            yield f"{obstacle}. No story solver would be asked."
        elif expression is not None:
            yield TrainingRow(text, render(expression))
        elif piece is None:
            yield "It has neither a key nor an expression."
        elif (found := _behind(piece, part, document)) is not None:
            yield TrainingRow(text, render(found))
        else:
            yield "No plain calculation reaches its key."


def _expressions(exercise: Exercise, parts: int) -> Sequence[Expression | None]:
    """One for each part, separated by semicolons. Failing that, the keys are learned from."""
    written = exercise.expression_text.split(";")
    with suppress(UnreadableError):
        if len(written) == parts:
            return [parse_expression(source, exercise.text) for source in written]
    return [None] * parts


def _behind(piece: Piece, part: Part, document: Document) -> Expression | None:
    from slovka_models.labelling import expression_behind  # NumPy is slow to import

    value = number_as_asked(piece.answer, asked_by(part))
    return None if value is None else expression_behind(document, value)

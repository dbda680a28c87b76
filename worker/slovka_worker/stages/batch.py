"""Grading a batch of problems, with no queue or database in sight."""

from collections.abc import Mapping, Sequence

import msgspec

from slovka_core.grading.judging import judge, to_prediction
from slovka_core.grading.predictions import Prediction
from slovka_core.grading.results import Outcome
from slovka_core.grading.validation import text_fault
from slovka_core.grading.verdicts import Category
from slovka_db.banks.problems import Problem
from slovka_db.runs.outcomes import read_predictions
from slovka_models.document import Document
from slovka_models.model import Model
from slovka_models.parser import Parser


class Slot(msgspec.Struct, array_like=True, gc=False):
    """Where one problem's predictions will come from, if from anywhere."""

    goes_to_solvers: bool = False
    cached: str | None = None
    obstacle: Category | None = None
    cache_key: int | None = None  # under which the solvers' predictions will be kept


def prepare(
    parser: Parser, texts: Sequence[str], slots: Sequence[Slot] | None = None
) -> tuple[list[Slot], list[Document]]:
    """Parses the texts that are valid and not cached. Returns the documents for the solvers."""
    slots = slots or [Slot() for _ in texts]
    new = {
        index: text
        for index, (text, slot) in enumerate(zip(texts, slots, strict=True))
        if slot.cached is None and not text_fault(text)
    }
    documents = []
    for index, document in zip(new, parser.parse(list(new.values())), strict=True):
        slots[index].obstacle = document.obstacle
        if not slots[index].obstacle:
            slots[index].goes_to_solvers = True
            documents.append(document)
    return list(slots), documents


def conclude(
    model: Model,
    problems: Sequence[Problem],
    slots: Sequence[Slot],
    solved: Mapping[str, Sequence[Prediction]],
    suspect_threshold: float,
) -> list[Outcome]:
    """Combines each problem's predictions, and only then looks at its key."""
    fresh = zip(*solved.values(), strict=True)
    predictions = [
        dict(zip(solved, next(fresh), strict=True)) if slot.goes_to_solvers else _cached(slot)
        for slot in slots
    ]
    return [
        judge(problem.exercise, said, decision, suspect_threshold, slot.obstacle, problem.duplicate)
        for problem, slot, said, decision in zip(
            problems, slots, predictions, model.decide(predictions), strict=True
        )
    ]


def _cached(slot: Slot) -> dict[str, Prediction]:
    stored = read_predictions(slot.cached) if slot.cached else {}
    return {solver: to_prediction(result) for solver, result in stored.items()}

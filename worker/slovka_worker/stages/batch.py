"""Grading a batch of problems, with no queue or database in sight."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

import msgspec

from slovka_core.grading.packing import unpack_solved
from slovka_core.grading.predictions import EXACT, Prediction, SolvedPart
from slovka_core.grading.validation import text_fault
from slovka_models.document import Document
from slovka_models.model import Model
from slovka_models.parser import Parser
from slovka_models.pipeline.concluding import conclude_part
from slovka_models.pipeline.doubting import without_twins
from slovka_models.pipeline.routing import Route, parts_of, route
from slovka_models.plans import find_plan
from slovka_models.solvers.exact import solve_exactly

Predicted = Mapping[str, Sequence[Prediction]]  # by solver

_NOT_EXACT = Prediction(declined="no_match")


class Slot(msgspec.Struct, array_like=True):
    """Where one problem's answers will come from. A faulty text has neither routes nor cache."""

    routes: list[Route] = []
    cached: str | None = None
    cache_key: int | None = None  # under which its answers will be kept


def prepare(
    parser: Parser, texts: Sequence[str], slots: Sequence[Slot] | None = None
) -> tuple[list[Slot], list[Document]]:
    """Routes the texts that are valid and not cached. The documents are for the story solvers."""
    slots = slots or [Slot() for _ in texts]
    new = [at for at, slot in enumerate(slots) if slot.cached is None and not text_fault(texts[at])]
    routes, documents = route(parser, [texts[at] for at in new])
    for at, own in zip(new, routes, strict=True):
        slots[at].routes = own
    return list(slots), documents


def predict(
    model: Model, solver: str, slots: Sequence[Slot], documents: Sequence[Document]
) -> list[Prediction]:
    """The exact solver gives a prediction for each route, and a story solver for each document."""
    if solver == EXACT:
        return [_predict_exactly(each) for slot in slots for each in slot.routes]
    return model.predict(solver, documents)


def _predict_exactly(part_route: Route) -> Prediction:
    if not part_route.goes_to_exact:
        return _NOT_EXACT
    working, confidence = solve_exactly(part_route.part), 1.0
    is_stated = working is None and part_route.has_plan and not part_route.questions
    if is_stated and (plan := find_plan(part_route.part)) and not plan.questions:
        working, confidence = plan.conclude([]), plan.trust
    return Prediction(confidence=confidence, working=working) if working else _NOT_EXACT


def conclude(
    model: Model, texts: Sequence[str], slots: Sequence[Slot], predicted: Predicted
) -> Iterator[list[SolvedPart]]:
    """Each problem's parts with their answers. No key has been seen so far."""
    exact = iter(predicted.get(EXACT, ()))
    by_story_solver = {name: own for name, own in predicted.items() if name != EXACT}
    said = (
        dict(zip(by_story_solver, row, strict=True))
        for row in zip(*by_story_solver.values(), strict=True)
    )
    for text, slot in zip(texts, slots, strict=True):
        if slot.cached:
            yield unpack_solved(slot.cached, parts_of(text))
        else:
            parts = [
                conclude_part(model, each, next(exact, None), list(islice(said, each.questions)))
                for each in slot.routes
            ]
            yield without_twins(parts)


def solve_texts(
    parser: Parser, model: Model, solvers: Sequence[str], texts: Sequence[str]
) -> list[list[SolvedPart]]:
    """All the stages at once, in this process."""
    slots, documents = prepare(parser, texts)
    predicted = {name: predict(model, name, slots, documents) for name in solvers}
    return list(conclude(model, texts, slots, predicted))

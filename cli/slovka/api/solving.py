"""Solving one problem in this process."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any

from slovka_core.answers.kinds import Division, Quantity
from slovka_core.exercise import Exercise
from slovka_core.grading.judging import judge
from slovka_core.grading.predictions import EXACT, SolvedPart
from slovka_core.grading.results import Result
from slovka_core.settings import load_settings
from slovka_db.database import open_database
from slovka_models.bundle import Bundle
from slovka_models.document import Document
from slovka_models.parser import load_parser
from slovka_models.solvers import grading_solvers
from slovka_reports.exports.run import result_record
from slovka_worker.models import resolve_model

if TYPE_CHECKING:
    from slovka_models.model import Model


@dataclass(frozen=True)
class Solution:
    """The fields up to `parts` mean what they do in an exported result."""

    text: str
    answer: int | float | None
    answer_text: str | None
    expression: str | None
    steps: list[str]
    solver: str | None
    confidence: float | None
    verdict: str
    category: str | None
    detail: str | None
    predictions: dict[str, dict[str, Any]]
    form: str | None
    parts: list[dict[str, Any]]  # each also with its own `facts` and `reply`
    facts: list[str]  # the zápis
    reply: str | None  # the answer with its unit, in Czech
    tree: str | None  # the parse, drawn in text


def solve(
    text: str, *, model: str | PathLike[str] | None = None, solvers: Sequence[str] | None = None
) -> Solution:
    """Solves one problem with the active model, or with `model`: a name, a hash or a folder."""
    # NumPy and the word lists are slow to import, and other commands do without them.
    from slovka_models.explanation import draw_tree
    from slovka_worker.stages.batch import solve_texts

    settings = load_settings()
    with open_database(settings) as database:
        bundle = resolve_model(database, fspath(model) if model else None)
    names = grading_solvers(solvers, bundle.manifest.solvers)
    parser = load_parser(settings.udpipe_model)
    exercise = Exercise(row=1, id="1", text=text.encode(errors="replace").decode())
    [solved] = solve_texts(parser, _load(bundle), names, [exercise.text])
    outcome = judge(exercise, solved, settings.suspect_threshold)
    record = result_record(Result(exercise, outcome))
    documents = parser.parse([each.part.text for each in solved])
    for part, each, document in zip(record["parts"], solved, documents, strict=False):
        part |= _write_up(each, document)
    record |= {"facts": [], "reply": outcome.answer_text}
    if len(record["parts"]) == 1:
        record |= {name: record["parts"][0][name] for name in ("facts", "reply")}
    record["tree"] = draw_tree(documents[-1]) if documents else None
    return Solution(**{field.name: record[field.name] for field in fields(Solution)})


def _write_up(solved: SolvedPart, document: Document) -> dict[str, Any]:
    """Only a plain story with one number for its answer has a zápis and a whole reply."""
    from slovka_models.explanation import explain
    from slovka_models.plans import find_plan

    if (conclusion := solved.conclusion) is None:
        return {"facts": [], "reply": None}
    answer, _, expression = conclusion.working
    is_plain = conclusion.solver != EXACT and not find_plan(solved.part)
    if expression is None or not (is_plain and isinstance(answer, Quantity | Division)):
        return {"facts": [], "reply": str(answer)}
    explanation = explain(
        document, expression, answer.unit if isinstance(answer, Quantity) else None
    )
    return {"facts": explanation.facts, "reply": explanation.answer}


@lru_cache(maxsize=2)
def _load(bundle: Bundle) -> "Model":
    from slovka_models.model import Model

    return Model(bundle)

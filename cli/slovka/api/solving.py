"""Solving one problem in this process."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any

from slovka_core.answers.expression_parser import parse_rendered
from slovka_core.exercise import Exercise
from slovka_core.grading.results import Result
from slovka_core.settings import load_settings
from slovka_db.banks.problems import Problem
from slovka_db.database import open_database
from slovka_models.bundle import Bundle
from slovka_models.parser import load_parser
from slovka_models.solvers import choose_solvers
from slovka_reports.exports.run import result_record
from slovka_worker.models import resolve_model

if TYPE_CHECKING:
    from slovka_models.model import Model


@dataclass(frozen=True)
class Solution:
    """The fields up to `predictions` mean what they do in an exported result."""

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
    facts: list[str]  # the zápis
    reply: str | None  # the answer with its unit, in Czech
    tree: str | None  # the parse, drawn in text


def solve(
    text: str, *, model: str | PathLike[str] | None = None, solvers: Sequence[str] | None = None
) -> Solution:
    """Solves one problem with the active model, or with `model`: a name, a hash or a folder."""
    # NumPy and the word lists are slow to import, and other commands do without them.
    from slovka_models.explanation import draw_tree, explain
    from slovka_worker.stages.batch import conclude, prepare

    settings = load_settings()
    with open_database(settings) as database:
        bundle = resolve_model(database, fspath(model) if model else None)
    names = choose_solvers(solvers, bundle.manifest.solvers)
    loaded = _load(bundle)
    exercise = Exercise(row=1, id="1", text=text.encode(errors="replace").decode())
    slots, documents = prepare(load_parser(settings.udpipe_model), [exercise.text])
    solved = {name: loaded.predict(name, documents) if documents else [] for name in names}
    problems = [Problem(exercise, None)]
    [outcome] = conclude(loaded, problems, slots, solved, settings.suspect_threshold)
    record = result_record(Result(exercise, outcome))
    record |= {"facts": [], "reply": None, "tree": draw_tree(documents[0]) if documents else None}
    if outcome.expression:
        explanation = explain(documents[0], parse_rendered(outcome.expression))
        record |= {"facts": explanation.facts, "reply": explanation.answer}
    return Solution(**{field.name: record[field.name] for field in fields(Solution)})


@lru_cache(maxsize=2)
def _load(bundle: Bundle) -> "Model":
    from slovka_models.model import Model

    return Model(bundle)

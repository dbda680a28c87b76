"""The stages of one chunk: parse, solve, record. Embedded and queued runs call the same ones."""

import gc
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from slovka_core.czech.text import digest
from slovka_core.grading.judging import judge
from slovka_core.grading.packing import pack_solved
from slovka_core.grading.predictions import EXACT, Prediction
from slovka_core.grading.results import Run, is_in_doubt
from slovka_core.settings import Settings
from slovka_db.banks.problems import read_problems, read_texts
from slovka_db.database import open_database
from slovka_db.models.bundles import fetch_model
from slovka_db.runs.chunks import Ticket, finish_chunk, start_chunk
from slovka_db.runs.outcomes import Cached, cached_predictions
from slovka_models.bundle import unzip_bundle
from slovka_models.document import Document
from slovka_models.model import Model
from slovka_models.parser import load_parser
from slovka_worker.code_identity import code_hash, is_code_replaced
from slovka_worker.runs import mismatch_notice
from slovka_worker.stages.batch import Predicted, Slot, conclude, predict, prepare


class RefusedError(Exception):
    """This process cannot grade the run as it was pinned."""


class Parsed(NamedTuple):
    run: Run
    slots: list[Slot]
    documents: list[Document]


class Stages:
    """One for each process, with that process's connection, parser and models."""

    def __init__(self, settings: Settings) -> None:
        code_hash()  # now, while the files are those that were imported
        self.database = open_database(settings)
        self.parser = load_parser(settings.udpipe_model)
        self.model = lru_cache(maxsize=3)(self._load_model)
        tune_process()

    def parse(self, ticket: Ticket) -> Parsed | None:
        """None for a stale ticket."""
        run = start_chunk(self.database, ticket)
        if run is None:
            return None
        self._check_pin(run)
        texts = read_texts(self.database, run.version_id, ticket.positions)
        slots = self._look_up(run, texts) if run.use_cache else None
        return Parsed(run, *prepare(self.parser, texts, slots))

    def solve(self, solver: str, parsed: Parsed) -> list[Prediction]:
        return predict(self.model(parsed.run.model), solver, parsed.slots, parsed.documents)

    def record(
        self, ticket: Ticket, run: Run, slots: Sequence[Slot], predicted: Predicted
    ) -> Run | None:
        """The run as it now stands, or None for a stale ticket."""
        problems = read_problems(self.database, run.version_id, ticket.positions)
        texts = [problem.exercise.text for problem in problems]
        solved = conclude(self.model(run.model), texts, slots, predicted)
        outcomes, cached = [], []
        for (exercise, duplicate), slot, parts in zip(problems, slots, solved, strict=True):
            outcomes.append(judge(exercise, parts, run.suspect_threshold, duplicate))
            key = slot.cache_key if slot.routes else None
            may_be_asked = run.second_opinion is not None and is_in_doubt(outcomes[-1])
            for_later_runs = None if key is None else pack_solved(parts)
            cached.append(Cached(key, for_later_runs, pack_solved(parts) if may_be_asked else None))
        self._check_pin(run)
        return finish_chunk(self.database, ticket, outcomes, cached)

    def warm_up(self, run: Run) -> None:
        """Loads the solvers, so that no stage's time limit has to allow for that."""
        for solver in set(run.solvers) - {EXACT}:
            self.model(run.model).solver(solver)

    def _load_model(self, model_hash: str) -> Model:
        return Model(unzip_bundle(fetch_model(self.database, model_hash), model_hash[:12]))

    def _look_up(self, run: Run, texts: Sequence[str]) -> list[Slot]:
        recipe = digest(" ".join([run.model, run.parser, run.code, *run.solvers]))
        keys = [digest(text) ^ recipe for text in texts]
        cached = cached_predictions(self.database, keys)
        return [Slot(cached=cached.get(key), cache_key=key) for key in keys]

    def _check_pin(self, run: Run) -> None:
        if is_code_replaced():
            raise RefusedError(f"Slovka's files changed while run {run.id} was being graded.")
        if (run.code, run.parser) != (code_hash(), self.parser.hash):
            raise RefusedError(mismatch_notice(run, code_hash(), self.parser.hash))


def tune_process() -> None:
    """For a process that does nothing but grade, beside one such process on every core."""
    threadpool_limits(1)
    # A chunk allocates many small objects and no cycles; the default would scan them over and over.
    gc.set_threshold(100_000)

"""The stage in this process, on rows whose own answers the test gives."""

import pytest

from slovka_core.exercise import Column, Exercise
from slovka_core.grading.judging import judge
from slovka_core.grading.packing import pack_solved
from slovka_core.grading.results import is_in_doubt
from slovka_core.settings import Settings
from slovka_db.banks.versions import import_bank
from slovka_db.database import open_database
from slovka_db.models.bundles import store_model
from slovka_db.runs.chunks import finish_chunk, lease_one
from slovka_db.runs.lifecycle import RunSpec, create_run, get_run
from slovka_db.runs.outcomes import Cached, stream_results
from slovka_worker.opinions.embedded import consult_embedded
from slovka_worker.opinions.pinning import pin_opinion
from slovka_worker.runs import own_crew, restart_run
from tests.support.opinions import solved_as

COLUMNS = [Column("text", "text"), Column("answer", "key")]


class Asker:
    def __init__(self, database, settings):
        self.database = database
        self.settings = settings

    def configure(self, **settings):
        self.settings = self.settings.model_copy(update=settings)

    def grade(self, *rows, limit=None):
        """A row is a text, a key and Slovka's own answer. The run is left awaiting opinions."""
        database = self.database
        exercises = [Exercise(at + 2, str(at), *row[:2]) for at, row in enumerate(rows)]
        version = import_bank(database, "bank", "bank.csv", COLUMNS, iter(exercises))
        store_model(database, "model", bytes)
        code, parser = own_crew(self.settings)
        opinion = pin_opinion(database, self.settings, limit, queued=False)
        spec = RunSpec("model", parser, code, ["ranker"], 0.5, False, opinion)
        run = create_run(database, version, spec, chunk_size=2, queued=False)
        while ticket := lease_one(database, run.id):
            outcomes, kept = [], []
            for at in ticket.positions:
                solved = solved_as(rows[at][0], [rows[at][2]])
                outcomes.append(judge(exercises[at], solved, 0.5))
                kept.append(
                    Cached(in_doubt=pack_solved(solved)) if is_in_doubt(outcomes[-1]) else None
                )
            finish_chunk(database, ticket, outcomes, kept)
        return get_run(database, run.id)

    def consult(self, run):
        return consult_embedded(self.database, self.settings, run, lambda _: None)

    def ask(self, *rows, limit=None):
        return self.consult(self.grade(*rows, limit=limit))

    def resume(self, run):
        return self.consult(restart_run(self.database, self.settings, run.id, queued=False))

    def outcomes(self, run):
        return [result.outcome for result in stream_results(self.database, run)]


@pytest.fixture
def asker(request, llm):
    """On SQLite, unless the test also takes `database_url`."""
    has_url = "database_url" in request.fixturenames
    url = request.getfixturevalue("database_url") if has_url else None
    settings = Settings(database_url=url, llm_concurrency=1, **llm.settings)
    with open_database(settings) as database:
        yield Asker(database, settings)

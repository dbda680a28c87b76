import pytest

from slovka_core.exercise import Column, Exercise
from slovka_core.settings import Settings
from slovka_db.banks.versions import import_bank
from slovka_db.database import open_database
from slovka_db.models.bundles import store_model
from slovka_db.runs.lifecycle import RunSpec, create_run

COLUMNS = [Column("text", "text"), Column("answer", "key")]


@pytest.fixture
def database(database_url):
    with open_database(Settings(database_url=database_url)) as opened:
        yield opened


@pytest.fixture
def store_bank(database):
    def store(exercises, name="bank"):
        return import_bank(database, name, "bank.csv", COLUMNS, exercises)

    return store


@pytest.fixture
def new_run(database, store_bank):
    def create(size, chunk_size):
        exercises = (Exercise(n + 2, str(n), f"Kolik je {n} + 1?", str(n + 1)) for n in range(size))
        store_model(database, "model", lambda: b"bundle")
        spec = RunSpec("model", "parser", "code", ["pattern", "svm"], 0.5, use_cache=True)
        return create_run(database, store_bank(exercises), spec, chunk_size, queued=True)

    return create

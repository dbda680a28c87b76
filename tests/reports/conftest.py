import pytest

from slovka_core.exercise import Column
from slovka_core.settings import load_settings
from slovka_db.banks.versions import import_bank
from slovka_db.database import open_database
from slovka_db.models.bundles import store_model
from slovka_db.runs.chunks import finish_chunk, lease_one
from slovka_db.runs.lifecycle import RunSpec, create_run, get_run

COLUMNS = [Column("Číslo", "id"), Column("Zadání", "text"), Column("Výsledek", "key")]


@pytest.fixture
def database():
    return open_database(load_settings())


@pytest.fixture
def store_run(database, tmp_path):
    """Stores (exercise, outcome) pairs as a run. Outcomes of None, at the end, stay ungraded."""

    def store(results, columns=COLUMNS, name="bank"):
        exercises, outcomes = zip(*results, strict=True)
        graded = [outcome for outcome in outcomes if outcome]
        store_model(database, "m" * 64, bytes)
        version = import_bank(database, name, str(tmp_path / "bank.xlsx"), columns, exercises)
        spec = RunSpec("m" * 64, "p" * 64, "c" * 64, ["pattern", "svm"], 0.5, use_cache=False)
        run = create_run(database, version, spec, len(graded) or 1, queued=False)
        if graded:
            finish_chunk(database, lease_one(database, run.id), graded, [None] * len(graded))
        return get_run(database, run.id)

    return store

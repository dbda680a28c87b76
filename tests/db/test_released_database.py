"""A database that the release of revision 0002 wrote, and what that release printed from it."""

import gzip
import json
from pathlib import Path

import pytest
import sqlalchemy as sa

from slovka_core.settings import Settings
from slovka_db.database import Database, open_database
from slovka_db.migrations import upgrade
from slovka_db.runs.lifecycle import get_run
from slovka_db.runs.outcomes import stream_results
from slovka_reports.exports.run import result_record

RELEASE = Path(__file__).parents[1] / "fixtures" / "release-0.1"
PRINTED = json.loads(gzip.decompress((RELEASE / "printed.json.gz").read_bytes()))


@pytest.fixture
def released_url(database_url, tmp_path):
    file = tmp_path / "released.db"
    file.write_bytes(gzip.decompress((RELEASE / "slovka.db.gz").read_bytes()))
    if database_url.startswith("sqlite"):
        return f"sqlite:///{file}"
    tables = sa.MetaData()
    with (
        Database(f"sqlite:///{file}") as old,
        old.read() as source,
        Database(database_url) as new,
        new.write() as target,
    ):
        upgrade(target, "0002")
        tables.reflect(target, only=lambda name, _: name != "alembic_version")
        for table in tables.sorted_tables:
            if rows := source.execute(table.select()).mappings().all():
                target.execute(table.insert(), rows)
            if "id" in table.c and (sequence := _sequence(target, table)):
                target.execute(sa.select(sa.func.setval(sequence, 100)))
    return database_url


def _sequence(connection, table):
    return connection.scalar(sa.select(sa.func.pg_get_serial_sequence(table.name, "id")))


def within(now, then):
    """What is printed now, without the fields that are new."""
    return [{name: row[name] for name in old} for row, old in zip(now, then, strict=True)]


def test_every_result_and_view_row_is_as_the_release_gave_it(released_url):
    with open_database(Settings(database_url=released_url)) as database:
        for run_id, then in PRINTED["results"].items():
            now = map(result_record, stream_results(database, get_run(database, int(run_id))))
            assert within(now, then) == then
        for view in ("results", "predictions"):
            then = PRINTED[f"view {view}"]
            columns = ", ".join(f'"{name}"' for name in then["columns"])
            query = f"SELECT {columns} FROM {view} ORDER BY run_id, position, solver"
            with database.read() as connection:
                assert list(map(list, connection.execute(sa.text(query)))) == then["rows"]


def test_its_runs_models_and_nights_open_and_its_banks_are_graded_anew(released_url, slovka):
    slovka.configure(database_url=released_url)
    then = PRINTED["runs"]

    assert within([slovka.json("status", run["run"]) for run in then], then) == then
    assert slovka.json("models", "list")["active"] == "first"
    assert slovka.json("nightly", "--last", code=1)["status"] == "regression"
    assert slovka.json("compare", 1, 3, code=1)["broken"] > 0
    slovka.run("report", 2, slovka.home / "report.html")
    bank = slovka.home / "bank.csv"
    bank.write_text("text,answer\nKolik je 15 - 4?,11\n")
    graded = slovka.json("grade", bank, "--model", "builtin", "--solvers", "exact")
    assert (graded["version"], graded["verdicts"]) == (2, {"agrees": 1})

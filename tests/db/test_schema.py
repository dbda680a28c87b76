import subprocess
import sys

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from slovka_core.errors import SlovkaError
from slovka_core.grading.results import Outcome, SolverResult
from slovka_core.grading.verdicts import Category, Verdict
from slovka_db.runs.chunks import finish_chunk, lease_one
from slovka_db.runs.outcomes import stream_results
from slovka_db.schema import REVISION, metadata


def test_the_migrations_yield_exactly_the_declared_schema(database):
    with database.read() as connection:
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == REVISION
        assert compare_metadata(context, metadata) == []


def test_several_processes_may_be_the_first(slovka, database_url):
    slovka.configure(database_url=database_url)
    command = [sys.executable, "-m", "slovka", "runs"]
    starters = [subprocess.Popen(command, env=slovka.environment) for _ in range(4)]
    assert [starter.wait(120) for starter in starters] == [0] * 4


def test_a_database_of_a_newer_release_is_refused(database):
    with database.write() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SlovkaError, match="newer Slovka"):
        database.migrate()


def test_an_outcome_comes_back_whole_and_shows_in_the_views(database, new_run):
    run = new_run(size=1, chunk_size=1)
    outcome = Outcome(
        verdict=Verdict.DISAGREES,
        category=Category.WRONG_VALUE,
        key=1,
        tolerance=0,
        answer=12.5,
        answer_text="12,5",
        expression="25 / 2",
        steps=["25 : 2 = 12,5"],
        solver="svm",
        confidence=0.75,
        predictions={
            "pattern": SolverResult(category="no_match", right=False),
            "svm": SolverResult(12.5, "25 / 2", 0.75, "wrong_value", False),
        },
    )
    finish_chunk(database, lease_one(database, run.id), [outcome], [None])

    assert [result.outcome for result in stream_results(database, run)] == [outcome]
    with database.read() as connection:
        results = connection.execute(
            sa.text('SELECT run_id, id, "row", text, "key", answer, verdict FROM results')
        ).all()
        predictions = connection.execute(
            sa.text(
                "SELECT run_id, id, solver, answer, expression, confidence, category "
                "FROM predictions ORDER BY solver"
            )
        ).all()
    assert results == [(run.id, "0", 2, "Kolik je 0 + 1?", 1, 12.5, "disagrees")]
    assert predictions == [
        (run.id, "0", "pattern", None, None, None, "no_match"),
        (run.id, "0", "svm", 12.5, "25 / 2", 0.75, "wrong_value"),
    ]

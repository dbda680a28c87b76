"""A loss never becomes the baseline by itself."""

import json
from itertools import count

import pytest
import sqlalchemy as sa

from slovka_core.errors import SlovkaError
from slovka_db.database import Database
from slovka_db.nightly.baselines import accept_runs, select_baseline
from slovka_db.nightly.jobs import get_job
from slovka_db.schema import nightly_jobs

MANY = range(10)


@pytest.fixture
def lab(lab):
    lab.model("base", active=True)
    lab.bank(watch=True)
    return lab


@pytest.fixture
def upgrade_slovka(monkeypatch):
    releases = count()
    return lambda: monkeypatch.setattr("slovka_worker.runs.code_hash", str(next(releases)).__str__)


def baseline(database):
    with database.read() as connection:
        return select_baseline(connection, "bank")


def test_a_night_that_compares_nothing_is_no_pass(lab):
    assert [lab.job().status for _ in range(2)] == ["untested", "unchanged"]
    lab.bank([("x", "Úplně jiná úloha?", "1")], watch=True)
    assert lab.job().status == "untested"


def test_a_loss_fails_every_night_until_it_is_accepted(lab, upgrade_slovka):
    lab.job(lab.night(1))
    upgrade_slovka()
    for night in (2, 3, 4):
        outcome = lab.job(lab.night(night), active=MANY)
        assert (outcome.status, outcome.runs_to_accept) == ("regression", [2])
    accept_runs(lab.database, [2])
    assert lab.job(lab.night(5)).status == "unchanged"


def test_small_losses_add_up(lab, upgrade_slovka):
    lab.job()
    statuses = []
    for wrong in (3, 5, 7):
        upgrade_slovka()
        statuses.append(lab.job(active=range(wrong)).status)
    assert statuses == ["pass", "pass", "regression"]


def test_a_gain_becomes_the_baseline_so_that_losing_it_is_caught(lab, upgrade_slovka):
    lab.job(active=MANY)
    upgrade_slovka()
    assert lab.job().status == "pass"
    upgrade_slovka()
    assert lab.job(active=MANY).status == "regression"


def test_the_active_model_is_judged_beside_a_candidate(lab, upgrade_slovka):
    lab.job()
    upgrade_slovka()
    lab.model("as_bad")
    lab.configure(nightly_promote=True)
    outcome = lab.job(active=MANY, candidate=MANY)
    [bank] = outcome.banks
    assert (outcome.status, outcome.promoted) == ("regression", False)
    assert (bank.active_comparison.broken, bank.comparison.broken) == (10, 0)


def test_a_run_accepted_during_the_job_stays_the_baseline(lab, upgrade_slovka):
    lab.job()
    upgrade_slovka()
    lab.begin()
    chosen = lab.run(lab.bank(watch=True), wrong=MANY)
    accept_runs(lab.database, [chosen.id])
    lab.end()
    assert (lab.conclude().status, baseline(lab.database)) == ("pass", chosen.id)


def test_an_unfinished_run_cannot_be_accepted(lab):
    with pytest.raises(SlovkaError, match="unfinished"):
        accept_runs(lab.database, [lab.run(lab.bank()).id, lab.start(lab.bank()).id])
    assert baseline(lab.database) is None


def as_released(text):
    outcome = json.loads(text.replace('"status":"untested"', '"status":"pass"'))
    for bank in outcome["banks"]:
        del bank["active_comparison"]
        for kind in ("edited", "added", "removed") if bank["comparison"] else ():
            del bank["comparison"][f"{kind}_problems"]
    return json.dumps(outcome)


def test_released_jobs_open_and_their_loss_is_not_the_baseline(lab, upgrade_slovka, database_url):
    lab.job()
    upgrade_slovka()
    lab.job(active=MANY)
    with lab.database.write() as connection:
        for job in connection.execute(sa.select(nightly_jobs)).all():
            update = sa.update(nightly_jobs).filter_by(id=job.id)
            connection.execute(update.values(outcome=as_released(job.outcome)))
    lab.copy_to(database_url, "0002")
    with Database(database_url) as old:
        old.migrate()
        assert [get_job(old, job).outcome.status for job in (1, 2)] == ["untested", "regression"]
        assert baseline(old) == 1

import pytest
import sqlalchemy as sa

from slovka_core.errors import SlovkaError
from slovka_db.banks.problems import PAGE
from slovka_db.models.registry import roll_back
from slovka_db.nightly.jobs import last_job
from slovka_db.nightly.pruning import Retention, prune
from slovka_db.runs.lifecycle import list_runs
from slovka_db.runs.outcomes import stream_results
from slovka_db.schema import outcomes, problems
from slovka_worker.comparing import compare_runs
from slovka_worker.models import builtin_model
from slovka_worker.nightly.job import tick


def prune_before(lab, moment, dry_run=False):
    return prune(lab.database, Retention(moment, builtin_model().hash), dry_run)


def run_ids(lab):
    return sorted(run.id for run in list_runs(lab.database))


def rows(lab, table):
    with lab.database.read() as connection:
        return connection.scalar(sa.select(sa.func.count()).select_from(table))


def test_old_runs_go_with_their_cache_and_bank_version_but_not_in_a_dry_run(each_lab):
    lab = each_lab
    lab.model("base", active=True)
    lab.run(lab.bank(20))
    lab.run(lab.bank(30))
    lab.start(lab.bank(30))
    assert prune_before(lab, lab.night(0, hours=-1)) == ([], 0, 0, 0, 0, {})
    planned = prune_before(lab, lab.night(1), dry_run=True)
    assert (run_ids(lab), rows(lab, outcomes), rows(lab, problems)) == ([1, 2, 3], 50, 50)
    assert prune_before(lab, lab.night(1)) == planned
    assert planned[:5] == ([1], 20, 20, 0, 1)
    assert planned.kept == {2: "its bank's newest finished run", 3: "still running"}
    assert (run_ids(lab), rows(lab, outcomes), rows(lab, problems)) == ([2, 3], 30, 30)


def test_the_runs_that_a_job_or_a_rollback_would_reuse_stay(lab):
    bank = lab.bank(watch=True)
    for name, is_promoted in {
        "first": True,
        "dropped": False,
        "second": True,
        "new": False,
    }.items():
        lab.model(name, active=is_promoted)
    for name in ("first", "dropped", "second", "new", "dropped"):
        lab.run(bank, name)
    assert prune_before(lab, lab.night(1)).runs == [2]
    for _ in range(2):
        assert all(run.reused for run in lab.job().banks[0].runs)
        roll_back(lab.database)


def test_the_last_jobs_and_the_baseline_of_the_next_stay(each_lab, monkeypatch):
    lab = each_lab
    lab.model("base", active=True)
    lab.bank(watch=True)
    for night in (1, 2, 3):
        monkeypatch.setattr("slovka_worker.runs.code_hash", str(night).__str__)
        tick(lab.database, lab.settings, lab.night(night))
        lab.end(active=range(10) if night == 3 else ())
        lab.conclude()
    pruned = prune_before(lab, lab.night(9))
    assert (pruned.jobs, pruned.runs) == (2, [1])
    assert pruned.kept[2] == "its bank's baseline"
    assert last_job(lab.database).outcome.status == "regression"
    assert tick(lab.database, lab.settings, lab.night(3, hours=1)) == []


def test_the_next_prune_finishes_an_interrupted_one(lab, monkeypatch):
    lab.model("base", active=True)
    for _ in range(2):
        lab.run(lab.bank(20))
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("slovka_db.nightly.pruning.delete_rows", lambda *_: 1 / 0)
        prune_before(lab, lab.night(1))
    assert (run_ids(lab), rows(lab, outcomes)) == ([2], 40)
    prune_before(lab, lab.night(1))
    assert rows(lab, outcomes) == 20


def test_reading_a_run_that_is_pruned_meanwhile_is_an_error(each_lab):
    lab = each_lab
    lab.model("base", active=True)
    old, new = lab.run(lab.bank(PAGE + 1)), lab.run(lab.bank(5))
    results = stream_results(lab.database, old)
    next(results)
    prune_before(lab, lab.night(1))
    with pytest.raises(SlovkaError, match="deleted by `slovka prune`"):
        list(results)
    with pytest.raises(SlovkaError, match="deleted by `slovka prune`"):
        compare_runs(lab.database, old, new, 10)

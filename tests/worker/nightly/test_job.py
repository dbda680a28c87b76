from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from slovka_core.grading.results import RunState
from slovka_core.grading.verdicts import Category
from slovka_db.models.registry import read_registry, roll_back, unname_model
from slovka_db.nightly.jobs import job_runs, jobs_to_attend, last_job, lease_open_job
from slovka_db.runs.chunks import lease_one
from slovka_db.runs.lifecycle import list_runs, stop_run
from slovka_db.runs.recovery import abandon_chunk
from slovka_db.schema import models
from slovka_producer.nightly.review import review
from slovka_worker.models import promote
from slovka_worker.nightly.job import conclude, tick

MANY = range(10)


def prepare(lab):
    lab.model("base", active=True)
    lab.bank(watch=True)
    lab.configure(nightly_promote=True)
    return lab


@pytest.fixture
def lab(lab):
    return prepare(lab)


def active(lab):
    registry = read_registry(lab.database)
    return registry.name_of(registry.active)


def used(outcome):
    return [(run.role, run.run, run.reused) for run in outcome.banks[0].runs]


def test_promotion_on_a_pass_is_opt_in_and_a_rerun_reuses_the_runs(lab):
    lab.model("new")
    lab.configure(nightly_promote=False)
    first = lab.job(active=MANY)
    assert (first.status, first.promoted, active(lab)) == ("pass", False, "base")
    lab.configure(nightly_promote=True)
    second = lab.job()
    assert (second.promoted, active(lab)) == (True, "new")
    assert used(first) == [("active", 1, False), ("candidate", 2, False)]
    assert used(second) == [("previous", 1, True), ("active", 1, True), ("candidate", 2, True)]


@pytest.mark.parametrize("change", ["bank", "code", "parser", "threshold"])
def test_a_run_is_not_reused_after_a_change(lab, monkeypatch, change):
    lab.job()
    if change == "bank":
        lab.bank(21, watch=True)
    elif change == "threshold":
        lab.configure(suspect_threshold=0.123)
    else:
        monkeypatch.setattr(f"slovka_worker.runs.{change}_hash", lambda *_: "another")
    assert used(lab.job()) == [("previous", 1, True), ("active", 2, False)]


def test_one_bank_that_regresses_stops_the_promotion(lab):
    lab.bank(name="other", watch=True)
    lab.bank(name="unwatched")
    lab.model("new")
    outcome = lab.job(bank_active=MANY, other_candidate=MANY)
    assert [(b.bank, b.status) for b in outcome.banks] == [
        ("bank", "pass"),
        ("other", "regression"),
    ]
    assert (outcome.status, active(lab)) == ("regression", "base")


def test_a_candidate_that_learned_the_whole_bank_is_untested(lab):
    lab.model("crammer", trained_on=map(lab.text, range(20)))
    assert (lab.job(active=MANY).status, active(lab)) == ("untested", "base")


def test_a_rolled_back_model_is_not_promoted_again(lab):
    lab.model("new")
    assert lab.job().promoted
    roll_back(lab.database)
    outcome = lab.job()
    assert (outcome.candidate, outcome.promoted, active(lab)) == (None, False, "base")


@pytest.mark.parametrize("meanwhile", ["promote", "rollback", "remove"])
def test_what_a_person_decides_during_the_job_stands(lab, meanwhile):
    lab.model("other")
    lab.model("new")
    lab.begin()
    {
        "promote": lambda: promote(lab.database, "other"),
        "rollback": lambda: roll_back(lab.database),
        "remove": lambda: unname_model(lab.database, "new"),
    }[meanwhile]()
    decided = active(lab)
    lab.end()
    outcome = lab.conclude()
    assert (outcome.status, outcome.promoted, active(lab)) == ("pass", False, decided)
    assert outcome.notice.startswith("Not promoted")


@pytest.mark.parametrize("state", [RunState.CANCELLED, RunState.INTERRUPTED])
def test_a_stopped_run_ends_the_job_without_a_pass_and_is_graded_anew(lab, state):
    lab.model("new")
    job_id = lab.begin()
    stop_run(lab.database, job_runs(lab.database, job_id)[1].run.id, state, "Another parser.")
    lab.end()
    outcome = lab.conclude()
    assert (outcome.status, active(lab)) == ("incomplete", "base")
    assert outcome.banks[0].runs[1].notice == "Another parser."
    assert used(lab.job()) == [("previous", 1, True), ("active", 1, True), ("candidate", 3, False)]


def test_a_run_with_a_failed_row_neither_passes_nor_is_reused(lab):
    lab.bank(1, watch=True)
    lab.begin()
    while ticket := lease_one(lab.database, 1):
        abandon_chunk(lab.database, ticket, Category.TIMEOUT)
    assert lab.conclude().status == "incomplete"
    assert used(lab.job()) == [("active", 2, False)]


def test_a_second_job_joins_the_runs_under_way(lab):
    lab.begin()
    assert lab.conclude() is None
    assert used(lab.job()) == [("active", 1, True)]


def test_a_model_damaged_in_the_database_is_the_nights_outcome(lab):
    with lab.database.write() as connection:
        connection.execute(sa.update(models).values(bundle=b"rot"))
    tick(lab.database, lab.settings, lab.night(1))
    outcome = last_job(lab.database).outcome
    assert outcome.status == "incomplete"
    assert "damaged" in outcome.notice


def test_rival_ticks_start_one_job_and_promote_once(each_lab):
    lab = prepare(each_lab)
    lab.model("new")
    now = lab.night(1)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda _: tick(lab.database, lab.settings, now), range(4)))
        assert (last_job(lab.database).id, len(list_runs(lab.database))) == (1, 2)
        assert jobs_to_attend(lab.database) == []
        lab.end()
        list(threads.map(lambda _: conclude(lab.database, lab.settings, 1), range(4)))
    assert last_job(lab.database).outcome.promoted
    assert [promotion.job for promotion in read_registry(lab.database).promotions] == [None, 1]
    assert tick(lab.database, lab.settings, now + 3600) == []


def test_a_crash_while_starting_leaves_the_night_owed(lab, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("slovka_db.runs.lifecycle.select_run", lambda *_: 1 / 0)
        tick(lab.database, lab.settings, lab.night(1))
    assert (last_job(lab.database), list_runs(lab.database)) == (None, [])
    assert tick(lab.database, lab.settings, lab.night(1))[0].startswith("job 1 started")


def test_a_job_whose_concluder_died_is_taken_over_when_its_lease_ends(lab):
    lab.begin()
    lab.end()
    assert lease_open_job(lab.database, 1, seconds=0)
    assert "job 1: untested" in tick(lab.database, lab.settings, lab.night(0))


def test_missed_nights_are_named_and_made_up_once(each_lab):
    lab = prepare(each_lab)

    def look(now):
        return review(lab.database, lab.settings, last_job(lab.database), now)

    assert not look(lab.night(1, hours=6)).is_good
    for _ in range(2):
        lab.job(lab.night(1))
    assert look(lab.night(1, hours=6)).is_good
    morning = lab.night(4, hours=6)
    assert (len(look(morning).missed), look(morning).is_good) == (3, False)
    assert (look(morning).outcome.status, look(morning).outcome.banks[0].status) == ("stale",) * 2
    for _ in range(2):
        tick(lab.database, lab.settings, morning)
    found = look(morning)
    assert (found.job.id, found.outcome.late, len(found.missed), found.is_good) == (
        3,
        True,
        2,
        True,
    )

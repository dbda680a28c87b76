import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from bench.servers import wait_for
from slovka_core.errors import SlovkaError
from slovka_core.grading.results import RunState, Tally
from slovka_core.nightly.outcome import Role
from slovka_db.banks.versions import BankVersion
from slovka_db.nightly.baselines import accept_runs
from slovka_db.nightly.jobs import job_runs
from slovka_db.nightly.planning import JobPlan, create_job
from slovka_db.nightly.pruning import Retention, prune
from slovka_db.opinions.choosing import choose_rows
from slovka_db.opinions.leases import lease_rows, sweep_rows
from slovka_db.opinions.recording import start_row
from slovka_db.runs.lifecycle import RunSpec, get_run, stop_run, tally
from tests.support.llm import error, solution
from tests.support.opinions import SURE, UNSURE


def row(name, key, own=None):
    return f"{name} měl 9 jablek a 4 snědl. Kolik jablek mu zbylo?", key, own


BANK = [
    row("Adam", ""),
    row("Bořek", "5"),
    row("Cyril", "5", ("9 - 4", SURE)),
    row("David", "6", ("9 - 4", UNSURE)),
    row("Emil", "6", ("9 - 4", "exact")),
    row("Filip", "6", ("9 - 4", SURE)),
    row("Hugo", "", ("9 - 4", UNSURE)),
]


def asked_about(llm):
    return [request.exercise.split()[0] for request in llm.received]


@pytest.fixture(autouse=True)
def right_answers(llm):
    llm.will_send(solution("9 - 4"))


def test_doubtful_rows_are_asked_about_and_the_counts_and_views_follow(asker, llm, database_url):
    run = asker.ask(*BANK)
    assert asked_about(llm) == ["Filip", "David", "Bořek", "Adam"]
    outcomes = asker.outcomes(run)
    assert [outcome.verdict for outcome in outcomes] == (
        ["solved", "agrees", "agrees", "key_suspect", "key_suspect", "key_suspect", "solved"]
    )
    assert tally(asker.database, run.id) == Tally.total([Tally.of(outcomes)])
    opinion = run.second_opinion
    assert (run.state, opinion.doubtful, opinion.confirmed, opinion.suspected) == ("done", 4, 1, 1)
    assert (opinion.requests, opinion.input_tokens, opinion.output_tokens) == (4, 400, 40)
    query = sa.text("SELECT position, expression FROM predictions WHERE solver = 'llm'")
    with asker.database.read() as connection:
        assert dict(connection.execute(query).all()) == dict.fromkeys([0, 1, 3, 5], "9 - 4")


@pytest.mark.parametrize(("limit", "names"), [(2, ["Filip", "David"]), (0, [])])
def test_a_cap_keeps_the_most_doubtful(asker, llm, limit, names):
    run = asker.resume(asker.ask(*BANK, limit=limit))
    assert (run.state, run.second_opinion.doubtful, asked_about(llm)) == ("done", 4, names)


def test_no_text_is_paid_for_twice_by_one_model(asker, llm):
    asker.configure(llm_concurrency=4)
    assert asker.ask(*[row("Adam", "5")] * 6).second_opinion.confirmed == 6
    assert asker.ask(row("Adam", "6")).second_opinion.requests == 0
    assert len(llm.received) == 1
    asker.configure(llm_model="oracle")
    assert asker.ask(row("Adam", "6")).second_opinion.requests == 1


def test_requests_run_side_by_side_up_to_the_bound(asker, llm):
    asker.configure(llm_concurrency=3)
    together, room = threading.Barrier(3, timeout=20), threading.Semaphore(3)

    def respond(_):
        if not room.acquire(blocking=False):
            return error(400)
        together.wait()
        room.release()
        return solution("9 - 4")

    llm.respond = respond
    assert asker.ask(*(row(f"Ota {n}", "5") for n in range(9))).second_opinion.confirmed == 9


def test_cancelling_does_not_wait_for_the_server_and_keeps_the_late_reply(asker, llm):
    llm.respond = lambda _: llm.released.wait() and solution("9 - 4")
    run = asker.grade(*BANK)
    with ThreadPoolExecutor() as threads:
        asking = threads.submit(asker.consult, run)
        wait_for(lambda: llm.received)
        stop_run(asker.database, run.id, RunState.CANCELLED)
        assert asking.result(20).state == "cancelled"
    llm.released.set()
    wait_for(lambda: get_run(asker.database, run.id).second_opinion.requests)
    assert asker.resume(run).second_opinion.given == len(llm.received) == 4


def test_a_row_that_keeps_killing_its_worker_is_given_up(asker, database_url):
    database, run = asker.database, asker.grade(row("Adam", "5"))
    choose_rows(database, run.id)
    [held] = lease_rows(database, [run.id], window=1, seconds=-1)
    sweep_rows(database, [held.token], seconds=60)
    assert not lease_rows(database, [run.id], window=2, seconds=-1)
    sweep_rows(database, [held.token], seconds=-1)
    assert start_row(database, held) is None
    for _ in range(3):
        [ticket] = lease_rows(database, [run.id], window=1, seconds=-1)
        assert start_row(database, ticket)
        assert start_row(database, ticket) is None
        sweep_rows(database, [], seconds=60)
    run = get_run(database, run.id)
    assert (run.state, run.second_opinion.missing) == ("done", 1)


def test_a_run_never_mixes_two_models(asker, llm):
    llm.will_send(error(404))
    run = asker.ask(*BANK)
    asker.configure(llm_model="oracle")
    with pytest.raises(SlovkaError, match="asks the model sage"):
        asker.resume(run)


def test_a_run_with_opinions_is_no_baseline(asker):
    with pytest.raises(SlovkaError, match="second opinion"):
        accept_runs(asker.database, [asker.ask(*BANK).id])


@pytest.mark.parametrize("has_ended", [True, False])
def test_the_nightly_job_reuses_no_run_with_opinions(asker, has_ended):
    database, run = asker.database, asker.grade(*BANK)
    if has_ended:
        asker.consult(run)
    else:
        with database.write() as connection:
            connection.execute(sa.text("UPDATE runs SET owner = 'queue'"))
    spec = RunSpec(run.model, run.parser, run.code, run.solvers, run.suspect_threshold, False)
    sizes = {BankVersion(run.version_id, run.bank, run.version, run.total): 2}
    plan = JobPlan(
        None, False, 0, run.model, None, None, {Role.ACTIVE: spec}, None, sizes, True, False, False
    )
    [used] = job_runs(database, create_job(database, plan))
    assert used.run.second_opinion is None


def test_replies_outlive_a_pruned_run(asker, llm):
    old, _ = asker.ask(*BANK), asker.ask(BANK[2])
    assert prune(asker.database, Retention(2e10, "model"), dry_run=False).runs == [old.id]
    assert asker.ask(*BANK).second_opinion.requests == 0

import pytest

from slovka_core.grading.results import Outcome
from slovka_core.grading.verdicts import Category, Verdict
from slovka_db.runs.chunks import finish_chunk, lease_for_queue, start_chunk
from slovka_db.runs.lifecycle import get_run, tally
from slovka_db.runs.outcomes import stream_results
from slovka_db.runs.recovery import abandon_chunk, give_back_chunk, sweep
from slovka_db.runs.workers import Crew, Worker, note_alive

OVERDUE = -1
CREW = Crew("code", "parser")


@pytest.fixture(autouse=True)
def one_worker(database):
    note_alive(database, Worker("worker", 1, "parser", "code"), seconds=600)


def finish(database, ticket):
    solved = [Outcome(Verdict.SOLVED)] * ticket.size
    return finish_chunk(database, ticket, solved, [None] * ticket.size)


def test_only_a_window_of_chunks_is_handed_out(database, new_run):
    new_run(size=100, chunk_size=10)
    first = lease_for_queue(database, CREW, 60)
    assert 1 < len(first) <= 4
    assert lease_for_queue(database, CREW, 60) == []
    finish(database, first[0])
    assert len(lease_for_queue(database, CREW, 60)) == 1


def test_the_next_free_place_goes_to_the_newcomer(database, new_run):
    new_run(size=100, chunk_size=10)
    first = lease_for_queue(database, CREW, 60)
    small = new_run(size=5, chunk_size=10)
    finish(database, first[0])
    assert [ticket.run for ticket in lease_for_queue(database, CREW, 60)] == [small.id]


def test_a_second_delivery_neither_starts_nor_writes(database, new_run):
    run = new_run(size=10, chunk_size=10)
    [ticket] = lease_for_queue(database, CREW, 60)
    assert start_chunk(database, ticket)
    assert start_chunk(database, ticket) is None
    assert finish(database, ticket).state == "done"
    assert finish(database, ticket) is None
    assert tally(database, run.id).verdicts == {"solved": 10}


def test_an_overdue_lease_is_renewed_while_held_and_reissued_once_not(database, new_run):
    new_run(size=10, chunk_size=10)
    [old] = lease_for_queue(database, CREW, OVERDUE)
    sweep(database, CREW, [old.token], 60)
    assert lease_for_queue(database, CREW, 60) == []

    sweep(database, CREW, [old.token], OVERDUE)
    [new] = lease_for_queue(database, CREW, 60)

    assert new.positions == old.positions
    assert finish(database, old) is None
    assert finish(database, new).done == 10


def test_a_chunk_that_never_began_is_never_blamed(database, new_run):
    run = new_run(size=1, chunk_size=1)
    for _ in range(10):
        assert lease_for_queue(database, CREW, OVERDUE)
        sweep(database, CREW, [], 60)
    assert get_run(database, run.id).done == 0


@pytest.mark.parametrize("death", [Category.CRASH, Category.TIMEOUT, None])
def test_a_dying_chunk_is_split_until_one_problem_stands_alone(database, new_run, death):
    run = new_run(size=500, chunk_size=500)
    while tickets := lease_for_queue(database, CREW, OVERDUE):
        for ticket in tickets:
            start_chunk(database, ticket)
            if 321 not in ticket.positions:
                finish(database, ticket)
            elif death:
                abandon_chunk(database, ticket, death)
        sweep(database, CREW, [], 60)

    assert get_run(database, run.id).state == "done"
    assert tally(database, run.id).verdicts == {"failed": 1, "solved": 499}
    assert list(stream_results(database, run))[321].outcome.category == (death or "crash")


def test_a_chunk_that_is_given_back_is_never_blamed(database, new_run):
    run = new_run(size=1, chunk_size=1)
    for _ in range(10):
        [ticket] = lease_for_queue(database, CREW, 60)
        start_chunk(database, ticket)
        give_back_chunk(database, ticket)
    assert (get_run(database, run.id).done, get_run(database, run.id).retries) == (0, 10)


@pytest.mark.parametrize("other", [Crew("other", "parser"), Crew("code", "other")])
def test_another_crew_neither_leases_nor_takes_back_a_runs_chunks(database, new_run, other):
    note_alive(database, Worker("other", 8, other.parser, other.code), seconds=600)
    run = new_run(size=100, chunk_size=10)
    assert lease_for_queue(database, other, 60) == []
    assert len(lease_for_queue(database, CREW, OVERDUE)) == 2
    sweep(database, other, [], 60)
    assert get_run(database, run.id).retries == 0

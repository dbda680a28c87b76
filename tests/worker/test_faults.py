"""With the producer gone, a run ends with the same rows whatever dies on the way."""

import time

import psutil
import pytest

from bench.servers import wait_for
from slovka_core.settings import Settings
from slovka_db.runs.lifecycle import get_run
from slovka_db.runs.workers import live_workers
from slovka_worker.queue.app import queue_of
from slovka_worker.runs import own_crew


@pytest.fixture
def midway(job, cluster):
    def start(workers=1):
        job.sabotage(delay=1)
        started = [cluster.start_worker() for _ in range(workers)]
        run_id = job.detach()
        job.await_midway()
        return run_id, started

    return start


def test_a_killed_pool_child_and_then_a_frozen_one(job, cluster, midway):
    run_id, [worker] = midway()
    [killed] = psutil.Process(worker.pid).children()
    killed.kill()
    done = get_run(cluster.database, run_id).done
    wait_for(lambda: get_run(cluster.database, run_id).done > done + 20)
    [frozen] = psutil.Process(worker.pid).children()
    frozen.suspend()
    cluster.start_worker()
    job.assert_finishes_as_if_undisturbed(run_id)
    assert frozen.status() == psutil.STATUS_STOPPED


def test_a_killed_worker_and_one_frozen_with_the_lock_leave_the_run_to_a_third(
    job, cluster, midway
):
    run_id, [killed, frozen, _] = midway(workers=3)
    cluster.kill(killed)
    with cluster.frozen_with_the_lock(frozen):
        job.assert_finishes_as_if_undisturbed(run_id)
    wait_for(lambda: any(f" {frozen.pid} " in w.name for w in live_workers(cluster.database)))
    assert job.results(run_id) == job.expected


def test_all_workers_killed_is_reported_and_survived(job, cluster, midway):
    run_id, [worker] = midway()
    children = psutil.Process(worker.pid).children()
    worker.kill()  # the main process alone
    assert not psutil.wait_procs(children, timeout=30)[1] or all(
        child.status() == psutil.STATUS_ZOMBIE for child in children
    )
    wait_for(lambda: not live_workers(cluster.database))
    assert "No worker is alive" in cluster.run("status", run_id).stderr
    cluster.start_worker()
    assert job.assert_finishes_as_if_undisturbed(run_id).retries


def test_redis_full_and_then_restarted_empty(job, cluster, redis_server, midway):
    run_id, [worker] = midway()
    with redis_server.full():
        late = cluster.start_worker()
        wait_for(lambda: all("Redis is full" in cluster.output(w) for w in (worker, late)))
        wait_for(lambda: "Redis is full" in cluster.run("status", run_id).stderr)
    done = get_run(cluster.database, run_id).done
    wait_for(lambda: get_run(cluster.database, run_id).done > done)
    redis_server.kill()
    redis_server.start()
    assert job.assert_finishes_as_if_undisturbed(run_id).retries
    assert (worker.poll(), late.poll()) == (None, None)


def test_a_worker_waits_quietly_for_a_full_redis_and_can_be_stopped(cluster, redis_server):
    with redis_server.full():
        worker = cluster.start_worker()
        worker.terminate()
        worker.wait(60)
    assert "Redis is full" in cluster.output(worker)
    assert "Connection to broker lost" not in cluster.output(worker)
    assert not live_workers(cluster.database)


def test_postgres_away_for_ten_seconds(job, cluster, postgres_server, midway):
    run_id, _ = midway()
    watcher = cluster.start("status", run_id, "--wait")
    wait_for(lambda: psutil.Process(watcher.pid).net_connections())
    time.sleep(1)
    postgres_server.kill()
    time.sleep(10)
    postgres_server.start()
    job.assert_finishes_as_if_undisturbed(run_id)
    assert watcher.wait(60) == 0
    assert "does not answer" in cluster.output(watcher)


def test_every_message_delivered_twice(job, cluster, redis_server):
    job.sabotage(delay=0.2)
    cluster.start_worker(concurrency=2)
    run_id = job.detach()
    redis, database, repeated = redis_server.client(), cluster.database, set()
    queue = queue_of(own_crew(Settings()))
    deadline = time.monotonic() + 120
    while get_run(database, run_id).state == "running" and time.monotonic() < deadline:
        for message in set(redis.lrange(queue, 0, -1)) - repeated:
            repeated.add(message)
            redis.lpush(queue, message)
    for stage in (b"parse", b"svm", b"record"):
        assert any(b'"task": "slovka.' + stage in message for message in repeated)
    job.assert_finishes_as_if_undisturbed(run_id)


def test_two_producers_and_two_workers_on_a_new_database(job, slovka, redis_server, database_url):
    slovka.configure(broker_url=redis_server.url, database_url=database_url)
    for _ in range(2):
        slovka.start("worker", "--concurrency", 1)
    producers = [slovka.start(*job.grade) for _ in range(2)]
    assert [producer.wait(180) for producer in producers] == [0, 0]
    assert job.results(1) == job.results(2) == job.expected


def test_slow_chunks_and_those_waiting_behind_them_do_not_expire(job, cluster):
    cluster.configure(chunk_size=500)
    cluster.start_worker()
    job.sabotage(delay=9)  # over two leases
    run_id = job.detach()
    job.await_midway()
    assert job.assert_finishes_as_if_undisturbed(run_id).retries == 0

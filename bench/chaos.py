"""Grades one bank undisturbed and again under mixed faults, and compares the results.

    python -m bench.chaos [--problems N] [--faults N] [--lease SECONDS] [--seed N]

Most of the time goes to waiting for leases, so they are shorter than by default. Every fault hits
a running run: if one ends early, the bank is graded once more. It exits 1 on any difference, on a
long stall, and if a worker dies that was not killed.
"""

import argparse
import filecmp
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

from bench.banks import write_bank
from bench.installation import OTHER_RELEASE, Installation
from bench.servers import PostgresServer, RedisServer, wait_for
from slovka_core.grading.results import RunState
from slovka_db.runs.lifecycle import get_run
from slovka_db.runs.outcomes import stream_results
from slovka_db.runs.workers import Crew
from slovka_worker.queue.app import queue_of

_SOLVERS = ("--solvers", "pattern,svm")
_WORKERS = 2
_LONGEST_STALL_LEASES = 4


class Faults:
    """Each method does one kind of harm. Killed workers are replaced, as a supervisor would."""

    def __init__(
        self,
        slovka: Installation,
        other: Installation,
        redis: RedisServer,
        postgres: PostgresServer,
        lease: float,
    ) -> None:
        self._slovka = slovka
        self._other = other
        self._redis = redis
        self._postgres = postgres
        self._lease = lease
        self._workers: list[subprocess.Popen[bytes]] = []
        self.run_id = 0

    def replace_workers(self) -> None:
        for worker in self._workers:
            if worker.poll() is not None:
                raise RuntimeError(f"A worker died by itself:\n{self._slovka.output(worker)}")
        while len(self._workers) < _WORKERS:
            self._workers.append(self._slovka.start_worker())

    def await_progress(self) -> None:
        database = self._slovka.database
        done = get_run(database, self.run_id).done
        wait_for(
            lambda: (run := get_run(database, self.run_id)).done > done or run.done == run.total
        )

    def kill_a_pool_child(self) -> None:
        with suppress(psutil.NoSuchProcess, IndexError):
            psutil.Process(self._workers[0].pid).children()[0].kill()

    def kill_a_worker(self) -> None:
        self._slovka.kill(self._workers.pop(0))

    def kill_all_workers(self) -> None:
        while self._workers:
            self.kill_a_worker()

    def freeze_a_worker(self) -> None:
        """Until its leases have run out and the other worker has gone on without it."""
        with self._slovka.frozen_with_the_lock(self._workers[0]):
            time.sleep(self._lease)
            self.await_progress()

    def empty_redis(self) -> None:
        self._redis.kill()
        time.sleep(1)
        self._redis.start()

    def fill_redis(self) -> None:
        with self._redis.full():
            time.sleep(self._lease / 2)

    def deliver_twice(self) -> None:
        run = get_run(self._slovka.database, self.run_id)
        client, queue = self._redis.client(), queue_of(Crew(run.code, run.parser))
        for message in client.lrange(queue, 0, -1):
            client.lpush(queue, message)

    def crash_postgres(self) -> None:
        self._postgres.kill()
        time.sleep(self._lease / 2)
        self._postgres.start()

    def restart_postgres(self) -> None:
        self._postgres.restart()

    def roll_an_upgrade(self) -> None:
        """One worker is upgraded, grades a bank of the new release, and is rolled back."""
        _stop(self._workers.pop(0))
        upgraded = self._other.start_worker()
        bank = write_bank(self._other.home / "small.csv", 100)
        database = self._slovka.database
        run = get_run(database, self._other.json("grade", bank, *_SOLVERS, "--no-cache")["run"])
        if {o and o.solver for _, o in stream_results(database, run)} != {OTHER_RELEASE}:
            raise RuntimeError(f"Run {run.id} was graded by a worker of the old release.")
        _stop(upgraded)

    def mixed(self, count: int, seed: int) -> list[Callable[[], None]]:
        kinds = [self.freeze_a_worker, self.fill_redis, self.restart_postgres, self.roll_an_upgrade]
        kinds += [self.kill_a_pool_child, self.kill_a_worker, self.kill_all_workers]
        kinds += [self.empty_redis, self.crash_postgres, self.deliver_twice]
        chosen: list[Callable[[], None]] = [kinds[index % len(kinds)] for index in range(count)]
        random.Random(seed).shuffle(chosen)
        return chosen


def _stop(worker: subprocess.Popen[bytes]) -> None:
    worker.terminate()
    worker.wait(120)


def _is_running(slovka: Installation, run_id: int) -> bool:
    return bool(run_id) and get_run(slovka.database, run_id).state is RunState.RUNNING


def _equals(slovka: Installation, run_id: int, calm: Path) -> bool:
    run, stormy = slovka.await_end(run_id, seconds=3600), slovka.home / "stormy.jsonl"
    slovka.run("export", run_id, stormy)
    is_same = run.done == run.total and filecmp.cmp(calm, stormy, shallow=False)
    verdict = "identical to the undisturbed run's" if is_same else "THE RESULTS DIFFER"
    print(f"Run {run_id}: {run.retries} retries, {run.done:,}/{run.total:,} rows, {verdict}.")
    return is_same


def main() -> int:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--problems", type=int, default=200_000)
    options.add_argument("--faults", type=int, default=100)
    options.add_argument("--lease", type=float, default=5, help="SLOVKA_LEASE_SECONDS")
    options.add_argument("--seed", type=int, default=0)
    arguments = options.parse_args()
    with (
        tempfile.TemporaryDirectory() as scratch,
        RedisServer() as redis,
        PostgresServer() as postgres,
        Installation(
            Path(scratch) / "home",
            broker_url=redis.url,
            database_url=postgres.new_database(),
            lease_seconds=arguments.lease,
        ) as slovka,
        slovka.other_release(Path(scratch) / "other") as other,
    ):
        bank = write_bank(slovka.home / "bank.csv", arguments.problems)
        grade, calm = ("grade", bank, *_SOLVERS, "--no-cache"), slovka.home / "calm.jsonl"
        faults = Faults(slovka, other, redis, postgres, arguments.lease)
        faults.replace_workers()
        slovka.run(*grade, "--out", calm, seconds=3600)
        run_ids, stalls = [], []
        for fault in faults.mixed(arguments.faults, arguments.seed):
            if not _is_running(slovka, faults.run_id):
                faults.run_id = slovka.json(*grade, "--detach")["run"]
                run_ids.append(faults.run_id)
            fault()
            faults.replace_workers()
            began = time.monotonic()
            faults.await_progress()
            stalls.append(time.monotonic() - began)
            print(f"{fault.__name__:20} work went on after {stalls[-1]:.1f} s", flush=True)
        matches = [_equals(slovka, run_id, calm) for run_id in run_ids]
    longest = max(stalls, default=0)
    print(f"{len(stalls)} faults; the longest stall was {longest:.1f} s.")
    return 0 if all(matches) and longest <= _LONGEST_STALL_LEASES * arguments.lease else 1


if __name__ == "__main__":
    sys.exit(main())

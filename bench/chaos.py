"""Grades one bank undisturbed and once more under mixed faults, and compares the results.

    python -m bench.chaos [--problems N] [--faults N] [--seed N]

All settings are the defaults. It stops by itself, and exits 1 on any difference or long stall.
"""

import argparse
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
from bench.installation import Installation
from bench.servers import PostgresServer, RedisServer, wait_for
from slovka_core.grading.results import RunState
from slovka_db.runs.lifecycle import get_run

_LONGEST_STALL_SECONDS = 60


class Faults:
    """Each method does one kind of harm. Dead workers are replaced, as a supervisor would."""

    def __init__(self, slovka: Installation, redis: RedisServer, postgres: PostgresServer) -> None:
        self._slovka = slovka
        self._redis = redis
        self._postgres = postgres
        self._workers: list[subprocess.Popen[bytes]] = []
        self.replace_workers()

    def replace_workers(self) -> None:
        self._workers = [worker for worker in self._workers if worker.poll() is None]
        while len(self._workers) < 2:
            self._workers.append(self._slovka.start_worker())

    def kill_a_pool_child(self) -> None:
        with suppress(psutil.NoSuchProcess, IndexError):
            psutil.Process(self._workers[0].pid).children()[0].kill()

    def kill_a_worker(self) -> None:
        self._slovka.kill(self._workers[0])

    def kill_all_workers(self) -> None:
        for worker in self._workers:
            self._slovka.kill(worker)

    def empty_redis(self) -> None:
        self._redis.kill()
        time.sleep(1)
        self._redis.start()

    def stop_postgres(self) -> None:
        self._postgres.kill()
        time.sleep(10)
        self._postgres.start()

    def deliver_twice(self) -> None:
        client = self._redis.client()
        for message in client.lrange("slovka", 0, -1):
            client.lpush("slovka", message)

    def mixed(self, count: int, seed: int) -> list[Callable[[], None]]:
        kinds = [self.kill_a_pool_child, self.kill_a_worker, self.kill_all_workers]
        kinds += [self.empty_redis, self.stop_postgres, self.deliver_twice]
        chosen: list[Callable[[], None]] = [kinds[index % len(kinds)] for index in range(count)]
        random.Random(seed).shuffle(chosen)
        return chosen


def _seconds_to_progress(slovka: Installation, run_id: int) -> float:
    began = time.monotonic()
    database = slovka.database
    done = get_run(database, run_id).done
    wait_for(lambda: (run := get_run(database, run_id)).done > done or run.done == run.total)
    return time.monotonic() - began


def main() -> int:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--problems", type=int, default=60_000)
    options.add_argument("--faults", type=int, default=12)
    options.add_argument("--seed", type=int, default=0)
    arguments = options.parse_args()
    with (
        tempfile.TemporaryDirectory() as scratch,
        RedisServer() as redis,
        PostgresServer() as postgres,
        Installation(Path(scratch), broker_url=redis.url) as slovka,
    ):
        slovka.configure(database_url=postgres.new_database())
        bank = write_bank(slovka.home / "bank.csv", arguments.problems)
        grade = ("grade", bank, "--solvers", "pattern,svm", "--no-cache")
        calm, stormy = slovka.home / "calm.jsonl", slovka.home / "stormy.jsonl"
        faults = Faults(slovka, redis, postgres)
        slovka.run(*grade, "--out", calm, seconds=1800)
        run_id = slovka.json(*grade, "--detach")["run"]
        stalls = []
        for fault in faults.mixed(arguments.faults, arguments.seed):
            if get_run(slovka.database, run_id).state is not RunState.RUNNING:
                print("The run ended before the faults did; raise --problems.")
                break
            fault()
            faults.replace_workers()
            stalls.append(_seconds_to_progress(slovka, run_id))
            print(f"{fault.__name__:20} work went on after {stalls[-1]:.1f} s", flush=True)
        run = slovka.await_end(run_id, seconds=1800)
        slovka.run("export", run_id, stormy)
        is_same = calm.read_bytes() == stormy.read_bytes()
    print(f"{len(stalls)} faults, {run.retries} retries, {run.done:,}/{run.total:,} rows written")
    print("The results are identical." if is_same else "THE RESULTS DIFFER.")
    return 0 if is_same and max(stalls, default=0) <= _LONGEST_STALL_SECONDS else 1


if __name__ == "__main__":
    sys.exit(main())

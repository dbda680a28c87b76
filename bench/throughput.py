"""Measures Slovka's speed against its baselines, in one run, and prints the ratios.

    python -m bench.throughput [--size N] [--queue-only]

Every grading starts with a new database and new processes. It takes about twenty minutes;
`--size 10000` takes two minutes, and then start-up weighs on the ratios. `--queue-only` compares
the queue with two bare loops and nothing else, in about three minutes.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from bench.banks import write_bank
from bench.installation import Installation
from bench.newcomer import newcomer_rate
from bench.servers import PostgresServer, RedisServer
from slovka_models.solvers import grading_solvers

_PAPER = "pattern,svm"
_ALL = ",".join(grading_solvers(None))
_MEGABYTE = 1e6


class Queued(NamedTuple):
    seconds: float
    largest_process_mb: float
    redis_mb: float
    redis_cpu_seconds: float
    postgres_cpu_seconds: float


def two_bare_loops_seconds(half: Path) -> float:
    """From start to exit, as `slovka grade` is timed."""
    began = time.perf_counter()
    loops = [subprocess.Popen(_bare(half, _PAPER), stdout=subprocess.DEVNULL) for _ in range(2)]
    if any(loop.wait() for loop in loops):
        raise RuntimeError("a bare loop failed")
    return time.perf_counter() - began


def _bare(bank: Path, solvers: str) -> list[str]:
    return [sys.executable, "-m", "bench.bare", str(bank), solvers]


def grading_seconds(slovka: Installation, bank: Path, solvers: str) -> float:
    began = time.perf_counter()
    slovka.run("grade", bank, "--name", "bank", "--solvers", solvers, seconds=3600)
    return time.perf_counter() - began


def through_the_queue(home: Path, bank: Path) -> Queued:
    with (
        RedisServer() as redis,
        PostgresServer() as postgres,
        Installation(home, broker_url=redis.url, database_url=postgres.new_database()) as slovka,
    ):
        worker = slovka.start_worker(concurrency=2)
        began = time.perf_counter()
        grade = slovka.start("grade", bank, "--solvers", _PAPER)
        watched = [psutil.Process(grade.pid), psutil.Process(worker.pid)]
        watched += watched[1].children()
        largest = 0
        while grade.poll() is None:
            with suppress(psutil.NoSuchProcess, subprocess.TimeoutExpired):
                largest = max(largest, *(process.memory_info().rss for process in watched))
                grade.wait(0.25)
        seconds = time.perf_counter() - began
        if grade.returncode:
            raise RuntimeError(slovka.output(grade))
        info = redis.client().info()
        return Queued(
            seconds,
            largest / _MEGABYTE,
            info["used_memory_peak"] / _MEGABYTE,
            info["used_cpu_sys"] + info["used_cpu_user"],
            postgres.cpu_seconds(),
        )


def report(what: str, measured: str, target: str = "") -> None:
    print(f"{what:58} {measured:>14}  {target}", flush=True)


def measure_loops(scratch: Path, size: int) -> None:
    bank = write_bank(scratch / "loops.csv", size)
    for name, solvers, target in ((_PAPER, _PAPER, ">= 50%"), ("all solvers", _ALL, ">= 15%")):
        spent = json.loads(subprocess.check_output([*_bare(bank, solvers), "--beside-udpipe"]))
        udpipe = spent["udpipe"]
        report("UDPipe alone, one process", f"{1000 * size / udpipe:,.0f}/s")
        report(f"{name} in a bare loop / UDPipe alone", f"{udpipe / spent['whole']:.1%}", target)
        report("  the same without reading and judging", f"{udpipe / spent['solving']:.1%}")


def measure_regrading(scratch: Path, size: int) -> None:
    with Installation(scratch / "regrading", processes=2) as slovka:
        first = grading_seconds(slovka, write_bank(scratch / "first.csv", size), _ALL)
        again = grading_seconds(slovka, write_bank(scratch / "again.csv", size, 100), _ALL)
    report("default configuration, embedded, two processes", f"{size / first:,.0f}/s")
    report("regrading with 1% changed / first grading", f"{first / again:.1f}x faster", ">= 5x")


def measure_queue(scratch: Path, bank: Path, size: int) -> tuple[float, Queued]:
    """Also returns the seconds of the bare loops."""
    bare = two_bare_loops_seconds(write_bank(scratch / "half.csv", size // 2))
    report("pattern,svm in two bare loops", f"{size / bare:,.0f}/s")
    queued = through_the_queue(scratch / "queued", bank)
    report("through Redis and PostgreSQL", f"{size / queued.seconds:,.0f}/s")
    report(
        "through Redis and PostgreSQL / two bare loops", f"{bare / queued.seconds:.0%}", ">= 85%"
    )
    return bare, queued


def measure_dispatch(scratch: Path, size: int) -> Queued:
    bank = write_bank(scratch / "bank.csv", size)
    bare, queued = measure_queue(scratch, bank, size)
    with Installation(scratch / "embedded", processes=2) as slovka:
        embedded = grading_seconds(slovka, bank, _PAPER)
    report("embedded / two bare loops", f"{bare / embedded:.0%}", ">= 80%")
    with RedisServer() as redis, PostgresServer() as postgres:
        few = write_bank(scratch / "few.csv", 1000)
        ratio = size / queued.seconds / newcomer_rate(few, redis.url, postgres.new_database())
    report("through Redis and PostgreSQL / a chord a problem", f"{ratio:.1f}x", ">= 15x")
    return queued


def measure_scale(scratch: Path, size: int, small: Queued) -> None:
    large = through_the_queue(scratch / "large", write_bank(scratch / "large.csv", size))
    sizes = f"{size:,} / {size // 10:,} problems"
    growth = large.largest_process_mb / small.largest_process_mb
    report(f"{sizes}: time", f"{large.seconds / small.seconds:.1f}x", "<= 11x")
    report(f"{sizes}: memory ({large.largest_process_mb:.0f} MB)", f"{growth:.2f}x", "<= 1.3x")
    report("Redis at its peak", f"{large.redis_mb:.1f} MB", "< 50 MB")
    milliseconds_a_chunk = 1000 / (size / 500)
    for name, cpu in (
        ("Redis", large.redis_cpu_seconds),
        ("PostgreSQL", large.postgres_cpu_seconds),
    ):
        report(f"CPU of {name} for a chunk of 500", f"{cpu * milliseconds_a_chunk:.1f} ms")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--size", type=int, default=100_000, help="a tenth of the largest bank")
    options.add_argument("--no-scale", action="store_true", help="leave the largest bank out")
    options.add_argument("--queue-only", action="store_true", help="only the queue's ratio")
    arguments = options.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if arguments.queue_only:
            measure_queue(scratch, write_bank(scratch / "bank.csv", arguments.size), arguments.size)
            return
        measure_loops(scratch, arguments.size // 10)
        measure_regrading(scratch, arguments.size // 2)
        queued = measure_dispatch(scratch, arguments.size)
        if not arguments.no_scale:
            measure_scale(scratch, arguments.size * 10, queued)


if __name__ == "__main__":
    main()

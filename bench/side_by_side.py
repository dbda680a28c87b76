"""Grades the same stories with this checkout and with another installation, in turns.

    python -m bench.side_by_side OTHER_SLOVKA_COMMAND [--problems N] [--rounds N] [--processes N]

Each grading is a whole `slovka grade --no-cache` with all solvers, in a new home, from start to
exit. The command is split as a shell would split it.
"""

import argparse
import csv
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

from bench.banks import CORPUS, write_bank
from bench.installation import Installation

_WARM_UP = 20  # problems; a first start compiles the source and reads the libraries from disk


class Timing(NamedTuple):
    seconds: float
    cpu_seconds: float  # of the command and all its processes


def write_stories(path: Path, count: int) -> Path:
    """No two alike, as in a real bank: recurring sentences would be parsed only once."""
    files = (file for side in ("test", "train") for file in sorted((CORPUS / side).glob("*.csv")))
    rows = (row for file in files for row in csv.DictReader(file.read_text("utf-8").splitlines()))
    with path.open("w", encoding="utf-8", newline="") as bank:
        stories = ((row["text"], row["answer"]) for row in islice(rows, count))
        csv.writer(bank).writerows([("text", "answer"), *stories])
    return path


def time_grading(command: Sequence[str], bank: Path, processes: int | None) -> Timing:
    with tempfile.TemporaryDirectory() as home:
        settings = {"processes": processes} if processes else {}
        environment = Installation(Path(home), **settings).environment
        environment.pop("PYTHONPATH", None)  # it would lend this checkout's code to the other
        began, cpu_before = time.perf_counter(), _cpu_of_children()
        subprocess.run(
            [*command, "grade", str(bank), "--no-cache"],
            env=environment,
            stdout=subprocess.DEVNULL,
            check=True,
        )
        return Timing(time.perf_counter() - began, _cpu_of_children() - cpu_before)


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def report(what: str, timing: Timing, problems: int) -> None:
    seconds, cpu = timing
    print(
        f"{what:16} {problems / seconds:7,.0f}/s {seconds:7.1f} s {cpu:7.1f} s of CPU", flush=True
    )


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("other", type=shlex.split, help="such as /opt/old/.venv/bin/slovka")
    options.add_argument("--problems", type=int, default=10_000)
    options.add_argument("--rounds", type=int, default=3)
    options.add_argument("--processes", type=int, help="default: one for each core")
    arguments = options.parse_args()
    commands = {"this": [sys.executable, "-P", "-m", "slovka"], "other": arguments.other}
    timings: dict[str, list[Timing]] = {name: [] for name in commands}
    with tempfile.TemporaryDirectory() as scratch:
        few = write_bank(Path(scratch) / "few.csv", _WARM_UP)
        bank = write_stories(Path(scratch) / "bank.csv", arguments.problems)
        for command in commands.values():
            time_grading(command, few, arguments.processes)
        for turn in range(1, arguments.rounds + 1):
            for name in sorted(commands, reverse=turn % 2 == 1):  # neither always goes first
                timings[name].append(time_grading(commands[name], bank, arguments.processes))
                report(f"{name}, round {turn}", timings[name][-1], arguments.problems)
    this, other = (Timing(*map(median, zip(*own, strict=True))) for own in timings.values())
    report("this, median", this, arguments.problems)
    report("other, median", other, arguments.problems)
    print(
        f"This checkout is {other.seconds / this.seconds:.2f} times as fast, "
        f"and {other.cpu_seconds / this.cpu_seconds:.2f} times by CPU time."
    )


if __name__ == "__main__":
    main()

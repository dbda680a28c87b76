"""The bare loop: reads, parses, solves and judges, with no queue and no database.

    python -m bench.bare BANK SOLVERS

Prints the seconds that the loop took, and those that UDPipe alone takes for the same texts
when SOLVERS is `udpipe`.
"""

import sys
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from slovka_core.suspicion import DEFAULT_THRESHOLD
from slovka_core.text import clean
from slovka_core.tokens import tokenize
from slovka_db.problems import Problem
from slovka_models.bundle import BUNDLED_MODEL, read_bundle
from slovka_models.model import Model
from slovka_models.parser import load_parser
from slovka_producer.readers import ReadOptions, open_bank
from slovka_worker.grading import conclude, prepare
from slovka_worker.stages import tune_process

_BATCH = 500


def batches(bank: Path) -> Iterator[list[Problem]]:
    with open_bank(bank, ReadOptions()) as opened:
        while batch := [Problem(exercise, None) for exercise in islice(opened.exercises, _BATCH)]:
            yield batch


def udpipe_seconds(bank: Path) -> float:
    parser = load_parser()
    inputs = [
        "\n".join(" ".join(s) for problem in batch for s in tokenize(clean(problem.exercise.text)))
        for batch in batches(bank)
    ]
    began = time.perf_counter()
    for sentences in inputs:
        parser.conllu(sentences)
    return time.perf_counter() - began


def loop_seconds(bank: Path, solvers: list[str]) -> float:
    parser, model = load_parser(), Model(read_bundle(BUNDLED_MODEL))
    for solver in solvers:
        model.solver(solver)
    tune_process()
    began = time.perf_counter()
    for batch in batches(bank):
        slots, documents = prepare(parser, [problem.exercise.text for problem in batch])
        solved = {solver: model.predict(solver, documents) for solver in solvers}
        conclude(model, batch, slots, solved, DEFAULT_THRESHOLD)
    return time.perf_counter() - began


if __name__ == "__main__":
    path, names = Path(sys.argv[1]), sys.argv[2]
    print(udpipe_seconds(path) if names == "udpipe" else loop_seconds(path, names.split(",")))

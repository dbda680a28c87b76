"""The bare loop: reads, parses, solves and judges, with no queue and no database.

python -m bench.bare BANK SOLVERS [--beside-udpipe]
"""

import json
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from slovka_core.czech.text import clean
from slovka_core.czech.tokens import tokenize
from slovka_core.grading.judging import judge
from slovka_core.grading.predictions import EXACT
from slovka_core.grading.suspicion import DEFAULT_THRESHOLD
from slovka_db.banks.problems import Problem
from slovka_models.bundle import BUNDLED_MODEL, read_bundle
from slovka_models.model import Model
from slovka_models.parser import load_parser
from slovka_producer.readers import ReadOptions, open_bank
from slovka_worker.stages.batch import conclude, predict, prepare
from slovka_worker.stages.chunk import tune_process

_BATCH = 500


def batches(bank: Path) -> Iterator[list[Problem]]:
    with open_bank(bank, ReadOptions()) as opened:
        while batch := [Problem(exercise, None) for exercise in islice(opened.exercises, _BATCH)]:
            yield batch


def grade_bare(bank: Path, solvers: list[str], beside_udpipe: bool = False) -> Counter[str]:
    """The milliseconds spent `solving`, on the `whole` loop, and by `udpipe` alone.

    UDPipe is timed batch by batch beside the loop, so that a noisy machine slows both alike.
    """
    parser, model = load_parser(), Model(read_bundle(BUNDLED_MODEL))
    for solver in set(solvers) - {EXACT}:
        model.solver(solver)
    tune_process()
    spent = Counter[str]()
    began = _milliseconds()
    for batch in batches(bank):
        texts = [problem.exercise.text for problem in batch]
        read = _milliseconds()
        slots, documents = prepare(parser, texts)
        predicted = {solver: predict(model, solver, slots, documents) for solver in solvers}
        spent["solving"] += _milliseconds() - read
        for problem, solved in zip(batch, conclude(model, texts, slots, predicted), strict=True):
            judge(problem.exercise, solved, DEFAULT_THRESHOLD)
        spent["whole"] += _milliseconds() - began
        if beside_udpipe:
            sentences = "\n".join(" ".join(s) for text in texts for s in tokenize(clean(text)))
            began = _milliseconds()
            parser.conllu(sentences)
            spent["udpipe"] += _milliseconds() - began
        began = _milliseconds()
    return spent


def _milliseconds() -> int:
    return time.perf_counter_ns() // 10**6


if __name__ == "__main__":
    print(json.dumps(grade_bare(Path(sys.argv[1]), sys.argv[2].split(","), len(sys.argv) > 3)))

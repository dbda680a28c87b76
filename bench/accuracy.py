"""Prints the model card's tables for banks with keys and expressions.

python -m bench.accuracy BANK... [--model DIR] [--chart FILE.svg]
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from scipy.stats import binomtest

from bench.reliability_chart import Bin, draw_reliability
from bench.spoiling import spoil
from slovka_core.answers.expression_parser import parse_expression
from slovka_core.answers.expressions import Expression, evaluate, operations
from slovka_core.czech.text import fold
from slovka_core.exercise import Exercise
from slovka_core.grading.judging import judge
from slovka_core.grading.predictions import SolvedPart
from slovka_core.grading.results import Outcome
from slovka_core.grading.suspicion import DEFAULT_THRESHOLD
from slovka_core.grading.verdicts import Verdict
from slovka_core.numbers import write_number
from slovka_models.bundle import BUNDLED_MODEL, read_bundle
from slovka_models.model import Model
from slovka_models.parser import load_parser
from slovka_models.solvers import grading_solvers
from slovka_producer.readers import ReadOptions, open_bank
from slovka_worker.stages.batch import solve_texts

_SURE = 0.95
_SPOILED_SHARE = 0.05
_SPOILINGS = 10  # of every key; weighing them by 5% avoids the noise of spoiling a sample
_BIN_EDGES = (0, 0.3, 0.5, 0.7, 0.85, _SURE, 1.01)
_SMALLEST_GROUP = 25
_RETYPINGS: dict[str, Callable[[str], str]] = {
    "as written": str,
    "without accents": lambda text: "".join(
        fold(c).upper() if c.isupper() else fold(c) for c in text
    ),
    "in capitals": str.upper,
}


class Graded(NamedTuple):
    exercise: Exercise
    solved: list[SolvedPart]
    outcome: Outcome

    @property
    def is_right(self) -> bool:
        return self.outcome.verdict is Verdict.AGREES

    @property
    def confidence(self) -> float:
        return self.outcome.confidence or 0

    @property
    def expression(self) -> Expression:
        return parse_expression(self.exercise.expression_text, self.exercise.text)


def read(bank: Path) -> list[Exercise]:
    with open_bank(bank, ReadOptions()) as opened:
        return list(opened.exercises)


def grade(model: Model, exercises: Sequence[Exercise]) -> list[Graded]:
    solvers = grading_solvers(None, model.bundle.manifest.solvers)
    solved = solve_texts(load_parser(), model, solvers, [exercise.text for exercise in exercises])
    rows = (
        Graded(exercise, parts, judge(exercise, parts, DEFAULT_THRESHOLD))
        for exercise, parts in zip(exercises, solved, strict=True)
    )
    return [row for row in rows if row.outcome.is_scored]


def audit(rows: Sequence[Graded]) -> tuple[float, float]:
    """With 5% of keys spoiled: the share of those flagged, and of flags that are right."""
    rng = random.Random(0)
    caught = false_alarms = 0
    for row in rows:
        spoiled = [write_number(spoil(row.expression, rng)) for _ in range(_SPOILINGS)]
        true, *wrong = (
            judge(
                replace(row.exercise, key_text=key, expression_text=""),
                row.solved,
                DEFAULT_THRESHOLD,
            ).verdict
            is Verdict.KEY_SUSPECT
            for key in (row.exercise.key_text, *spoiled)
        )
        false_alarms += true
        caught += sum(wrong)
    recall = caught / (_SPOILINGS * len(rows))
    right_flags = _SPOILED_SHARE * recall
    flags = right_flags + (1 - _SPOILED_SHARE) * false_alarms / len(rows)
    return recall, right_flags / flags if flags else 0


def accuracy(rows: Sequence[Graded]) -> str:
    """With its 95% Wilson interval."""
    if not rows:
        return "-"
    test = binomtest(sum(row.is_right for row in rows), len(rows))
    low, high = test.proportion_ci(method="wilson")
    return f"{test.statistic:.1%} ({low * 100:.0f}-{high * 100:.0f})"


def print_table(headings: Sequence[str], lines: Iterable[Sequence[object]]) -> None:
    for line in (headings, ["---"] * len(headings), *lines):
        print("|", " | ".join(map(str, line)), "|")
    print()


def print_banks(banks: Mapping[str, Sequence[Graded]]) -> None:
    lines = []
    for name, rows in banks.items():
        sure = [row for row in rows if row.confidence >= _SURE]
        shares = [f"{share:.0%}" for share in audit(rows)]
        covered = f"{len(sure) / len(rows):.0%}"
        lines.append([name, len(rows), accuracy(rows), covered, accuracy(sure), *shares])
    headings = "Bank,Problems,Right,Sure,Right when sure,Spoiled keys flagged,Flags right"
    print_table(headings.split(","), lines)


def print_groups(title: str, rows: Sequence[Graded], labels: Callable[[Graded], list[str]]) -> None:
    groups: defaultdict[str, list[Graded]] = defaultdict(list)
    for row in rows:
        for label in labels(row):
            groups[label].append(row)
    large = sorted(label for label, group in groups.items() if len(group) >= _SMALLEST_GROUP)
    print_table(
        [title, "Problems", "Right"], ([g, len(groups[g]), accuracy(groups[g])] for g in large)
    )


def print_solvers(model: Model, rows: Sequence[Graded]) -> None:
    """Each on every whole text, also where grading would not ask it."""
    documents = load_parser().parse([row.exercise.text for row in rows])
    lines = []
    for name in model.bundle.manifest.solvers:
        right = sum(
            p.expression is not None and evaluate(p.expression) == evaluate(row.expression)
            for p, row in zip(model.predict(name, documents), rows, strict=True)
        )
        lines.append([name, f"{right / len(rows):.1%}"])
    print_table(["Solver", "Right"], lines)


def reliability(rows: Sequence[Graded]) -> list[Bin]:
    bins = []
    for low, high in pairwise(_BIN_EDGES):
        if within := [row for row in rows if row.outcome.solver and low <= row.confidence < high]:
            confidence = sum(row.confidence for row in within) / len(within)
            bins.append(Bin(confidence, sum(row.is_right for row in within), len(within)))
    return bins


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("banks", nargs="+", type=Path)
    arguments.add_argument("--model", type=Path, default=BUNDLED_MODEL)
    arguments.add_argument("--chart", type=Path, help="where to draw the reliability chart")
    options = arguments.parse_args()
    model = Model(read_bundle(options.model))
    banks = {path.stem: grade(model, read(path)) for path in options.banks}
    rows = [row for bank in banks.values() for row in bank]
    print_banks(banks | {"all": rows})
    print_groups("Grade", rows, lambda row: row.exercise.extra.get("grade", "").split())
    print_groups("Operations", rows, lambda row: [str(len(set(operations(row.expression))))])
    print_groups("Kind", rows, lambda row: row.exercise.extra.get("tags", "").split())
    print_solvers(model, rows)
    retyped = {
        name: grade(model, [replace(row.exercise, text=retype(row.exercise.text)) for row in rows])
        for name, retype in _RETYPINGS.items()
    }
    print_table(["Text", "Right"], ([name, accuracy(graded)] for name, graded in retyped.items()))
    if options.chart:
        options.chart.write_text(draw_reliability(reliability(rows)), encoding="utf-8")


if __name__ == "__main__":
    main()

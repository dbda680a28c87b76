"""Grades exercises of every form twice, with a right key and with a wrong one.

python -m bench.forms BANK.csv... [--errors] [--form NAME]

A bank has the columns `form`, `text`, `key`, `wrong_key` and `fault`.
"""

import argparse
import csv
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from bench.accuracy import print_table
from slovka_core.exercise import Exercise
from slovka_core.grading.judging import judge
from slovka_core.grading.results import Outcome
from slovka_core.grading.suspicion import DEFAULT_THRESHOLD
from slovka_core.grading.verdicts import Verdict
from slovka_models.bundle import BUNDLED_MODEL, read_bundle
from slovka_models.model import Model
from slovka_models.parser import load_parser
from slovka_models.solvers import grading_solvers
from slovka_worker.stages.batch import solve_texts

_STORIES = ("story", "several")


class Trial(NamedTuple):
    row: dict[str, str]
    right: Outcome
    wrong: Outcome


_MEASURES: dict[str, Callable[[Trial], bool]] = {
    "Right key: agrees": lambda t: t.right.verdict is Verdict.AGREES,
    "accused": lambda t: t.right.verdict in (Verdict.INVALID, Verdict.KEY_SUSPECT),
    "Wrong key: suspect": lambda t: t.wrong.verdict is Verdict.KEY_SUSPECT,
    "agrees": lambda t: t.wrong.verdict is Verdict.AGREES,
}


def try_keys(rows: Sequence[dict[str, str]]) -> list[Trial]:
    model, texts = Model(read_bundle(BUNDLED_MODEL)), [row["text"] for row in rows]
    solved = solve_texts(load_parser(), model, grading_solvers(None), texts)
    return [
        Trial(
            row,
            judge(Exercise(1, "", row["text"], row["key"]), parts, DEFAULT_THRESHOLD),
            judge(Exercise(1, "", row["text"], row["wrong_key"]), parts, DEFAULT_THRESHOLD),
        )
        for row, parts in zip(rows, solved, strict=True)
    ]


def print_shares(title: str, groups: dict[str, list[Trial]]) -> None:
    print_table(
        [title, "Rows", *_MEASURES],
        (
            [name, len(own), *(f"{sum(map(m, own)) / len(own):.1%}" for m in _MEASURES.values())]
            for name, own in groups.items()
            if own
        ),
    )


def print_errors(trials: Sequence[Trial]) -> None:
    for row, right, wrong in trials:
        if right.verdict is not Verdict.AGREES:
            key, outcome = f"key {row['key']!r}", right
        elif wrong.verdict is not Verdict.KEY_SUSPECT:
            key, outcome = f"wrong key {row['wrong_key']!r}", wrong
        else:
            continue
        print(f"{row['form']}: {row['text']!r}")
        ours = f"{outcome.answer_text!r} by {outcome.solver}, {outcome.confidence}"
        print(f"    {key}: {outcome.verdict} {outcome.category or ''}; {ours}")


def _grouped(trials: Sequence[Trial], column: str) -> dict[str, list[Trial]]:
    names = Counter(trial.row[column] for trial in trials).most_common()
    return {name: [trial for trial in trials if trial.row[column] == name] for name, _ in names}


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("banks", nargs="+", type=Path)
    arguments.add_argument("--errors", action="store_true", help="list the rows that go wrong")
    arguments.add_argument("--form", action="append", help="only this form; may be repeated")
    options = arguments.parse_args()
    rows: list[dict[str, str]] = []
    for bank in options.banks:
        with bank.open(encoding="utf-8", newline="") as file:
            rows += csv.DictReader(file)
    trials = try_keys([row for row in rows if not options.form or row["form"] in options.form])
    if options.errors:
        print_errors(trials)
    others = [trial for trial in trials if trial.row["form"] not in _STORIES]
    totals = {"not story or several": others, "all": trials}
    print_shares("Form", _grouped(trials, "form") | totals)
    print_shares("Fault", _grouped(trials, "fault"))
    told = sum(trial.right.form == trial.row["form"] for trial in trials)
    print(f"The form is told as labelled in {told / len(trials):.0%} of the rows.")


if __name__ == "__main__":
    main()

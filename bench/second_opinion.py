"""Measures what a second opinion gains, on the server that the SLOVKA_LLM_* variables name.

python -m bench.second_opinion [EXERCISES.csv] [--rows 500] [--max-opinions N]

The file has the columns `text`, `key` and `wrong_key`. Without one, it takes the corpus's test
problems and spoils their keys. Each bank is graded with its right keys and with its wrong ones.
"""

import argparse
import csv
import os
import random
import tempfile
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from bench.banks import distinct_problems
from bench.installation import Installation
from bench.spoiling import spoil
from slovka_core.answers.expression_parser import parse_expression
from slovka_core.numbers import write_number

_PATIENCE_SECONDS = 24 * 3600
_FIGURES = {
    "Right keys confirmed": ("key", "agrees"),
    "Right keys called suspect": ("key", "key_suspect"),
    "Wrong keys found": ("wrong_key", "key_suspect"),
    "Wrong keys confirmed": ("wrong_key", "agrees"),
}
_COSTS = ("given", "missing", "requests", "input_tokens", "output_tokens")


class Gain(NamedTuple):
    figures: dict[str, tuple[int, int]]  # alone, and with the second opinion
    costs: dict[str, int]


def measure(slovka: Installation, rows: list[dict[str, str]], limit: int | None) -> Gain:
    cap = [] if limit is None else ["--max-opinions", limit]
    alone: dict[str, Any] = {}
    aided: dict[str, Any] = {}
    for column in ("key", "wrong_key"):
        bank = slovka.home / f"{column}.csv"
        with bank.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(
                [("text", "answer"), *((r["text"], r[column]) for r in rows)]
            )
        alone[column] = slovka.json("grade", bank)
        aided[column] = slovka.json(
            "grade", bank, "--second-opinion", *cap, seconds=_PATIENCE_SECONDS
        )
    figures = {
        name: (alone[column]["verdicts"].get(verdict, 0), aided[column]["verdicts"].get(verdict, 0))
        for name, (column, verdict) in _FIGURES.items()
    }
    costs = {name: sum(run["second_opinion"][name] for run in aided.values()) for name in _COSTS}
    return Gain(figures, costs)


def _spoiled_problems(count: int) -> list[dict[str, str]]:
    rng = random.Random(0)
    return [
        {"text": text, "key": key, "wrong_key": write_number(spoil(parse_expression(made), rng))}
        for text, key, made in islice(distinct_problems(), count)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exercises", nargs="?", type=Path)
    parser.add_argument("--rows", type=int, default=500)
    parser.add_argument("--max-opinions", type=int, help="for the right keys, and for the wrong")
    options = parser.parse_args()
    if options.exercises:
        with options.exercises.open(encoding="utf-8-sig", newline="") as file:
            rows = list(islice(csv.DictReader(file), options.rows))
    else:
        rows = _spoiled_problems(options.rows)
    with tempfile.TemporaryDirectory() as home, Installation(Path(home)) as slovka:
        slovka.environment |= {k: v for k, v in os.environ.items() if k.startswith("SLOVKA_LLM_")}
        figures, costs = measure(slovka, rows, options.max_opinions)
    print(f"| Of {len(rows):,} | Alone | With {os.environ['SLOVKA_LLM_MODEL']} | Gain |")
    print("| --- | ---: | ---: | ---: |")
    for name, (alone, aided) in figures.items():
        print(f"| {name} | {alone:,} | {aided:,} | {aided - alone:+,} |")
    print("\n" + ", ".join(f"{name.replace('_', ' ')}: {n:,}" for name, n in costs.items()))


if __name__ == "__main__":
    main()

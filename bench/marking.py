"""Times `slovka mark` on a million answers: 25,000 pupils, 40 each, from a bank of 20,000.

python -m bench.marking [ANSWERS]
"""

import csv
import random
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.banks import distinct_problems
from bench.installation import Installation
from bench.reports import store_made_up_run, time_command

_PROBLEMS = 20_000
_TEST_LENGTH = 40


def made_up_answers(count: int) -> Iterator[tuple[str, int, str]]:
    """A third are wrong, and a quarter are more than a bare number."""
    keys = [(key, expression) for _, key, expression in islice(distinct_problems(), _PROBLEMS)]
    chance = random.Random(0)
    for number in range(count):
        index = number % _PROBLEMS
        key, expression = keys[index]
        value = key if chance.random() < 2 / 3 else str(chance.randrange(1000))
        forms = [value, f"{value} Kč", f"{expression} = {value}", f"Je jich {value}.", "", "nevím"]
        [written] = chance.choices(forms, weights=[70, 10, 8, 7, 4, 1])
        yield f"Žák {number // _TEST_LENGTH + 1}", index + 1, written


def main(count: int = 1_000_000) -> None:
    with TemporaryDirectory() as scratch, Installation(Path(scratch)) as slovka:
        store_made_up_run(slovka.database, _PROBLEMS)
        sheet = slovka.home / "answers.csv"
        with sheet.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["pupil", "id", "answer"])
            writer.writerows(made_up_answers(count))
        for name in ("marks.jsonl", "marks.xlsx"):
            files = ("--out", slovka.home / name, "--report", slovka.home / "class.html")
            label = f"{count:,} answers to {name} and a report"
            time_command(slovka, label, "mark", sheet, "--bank", "bank", *files)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

"""Reads and validates a bank without solving it, and without touching the user's database."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from slovka_core.exercise import Exercise
from slovka_core.grading.validation import Checked, Fault, check
from slovka_core.grading.verdicts import Category
from slovka_core.messages import message
from slovka_db.banks.problems import Problem, stream_problems
from slovka_db.banks.versions import import_bank
from slovka_db.database import Database
from slovka_producer.readers import Bank, ReadOptions, open_bank

_SAMPLES = 3


class FaultyRow(NamedTuple):
    exercise: Exercise
    fault: Fault


@dataclass(slots=True)
class BankCheck:
    bank: Bank  # read to its end
    total: int = 0  # of those checked
    unchecked: int = 0
    with_key: int = 0
    categories: Counter[Category] = field(default_factory=Counter)
    faulty: list[FaultyRow] = field(default_factory=list)  # the first ones; all are counted
    samples: list[tuple[Exercise, Checked]] = field(default_factory=list)  # the first sound rows


def check_bank(
    paths: Sequence[Path], options: ReadOptions, max_listed: int, max_checked: int | None = None
) -> BankCheck:
    """Rows past `max_checked` are only read and counted, which is far quicker."""
    with open_bank(paths, options) as bank:
        found = BankCheck(bank)
        for exercise, duplicate in _as_imported(bank, max_checked):
            checked = check(exercise)
            found.total += 1
            found.with_key += bool(checked.pieces)
            if fault := checked.fault or duplicate:
                found.categories[fault.category] += 1
                if len(found.faulty) < max_listed:
                    found.faulty.append(FaultyRow(exercise, fault))
            elif len(found.samples) < _SAMPLES:
                found.samples.append((exercise, checked))
        found.unchecked = sum(1 for _ in bank.exercises)
    if not found.total:
        bank.notes.append(message("files.no_problems"))
    return found


def _as_imported(bank: Bank, limit: int | None) -> Iterator[Problem]:
    """Through a throw-away database, so that duplicates are found exactly as in grading."""
    if (first := next(bank.exercises, None)) is None:
        return
    with (
        TemporaryDirectory(prefix="slovka-check-") as folder,
        Database(f"sqlite:///{folder}/check.db") as database,
    ):
        database.migrate()
        exercises = islice(chain([first], bank.exercises), limit)
        version = import_bank(database, "checked", "", bank.columns, exercises)
        yield from stream_problems(database, version.id)

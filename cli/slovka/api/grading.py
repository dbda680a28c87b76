"""Grading a bank from Python."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from slovka.api.deliverables import Deliverables
from slovka_core.grading.results import Run, RunState
from slovka_core.messages import Language
from slovka_core.settings import Settings, load_settings
from slovka_db.database import open_database
from slovka_db.runs.lifecycle import get_run, tally
from slovka_producer.following import head_start, see_through
from slovka_producer.readers import ReadOptions
from slovka_producer.submitting import Submission, submit
from slovka_reports.exports.run import stream_records

_log = logging.getLogger("slovka")


@dataclass(frozen=True)
class Summary:
    """A run that has ended. The fields mean what they do in `slovka grade --json`."""

    run: int
    state: str
    total: int
    done: int
    verdicts: dict[str, int]
    categories: dict[str, int]
    accuracy: float | None
    second_opinion: dict[str, Any] | None
    _settings: Settings = field(repr=False, compare=False)

    def results(self) -> Iterator[dict[str, Any]]:
        """Streams what a `.jsonl` export holds, in input order."""
        with open_database(self._settings) as database:
            yield from stream_records(database, get_run(database, self.run))


class _Logged:
    def progress(self, run: Run) -> None:
        _log.debug("run %d: %d/%d", run.id, run.done, run.total)

    def warn(self, message: str) -> None:
        _log.warning("%s", message)


def grade(
    bank: str | PathLike[str] | Sequence[str | PathLike[str]],
    *,
    name: str | None = None,
    model: str | PathLike[str] | None = None,
    solvers: Sequence[str] | None = None,
    out: str | PathLike[str] | None = None,
    report: str | PathLike[str] | None = None,
    lang: str | None = None,
    cache: bool = True,
    reading: ReadOptions | None = None,
    second_opinion: bool = False,
    max_opinions: int | None = None,
) -> Summary:
    """Does what `slovka grade` does, and waits for the end. Raises `SlovkaError`."""
    files = Deliverables(
        Path(out) if out else None,
        Path(report) if report else None,
        Language(lang) if lang else None,
    )
    paths = [Path(bank)] if isinstance(bank, str | PathLike) else [Path(one) for one in bank]
    for path in paths:
        files.check(path)
    submission = Submission(
        paths,
        name,
        reading or ReadOptions(),
        fspath(model) if model else None,
        solvers,
        cache,
        second_opinion=second_opinion,
        max_opinions=max_opinions,
    )
    settings = load_settings()
    observer = _Logged()
    with head_start(settings) as spares, open_database(settings) as database:
        run, notes = submit(database, settings, submission)
        for note in notes:
            observer.warn(str(note))
        run = see_through(database, settings, run, observer, spares)
        if run.state is RunState.DONE:
            files.write(database, run)
        counts = tally(database, run.id)
    return Summary(
        run=run.id,
        state=run.state.value,
        total=run.total,
        done=run.done,
        verdicts=counts.verdicts,
        categories=counts.categories,
        accuracy=counts.accuracy(),
        second_opinion=run.second_opinion.fields() if run.second_opinion else None,
        _settings=settings,
    )

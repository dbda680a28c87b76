"""Imports a bank and starts its run."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from slovka_core.errors import SlovkaError
from slovka_core.exercise import Exercise
from slovka_core.grading.results import Run, SecondOpinion
from slovka_core.messages import Message
from slovka_core.settings import Settings
from slovka_db.banks.notes import store_notes
from slovka_db.banks.versions import import_bank
from slovka_db.database import Database
from slovka_db.known_files import remember_input
from slovka_producer.edits import noting_edits
from slovka_producer.readers import ReadOptions, open_bank
from slovka_producer.readers.files import bank_location, bank_name
from slovka_worker.models import resolve_model
from slovka_worker.queue.broker import check_broker, find_broker, require_broker
from slovka_worker.runs import pin, restart_run, start_run

_REPORT_EVERY = 5000


@dataclass(frozen=True)
class Submission:
    source: Path | Sequence[Path]  # files or folders
    name: str | None = None
    reading: ReadOptions = field(default_factory=ReadOptions)
    model: str | None = None
    solvers: Sequence[str] | None = None
    use_cache: bool = True
    detach: bool = False
    second_opinion: bool = False
    max_opinions: int | None = None


def submit(
    database: Database,
    settings: Settings,
    submission: Submission,
    on_read: Callable[[int], None] = lambda _: None,
) -> tuple[Run, list[Message]]:
    """The new run, and the reader's notes. All that can be refused is refused before the import."""
    source = submission.source
    location = bank_location(source)
    broker = _broker(settings, submission.detach)
    opinion = _second_opinion(database, settings, submission, queued=broker is not None)
    with open_bank(source, submission.reading) as bank:
        bundle = resolve_model(database, submission.model)
        spec = pin(database, settings, bundle, submission.solvers, submission.use_cache)
        spec = replace(spec, second_opinion=opinion)
        exercises = _counted(noting_edits(bank.exercises, bank.columns, bank.notes), on_read)
        name = submission.name or bank_name(source)
        version = import_bank(database, name, str(location), bank.columns, exercises)
    store_notes(database, version.id, bank.notes + bank.skipped)
    for file in {origin.file for origin in bank.origins}:
        remember_input(database, location / file)
    run = start_run(database, settings, version, spec, queued=broker is not None)
    _wake_workers(database, settings, broker)
    return run, bank.notes


def resubmit(database: Database, settings: Settings, run_id: int, detach: bool) -> Run:
    broker = _broker(settings, detach)
    run = restart_run(database, settings, run_id, queued=broker is not None)
    _wake_workers(database, settings, broker)
    return run


def _second_opinion(
    database: Database, settings: Settings, submission: Submission, queued: bool
) -> SecondOpinion | None:
    limit = submission.max_opinions
    if limit is not None and (limit < 0 or not submission.second_opinion):
        raise SlovkaError("--max-opinions takes a count of rows, and needs --second-opinion.")
    if not submission.second_opinion:
        return None
    from slovka_worker.opinions.pinning import pin_opinion

    return pin_opinion(database, settings, limit, queued)


def _broker(settings: Settings, detach: bool) -> str | None:
    if detach:
        return require_broker(settings, "--detach")
    if url := find_broker(settings):
        check_broker(url)
    return url


def _wake_workers(database: Database, settings: Settings, broker: str | None) -> None:
    if broker is None:
        return
    # Celery is slow to import.
    from slovka_worker.queue.app import create_app
    from slovka_worker.queue.dispatch import OUTAGES, fill

    with create_app(broker) as app, suppress(*OUTAGES):  # their next heartbeat does the same
        fill(app, database, settings)


def _counted(exercises: Iterator[Exercise], on_read: Callable[[int], None]) -> Iterator[Exercise]:
    for count, exercise in enumerate(exercises, 1):
        if count % _REPORT_EVERY == 0:
            on_read(count)
        yield exercise

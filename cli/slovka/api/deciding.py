"""Deciding about a bank's rows. Every refusal is a `SlovkaError` that can speak Czech."""

import getpass
import time
from dataclasses import dataclass
from functools import reduce

from slovka_core.decisions.decision import EditorDecision, Reviewed, Ruling
from slovka_core.decisions.exported import home_of
from slovka_core.decisions.restyling import corrected_key, suggested_key
from slovka_core.errors import SlovkaError
from slovka_core.exercise import Exercise
from slovka_core.messages import Message, message
from slovka_db.banks.versions import BankVersion, latest_versions
from slovka_db.database import Database
from slovka_db.decisions.doubtful import latest_run, read_rows
from slovka_db.decisions.records import decisions_by_position, rows_with_id, store_decisions
from slovka_db.runs.lifecycle import get_run

MAX_NOTE_LENGTH = 2000
_NAMED = 10


@dataclass(frozen=True)
class Intent:
    """What an editor asks for. A correction without a key accepts Slovka's answer."""

    ruling: Ruling | None  # None takes the row's decision back
    key: str | None = None
    note: str = ""


@dataclass(frozen=True)
class Address:
    """The rest settles an id that stands in several places."""

    id: str
    sheet: str | None = None
    file: str | None = None
    row: int | None = None


def find_bank(database: Database, name: str) -> BankVersion:
    """Its latest version."""
    versions = {version.bank: version for version in latest_versions(database)}
    if name not in versions:
        raise refusal("no_bank", bank=name, known=", ".join(list(versions)[:_NAMED]) or "–")
    return versions[name]


def find_row(database: Database, version: BankVersion, address: Address) -> Reviewed:
    """With its outcome in the version's latest run."""
    namesakes = rows_with_id(database, version.id, _storable(address.id.strip()))
    if not namesakes:
        raise refusal("unknown_id", bank=version.bank, id=address.id)
    found = {at: row for at, row in namesakes.items() if _stands_at(row, address)}
    if not found:
        raise refusal("id_elsewhere", id=address.id, places=_places(list(namesakes.values())))
    if len(rows := list(found.values())) > 1:
        raise refusal("repeated_id", id=address.id, places=_places(rows), option=_settled_by(rows))
    return reviewed_rows(database, version, found)[0]


def reviewed_rows(
    database: Database, version: BankVersion, exercises: dict[int, Exercise]
) -> list[Reviewed]:
    """Adds outcomes and decisions to exercises, which are given by their position."""
    if run_id := latest_run(database, version.id):
        return list(read_rows(database, get_run(database, run_id), list(exercises)))
    decided = decisions_by_position(database, version.id)
    return [Reviewed(at, exercise, None, decided.get(at)) for at, exercise in exercises.items()]


def decide(database: Database, version_id: int, row: Reviewed, intent: Intent) -> Reviewed:
    """Saves the decision at once, and returns the row with it."""
    decision = decision_for(row, intent)
    store_decisions(database, version_id, [(row.exercise, decision)])
    return row._replace(decision=decision)


def decision_for(row: Reviewed, intent: Intent) -> EditorDecision | None:
    """Checks the intent, and saves nothing."""
    if intent.ruling is None:
        return None
    note = intent.note.strip()
    if len(note) > MAX_NOTE_LENGTH or _storable(note) != note:
        raise refusal("bad_note", limit=MAX_NOTE_LENGTH)
    key = _right_key(row, intent.key) if intent.ruling is Ruling.CORRECTED else None
    return EditorDecision(intent.ruling, _author(), time.time(), key, note)


def refusal(name: str, /, **values: str | int | Message) -> SlovkaError:
    return SlovkaError(message(f"decisions.{name}", **values))


def _right_key(row: Reviewed, typed: str | None) -> str:
    _, exercise, outcome, _ = row
    if exercise.unreadable:
        raise refusal("unreadable_row")
    if typed is not None:
        key = corrected_key(exercise, typed, outcome)
    elif not (outcome and (key := suggested_key(exercise, outcome) or "")):
        raise refusal("no_answer")
    if key == exercise.key_text.strip():
        raise refusal("same_key", key=key)
    return key


def _author() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "unknown"


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode().replace("\0", "?")


def _stands_at(exercise: Exercise, address: Address) -> bool:
    def is_among(wanted: str | None, *names: str) -> bool:
        return wanted is None or wanted.strip().lower() in (name.strip().lower() for name in names)

    file, sheet = home_of(exercise.extra)
    return (
        is_among(address.sheet, exercise.sheet, sheet)
        and is_among(address.file, exercise.file, file)
        and address.row in (None, exercise.row)
    )


def _settled_by(rows: list[Exercise]) -> str:
    if len({row.file for row in rows}) > 1:
        return "--file"
    return "--sheet" if len({row.sheet for row in rows}) > 1 else "--row"


def _places(rows: list[Exercise]) -> Message:
    places = (row.place for row in rows[:_NAMED])
    return reduce(lambda a, b: message("decisions.and_next", first=a, rest=b), places)

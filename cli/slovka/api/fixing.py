"""Writes a bank's file again with the keys that an editor has corrected."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from slovka.api.deciding import find_bank, refusal
from slovka_core.decisions.decision import subject_of
from slovka_core.decisions.restyling import says_the_same
from slovka_core.exercise import Exercise
from slovka_core.messages import Message, message
from slovka_db.database import Database
from slovka_db.decisions.records import Recorded, recorded_decisions
from slovka_db.known_files import is_as_written, remember_written, was_input
from slovka_producer.readers import ReadOptions, open_bank
from slovka_producer.readers.files import bank_name
from slovka_producer.writers import WRITABLE, KeyChange, rewrite
from slovka_reports.files import replacing


class Correction(NamedTuple):
    exercise: Exercise  # with its old key
    key: str
    remark: Message | None = None  # why it was left, or what else to look at


class Fixed(NamedTuple):
    bank: str
    changed: list[Correction]
    left: list[Correction]
    unwritable: Message | None = None  # why there is no new file; every correction is then left


def fix_file(
    database: Database, source: Path, target: Path, name: str | None, reading: ReadOptions
) -> Fixed:
    """The source is only read. Without corrections, the target is its copy."""
    if source.is_dir():
        raise refusal("several_files")
    with open_bank(source, reading) as bank:
        version = find_bank(database, name or bank_name(source))
        recorded = _about_file(recorded_decisions(database, version.id), source)
        changes, unmet = _match(bank.exercises, recorded)
    sheets = {origin.sheet for origin in bank.origins}
    lapsed = [one for one in unmet if not reading.sheet or one.exercise.sheet in sheets]
    if (kind := bank.origins[0].format) not in WRITABLE:
        by_hand = [Correction(exercise, key) for _, exercise, key in changes]
        why = message("decisions.unwritable_format", format=kind.upper())
        return Fixed(version.bank, [], by_hand + lapsed, why)
    _check_target(database, source, target)
    with replacing(target) as draft:
        written, left = rewrite(source, draft, reading, bank.origins, changes)
    remember_written(database, target)
    return Fixed(
        version.bank,
        [_made(exercise, written[at]) for at, exercise, _ in changes if at in written],
        [Correction(exercise, key, left[at]) for at, exercise, key in changes if at in left]
        + lapsed,
    )


def _check_target(database: Database, source: Path, target: Path) -> None:
    if target.exists() and target.samefile(source):
        raise refusal("same_file", path=str(target))
    if target.suffix.lower() != source.suffix.lower():
        raise refusal("other_extension", extension=source.suffix)
    if not target.exists() or (target.is_file() and not target.stat().st_size):
        return
    if not target.is_file() or was_input(database, target) or not is_as_written(database, target):
        raise refusal("target_exists", path=str(target))


def _about_file(recorded: list[Recorded], source: Path) -> list[Recorded]:
    """In a bank of several files, decisions name theirs, while a file read alone has no name."""
    found = []
    for one in recorded:
        if not (file := one.exercise.file):
            found.append(one)
        elif source.absolute().as_posix().endswith(f"/{file}"):
            only_for = one.subject.only_for.removeprefix(file)
            subject = one.subject._replace(only_for=only_for)
            found.append(one._replace(subject=subject, exercise=replace(one.exercise, file="")))
        else:
            found.append(one._replace(is_recent=False))  # its twin may be here, but need not
    return found


def _match(
    exercises: Iterable[Exercise], recorded: list[Recorded]
) -> tuple[list[KeyChange], list[Correction]]:
    """The corrections that hold in the file, and those whose row has changed or gone."""
    decided = {one.subject: one.decision for one in recorded}
    unmet = {one.subject: one for one in recorded if one.decision.key and one.is_recent}
    texts = {subject.text_hash for subject in unmet}
    ids = {(one.exercise.sheet, one.exercise.id) for one in unmet.values()}
    by_text, by_id = defaultdict(list), defaultdict(list)
    changes = []
    for position, exercise in enumerate(exercises):
        subject = subject_of(exercise)
        unmet.pop(subject, None)
        if (decision := decided.get(subject)) and decision.key:
            changes.append(KeyChange(position, exercise, decision.key))
        if subject.text_hash in texts and not subject.only_for:
            by_text[subject.text_hash].append(exercise)
        if (exercise.sheet, exercise.id) in ids:
            by_id[exercise.sheet, exercise.id].append(exercise)

    def lapsed() -> Iterator[Correction]:
        for subject, old, decision, _ in unmet.values():
            key, rows = decision.key or "", by_text[subject.text_hash] or by_id[old.sheet, old.id]
            if not rows:
                yield Correction(old, key, message("decisions.row_gone"))
            elif not any(says_the_same(row, key) for row in rows):
                now = replace(rows[0], key_text=old.key_text)
                yield Correction(now, key, message("decisions.row_changed"))

    return changes, list(lapsed())


def _made(old: Exercise, new: Exercise) -> Correction:
    stale = [key for key in new.other_keys if key in old.other_keys]
    remark = message("decisions.still_accepted", keys=", ".join(stale)) if stale else None
    return Correction(old, new.key_text, remark)

"""Takes the decisions that an editor has typed into an exported workbook or CSV file."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from slovka.api.deciding import (
    Address,
    Intent,
    decision_for,
    find_row,
    refusal,
    reviewed_rows,
)
from slovka_core.decisions.decision import EditorDecision, Reviewed, Ruling, Subject, subject_of
from slovka_core.decisions.exported import subject_checksum
from slovka_core.decisions.restyling import says_the_same
from slovka_core.errors import SlovkaError
from slovka_core.exercise import Exercise
from slovka_core.messages import Message, message
from slovka_db.banks.problems import stream_problems
from slovka_db.banks.versions import BankVersion
from slovka_db.database import Database
from slovka_db.decisions.records import store_decisions
from slovka_producer.edits import ExportRow, read_edits
from slovka_producer.readers import ReadOptions

_RULINGS = {ruling.value: ruling for ruling in Ruling} | {"keep": Ruling.KEPT}
_KEY_CELLS = ("corrected_key", "key", "answer")


class Collected(NamedTuple):
    taken: list[Reviewed]  # each with its new decision, or with none if that was taken back
    refused: list[Message]  # each names its row of the table


def collect_decisions(
    database: Database, version: BankVersion, path: Path, reading: ReadOptions
) -> Collected:
    """Only what was edited since the export counts, so an old export undoes no newer decision."""
    edits = read_edits(path, reading)
    bank = _rows_by_checksum(database, version, edits)
    settled: dict[Subject, tuple[ExportRow, Reviewed, EditorDecision | None]] = {}
    refused = []
    for edit in edits:
        try:
            row = _find(database, version, bank, edit)
            decision = _decision(row, edit)
            twin, _, earlier = settled.setdefault(subject_of(row.exercise), (edit, row, decision))
            if _gist(earlier)[:2] != _gist(decision)[:2]:
                raise refusal("rival_twin", place=twin.row.place)
        except SlovkaError as error:
            refused.append(message("decisions.at", place=edit.row.place, cause=error.args[0]))
    taken = [
        row._replace(decision=decision)
        for _, row, decision in settled.values()
        if _gist(decision) != _gist(row.decision)
    ]
    store_decisions(database, version.id, [(row.exercise, row.decision) for row in taken])
    return Collected(taken, refused)


def _rows_by_checksum(
    database: Database, version: BankVersion, edits: list[ExportRow]
) -> dict[str, dict[int, Exercise]]:
    found: dict[str, dict[int, Exercise]] = defaultdict(dict)
    if wanted := {edit.seal.subject for edit in edits if edit.seal}:
        for position, (exercise, _) in enumerate(stream_problems(database, version.id)):
            if (checksum := subject_checksum(exercise)) in wanted:
                found[checksum][position] = exercise
    return found


def _find(
    database: Database, version: BankVersion, bank: dict[str, dict[int, Exercise]], edit: ExportRow
) -> Reviewed:
    if edit.row.unreadable:
        raise SlovkaError(edit.row.unreadable)
    file, sheet = edit.home
    if edit.seal is None:
        row = find_row(database, version, Address(edit.row.id, sheet or None, file or None))
        if subject_of(row.exercise).text_hash != subject_of(edit.row).text_hash:
            raise refusal("changed_since_export")
        return row
    twins = bank[edit.seal.subject]
    own = [at for at, e in twins.items() if (e.id, e.sheet, e.file) == (edit.row.id, sheet, file)]
    moved = [at for at, e in twins.items() if len(twins) == 1 or not subject_of(e).only_for]
    if not (positions := own or moved):
        raise refusal("changed_since_export")
    return reviewed_rows(database, version, {positions[0]: twins[positions[0]]})[0]


def _decision(row: Reviewed, edit: ExportRow) -> EditorDecision | None:
    cells = edit.cells
    word = cells.decision.strip().lower()
    if word and word not in _RULINGS:
        raise refusal("unknown_ruling", word=word)
    ruling = _RULINGS.get(word)
    typed = list(_typed_keys(row, edit))
    if typed and ruling not in (None, Ruling.CORRECTED) and "decision" in edit.edited:
        raise refusal("ruling_and_key", word=word, key=typed[0])
    if not typed and ruling is not Ruling.CORRECTED:
        if ruling is None and "decision" not in edit.edited:
            if "decision_note" in edit.edited:
                raise refusal("note_alone")
            return row.decision
        return decision_for(row, Intent(ruling, note=cells.decision_note))
    keys: list[str | None] = [*typed] or [_untyped_key(row, edit)]
    made = [decision_for(row, Intent(Ruling.CORRECTED, key, cells.decision_note)) for key in keys]
    if len(set(map(_gist, made))) > 1:
        raise refusal("rival_keys", keys=", ".join(map(repr, typed)))
    return made[0]


def _typed_keys(row: Reviewed, edit: ExportRow) -> Iterator[str]:
    """Slovka's answer, overwritten with the key, is no correction."""
    for name in _KEY_CELLS:
        cell: str = getattr(edit.cells, name).strip()
        is_typed = cell and name in edit.edited and cell != row.exercise.key_text.strip()
        if is_typed and not (name == "answer" and says_the_same(row.exercise, cell)):
            yield cell
        elif cell and name == "answer" in edit.edited and not edit.cells.decision.strip():
            raise refusal("same_key", key=row.exercise.key_text)


def _untyped_key(row: Reviewed, edit: ExportRow) -> str | None:
    """An earlier correction, or else the answer that the editor saw; None if that still stands."""
    if earlier := edit.cells.corrected_key.strip():
        return earlier
    seen = edit.cells.answer.strip()
    is_current = row.outcome is not None and seen == row.outcome.answer_text
    return None if is_current else seen or None


def _gist(decision: EditorDecision | None) -> tuple[object, ...]:
    return (decision.ruling, decision.key, decision.note) if decision else ()

"""Storing decisions, and finding the rows that they hold for."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import sqlalchemy as sa

from slovka_core.decisions.decision import EditorDecision, Reviewed, Ruling, Subject, subject_of
from slovka_core.exercise import Exercise
from slovka_core.grading.results import Run
from slovka_db.banks.problems import select_problems
from slovka_db.database import Database
from slovka_db.runs.outcomes import stream_results
from slovka_db.schema import bank_versions, decisions, problems

_d, _p = decisions.c, problems.c
DECISION_COLUMNS = (_d.decision, _d.author, _d.decided_at, _d.corrected_key, _d.note)


class Recorded(NamedTuple):
    subject: Subject
    exercise: Exercise  # as it was then
    decision: EditorDecision
    is_recent: bool  # it holds in this version of the bank, or in the one before


def holds_in(version_id: int) -> sa.ColumnElement[bool]:
    """Joins `decisions` to the `problems` of that version, as `subject_of` and `results` do."""
    row = sa.func.coalesce(_p.file, "") + "/" + sa.func.coalesce(_p.sheet, "") + "/" + _p.id
    return sa.and_(
        _d.bank_id == _bank_of(version_id),
        _d.text_hash == _p.text_hash,
        _d.key_text == sa.func.coalesce(sa.func.nullif(_p.key_text, ""), _p.expression_text),
        (_d.only_for == "") | (_d.only_for == row),
    )


def store_decisions(
    database: Database, version_id: int, made: Iterable[tuple[Exercise, EditorDecision | None]]
) -> None:
    """All or none. Each replaces the row's earlier decision; None only takes that back."""
    with database.exclusive() as connection:
        bank_id = connection.scalar(sa.select(_bank_of(version_id)))
        for exercise, decision in made:
            subject = {"bank_id": bank_id, **subject_of(exercise)._asdict()}
            connection.execute(sa.delete(decisions).filter_by(**subject))
            if decision:
                connection.execute(sa.insert(decisions), subject | _cells(exercise, decision))


def decisions_by_position(database: Database, version_id: int) -> dict[int, EditorDecision]:
    query = sa.select(_p.position, *DECISION_COLUMNS).where(_p.version_id == version_id)
    with database.read() as connection:
        if not _has_decisions(connection, version_id):
            return {}
        rows = connection.execute(query.join_from(problems, decisions, holds_in(version_id)))
        return {position: to_decision(*cells) for position, *cells in rows}


def recorded_decisions(database: Database, version_id: int) -> list[Recorded]:
    """All those of the version's bank, lapsed ones included, the oldest first."""
    version = bank_versions.c
    last_two = (
        sa.select(version.id)
        .where(version.bank_id == _bank_of(version_id), version.id <= version_id)
        .order_by(version.number.desc())
        .limit(2)
    )
    held = sa.select(_d.id).join_from(problems, decisions, holds_in(version_id))
    is_recent = _d.id.in_(held.where(_p.version_id.in_(last_two)).correlate(None))
    query = sa.select(decisions, is_recent.label("is_recent"))
    query = query.where(_d.bank_id == _bank_of(version_id)).order_by(_d.id)
    with database.read() as connection:
        return list(map(_recorded, connection.execute(query)))


def _has_decisions(connection: sa.Connection, version_id: int) -> bool:
    return bool(connection.scalar(sa.select(sa.exists().where(_d.bank_id == _bank_of(version_id)))))


def stream_reviewed(database: Database, run: Run) -> Iterator[Reviewed]:
    """Every problem of the run's bank, in input order."""
    decided = decisions_by_position(database, run.version_id)
    for position, (exercise, outcome) in enumerate(stream_results(database, run)):
        yield Reviewed(position, exercise, outcome, decided.get(position))


def rows_with_id(database: Database, version_id: int, id_: str) -> dict[int, Exercise]:
    """By their position."""
    query = sa.select(_p.position).where(_p.version_id == version_id, _p.id == id_)
    with database.read() as connection:
        return {
            at: select_problems(connection, version_id, range(at, at + 1))[0].exercise
            for at in connection.scalars(query.order_by(_p.position)).all()
        }


def to_decision(ruling: str, author: str, at: float, key: str | None, note: str) -> EditorDecision:
    return EditorDecision(Ruling(ruling), author, at, key, note)


def _bank_of(version_id: int) -> sa.ScalarSelect[int]:
    version = bank_versions.alias().c
    return sa.select(version.bank_id).where(version.id == version_id).scalar_subquery()


def _cells(exercise: Exercise, decision: EditorDecision) -> dict[str, object]:
    return {
        "exercise_id": exercise.id,
        "file": exercise.file,
        "sheet": exercise.sheet,
        "row": exercise.row,
        "text": exercise.text,
        "decision": decision.ruling.value,
        "corrected_key": decision.key,
        "note": decision.note,
        "author": decision.author,
        "decided_at": decision.decided_at,
    }


def _recorded(row: sa.Row[Any]) -> Recorded:
    return Recorded(
        Subject(row.text_hash, row.key_text, row.only_for),
        Exercise(row.row, row.exercise_id, row.text, row.key_text, sheet=row.sheet, file=row.file),
        to_decision(row.decision, row.author, row.decided_at, row.corrected_key, row.note),
        bool(row.is_recent),
    )

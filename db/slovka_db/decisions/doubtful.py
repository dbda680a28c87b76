"""A run's doubtful rows with their decisions: counted, paged, and told from last version's."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import sqlalchemy as sa

from slovka_core.decisions.decision import TO_FIX, Reviewed, Ruling
from slovka_core.grading.predictions import EXACT
from slovka_core.grading.results import Run, RunState
from slovka_core.grading.verdicts import Verdict
from slovka_db.banks.problems import select_problems
from slovka_db.database import Database
from slovka_db.decisions.records import DECISION_COLUMNS, holds_in, to_decision
from slovka_db.runs.outcomes import OUTCOME_COLUMNS, to_outcome
from slovka_db.schema import IS_DOUBTFUL, bank_versions, banks, decisions, outcomes, problems, runs

_BATCH = 500
_o, _p, _d = outcomes.c, problems.c, decisions.c
_LIKELIEST_FIRST = (
    sa.case({Verdict.KEY_SUSPECT.value: 0, Verdict.INVALID.value: 1}, value=_o.verdict, else_=2),
    sa.func.coalesce(_o.suspicion, 0).desc(),
    sa.case((_o.solver == EXACT, 0), else_=1),
    _o.position,
)


@dataclass(frozen=True)
class Doubts:
    """Which rows are meant. Decided ones keep their place in the order, so pages stand still."""

    verdicts: Collection[Verdict] = TO_FIX  # `disagrees` may be added
    only_undecided: bool = False
    only_new: bool = False  # see `previous_run`


class DoubtCount(NamedTuple):
    undecided: int
    decided: Counter[Ruling]

    @property
    def total(self) -> int:
        return self.undecided + self.decided.total()

    @property
    def standing(self) -> int:
        """A corrected row is still wrong in the file."""
        return self.total - self.decided[Ruling.KEPT]


def count_doubtful(database: Database, run: Run, doubts: Doubts) -> DoubtCount:
    with database.read() as connection:
        query = _doubtful(connection, run, doubts, _d.decision, sa.func.count().label("size"))
        counts = {row.decision: row.size for row in connection.execute(query.group_by(_d.decision))}
    undecided = counts.pop(None, 0)
    return DoubtCount(undecided, Counter({Ruling(ruling): n for ruling, n in counts.items()}))


def page_doubtful(
    database: Database, run: Run, doubts: Doubts, offset: int, limit: int
) -> list[Reviewed]:
    """Suspect keys, the certain ones first; then faulty rows; then those that merely differ."""
    with database.read() as connection:
        query = _doubtful(connection, run, doubts, _o.position).order_by(*_LIKELIEST_FIRST)
        positions = connection.scalars(query.offset(offset).limit(limit)).all()
        return _select_rows(connection, run, positions)


def next_undecided(database: Database, run: Run, doubts: Doubts, start: int = 0) -> int | None:
    """The offset of the first undecided row from `start` on, or else of the first before it."""
    offset = (sa.func.row_number().over(order_by=_LIKELIEST_FIRST) - 1).label("at")
    with database.read() as connection:
        rows = _doubtful(connection, run, doubts, offset, _d.decision).subquery().c
        query = sa.select(rows.at).where(rows.decision.is_(None))
        return _first(connection, query.order_by(rows.at < start, rows.at))


def read_rows(database: Database, run: Run, positions: Sequence[int]) -> Iterator[Reviewed]:
    """Any rows of the run, doubtful or not, in the order given."""
    for start in range(0, len(positions), _BATCH):
        with database.read() as connection:
            rows = _select_rows(connection, run, positions[start : start + _BATCH])
        yield from rows


def new_positions(database: Database, run: Run, doubts: Doubts) -> set[int]:
    """Those whose text and key `previous_run` did not doubt. Without such a run, all."""
    new = Doubts(doubts.verdicts, doubts.only_undecided, only_new=True)
    with database.read() as connection:
        return set(connection.scalars(_doubtful(connection, run, new, _o.position)))


def previous_run(database: Database, run: Run) -> int | None:
    """The newest finished run of the latest earlier version that has one."""
    with database.read() as connection:
        return _previous_run(connection, run)


def latest_run(database: Database, version_id: int) -> int | None:
    """The newest of those that got the furthest."""
    query = sa.select(runs.c.id).where(runs.c.version_id == version_id)
    with database.read() as connection:
        return _first(connection, query.order_by(runs.c.done.desc(), runs.c.id.desc()))


def _previous_run(connection: sa.Connection, run: Run) -> int | None:
    return _first(
        connection,
        sa.select(runs.c.id)
        .select_from(runs.join(bank_versions).join(banks))
        .where(banks.c.name == run.bank, bank_versions.c.number < run.version)
        .where(runs.c.state == RunState.DONE.value)
        .order_by(bank_versions.c.number.desc(), runs.c.id.desc()),
    )


def _first(connection: sa.Connection, numbers: sa.Select[Any]) -> int | None:
    found: int | None = connection.scalar(numbers.limit(1))
    return found


def _raised(run_id: int, verdicts: Collection[Verdict], *columns: Any) -> sa.Select[Any]:
    version = sa.select(runs.c.version_id).where(runs.c.id == run_id).scalar_subquery()
    return (
        sa.select(*columns)
        .join_from(outcomes, problems, (_p.version_id == version) & (_p.position == _o.position))
        .where(_o.run_id == run_id, IS_DOUBTFUL, _o.verdict.in_([v.value for v in verdicts]))
    )


def _doubtful(connection: sa.Connection, run: Run, doubts: Doubts, *columns: Any) -> sa.Select[Any]:
    query = _raised(run.id, doubts.verdicts, *columns)
    query = query.outerjoin(decisions, holds_in(run.version_id))
    if doubts.only_undecided:
        query = query.where(_d.id.is_(None))
    if doubts.only_new and (previous := _previous_run(connection, run)):
        # Both databases do this in linear time, which is not so of an outer join or NOT IN.
        subject = sa.cast(_p.text_hash, sa.Text) + "/" + _p.key_text
        now, then = (
            _raised(run_id, doubts.verdicts, subject).correlate(None)
            for run_id in (run.id, previous)
        )
        query = query.where(subject.in_(sa.except_(now, then)))
    return query


def _select_rows(connection: sa.Connection, run: Run, positions: Sequence[int]) -> list[Reviewed]:
    graded = sa.select(_o.position, *OUTCOME_COLUMNS).where(
        _o.run_id == run.id, _o.position.in_(positions)
    )
    decided = (
        sa.select(_p.position, *DECISION_COLUMNS)
        .join_from(problems, decisions, holds_in(run.version_id))
        .where(_p.version_id == run.version_id, _p.position.in_(positions))
    )
    found = {at: to_outcome(*cells) for at, *cells in connection.execute(graded)}
    made = {at: to_decision(*cells) for at, *cells in connection.execute(decided)}
    return [
        Reviewed(at, problem.exercise, found.get(at), made.get(at))
        for at in positions
        for problem in select_problems(connection, run.version_id, range(at, at + 1))
    ]

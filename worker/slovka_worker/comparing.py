"""Compares two stored runs, problem by problem, in little memory."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from slovka_core.comparison.matching import NO_PARTNER, Matching, match, match_itself
from slovka_core.comparison.scores import (
    Answered,
    Comparison,
    EditedRow,
    Scoreboard,
    Side,
    accuracy,
    is_significant_loss,
    mcnemar,
)
from slovka_core.errors import SlovkaError
from slovka_core.grading.results import Run
from slovka_core.grading.verdicts import Verdict
from slovka_db.banks.problems import PAGE
from slovka_db.database import Database
from slovka_db.models.registry import read_registry
from slovka_db.runs.lifecycle import tally
from slovka_db.runs.pairs import fingerprints, read_answered, read_flips, read_rows, text_hashes
from slovka_worker.models import model_label, stored_model


class _Place(NamedTuple):
    old: int
    new: int
    is_trained: bool


def compare_runs(database: Database, before: Run, after: Run, limit: int) -> Comparison:
    """Lists at most `limit` problems of each kind, and of the flips the tested ones first."""
    matching = _match(database, before, after)
    # Counted before the rows are read: a run that ends meanwhile was not compared whole.
    ungraded = [_ungraded(database, run) for run in (before, after)]
    board = Scoreboard([solver for solver in before.solvers if solver in after.solvers])
    flips = defaultdict[tuple[bool, bool], list[_Place]](list)
    unscored = 0
    for place, was, now in _pairs(database, before, after, matching):
        if was is None or now is None:
            unscored += 1
            continue
        board.count(was, now, place.is_trained)
        if (
            was.is_right != now.is_right
            and len(kind := flips[now.is_right, place.is_trained]) < limit
        ):
            kind.append(place)
    fixed, broken = (
        read_flips(database, before, after, (flips[is_fix, False] + flips[is_fix, True])[:limit])
        for is_fix in (True, False)
    )
    edited_from = read_rows(database, before, matching.edited_from[:limit].tolist())
    edited_to = read_rows(database, after, matching.edited_to[:limit].tolist())
    tested = board.tested
    return Comparison(
        fixed=tested.fixed,
        broken=tested.broken,
        p_value=mcnemar(tested.fixed, tested.broken),
        regression=any(ungraded) or is_significant_loss(tested),
        complete=not any(ungraded),
        tested=tested.problems,
        edited=len(matching.edited_to),
        added=len(matching.added),
        removed=len(matching.removed),
        unscored=unscored,
        trained=board.trained,
        before=_side(database, before, ungraded[0], tested.before, tested.problems),
        after=_side(database, after, ungraded[1], tested.after, tested.problems),
        by_solver=board.by_solver,
        by_category=board.by_category(),
        by_expression_type=board.by_expression_type(),
        fixed_problems=fixed,
        broken_problems=broken,
        edited_problems=list(map(EditedRow, edited_from, edited_to)),
        added_problems=read_rows(database, after, matching.added[:limit].tolist()),
        removed_problems=read_rows(database, before, matching.removed[:limit].tolist()),
    )


def _match(database: Database, before: Run, after: Run) -> Matching:
    if before.version_id == after.version_id:
        return match_itself(after.total)
    by_id = all(any(column.role == "id" for column in run.columns) for run in (before, after))
    matching = match(fingerprints(database, before), fingerprints(database, after), by_id)
    if before.bank != after.bank and (matching.partners == NO_PARTNER).all():
        raise SlovkaError(
            f"Run {before.id} graded {before.bank} and run {after.id} graded {after.bank}, which "
            "share no problem. Name two runs of one bank; `slovka runs` lists them."
        )
    return matching


def _pairs(
    database: Database, before: Run, after: Run, matching: Matching
) -> Iterator[tuple[_Place, Answered | None, Answered | None]]:
    """The unchanged problems that both runs have graded."""
    learned = {
        identity
        for model_hash in {before.model, after.model}
        for identity in stored_model(database, model_hash).trained_on()
    }
    for start in range(0, after.total, PAGE):
        partners = matching.partners[start : start + PAGE].tolist()
        texts = text_hashes(database, after, start)
        places = [
            _Place(old, new, text in learned)
            for new, (old, text) in enumerate(zip(partners, texts, strict=True), start)
            if old != NO_PARTNER
        ]
        was = read_answered(database, before, [place.old for place in places])
        now = read_answered(database, after, [place.new for place in places])
        for place in places:
            if place.old in was and place.new in now:
                yield place, was[place.old], now[place.new]


def _ungraded(database: Database, run: Run) -> int:
    verdicts = tally(database, run.id).verdicts
    return run.total - sum(verdicts.values()) + verdicts.get(Verdict.FAILED, 0)


def _side(database: Database, run: Run, ungraded: int, right: int, tested: int) -> Side:
    return Side(
        run=run.id,
        bank=run.bank,
        version=run.version,
        model=run.model,
        model_name=model_label(read_registry(database), run.model),
        parser=run.parser,
        code=run.code,
        solvers=run.solvers,
        state=run.state,
        ungraded=ungraded,
        accuracy=accuracy(right, tested),
    )

"""The doubtful rows, one at a time. The address holds the place, so a reload returns to it.

`at` is the offset of the row shown, and `last` that of the row just decided.
"""

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from slovka.api.deciding import MAX_NOTE_LENGTH, Intent, decide
from slovka.api.reviewing import review_page, row_at
from slovka_core.decisions.decision import Ruling, differing_parts
from slovka_core.errors import SlovkaError, UnavailableError
from slovka_core.grading.results import Run, is_certain
from slovka_core.grading.verdicts import Verdict
from slovka_db.decisions.doubtful import Doubts, next_undecided
from slovka_web.forms import field, number, requested_run
from slovka_web.rendering import render
from slovka_web.site import site

pages = Blueprint("review", __name__, url_prefix="/runs/<int:run_id>/review")

PAGE = 10
_VIEWS = {None: Doubts(), "new": Doubts(only_new=True), "differing": Doubts([Verdict.DISAGREES])}
_RULINGS = {
    "accept": Ruling.CORRECTED,
    "type": Ruling.CORRECTED,
    "keep": Ruling.KEPT,
    "rewrite": Ruling.REWRITE,
    "undo": None,
}


@pages.get("")
def show(run_id: int) -> str | Response:
    run, at = requested_run(run_id), number("at")
    if at is None and (first := next_undecided(site().database, run, _doubts())) is not None:
        return _go(run, at=first)
    return _page(run, at)


@pages.post("")
def save(run_id: int) -> Response | tuple[str, int]:
    run, database = requested_run(run_id), site().database
    action, position, at = request.form.get("action"), number("position"), number("at")
    if action not in _RULINGS or position is None or at is None:
        abort(404)
    doubts = _doubts()
    key = request.form.get("key", "") if action == "type" else None
    intent = Intent(_RULINGS[action], key, request.form.get("note", ""))
    try:
        decide(database, run.version_id, row_at(database, run, position), intent)
    except UnavailableError:
        raise
    except SlovkaError as refusal:
        return _page(run, at, refusal), 422
    if intent.ruling is None:
        return _go(run, at=at)
    return _go(run, at=next_undecided(database, run, doubts, at), last=at)


def _page(run: Run, at: int | None, refusal: SlovkaError | None = None) -> str:
    """Without `at`, it says that all is decided."""
    database, doubts, last = site().database, _doubts(), number("last")
    around = (last or 0) if at is None else at
    start = around - around % PAGE
    page = review_page(database, run, doubts, start, PAGE)
    listed = dict(enumerate(page.doubts, start))
    if at is not None and at not in listed:
        abort(404)
    saved = [] if last is None else review_page(database, run, doubts, last, 1).doubts
    return render(
        "review.html",
        run=run,
        view=field("view"),
        at=at,
        listed=listed,
        counts=page.counts,
        last=last,
        saved=next((doubt.row for doubt in saved if doubt.row.decision), None),
        refusal=refusal,
        note_length=MAX_NOTE_LENGTH,
        differing_parts=differing_parts,
        is_certain=is_certain,
    )


def _doubts() -> Doubts:
    return _VIEWS.get(field("view")) or abort(404)


def _go(run: Run, at: int | None, last: int | None = None) -> Response:
    return redirect(url_for(".show", run_id=run.id, view=field("view"), at=at, last=last), 303)

"""A run: its progress, and then what there is to do with it."""

from flask import Blueprint, redirect, url_for
from werkzeug import Response

from slovka_core.grading.results import Run, RunState
from slovka_db.banks.notes import read_notes
from slovka_db.decisions.doubtful import Doubts, count_doubtful, previous_run
from slovka_db.runs.lifecycle import list_runs, tally
from slovka_producer.submitting import resubmit
from slovka_web.forms import MAX_BANK_BYTES, requested_run
from slovka_web.rendering import render
from slovka_web.site import site
from slovka_worker.runs import why_waiting

pages = Blueprint("runs", __name__, url_prefix="/runs/<int:run_id>")


@pages.get("")
def overview(run_id: int) -> str:
    run, database = requested_run(run_id), site().database
    if run.state is RunState.RUNNING:
        return render("progress.html", run=run, waiting=why_waiting(database, run))
    history = [other for other in list_runs(database) if other.bank == run.bank]
    previous = _among(history, previous_run(database, run))
    return render(
        "overview.html",
        run=run,
        verdicts=tally(database, run.id).verdicts,
        doubts=count_doubtful(database, run, Doubts()),
        previous=previous,
        new=count_doubtful(database, run, Doubts(only_new=True)) if previous else None,
        notes=read_notes(database, run.version_id),
        history=history,
        limit=MAX_BANK_BYTES,
    )


@pages.post("/cancel")
def cancel(run_id: int) -> Response:
    site().background.stop(requested_run(run_id).id, RunState.CANCELLED)
    return redirect(url_for(".overview", run_id=run_id), 303)


@pages.post("/resume")
def resume(run_id: int) -> Response:
    here, run = site(), requested_run(run_id)
    if run.state is not RunState.RUNNING:
        run = resubmit(here.database, here.settings, run.id, detach=False)
        here.background.carry_out(run)
    return redirect(url_for(".overview", run_id=run.id), 303)


def _among(runs: list[Run], run_id: int | None) -> Run | None:
    return next((run for run in runs if run.id == run_id), None)

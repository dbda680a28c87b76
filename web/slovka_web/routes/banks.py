"""The banks so far, and a new file's way to its run."""

import re
from pathlib import Path

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from slovka.api.checking import key_as_read, outline, understood
from slovka_core.errors import SlovkaError
from slovka_core.grading.results import Run
from slovka_core.messages import Language
from slovka_db.banks.versions import latest_versions
from slovka_db.decisions.doubtful import Doubts, count_doubtful
from slovka_db.runs.lifecycle import list_runs
from slovka_producer.checking import check_bank
from slovka_producer.readers.files import bank_name
from slovka_producer.submitting import Submission, submit
from slovka_reports.wording import Wording
from slovka_web.forms import MAX_BANK_BYTES, field, number, read_options, sent_file
from slovka_web.rendering import render
from slovka_web.site import site
from slovka_web.uploads import Upload

pages = Blueprint("banks", __name__)

MAX_NAME_LENGTH = 200
PREVIEWED = 5000  # rows, so that trying another column takes only a moment
_COPY_NUMBER = re.compile(r" ?\([0-9]+\)$")  # which a browser adds to a second download


@pages.get("/")
def home() -> str:
    database = site().database
    latest: dict[str, Run] = {}
    for run in list_runs(database):
        latest.setdefault(run.bank, run)
    banks = [(run, count_doubtful(database, run, Doubts())) for run in latest.values()]
    return render("home.html", banks=banks, limit=MAX_BANK_BYTES)


@pages.post("/uploads")
def upload() -> Response:
    added = site().uploads.add(*sent_file())
    return redirect(url_for(".reading", upload_id=added.id, name=field("name")), 303)


@pages.get("/uploads/<upload_id>")
def reading(upload_id: str) -> str | Response:
    """How the file is understood with the options in the query."""
    found = _requested_upload(upload_id)
    if found.run:
        return redirect(url_for("runs.overview", run_id=found.run), 303)
    path, options = site().uploads.path(found), read_options()
    checked = refusal = None
    try:
        checked = check_bank([path], options, max_listed=0, max_checked=PREVIEWED)
    except SlovkaError as error:
        refusal = error
    banks = [version.bank for version in latest_versions(site().database)]
    return render(
        "reading.html",
        upload=found,
        options=options,
        checked=checked,
        facts=understood(checked.bank) if checked else {},
        refusal=refusal,
        tables=outline(path, options),
        name=field("name") or _likely_name(path, banks),
        name_length=MAX_NAME_LENGTH,
        banks=banks,
        key_as_read=key_as_read,
        llm_url=site().settings.llm_url,
        llm_model=site().settings.llm_model,
    )


@pages.post("/uploads/<upload_id>")
def start(upload_id: str) -> Response:
    here = site()
    with here.uploads.starting:
        found = _requested_upload(upload_id)
        if not (run_id := found.run):  # a second click starts no second run
            submission = _submission(here.uploads.path(found))
            run, _ = submit(here.database, here.settings, submission)
            here.background.carry_out(run)
            here.uploads.keep(found, submission.reading, run)
            run_id = run.id
    return redirect(url_for("runs.overview", run_id=run_id), 303)


def _submission(path: Path) -> Submission:
    """Reads the form `#start` of reading.html."""
    name = field("name")
    # The box holds the server that the page named, so that consent is never to another.
    consented_to = request.form.get("second_opinion")
    is_wanted = consented_to is not None and consented_to == site().settings.llm_url
    return Submission(
        path,
        name and name[:MAX_NAME_LENGTH],
        read_options(),
        second_opinion=is_wanted,
        max_opinions=number("max_opinions") if is_wanted else None,
    )


def _requested_upload(upload_id: str) -> Upload:
    return site().uploads.find(upload_id) or abort(404)


def _likely_name(path: Path, banks: list[str]) -> str:
    """A corrected file that comes back belongs to its bank, and so keeps its decisions."""
    own = bank_name(path)
    stem = _COPY_NUMBER.sub("", own)
    endings = (Wording(spoken, "web").phrase("file.corrected", bank="") for spoken in Language)
    return next((name for name in (own, *map(stem.removesuffix, endings)) if name in banks), own)

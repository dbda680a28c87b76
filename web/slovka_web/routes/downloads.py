"""The corrected file, the results and the report. Each is written anew when it is asked for."""

from io import BytesIO
from pathlib import Path

from flask import Blueprint, abort, send_file
from werkzeug import Response

from slovka.api.deliverables import Deliverables
from slovka.api.fixing import Fixed, fix_file
from slovka_core.grading.results import Run
from slovka_web.forms import MAX_BANK_BYTES, file_name, requested_run
from slovka_web.rendering import language, render, wording
from slovka_web.site import site
from slovka_web.uploads import Upload

pages = Blueprint("downloads", __name__, url_prefix="/runs/<int:run_id>")


@pages.get("/corrections")
def corrections(run_id: int) -> str:
    """What the corrected file changes, and what is left to do by hand."""
    run = requested_run(run_id)
    upload = site().uploads.behind(run)
    with site().scratch_folder() as folder:
        fixed = _fix(run, upload, folder)[0] if upload else None
    return render("corrections.html", run=run, upload=upload, fixed=fixed, limit=MAX_BANK_BYTES)


@pages.get("/corrected")
def corrected(run_id: int) -> Response:
    run = requested_run(run_id)
    with site().scratch_folder() as folder:
        fixed, target = _fix(run, site().uploads.behind(run) or abort(404), folder)
        return abort(404) if fixed.unwritable else attachment(target, "corrected", run.bank)


@pages.get("/results.<any(xlsx, csv):extension>")
def results(run_id: int, extension: str) -> Response:
    run = requested_run(run_id)
    with site().scratch_folder() as folder:
        path = folder / f"results.{extension}"
        Deliverables(out=path, lang=language()).write(site().database, run)
        return attachment(path, "results", run.bank)


@pages.get("/report.html")
def report(run_id: int) -> Response:
    run = requested_run(run_id)
    with site().scratch_folder() as folder:
        path = folder / "report.html"
        Deliverables(report=path, lang=language()).write(site().database, run)
        return attachment(path, "report", run.bank)


def attachment(path: Path, kind: str, bank: str) -> Response:
    """From memory, so that the file may be deleted at once."""
    name = file_name(wording().phrase(f"file.{kind}", bank=bank) + path.suffix)
    return send_file(BytesIO(path.read_bytes()), as_attachment=True, download_name=name)


def _fix(run: Run, upload: Upload, folder: Path) -> tuple[Fixed, Path]:
    source, target = site().uploads.path(upload), folder / upload.file_name
    return fix_file(site().database, source, target, run.bank, upload.reading), target

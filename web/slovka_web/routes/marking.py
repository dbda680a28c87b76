"""A class's answer sheet, and its marks. Each page and download marks the held sheet anew."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from slovka.api.checking import outline
from slovka.api.deciding import find_bank
from slovka.api.deliverables import Deliverables
from slovka.api.marking import MarkRequest, bank_sheets, mark_answers
from slovka_core.errors import SlovkaError
from slovka_db.banks.versions import latest_versions
from slovka_producer.readers import ReadOptions
from slovka_producer.sheets.columns import AnswerColumns
from slovka_reports.pages.marks import LISTED
from slovka_web.forms import MAX_SHEET_BYTES, field, number, sent_file
from slovka_web.held_sheets import HELD_MINUTES, HeldSheet
from slovka_web.rendering import language, render
from slovka_web.routes.downloads import attachment
from slovka_web.site import site

pages = Blueprint("marking", __name__, url_prefix="/marking")


@pages.get("")
def choose() -> str:
    return render("marking.html", banks=_banks(), limit=MAX_SHEET_BYTES, minutes=HELD_MINUTES)


@pages.post("")
def upload() -> Response:
    request.max_content_length = MAX_SHEET_BYTES
    file, name = sent_file()
    sheet_id = site().sheets.hold(HeldSheet(name, file.read()))
    return redirect(url_for(".marks", sheet_id=sheet_id, bank=field("bank")), 303)


@pages.get("/<sheet_id>")
def marks(sheet_id: str) -> str:
    database = site().database
    version = find_bank(database, field("bank") or "")
    marked = refusal = None
    with _request(sheet_id) as asked:
        try:
            marked = mark_answers(database, version, asked, Deliverables())
        except SlovkaError as error:
            refusal = error
        tables = outline(asked.answers, asked.reading)
    return render(
        "class_marks.html",
        sheet_id=sheet_id,
        asked=asked,
        marked=marked,
        refusal=refusal,
        tables=tables,
        bank=version.bank,
        banks=_banks(),
        bank_sheets=bank_sheets(database, version),
        listed=LISTED,
        minutes=HELD_MINUTES,
    )


@pages.get("/<sheet_id>/marks.<any(xlsx, csv, html):extension>")
def download(sheet_id: str, extension: str) -> Response:
    database = site().database
    version = find_bank(database, field("bank") or "")
    with _request(sheet_id) as asked, site().scratch_folder() as folder:
        path = folder / f"marks.{extension}"
        out, report = (None, path) if extension == "html" else (path, None)
        mark_answers(database, version, asked, Deliverables(out, report, language()))
        return attachment(path, "marks", asked.answers.stem)


@pages.post("/<sheet_id>/forget")
def forget(sheet_id: str) -> Response:
    site().sheets.forget(sheet_id)
    return redirect(url_for(".choose", bank=field("bank"), gone=1), 303)


@contextmanager
def _request(sheet_id: str) -> Iterator[MarkRequest]:
    """The readers need a file, so the sheet is on the disk for as long as this lasts."""
    gone = url_for(".choose", bank=field("bank"), gone=1)
    sheet = site().sheets.find(sheet_id) or abort(redirect(gone, 303))
    with site().scratch_folder() as folder:
        path = folder / sheet.file_name
        path.write_bytes(sheet.content)
        yield MarkRequest(
            path,
            ReadOptions(sheet=field("sheet"), header_row=number("header_row")),
            AnswerColumns(field("pupil_column"), field("id_column"), field("answer_column")),
            field("bank_sheet"),
            anonymous=bool(field("anonymous")),
        )


def _banks() -> list[str]:
    return [version.bank for version in latest_versions(site().database)]

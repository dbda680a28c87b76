"""Reads what a request says: its file, its run and its fields."""

import re
import unicodedata
from dataclasses import fields
from pathlib import PurePosixPath

from flask import abort, request
from werkzeug.datastructures import FileStorage

from slovka_core.errors import SlovkaError, UnavailableError
from slovka_core.grading.results import Run
from slovka_db.runs.lifecycle import get_run
from slovka_producer.readers import ReadOptions
from slovka_producer.readers.limits import MEGABYTE
from slovka_web.site import site

MAX_BANK_BYTES = 200 * MEGABYTE
MAX_SHEET_BYTES = 20 * MEGABYTE
_NAME_BYTES = 180
_SUFFIX_LENGTH = 8
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_NOT_IN_FILE_NAMES = re.compile(r'[<>:"/\\|?*]')


def field(name: str) -> str | None:
    """One line of the query or the form. None if it is blank."""
    return _CONTROL.sub(" ", request.values.get(name, "")).strip() or None


def number(name: str) -> int | None:
    value = request.values.get(name, "").strip()
    return int(value) if re.fullmatch("[0-9]{1,9}", value) else None


def read_options() -> ReadOptions:
    names = (option.name for option in fields(ReadOptions) if option.name != "header_row")
    return ReadOptions(header_row=number("header_row"), **{name: field(name) for name in names})


def sent_file() -> tuple[FileStorage, str]:
    """With a name that is safe to store it under."""
    file = request.files.get("file")
    if file is None or not file.filename:
        abort(404)
    return file, file_name(re.split(r"[/\\]", file.filename)[-1])


def file_name(wanted: str) -> str:
    """Keeps Czech letters and the extension."""
    plain = _NOT_IN_FILE_NAMES.sub("_", _CONTROL.sub("", unicodedata.normalize("NFC", wanted)))
    path = PurePosixPath(plain.strip(". ") or "_")
    stem = path.stem.encode()[:_NAME_BYTES].decode(errors="ignore")
    return stem + path.suffix[:_SUFFIX_LENGTH]


def requested_run(run_id: int) -> Run:
    try:
        return get_run(site().database, run_id)
    except UnavailableError:
        raise
    except SlovkaError:
        abort(404)

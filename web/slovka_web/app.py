"""Puts the pages together, behind the gate."""

from flask import Flask
from werkzeug.exceptions import HTTPException

from slovka_core.errors import SlovkaError, UnavailableError
from slovka_web.access import LOOPBACK, add_guarding_headers
from slovka_web.forms import MAX_BANK_BYTES
from slovka_web.rendering import render, switch_language
from slovka_web.routes import banks, downloads, marking, review, runs
from slovka_web.site import Site

_EXPLAINED = {400: 403, 403: 403, 404: 404, 405: 404, 413: 413}


def create_app(site: Site) -> Flask:
    app = Flask(__name__)
    app.config.update(TRUSTED_HOSTS=LOOPBACK, MAX_CONTENT_LENGTH=MAX_BANK_BYTES)
    app.extensions["site"] = site
    app.before_request(site.gate.admit)
    app.before_request(switch_language)
    app.after_request(add_guarding_headers)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(SlovkaError, _refusal)
    for step in (banks, runs, review, downloads, marking):
        app.register_blueprint(step.pages)
    return app


def _http_error(error: HTTPException) -> tuple[str, int]:
    status = error.code or 500
    return render("error.html", kind=_EXPLAINED.get(status, 500), error=None), status


def _refusal(error: SlovkaError) -> tuple[str, int]:
    status = 503 if isinstance(error, UnavailableError) else 422
    return render("error.html", kind=422, error=error), status

"""Renders pages in the visitor's language, with the reports' look, macros and phrases.

The phrases are in `slovka_reports/texts/web.toml`.
"""

from datetime import datetime
from functools import cache, partial
from urllib.parse import urlencode

import jinja2
from flask import redirect, request, url_for
from werkzeug import Response

from slovka_core.errors import SlovkaError
from slovka_core.messages import Language, Message
from slovka_reports.pages.rendering import page_environment
from slovka_reports.wording import Wording
from slovka_web.access import COOKIE_SECONDS

_COOKIE = "slovka-language"
_UNDERSTOOD = {"cs": Language.CS, "sk": Language.CS, "en": Language.EN}


def render(template: str, /, **context: object) -> str:
    return _environment(language()).get_template(template).render(context)


def language() -> Language:
    """The one chosen on the page, or else the browser's."""
    wanted = request.cookies.get(_COOKIE) or request.accept_languages.best_match(_UNDERSTOOD)
    return _UNDERSTOOD.get(wanted or "", Language.CS)


def wording() -> Wording:
    return Wording(language(), "web")


def switch_language() -> Response | None:
    """Any page takes `?lang=`, and remembers it."""
    chosen = request.args.get("lang")
    if not (chosen in _UNDERSTOOD and request.endpoint and request.method == "GET"):
        return None
    response = redirect(this_page(lang=None), 303)
    response.set_cookie(_COOKIE, chosen, COOKIE_SECONDS, samesite="Strict")
    return response


def this_page(**changes: object) -> str:
    """The current address with a changed query. None takes a field out."""
    return with_query(request.path, **changes)


def with_query(path: str, /, **changes: object) -> str:
    """Another address with the current query."""
    query = {name: value for name, value in (request.args.to_dict() | changes).items() if value}
    return f"{path}?{urlencode(query)}" if query else path


def say(wording: Wording, said: Message) -> str:
    """Where a message names an option or a command, the page has its own words for it."""
    values = {
        name: say(wording, value) if isinstance(value, Message) else value
        for name, value in said.values.items()
    }
    if wording.has(reworded := f"reworded.{said.code}"):
        return wording.phrase(reworded, **values)
    return Message(said.code, dict(values)).say(wording.language)


def _cause(error: SlovkaError) -> Message | None:
    """None if it speaks only English, and to whoever runs Slovka."""
    return error.args[0] if isinstance(error.args[0], Message) else None


@cache
def _environment(spoken: Language) -> jinja2.Environment:
    phrases = Wording(spoken, "web")
    environment = page_environment(phrases)
    environment.loader = jinja2.ChoiceLoader(
        [jinja2.PackageLoader("slovka_web"), jinja2.PackageLoader("slovka_reports")]
    )
    environment.filters |= {
        "say": partial(say, phrases),
        "cause": _cause,
        "moment": lambda at: phrases.phrase("moment", at=datetime.fromtimestamp(at)),
    }
    environment.globals |= {
        "request": request,
        "url_for": url_for,
        "this_page": this_page,
        "with_query": with_query,
    }
    return environment

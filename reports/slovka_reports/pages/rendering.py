"""Renders a report as one offline HTML file.

A report called `name` is `templates/name.html`, which extends `base.html` and draws with
`macros.html`, and its phrases in `texts/name.toml`. Templates say `t("key", count=3)`.
"""

import base64
import hashlib
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from slovka_core.limits import MAX_TEXT_LENGTH
from slovka_core.messages import Language
from slovka_reports.files import check_target, replacing
from slovka_reports.language import locale_language
from slovka_reports.pages.charts import VERDICT_COLOURS
from slovka_reports.wording import Wording

if TYPE_CHECKING:
    import jinja2


def check_report(path: Path, source: Path | None) -> None:
    check_target(path, source, (".html", ".htm"))


def load_wording(report: str, lang: Language | None) -> Wording:
    return Wording(lang or locale_language(), report)


def write_page(path: Path, wording: Wording, /, **context: object) -> None:
    page = page_environment(wording).get_template(f"{wording.report}.html").generate(context)
    with replacing(path) as draft, draft.open("w", encoding="utf-8", errors="replace") as file:
        file.writelines(page)


def page_environment(wording: Wording) -> "jinja2.Environment":
    import jinja2  # slow to import, and most commands write no page

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("slovka_reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "number": wording.number,
        "percent": wording.percent,
        "clip": _clip,
    }
    script = _asset("page.js")
    environment.globals |= {
        "t": wording.phrase,
        "language": wording.language,
        "verdict_colours": VERDICT_COLOURS,
        "style": _asset("page.css"),
        "script": script,
        # The page's policy lets this script run, and no other.
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    }
    return environment


def _asset(name: str) -> str:
    return (files("slovka_reports") / "templates" / name).read_text("utf-8")


def _clip(text: str, length: int = MAX_TEXT_LENGTH) -> str:
    return text if len(text) <= length else f"{text[:length]}…"

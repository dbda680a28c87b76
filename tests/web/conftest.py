"""The pages in this process, through Flask's test client."""

from io import BytesIO
from urllib.parse import urlencode

import lxml.html
import pytest

from slovka_core.settings import load_settings
from slovka_web.app import create_app
from slovka_web.site import open_site
from tests.support.graded import grade_file

ANSWERS = {
    "Vypočítej: 2 + 3": ["5"],
    "Vypočítej: 7 · 4": ["28"],
    "Kolik korun je 20 Kč a 4 Kč?": ["24 Kč"],
    "Vypočítej: a) 6 + 6 b) 5 · 6": ["12", "30"],
}
BANK = """\
Číslo;Zadání;Výsledek
1;Vypočítej: 2 + 3;5
2;Vypočítej: 7 · 4;27
3;Kolik korun je 20 Kč a 4 Kč?;25 Kč
4;Vypočítej: a) 6 + 6 b) 5 · 6;a) 12 b) 31
5;;17
"""


class Visitor:
    """Goes by the links and forms of the page that it is on."""

    def __init__(self, site):
        self.client = create_app(site).test_client()
        self.go(f"/?token={site.gate.token}")

    def go(self, address, data=None):
        method = "GET" if data is None else "POST"
        self.response = self.client.open(address, method=method, data=data, follow_redirects=True)
        if self.response.mimetype == "text/html":
            self.address = self.response.request.full_path.rstrip("?")
            self.page = lxml.html.fromstring(self.response.text)
        return self.response

    @property
    def text(self):
        parts = self.page.xpath("//header//text() | //main//text()")
        return " ".join("".join(parts).split())

    @property
    def row(self):
        return next(iter(self.page.xpath("//article/@data-id")), None)

    def follow(self, label):
        return self.go(self.page.xpath("//a[contains(., $label)]/@href", label=label)[0])

    def press(self, label, **typed):
        button = self.page.xpath("//button[contains(., $label)]", label=label)[0]
        form = next(button.iterancestors("form"))
        pressed = {button.get("name"): button.get("value")} if button.get("name") else {}
        return self.go(form.action, dict(form.form_values()) | pressed | typed)

    def choose(self, **chosen):
        [form] = self.page.xpath("//form[@data-send-on-change]")
        form.fields = dict(form.form_values()) | chosen  # refuses what a list does not offer
        query = urlencode(form.form_values())
        return self.go(f"{self.address.partition('?')[0]}?{query}")

    def drop(self, name, content, **chosen):
        [form] = self.page.xpath("//form[.//input[@type='file']]")
        file = BytesIO(content.encode() if isinstance(content, str) else content)
        return self.go(form.action, dict(form.form_values()) | chosen | {"file": (file, name)})


@pytest.fixture
def site(monkeypatch, request):
    """On SQLite, unless the test asks for each `database_url`."""
    if "database_url" in request.fixturenames:
        monkeypatch.setenv("SLOVKA_DATABASE_URL", request.getfixturevalue("database_url"))
    monkeypatch.setenv("SLOVKA_PROCESSES", "1")
    with open_site(load_settings()) as opened:
        yield opened


@pytest.fixture
def visitor(site):
    return Visitor(site)


@pytest.fixture
def visit():
    """For a test that opens its own site."""
    return Visitor


@pytest.fixture
def grade(site, tmp_path):
    """Grades a bank as a command would, with known answers. `more` are further rows."""

    def graded(more="", answers=None, name="sbirka"):
        path = tmp_path / "sbirka.csv"
        path.write_text(BANK + more, "utf-8")
        return grade_file(site.database, path, ANSWERS | (answers or {}), name)

    return graded

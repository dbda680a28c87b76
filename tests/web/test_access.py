import re
import stat
from io import BytesIO

import pytest

from slovka_db.decisions.records import decisions_by_position
from slovka_db.runs.lifecycle import list_runs
from slovka_web.app import create_app
from slovka_web.site import open_site

KEEP = {"action": "keep", "position": 1, "at": 0}


def every_request(app):
    for rule in app.url_map.iter_rules():
        path = re.sub("<any[^>]*>", "csv", rule.rule).replace("<path:filename>", "web.js")
        for method in rule.methods:
            yield method, re.sub("<[^>]*>", "1", path)


def assert_shut_out(client, site, run, status, **request):
    for method, path in every_request(client.application):
        form = KEEP | {"file": (BytesIO(b"x"), "a.csv")}
        response = client.open(path, method=method, data=form, **request)
        assert response.status_code == status, (method, path)
        assert "sbirka" not in response.text
        assert "Set-Cookie" not in response.headers
    assert decisions_by_position(site.database, run.version_id) == {}
    assert list_runs(site.database) == [run]
    assert not list((site.settings.home / "web" / "uploads").iterdir())


@pytest.mark.parametrize("token", ["", "wrong", "žádný"])
def test_without_the_token_nothing_changes_or_shows(site, grade, token):
    client = create_app(site).test_client()
    assert_shut_out(client, site, grade(), 403, query_string={"token": token, "lang": "en"})


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.invalid"},
        {"Origin": "http://localhost:3000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_from_another_origin_even_the_cookie_opens_nothing(site, visitor, grade, headers):
    assert_shut_out(visitor.client, site, grade(), 403, headers=headers)


def test_another_host_is_refused_even_with_the_token(site, grade):
    client = create_app(site).test_client()
    request = {"headers": {"Host": "example.invalid"}, "query_string": {"token": site.gate.token}}
    assert_shut_out(client, site, grade(), 400, **request)


def test_our_own_page_may_decide(site, visitor, grade):
    run = grade()
    headers = {"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}
    assert visitor.client.post("/runs/1/review", data=KEEP, headers=headers).status_code == 303
    assert list(decisions_by_position(site.database, run.version_id)) == [1]


def test_the_token_leaves_the_address_for_a_cookie_that_scripts_cannot_read(site):
    response = create_app(site).test_client().get(f"/?token={site.gate.token}")
    assert response.location == "/"
    assert {"HttpOnly", "SameSite=Strict"} <= set(response.headers["Set-Cookie"].split("; "))


def test_the_ticket_given_to_the_browser_works_once(site):
    app, address = create_app(site), f"/?token={site.gate.ticket()}"
    assert [app.test_client().get(address).status_code for _ in range(2)] == [303, 403]


def test_the_token_is_private_and_outlives_a_restart(site):
    folder = site.settings.home / "web"
    assert [stat.S_IMODE(p.stat().st_mode) for p in (folder, folder / "token")] == [0o700, 0o600]
    with open_site(site.settings) as again:
        assert again.gate.token == site.gate.token


def test_users_text_stays_text(visitor, grade):
    markup = '"><script>alert(1)</script><img src=x>{{ 7 * 7 }}'
    bare = markup[2:]
    grade(f"{bare};{bare};{bare}\n{bare};{bare};5\n", name=markup)
    pages = ["/", "/runs/1", "/marking", *(f"/runs/1/review?at={at}" for at in range(5))]
    for address in pages:
        assert visitor.go(address).status_code == 200
        assert markup in visitor.text
        assert not visitor.page.xpath("//body//script | //img")
    assert bare in visitor.page.xpath("string(//article/p[@class='text'])")
    visitor.press("Uložit", key=markup, note=f"</textarea>{markup}")
    assert not visitor.page.xpath("//body//script | //img")

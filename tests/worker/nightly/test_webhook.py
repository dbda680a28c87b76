from base64 import b64encode

import pytest

from slovka_db.nightly.jobs import jobs_to_attend, last_job, lease_delivery
from slovka_worker.nightly.job import tick
from slovka_worker.nightly.webhook import attempt_delivery, payload


@pytest.fixture
def lab(lab, webhook):
    lab.model("base", active=True)
    lab.model("new")
    lab.bank(watch=True)
    lab.configure(webhook_url=webhook.url)
    return lab


@pytest.fixture
def deliver(lab, monkeypatch):
    monkeypatch.setattr("slovka_worker.nightly.webhook._PAUSES_BY_HAND", (0, 0))

    def deliver():
        for _ in range(5):
            attempt_delivery(lab.database, lab.settings, 1)
        job = last_job(lab.database)
        return job.webhook, job.webhook_attempts, job.webhook_error

    return deliver


def test_the_outcome_is_posted_once_without_the_banks_texts(lab, webhook, deliver):
    lab.begin()
    assert deliver() == ("pending", 0, None)
    lab.end(candidate=range(10))
    lab.conclude()
    assert deliver() == ("sent", 1, None)
    [payload] = webhook.received
    assert payload["text"] == payload["content"] == "Slovka nightly job 1, model new: regression"
    assert payload["banks"][0]["comparison"]["broken"] == 10
    assert "Pepa" not in str(payload)


def test_no_listing_of_either_comparison_is_posted(lab):
    lab.job()
    lab.bank([("p0", lab.text(-1), "1"), *lab.rows(19)[1:], ("x", lab.text(-2), "1")], watch=True)
    posted = payload(lab.job(active=range(10)))
    assert posted["banks"][0]["active_comparison"]["edited"] == 1
    assert posted["text"] == "Slovka nightly job 2, model base: regression"
    assert "Pepa" not in str(posted)


@pytest.mark.parametrize(
    ("statuses", "expected"),
    [
        ([500, 429], ("sent", 3, None)),
        ([500] * 5, ("failed", 3, "HTTP 500")),
        ([302] * 5, ("failed", 3, "HTTP 302")),
        ([None] * 5, ("failed", 3, "no answer in 0.1 s")),
    ],
)
def test_retries_are_bounded(lab, webhook, deliver, monkeypatch, statuses, expected):
    if None in statuses:
        monkeypatch.setattr("slovka_worker.nightly.webhook.TIMEOUT_SECONDS", 0.1)
    webhook.statuses = list(statuses)
    assert lab.job().status == "pass"
    assert deliver() == expected


def test_attempts_that_crash_are_bounded_too(lab, webhook, deliver):
    lab.job()
    for _ in range(3):
        assert lease_delivery(lab.database, last_job(lab.database), seconds=0)
    assert (deliver()[0], webhook.received) == ("failed", [])


def test_a_tick_does_not_wait_to_retry(lab, webhook, monkeypatch):
    monkeypatch.setattr("slovka_worker.nightly.webhook._PAUSES_AT_NIGHT", (3600,))
    webhook.statuses = [500]
    tick(lab.database, lab.settings, lab.night(1))
    lab.end()
    assert tick(lab.database, lab.settings, lab.night(1)) == ["job 1: pass, webhook pending"]
    assert (len(webhook.received), jobs_to_attend(lab.database)) == (1, [])


def test_a_login_in_the_address_is_sent_as_basic_authentication(lab, webhook, deliver):
    lab.configure(webhook_url=webhook.url.replace("//", "//me:p%40ss@"))
    lab.job()
    assert deliver()[0] == "sent"
    assert webhook.login == f"Basic {b64encode(b'me:p@ss').decode()}"


def test_an_error_does_not_repeat_the_address(lab, deliver):
    lab.configure(webhook_url="http://127.0.0.1:s3cret/s3cret")
    lab.job()
    assert deliver() == ("failed", 3, "InvalidURL")

"""Posts a job's outcome. The address is a secret, so no error ever repeats it."""

from base64 import b64encode
from typing import Any
from urllib.parse import unquote, urlsplit

import msgspec

from slovka_core.comparison.scores import LISTINGS
from slovka_core.nightly.outcome import JobOutcome
from slovka_core.settings import Settings
from slovka_db.database import Database
from slovka_db.nightly.jobs import Delivery, get_job, lease_delivery, note_delivery

TIMEOUT_SECONDS = 10
_LEASE_SECONDS = 60
_HEADERS = {"Content-Type": "application/json", "User-Agent": "Slovka"}
# Before each retry. Somebody is waiting for a job that was started by hand.
_PAUSES_AT_NIGHT = (5, 60, 600)
_PAUSES_BY_HAND = (1, 2)


def attempt_delivery(database: Database, settings: Settings, job_id: int) -> None:
    """One attempt, if one is due. It never sleeps: the pause before the next is kept in SQL."""
    job = get_job(database, job_id)
    if job.outcome is None or not lease_delivery(database, job, _LEASE_SECONDS):
        return
    pauses = _PAUSES_AT_NIGHT if job.night else _PAUSES_BY_HAND
    error: str | None
    if job.webhook_attempts > len(pauses):
        error = "the last attempt was cut short"
    elif settings.webhook_url:
        error = _post(settings.webhook_url, msgspec.json.encode(payload(job.outcome)))
    else:
        error = "the worker has no SLOVKA_WEBHOOK_URL"
    if error and job.webhook_attempts < len(pauses):
        note_delivery(database, job, Delivery.PENDING, error, pauses[job.webhook_attempts])
    else:
        note_delivery(database, job, Delivery.FAILED if error else Delivery.SENT, error)


def payload(outcome: JobOutcome) -> dict[str, Any]:
    """The outcome without the banks' texts, and with a line for chat services to show."""
    fields: dict[str, Any] = msgspec.to_builtins(outcome)
    for bank in fields["banks"]:
        for comparison in filter(None, (bank["comparison"], bank["active_comparison"])):
            for listing in LISTINGS:
                del comparison[listing]
    subject = outcome.active if outcome.runs_to_accept else outcome.candidate or outcome.active
    promoted = ", promoted" if outcome.promoted else ""
    text = f"Slovka nightly job {outcome.job}, model {subject}: {outcome.status}{promoted}"
    return {"text": text, "content": text, **fields}  # Slack reads the first, Discord the second


def _post(url: str, body: bytes) -> str | None:
    """What went wrong, if anything."""
    from http.client import HTTPException  # these two are slow to import
    from urllib import request

    # Without the handler of redirects, which would follow one with a GET and call that success.
    opener = request.OpenerDirector()
    for handler in (request.ProxyHandler(), request.HTTPHandler(), request.HTTPSHandler()):
        opener.add_handler(handler)
    try:
        address, headers = _without_login(url)
        post = request.Request(address, body, _HEADERS | headers)
        with opener.open(post, timeout=TIMEOUT_SECONDS) as response:
            return None if 200 <= response.status < 300 else f"HTTP {response.status}"
    except (OSError, HTTPException, ValueError) as error:
        cause = getattr(error, "reason", error)
        if isinstance(cause, TimeoutError):
            return f"no answer in {TIMEOUT_SECONDS} s"
        return type(cause if isinstance(cause, Exception) else error).__name__


def _without_login(url: str) -> tuple[str, dict[str, str]]:
    parts = urlsplit(url)
    login, _, host = parts.netloc.rpartition("@")
    headers = {"Authorization": f"Basic {b64encode(unquote(login).encode()).decode()}"}
    return parts._replace(netloc=host).geturl(), headers if login else {}

"""Lets in only the browser that was given the printed address, and only from our own pages."""

import hashlib
import secrets
from pathlib import Path

from flask import abort, redirect, request, url_for
from werkzeug import Response

from slovka_reports.files import replacing

LOOPBACK = ["127.0.0.1", "localhost"]
COOKIE_SECONDS = 365 * 24 * 3600
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self' 'unsafe-inline'; script-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",  # marks stay off the disk, and Back shows current decisions
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Gate:
    def __init__(self, token_file: Path) -> None:
        """The token outlives a restart, and with it every browser's cookie."""
        if not token_file.exists():
            with replacing(token_file) as draft:
                draft.chmod(0o600)
                draft.write_text(secrets.token_urlsafe(32))
        self.token = token_file.read_text().strip()
        # Cookies ignore the port, so two homes on one machine need two names.
        self._cookie = f"slovka-{hashlib.sha256(self.token.encode()).hexdigest()[:8]}"
        self._ticket = ""

    def ticket(self) -> str:
        """A token for one use, since other users can read a browser's command line."""
        self._ticket = secrets.token_urlsafe(32)
        return self._ticket

    def admit(self) -> Response | None:
        """Before every request. None lets it through."""
        own_origin = f"{request.scheme}://{request.host}"  # raises for a host not in LOOPBACK
        if request.headers.get("Origin", own_origin) != own_origin:
            abort(403)
        if request.endpoint == "banks.home" and self._redeem(request.args.get("token", "")):
            response = redirect(url_for("banks.home"), 303)
            response.set_cookie(
                self._cookie, self.token, COOKIE_SECONDS, httponly=True, samesite="Strict"
            )
            return response
        # A page on another port is the same site, so it sends the cookie, and no Origin with a GET.
        is_ours = request.headers.get("Sec-Fetch-Site", "none") in ("same-origin", "none")
        if not (is_ours and _matches(request.cookies.get(self._cookie, ""), self.token)):
            abort(403)
        return None

    def _redeem(self, given: str) -> bool:
        if _matches(given, self._ticket):
            self._ticket = ""
            return True
        return _matches(given, self.token)


def add_guarding_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _matches(given: str, secret: str) -> bool:
    return bool(secret) and secrets.compare_digest(given.encode(), secret.encode())

"""Answer sheets name pupils, so they are held in memory, and briefly. Marks are not held at all."""

import secrets
import threading
from typing import NamedTuple

HELD_MINUTES = 30
_MOST_HELD = 10


class HeldSheet(NamedTuple):
    file_name: str
    content: bytes


class HeldSheets:
    def __init__(self, seconds: float = 60 * HELD_MINUTES) -> None:
        self._seconds = seconds
        self._held: dict[str, HeldSheet] = {}

    def hold(self, sheet: HeldSheet) -> str:
        sheet_id = secrets.token_hex(16)
        self._held[sheet_id] = sheet
        for oldest in list(self._held)[:-_MOST_HELD]:
            self.forget(oldest)
        expiry = threading.Timer(self._seconds, self.forget, [sheet_id])
        expiry.daemon = True
        expiry.start()
        return sheet_id

    def find(self, sheet_id: str) -> HeldSheet | None:
        return self._held.get(sheet_id)

    def forget(self, sheet_id: str) -> None:
        self._held.pop(sheet_id, None)

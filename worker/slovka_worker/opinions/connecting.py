"""Makes the client, out of sight of the `OPENAI_*` variables that are meant for other programs."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING

from slovka_core.errors import SlovkaError
from slovka_core.messages import message
from slovka_core.settings import Settings

if TYPE_CHECKING:
    from slovka_worker.opinions.client import ModelClient

_HIDING = threading.Lock()


def require_client() -> None:
    if find_spec("openai") is None:
        raise SlovkaError(message("opinions.no_client"))


def connect(settings: Settings) -> "ModelClient":
    """Always to this process's own server, so its key never goes to an address from a database."""
    if settings.llm_url is None:
        raise SlovkaError(message("opinions.not_set"))
    require_client()
    with _openai_variables_hidden():
        from slovka_worker.opinions.client import ModelClient  # importing reads some of them too

        return ModelClient(settings, settings.llm_url)


@contextmanager
def _openai_variables_hidden() -> Iterator[None]:
    """No argument of the client keeps it from sending their organisation and headers."""
    with _HIDING:
        names = [name for name in os.environ if name.startswith("OPENAI_")]
        hidden = {name: os.environ.pop(name) for name in names}
        try:
            yield
        finally:
            os.environ.update(hidden)

"""Settings, read from `SLOVKA_*` environment variables."""

import re
from datetime import time
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from platformdirs import user_data_path
from pydantic import AfterValidator, Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from slovka_core.errors import SlovkaError
from slovka_core.grading.suspicion import DEFAULT_THRESHOLD

DEFAULT_LEASE_SECONDS = 15
_Seconds = Annotated[float, Field(gt=0)]


def _time_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        raise ValueError("name a time zone such as Europe/Prague") from None


def _web_address(url: str) -> str:
    if not re.fullmatch(r"https?://[!-~]+", url):
        raise ValueError("give a URL-encoded address that starts with https:// or http://")
    return url


def _server_address(url: str) -> str:
    """It is shown and stored, so it may hold no secret."""
    if re.search("[@?#]", _web_address(url)):
        raise ValueError("leave out any login and query, and put the key in SLOVKA_LLM_KEY")
    try:
        parts = urlsplit(url)
        is_whole = parts.hostname and parts.port != 0
    except ValueError:
        is_whole = False
    if not is_whole:
        raise ValueError("give an address such as http://127.0.0.1:8080/v1")
    return url.rstrip("/")


def _header_value(key: str) -> str:
    if not re.fullmatch("[!-~]+", key.strip()):
        raise ValueError("a key has only ASCII letters, digits and signs")
    return key.strip()


class Settings(BaseSettings):
    """docs/running.md describes each one."""

    model_config = SettingsConfigDict(env_prefix="SLOVKA_", env_ignore_empty=True, frozen=True)

    home: Path = Field(default_factory=lambda: user_data_path("slovka", appauthor=False))
    database_url: str | None = Field(default=None, repr=False)
    broker_url: str | None = Field(default=None, repr=False)
    udpipe_model: Path | None = None
    suspect_threshold: float = Field(default=DEFAULT_THRESHOLD, ge=0, le=1)
    chunk_size: int = Field(default=500, ge=1, le=5000)
    processes: int | None = Field(default=None, ge=1)
    lease_seconds: _Seconds = DEFAULT_LEASE_SECONDS
    stage_seconds: _Seconds = 60
    nightly_time: time = time(2)
    nightly_timezone: Annotated[str, AfterValidator(_time_zone)] = "Europe/Prague"
    nightly_promote: bool = False
    webhook_url: Annotated[str, AfterValidator(_web_address)] | None = Field(
        default=None, repr=False
    )
    llm_url: Annotated[str, AfterValidator(_server_address)] | None = None
    llm_model: str | None = None
    llm_key: Annotated[str, AfterValidator(_header_value)] | None = Field(
        default=None, repr=False, exclude=True
    )
    llm_concurrency: int = Field(default=4, ge=1, le=64)
    llm_seconds: _Seconds = 120
    llm_max_tokens: int = Field(default=4096, ge=1)


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        # Pydantic's own message would repeat the value, which may be a secret.
        first = error.errors()[0]
        name = f"SLOVKA_{str(first['loc'][0]).upper()}"
        reason = first["msg"].removeprefix("Value error, ")
        raise SlovkaError(f"{name} is not valid: {reason}.") from None


def without_password(url: str) -> str:
    """For messages. It keeps what cannot be a secret, instead of looking for what may be one."""
    scheme, _, rest = url.partition("://")
    login, _, place = rest.rpartition("@")
    return f"{scheme}://{'***@' if login else ''}{place.partition('?')[0]}"

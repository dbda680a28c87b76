"""Settings, read from `SLOVKA_*` environment variables."""

import re
from pathlib import Path
from typing import Annotated

from platformdirs import user_data_path
from pydantic import Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from slovka_core.errors import SlovkaError
from slovka_core.suspicion import DEFAULT_THRESHOLD

_Seconds = Annotated[float, Field(gt=0)]
_PASSWORD = re.compile(r"(://[^/:@\s]*:)\S*(@)|(password=)[^&\s]*", re.I)


class Settings(BaseSettings):
    """docs/settings.md describes each one."""

    model_config = SettingsConfigDict(env_prefix="SLOVKA_", env_ignore_empty=True, frozen=True)

    home: Path = Field(default_factory=lambda: user_data_path("slovka", appauthor=False))
    database_url: str | None = Field(default=None, repr=False)
    broker_url: str | None = Field(default=None, repr=False)
    udpipe_model: Path | None = None
    suspect_threshold: float = Field(default=DEFAULT_THRESHOLD, ge=0, le=1)
    chunk_size: int = Field(default=500, ge=1, le=5000)
    processes: int | None = Field(default=None, ge=1)
    lease_seconds: _Seconds = 15
    stage_seconds: _Seconds = 60


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        # Pydantic's own message would repeat the value, which may be a secret.
        first = error.errors()[0]
        name = f"SLOVKA_{str(first['loc'][0]).upper()}"
        raise SlovkaError(f"{name} is not valid: {first['msg']}.") from None


def hide_passwords(text: str) -> str:
    return _PASSWORD.sub(lambda match: f"{match[1] or match[3]}***{match[2] or ''}", text)

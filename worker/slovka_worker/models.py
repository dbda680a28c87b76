"""Finds the model that a user names."""

from pathlib import Path

from slovka_db.database import Database
from slovka_models.bundle import BUNDLED_MODEL, Bundle, read_bundle


def resolve_model(database: Database, reference: str | None) -> Bundle:
    return read_bundle(Path(reference) if reference else BUNDLED_MODEL)

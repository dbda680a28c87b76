"""Finds the model that a user names, and refuses an outdated one, and adds and promotes models."""

import re
import shlex
from functools import cache
from pathlib import Path

import msgspec

from slovka_core.errors import SlovkaError
from slovka_db.database import Database
from slovka_db.models.bundles import (
    fetch_model,
    has_passed_check,
    hashes_starting_with,
    record_passed_check,
    store_model,
)
from slovka_db.models.registry import Registry, name_model, promote_model, read_registry
from slovka_models.bundle import BUNDLED_MODEL, Bundle, read_bundle, unzip_bundle
from slovka_models.parser import parser_hash
from slovka_worker.code_identity import code_hash

BUILTIN = "builtin"
_NAME = re.compile(r"\w[\w.+-]{0,63}")
_HASH_PREFIX = re.compile(r"[0-9a-f]{6,64}")


class OutdatedModelError(SlovkaError):
    """Today's code no longer reads problems as it did when the model was trained."""


@cache
def builtin_model() -> Bundle:
    return read_bundle(BUNDLED_MODEL)


def resolve_model(database: Database, reference: str | None) -> Bundle:
    """To solve with. A name, `builtin`, a hash or its start, or a folder. None is the active."""
    if not reference:
        return load_model(database, read_registry(database).active)
    bundle = find_model(database, reference)
    check_current(database, bundle, reference)
    return bundle


def find_model(database: Database, reference: str) -> Bundle:
    """As `resolve_model`, but the model may be outdated."""
    stored, folder = _find_stored(database, reference), Path(reference)
    if stored is None:
        if not folder.exists():
            raise SlovkaError(
                f"{reference} is neither a model's name or hash nor a folder. "
                "See `slovka models list`, or make a model with `slovka train`."
            )
        return read_bundle(folder)
    # Typically a folder that was trained again after it had been added under its own name.
    if (folder / "manifest.json").is_file() and read_bundle(folder).hash != stored:
        raise SlovkaError(
            f"{reference} is both a stored model and a folder with another one. "
            f"Say {stored[:12]} for the first, or {folder.resolve()} for the second."
        )
    return stored_model(database, stored)


def load_model(database: Database, model_hash: str | None) -> Bundle:
    """To solve with. None is the bundled model."""
    bundle = stored_model(database, model_hash)
    check_current(database, bundle, model_label(read_registry(database), model_hash))
    return bundle


def stored_model(database: Database, model_hash: str | None) -> Bundle:
    """As `load_model`, but the model may be outdated."""
    if model_hash is None or model_hash == builtin_model().hash:
        return builtin_model()
    return unzip_bundle(fetch_model(database, model_hash), model_hash[:12])


def check_current(database: Database, bundle: Bundle, reference: str) -> None:
    """Takes a second or two, once for each model and release. A test checks the bundled model."""
    code = f"{code_hash()} {parser_hash()}"
    if bundle.hash == builtin_model().hash or has_passed_check(database, bundle.hash, code):
        return
    from slovka_models.fingerprint import find_drift  # NumPy is slow to import

    if drift := find_drift(bundle, reference):
        destination = "" if is_stored(database, reference) else " --out NEW"
        raise OutdatedModelError(
            f"The model {reference} is outdated: the {drift.aspect} of its solver `{drift.solver}` "
            f"have changed for {drift.share:.0%} of the probe problems since it was trained. "
            f"Retrain it with `slovka models upgrade {shlex.quote(reference)}{destination}`."
        )
    record_passed_check(database, bundle.hash, code)


def is_stored(database: Database, reference: str) -> bool:
    return _find_stored(database, reference) is not None


def contenders(registry: Registry) -> tuple[str, str | None]:
    """The hashes of the active model, and of the candidate if there is one that differs."""
    active = registry.active or builtin_model().hash
    return active, registry.candidate if registry.candidate != active else None


def model_label(registry: Registry, model_hash: str | None) -> str:
    if model_hash and (name := registry.name_of(model_hash)):
        return name
    return model_hash[:12] if model_hash and model_hash != builtin_model().hash else BUILTIN


def add_model(database: Database, folder: Path, name: str) -> Bundle:
    check_name(name)
    bundle = read_bundle(folder)
    check_current(database, bundle, str(folder))
    register(database, bundle, name)
    return bundle


def check_name(name: str) -> None:
    if name == BUILTIN or not _NAME.fullmatch(name):
        raise SlovkaError(
            f"{name!r} cannot be a model's name. Use up to 64 letters, digits, dots and dashes, "
            f"other than `{BUILTIN}`."
        )


def register(database: Database, bundle: Bundle, name: str) -> None:
    store_model(database, bundle.hash, bundle.to_zip)
    name_model(database, name, bundle.hash, msgspec.json.encode(bundle.manifest).decode())


def promote(database: Database, reference: str) -> bool:
    """False if it is active already."""
    stored = _find_stored(database, reference)
    if stored is None:
        raise SlovkaError(
            f"There is no model {reference!r}. See `slovka models list`; "
            "a folder needs `slovka models add` first."
        )
    check_current(database, stored_model(database, stored), reference)
    # `builtin` follows Slovka's upgrades, where a name stays with its very model.
    is_builtin = reference == BUILTIN or model_label(read_registry(database), stored) == BUILTIN
    return promote_model(database, None if is_builtin else stored)


def _find_stored(database: Database, reference: str) -> str | None:
    builtin = builtin_model().hash
    if reference == BUILTIN:
        return builtin
    if named := read_registry(database).hash_of(reference):
        return named
    if not _HASH_PREFIX.fullmatch(reference):
        return None
    known = {builtin, *hashes_starting_with(database, reference)}
    matches = [model_hash for model_hash in known if model_hash.startswith(reference)]
    if len(matches) > 1:
        raise SlovkaError(f"Several models' hashes start with {reference}. Give more of it.")
    return matches[0] if matches else None

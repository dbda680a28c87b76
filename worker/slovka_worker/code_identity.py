"""Which code this process runs, so that no run mixes the answers of two releases."""

import hashlib
from functools import cache
from pathlib import Path

import slovka_core
import slovka_models
import slovka_worker.stages


@cache
def code_hash() -> str:
    """Of the code and word lists that read, solve and judge: no version number to forget.

    A long-lived process must ask as it starts, while the files are those that it imported.
    """
    return _hash(_stamps())


def is_code_replaced() -> bool:
    """By an upgrade in place. Modules and word lists load late, so the process may be a mix."""
    started_with = code_hash()
    try:
        return _hash(_stamps()) != started_with
    except FileNotFoundError:
        return True


@cache
def _files() -> list[Path]:
    roots = [Path(p.__path__[0]) for p in (slovka_core, slovka_models, slovka_worker.stages)]
    return [
        path
        for root in roots
        for path in sorted(root.rglob("*"))
        # The model and the parser in `data` have hashes of their own.
        if path.is_file() and not path.is_relative_to(root / "data")
        if path.parent.name != "__pycache__"
    ]


def _stamps() -> tuple[int, ...]:
    return tuple(path.stat().st_ctime_ns for path in _files())


@cache
def _hash(_stamps: tuple[int, ...]) -> str:
    """Reads the files only when their stamps are new."""
    content = hashlib.sha256()
    for path in _files():
        content.update(path.read_bytes())
    return content.hexdigest()

"""Writing an output file whole or not at all, and never over a file of the user's own."""

import os
import secrets
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from slovka_core.errors import SlovkaError
from slovka_reports.exports.recognising import is_own_output


def check_target(path: Path, source: Path | None, extensions: Collection[str]) -> None:
    """Raises what writing would, so that a mistyped path costs no work."""
    if source is not None and _is_same_file(path, source):
        raise SlovkaError(f"{path} is the input file, which is never overwritten. Name another.")
    if path.suffix.lower() not in extensions:
        raise SlovkaError(f"Cannot write {path}: end its name with {' or '.join(extensions)}.")
    target = _followed(path)
    with _explaining_errors(path):
        if not target.parent.is_dir():
            raise SlovkaError(f"Cannot write {path}: there is no folder {target.parent}. Make it.")
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise SlovkaError(f"Cannot write {path}: it is not a writable file. Name another.")
        if target.exists() and target.stat().st_size and not is_own_output(target):
            raise SlovkaError(
                f"{path} exists, and is not an export or a report as Slovka wrote it. It may be a "
                "bank or an answer sheet, so it is never overwritten. Name another, or delete it."
            )
        _new_draft(target).unlink()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a draft to write, which takes the place of `path` once it is whole."""
    target = _followed(path)
    with _explaining_errors(path):
        draft = _new_draft(target)
        try:
            if target.exists():
                shutil.copymode(target, draft)
            yield draft
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def _new_draft(target: Path) -> Path:
    draft = target.with_name(f".slovka-{secrets.token_hex(6)}.part")
    draft.touch(exist_ok=False)
    return draft


def _followed(path: Path) -> Path:
    # Unlike `Path.resolve`, this does not raise on a loop of links.
    return Path(os.path.realpath(path))


def _is_same_file(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except OSError:
        return False


@contextmanager
def _explaining_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SlovkaError(
            f"Cannot write {path}: {error.strerror}. Close the file if a program has it open, "
            "or choose a writable folder with free space."
        ) from error

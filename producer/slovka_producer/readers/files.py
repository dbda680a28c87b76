"""A bank of one file, of several, or of a folder."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

import msgspec

from slovka_core.errors import SlovkaError
from slovka_core.exercise import Exercise
from slovka_core.messages import Message, message
from slovka_producer.readers.bank import Bank, joined_columns
from slovka_producer.readers.cells import cell_text
from slovka_producer.readers.formats import named_format
from slovka_producer.readers.limits import MAX_FILES
from slovka_producer.readers.notes import cause_of, quoted, refusal
from slovka_producer.readers.opening import naming, open_file
from slovka_producer.readers.options import ReadOptions
from slovka_producer.readers.roles import is_export
from slovka_producer.readers.words import is_exercise

_SAMPLE = 100
_NAMED = 3
# Documents that may well hold exercises: each is tried, so that its refusal names the cure.
_UNSUPPORTED = (".doc", ".odt", ".pdf", ".rtf")


@contextmanager
def open_bank(source: Path | Sequence[Path], options: ReadOptions) -> Iterator[Bank]:
    """Raises SlovkaError for a lone file that cannot be read, on opening or at the damage.

    Among several, such a file is named in the notes and gives no rows.
    """
    paths = _distinct(source)
    if len(paths) == 1 and not paths[0].is_dir():
        with open_file(paths[0], options) as bank:
            yield bank
    else:
        with TemporaryFile() as spool:
            yield _joined(paths, options, spool)


def bank_location(source: Path | Sequence[Path]) -> Path:
    """The lone file, or the folder that each `Exercise.file` starts from."""
    paths = _distinct(source)
    if len(paths) == 1:
        return paths[0].resolve()
    folders = (path.resolve() if path.is_dir() else path.parent.resolve() for path in paths)
    return Path(os.path.commonpath(list(folders)))


def bank_name(source: Path | Sequence[Path]) -> str:
    names = [path.resolve().name if path.is_dir() else path.stem for path in _distinct(source)]
    return "+".join(names if len(names) <= _NAMED else [names[0], str(len(names) - 1)])


def _distinct(source: Path | Sequence[Path]) -> list[Path]:
    if not (paths := [source] if isinstance(source, Path) else source):
        raise refusal("no_bank")
    return list({path.resolve(): path for path in paths}.values())


def _joined(paths: list[Path], options: ReadOptions, spool: BinaryIO) -> Bank:
    """Each file is read to its end first, so that a damaged one gives no half of itself."""
    root = bank_location(paths)
    named = {path.parent.resolve() / path.name for path in paths if not path.is_dir()}
    banks: list[Bank] = []
    notes: list[Message] = []
    unread: list[Message] = []
    skipped: dict[str, list[str]] = {"other_files": [], "own_files": []}
    for path in dict.fromkeys(chain.from_iterable(map(_files, paths))):
        name, start = path.relative_to(root).as_posix(), spool.tell()
        if cell_text(name) != name:  # no database holds such a name
            unread.append(
                message("files.cannot_read", path=cell_text(name), cause=message("files.bad_name"))
            )
            continue
        if path not in named and not (named_format(path) or path.suffix.lower() in _UNSUPPORTED):
            skipped["other_files"].append(name)
            continue
        try:
            with open_file(path, options, name) as bank:
                head = list(islice(bank.exercises, _SAMPLE))
                if reason := _reason_to_skip(bank, head, path in named):
                    skipped[reason].append(name)
                    continue
                for exercise in chain(head, bank.exercises):
                    exercise.file = name
                    spool.write(msgspec.json.encode(exercise) + b"\n")
        except SlovkaError as error:
            unread.append(cause_of(error))
            spool.truncate(spool.seek(start))
            continue
        banks.append(replace(bank, origins=[replace(origin, file=name) for origin in bank.origins]))
        notes += (message("files.about", place=name, note=note) for note in bank.notes)
    if not banks:
        nothing = message("files.cannot_read", path=str(root), cause=message("files.no_files"))
        raise SlovkaError(unread[0] if unread else nothing)
    notes += (
        message(f"files.{why}", names=quoted(names)) for why, names in skipped.items() if names
    )
    spool.seek(0)
    return Bank(
        joined_columns(bank.columns for bank in banks),
        map(msgspec.json.Decoder(Exercise).decode, spool),
        [origin for bank in banks for origin in bank.origins],
        unread + notes,
        sum((bank.question_types for bank in banks), Counter()),
        unread_files=len(unread),
        skipped=[
            message("files.about", place=bank.origins[0].file, note=question)
            for bank in banks
            for question in bank.skipped
        ],
    )


def _reason_to_skip(bank: Bank, head: list[Exercise], is_named: bool) -> str | None:
    """A folder also holds its README, and the results of grading it."""
    if not is_named and is_export([column.name for column in bank.columns]):
        return "own_files"
    has_problems = any(is_named or row.key_text or is_exercise(row.text) for row in head)
    return None if has_problems else "other_files"


def _files(path: Path) -> list[Path]:
    """In the order of a file manager, without hidden files and the locks of open documents."""
    with naming(path):
        if not path.is_dir():
            path.stat()  # a mistyped name stops the command
            return [path.parent.resolve() / path.name]
        found: list[Path] = []
        for folder, inner, names in os.walk(path.resolve()):
            inner[:] = [name for name in inner if not name.startswith((".", "__MACOSX"))]
            found += (Path(folder, name) for name in names if not name.startswith((".", "~$")))
            if len(found) > MAX_FILES:
                raise refusal("many_files", limit=MAX_FILES)
    return sorted(
        found, key=lambda file: re.sub("[0-9]+", lambda n: n[0].zfill(20), str(file).lower())
    )

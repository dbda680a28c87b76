"""Writes the changed keys, reads the file back, and keeps only the changes that came out right."""

import codecs
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

import msgspec

from slovka_core.decisions.restyling import says_the_same
from slovka_core.errors import SlovkaError
from slovka_core.exercise import Exercise
from slovka_core.messages import Message, message
from slovka_producer.readers import Origin, ReadOptions, open_bank
from slovka_producer.readers.formats import Format
from slovka_producer.writers.delimited import patch_csv, patch_text
from slovka_producer.writers.gift import patch_gift
from slovka_producer.writers.json_rows import patch_json
from slovka_producer.writers.moodle_xml import patch_moodle
from slovka_producer.writers.splices import NOT_WRITTEN, KeyChange, Patcher, Splice, spliced
from slovka_producer.writers.xlsx import write_xlsx

_PATCHERS: dict[Format, Patcher] = {
    Format.CSV: patch_csv,
    Format.TSV: patch_csv,
    Format.TEXT: patch_text,
    Format.JSON: patch_json,
    Format.JSONL: patch_json,
    Format.GIFT: patch_gift,
    Format.MOODLE: patch_moodle,
}
WRITABLE = frozenset([Format.XLSX, *_PATCHERS])
_ROUNDS = 5
# These codecs would write a byte-order mark of their own choosing.
_MARKED = {
    "utf-8-sig": {b"": "utf-8"},
    "utf-16": {codecs.BOM_UTF16_BE: "utf-16-be", b"": "utf-16-le"},
    "utf-32": {codecs.BOM_UTF32_BE: "utf-32-be", b"": "utf-32-le"},
}


class Rewritten(NamedTuple):
    """Both are by the change's position."""

    written: dict[int, Exercise]  # as the new file has it
    left: dict[int, Message]


def rewrite(
    source: Path,
    target: Path,
    options: ReadOptions,
    origins: Sequence[Origin],
    changes: Sequence[KeyChange],
) -> Rewritten:
    """`origins` are those of the source, whose format must be `WRITABLE`."""
    origin = origins[0]
    # A changed key must not tip what is found out about the file.
    pinned = replace(
        options, format=origin.format, encoding=origin.encoding, delimiter=origin.delimiter
    )
    left: dict[int, Message] = {}
    for _ in range(_ROUNDS):
        if not (pending := [change for change in changes if change.position not in left]):
            break
        if origin.format is Format.XLSX:
            left |= write_xlsx(source, target, origins, pending)
        else:
            left |= _write_text(source, target, origin, pending)
        made = {change.position: change for change in pending if change.position not in left}
        written, spoiled = _read_back(source, options, target, pinned, made)
        if not spoiled:
            return Rewritten(written, left)
        left |= dict.fromkeys(spoiled, NOT_WRITTEN)
    target.write_bytes(source.read_bytes())
    return Rewritten({}, {change.position: NOT_WRITTEN for change in changes} | left)


def _write_text(
    source: Path, target: Path, origin: Origin, changes: Sequence[KeyChange]
) -> dict[int, Message]:
    content = source.read_bytes()
    codec = codecs.lookup(origin.encoding or "utf-8").name
    marks = _MARKED.get(codec, {b"": codec})
    codec = next(name for mark, name in marks.items() if content.startswith(mark))
    # A byte that does not belong is carried over as it is.
    errors = "surrogatepass" if codec.startswith(("utf-16", "utf-32")) else "surrogateescape"
    try:
        text = content.decode(codec, errors)
    except UnicodeDecodeError:
        text = ""
    if text.encode(codec, errors) != content:
        raise SlovkaError(message("decisions.broken_encoding", encoding=codec))
    left: dict[int, Message] = {}
    splices: list[Splice] = []
    for change, patch in zip(changes, _PATCHERS[origin.format](text, origin, changes), strict=True):
        if isinstance(patch, Message):
            left[change.position] = patch
        elif not all(_is_encodable(splice.text, codec, errors) for splice in patch):
            left[change.position] = message("decisions.not_encodable", encoding=codec)
        else:
            splices += patch
    target.write_bytes(spliced(text, splices).encode(codec, errors))
    return left


def _is_encodable(text: str, codec: str, errors: str) -> bool:
    try:
        text.encode(codec, errors)
    except UnicodeEncodeError:
        return False
    return True


def _read_back(
    source: Path,
    options: ReadOptions,
    target: Path,
    pinned: ReadOptions,
    made: dict[int, KeyChange],
) -> tuple[dict[int, Exercise], set[int]]:
    """The changed exercises, and the changes that read wrong or are nearest to a damaged row."""
    written, spoiled, positions = {}, set(), sorted(made)
    pairs = zip_longest(_exercises(source, options), _exercises(target, pinned))
    try:
        for position, (old, new) in enumerate(pairs):
            if position in made and new and _is_corrected(old, new, made[position].key):
                written[position] = new
            elif position in made or old != new:
                after = bisect_left(positions, position)
                neighbours = positions[max(after - 1, 0) : after + 1]
                spoiled.update(sorted(neighbours, key=lambda at: abs(at - position))[:1])
                if not (old and new and old.row == new.row):
                    break  # the rest is out of step
    except SlovkaError:
        return {}, set(made)
    return written, spoiled


def _exercises(path: Path, options: ReadOptions) -> Iterator[Exercise]:
    with open_bank(path, options) as bank:
        yield from bank.exercises


def _is_corrected(old: Exercise, new: Exercise, key: str) -> bool:
    def rest(exercise: Exercise) -> Exercise:
        # Moodle keeps a tolerance and the other options with each answer.
        extra = {name: cell for name, cell in exercise.extra.items() if name != "other answers"}
        return msgspec.structs.replace(
            exercise, key_text="", other_keys=(), tolerance_text="", extra=extra
        )

    return rest(old) == rest(new) and says_the_same(new, key)

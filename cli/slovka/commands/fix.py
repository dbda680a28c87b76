"""`slovka fix`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from slovka.api.fixing import Correction, Fixed, fix_file
from slovka.commands.reading import with_read_options
from slovka.display.terminal import JsonFlag, literal, out, print_json, warn
from slovka_core.errors import SlovkaError
from slovka_core.settings import load_settings
from slovka_db.database import open_database
from slovka_producer.readers import ReadOptions


@with_read_options
def fix(
    file: Annotated[Path, typer.Argument(help="The bank's own file, which is never touched.")],
    target: Annotated[Path, typer.Option("--out", metavar="NEW", help="The corrected file.")],
    reading: ReadOptions,
    name: Annotated[str | None, typer.Option(help="The bank's name. Default: the file's.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Write a bank's file again, with the keys that `slovka decide` has corrected."""
    with open_database(load_settings()) as database:
        fixed = fix_file(database, file, target, name, reading)
    if as_json:
        print_json(
            {
                "bank": fixed.bank,
                "file": None if fixed.unwritable else str(target),
                "changed": list(map(_fields, fixed.changed)),
                "left": list(map(_fields, fixed.left)),
            }
        )
    else:
        _print_summary(fixed, target)
    if fixed.unwritable:
        raise SlovkaError(fixed.unwritable)
    if fixed.left:
        warn(f"Corrections that are not in the file: {len(fixed.left):,}.")
        raise typer.Exit(1)


def _print_summary(fixed: Fixed, target: Path) -> None:
    for title, corrections in (("Changed", fixed.changed), ("Not changed", fixed.left)):
        if corrections:
            out.print(f"{title}:", style="bold")
            out.print(literal("\n".join([*map(_line, corrections), ""])))
    if not fixed.unwritable:
        out.print(literal(f"Wrote {target}. Keys changed: {len(fixed.changed):,}."))
        command = shlex.join(["slovka", "grade", str(target), "--name", fixed.bank])
        out.print(literal(f"To grade it with its decisions: {command}"))


def _line(correction: Correction) -> str:
    exercise, key, remark = correction
    line = f"  {exercise.place}, id {exercise.id}: {exercise.key_text or '(no key)'} → {key}"
    return f"{line}  ({remark})" if remark else line


def _fields(correction: Correction) -> dict[str, object]:
    exercise, key, remark = correction
    return {
        "id": exercise.id,
        "sheet": exercise.sheet or None,
        "row": exercise.row,
        "key_text": exercise.key_text,
        "corrected_key": key,
        "detail": remark and str(remark),
    }

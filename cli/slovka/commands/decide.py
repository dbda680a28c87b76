"""`slovka decide`."""

from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from slovka.api import deciding
from slovka.api.collecting import Collected, collect_decisions
from slovka.api.deciding import Address, Intent, find_bank, find_row
from slovka.commands.reading import with_read_options
from slovka.display.terminal import JsonFlag, literal, out, print_json, warn
from slovka_core.decisions.decision import Reviewed, Ruling
from slovka_core.errors import SlovkaError
from slovka_core.settings import load_settings
from slovka_db.database import open_database
from slovka_producer.readers import ReadOptions

_WHERE = "Where the id stands in several places"
_READING = ("encoding", "delimiter", "id_column", "text_column", "key_column")
_FLAGS = "--key, --accept, --keep, --rewrite and --undo"


@partial(with_read_options, names=_READING)
def decide(
    bank: Annotated[str, typer.Argument(help="The name of a bank that has been graded.")],
    reading: ReadOptions,
    id_: Annotated[str | None, typer.Argument(metavar="[ID]", help="A problem's id.")] = None,
    key: Annotated[str | None, typer.Option(help="The key is wrong, and this is right.")] = None,
    accept: Annotated[bool, typer.Option("--accept", help="Slovka's answer is right.")] = False,
    keep: Annotated[bool, typer.Option("--keep", help="The key is right.")] = False,
    rewrite: Annotated[bool, typer.Option("--rewrite", help="The text needs work.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take the decision back.")] = False,
    note: Annotated[str, typer.Option(help="Why.", show_default=False)] = "",
    table: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", help="Take what was typed into this export."),
    ] = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", rich_help_panel=_WHERE)] = None,
    file: Annotated[str | None, typer.Option(metavar="NAME", rich_help_panel=_WHERE)] = None,
    row: Annotated[int | None, typer.Option(metavar="N", rich_help_panel=_WHERE)] = None,
    as_json: JsonFlag = False,
) -> None:
    """Record what is to become of a doubtful row. `slovka fix` writes the corrections."""
    flags = [(key is not None, Ruling.CORRECTED), (accept, Ruling.CORRECTED)]
    flags += [(keep, Ruling.KEPT), (rewrite, Ruling.REWRITE)]
    rulings = [ruling for is_given, ruling in [*flags, (undo, None)] if is_given]
    if table and (id_ or rulings or note or sheet or file or row):
        raise SlovkaError("--from takes every decision from the file. Give no id and no decision.")
    if not table and (id_ is None or len(rulings) != 1):
        raise SlovkaError(f"Give a problem's id and one of {_FLAGS}, or else --from FILE.")
    with open_database(load_settings()) as database:
        version = find_bank(database, bank)
        if table:
            _show_collected(collect_decisions(database, version, table, reading), as_json)
            return
        found = find_row(database, version, Address(id_ or "", sheet, file, row))
        decided = deciding.decide(database, version.id, found, Intent(rulings[0], key, note))
    if undo and not found.decision:
        warn("There was no decision to take back.")
    if as_json:
        print_json(_fields(decided))
    else:
        out.print(literal(_line(decided)))


def _show_collected(collected: Collected, as_json: bool) -> None:
    taken, refused = collected
    if as_json:
        print_json({"taken": list(map(_fields, taken)), "refused": list(map(str, refused))})
    else:
        out.print(literal("\n".join([*map(_line, taken), f"New decisions: {len(taken):,}."])))
    for cause in refused:
        warn(f"Not taken. {cause}")
    if refused:
        raise typer.Exit(1)


def _line(row: Reviewed) -> str:
    _, exercise, _, decision = row
    line = f"{exercise.place}, id {exercise.id}: {decision.ruling if decision else 'undecided'}"
    if decision and decision.key:
        return f"{line}, {exercise.key_text or '(no key)'} → {decision.key}"
    return line


def _fields(row: Reviewed) -> dict[str, object]:
    _, exercise, _, decision = row
    made = decision and datetime.fromtimestamp(decision.decided_at, UTC)
    return {
        "id": exercise.id,
        "file": exercise.file or None,
        "sheet": exercise.sheet or None,
        "row": exercise.row,
        "key_text": exercise.key_text,
        "decision": decision and decision.ruling,
        "corrected_key": decision and decision.key,
        "note": decision and decision.note,
        "author": decision and decision.author,
        "decided_at": made and made.isoformat(timespec="seconds"),
    }

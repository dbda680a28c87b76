"""`slovka banks`: the stored banks, and which of them the nightly job grades."""

from typing import Annotated

import typer

from slovka.display.terminal import JsonFlag, literal, out, print_json, table
from slovka_core.settings import load_settings
from slovka_db.banks.versions import latest_versions
from slovka_db.database import open_database
from slovka_db.nightly.watching import set_watched, watched_since

app = typer.Typer(no_args_is_help=True, help="List banks, and choose those to grade nightly.")
_Name = Annotated[str, typer.Argument(help="A name from `slovka banks list`.")]


@app.command("list")
def list_banks(as_json: JsonFlag = False) -> None:
    """List the banks, each with its latest version."""
    with open_database(load_settings()) as database:
        versions, watched = latest_versions(database), watched_since(database)
    if as_json:
        print_json(
            [
                {
                    "name": v.bank,
                    "version": v.number,
                    "total": v.total,
                    "watched": v.bank in watched,
                }
                for v in versions
            ]
        )
        return
    listing = table("Bank", ">Version", ">Problems", "Nightly")
    for version in versions:
        mark = "watched" if version.bank in watched else ""
        listing.add_row(literal(version.bank), str(version.number), f"{version.total:,}", mark)
    out.print(listing if versions else "No banks yet. `slovka grade BANK` stores one.")


@app.command()
def watch(name: _Name, as_json: JsonFlag = False) -> None:
    """Grade a bank's latest version every night."""
    _set(name, True, as_json)


@app.command()
def unwatch(name: _Name, as_json: JsonFlag = False) -> None:
    """Leave a bank out of the nightly job. Its runs stay."""
    _set(name, False, as_json)


def _set(name: str, is_watched: bool, as_json: bool) -> None:
    with open_database(load_settings()) as database:
        set_watched(database, name, is_watched)
    if as_json:
        print_json({"name": name, "watched": is_watched})
    else:
        out.print(literal(f"The nightly job {'grades' if is_watched else 'leaves out'} {name}."))

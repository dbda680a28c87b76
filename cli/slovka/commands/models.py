"""`slovka models`: the registry."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer

from slovka.commands.upgrade import upgrade
from slovka.display.terminal import JsonFlag, literal, out, print_json, table, warn
from slovka_core.settings import load_settings
from slovka_db.database import Database, open_database
from slovka_db.models.registry import Promotion, Registry, read_registry, roll_back, unname_model
from slovka_models.bundle import Manifest
from slovka_models.parser import parser_hash
from slovka_worker import models

app = typer.Typer(no_args_is_help=True, help="List, add, promote, roll back and upgrade models.")


@app.command("list")
def list_models(as_json: JsonFlag = False) -> None:
    """List the models, and the history of promotions."""
    with open_database(load_settings()) as database:
        registry = read_registry(database)
    listed = _describe_models(registry)
    history = [_describe_promotion(registry, promotion) for promotion in registry.promotions]
    if as_json:
        print_json({**_roles(registry), "models": listed, "promotions": history})
        return
    listing = table("Name", "Hash", "Role", "Added", ">Trained on", ">Held out", "Solvers")
    for model in listed:
        listing.add_row(
            literal(model["name"]),
            model["hash"][:8],
            "active" if model["active"] else "candidate" if model["candidate"] else "",
            (model["added_at"] or "")[:10],
            f"{model['trained_on']:,}",
            "" if model["held_out_accuracy"] is None else f"{model['held_out_accuracy']:.1%}",
            literal(", ".join(model["solvers"])),
        )
    out.print(listing)
    if history:
        promotions = table("Promoted", "Model", "By", "Rolled back")
        for entry in history:
            by = f"nightly job {entry['job']}" if entry["job"] else "hand"
            when, undone = _minute(entry["promoted_at"]), _minute(entry["rolled_back_at"])
            promotions.add_row(when, literal(entry["name"]), by, undone)
        out.print()
        out.print(promotions)


@app.command()
def add(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A bundle from `slovka train`.")],
    name: Annotated[str | None, typer.Option(help="Default: the folder's name.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Store a model, as the next nightly job's candidate. The active model stays."""
    settings = load_settings()
    name = folder.resolve().name if name is None else name
    with open_database(settings) as database:
        bundle = models.add_model(database, folder, name)
        roles = _roles(read_registry(database))
    if bundle.manifest.parser != parser_hash(settings.udpipe_model):
        warn("The model was trained with another parser than this one, which may cost accuracy.")
    if as_json:
        print_json({"name": name, "hash": bundle.hash, **roles})
        return
    next_step = " `slovka nightly` tests it." if roles["candidate"] == name else ""
    added = f"Added {name} ({bundle.hash[:12]}). The active model is {roles['active']}."
    out.print(literal(added + next_step))


@app.command()
def remove(name: Annotated[str, typer.Argument()], as_json: JsonFlag = False) -> None:
    """Withdraw a model that was never promoted, so that the nightly job stops testing it."""
    with open_database(load_settings()) as database:
        unname_model(database, name)
        _show_roles(database, f"Removed {name}.", as_json)


@app.command()
def promote(
    reference: Annotated[str, typer.Argument(metavar="REF", help="A name, hash or `builtin`.")],
    as_json: JsonFlag = False,
) -> None:
    """Make a model the active one. Runs under way keep theirs."""
    with open_database(load_settings()) as database:
        is_change = models.promote(database, reference)
        _show_roles(database, "Promoted." if is_change else "Nothing to do.", as_json)


@app.command()
def rollback(as_json: JsonFlag = False) -> None:
    """Undo the latest promotion that still stands."""
    with open_database(load_settings()) as database:
        roll_back(database)
        _show_roles(database, "Rolled back.", as_json)


app.command()(upgrade)


def _show_roles(database: Database, done: str, as_json: bool) -> None:
    roles = _roles(read_registry(database))
    if as_json:
        print_json(roles)
    else:
        candidate = f", and the candidate is {roles['candidate']}" if roles["candidate"] else ""
        out.print(literal(f"{done} The active model is {roles['active']}{candidate}."))


def _roles(registry: Registry) -> dict[str, str | None]:
    _, candidate = models.contenders(registry)
    return {
        "active": models.model_label(registry, registry.active),
        "candidate": candidate and models.model_label(registry, candidate),
    }


def _describe_models(registry: Registry) -> list[dict[str, Any]]:
    roles = _roles(registry)
    known: list[tuple[str, Manifest, float | None]] = [
        (models.BUILTIN, models.builtin_model().manifest, None),
        *(
            (m.name, msgspec.json.decode(m.manifest, type=Manifest), m.added_at)
            for m in registry.models
        ),
    ]
    return [
        {
            "name": name,
            "hash": manifest.hash,
            "active": name == roles["active"],
            "candidate": name == roles["candidate"],
            "added_at": _stamp(added_at),
            "solvers": manifest.solvers,
            "trained_on": sum(manifest.data.values()),
            "held_out_accuracy": score.accuracy if (score := manifest.scores.get("all")) else None,
        }
        for name, manifest, added_at in known
    ]


def _describe_promotion(registry: Registry, promotion: Promotion) -> dict[str, Any]:
    return {
        "name": models.model_label(registry, promotion.model),
        "hash": promotion.model,
        "job": promotion.job,
        "promoted_at": _stamp(promotion.promoted_at),
        "rolled_back_at": _stamp(promotion.rolled_back_at),
    }


def _stamp(seconds: float | None) -> str | None:
    if seconds is None:
        return None
    return datetime.fromtimestamp(seconds).astimezone().isoformat(timespec="seconds")


def _minute(stamp: str | None) -> str:
    return f"{datetime.fromisoformat(stamp):%Y-%m-%d %H:%M}" if stamp else ""

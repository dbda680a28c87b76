"""`slovka check`: how a file is understood, and its faulty rows."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from slovka.api.checking import key_as_read, understood
from slovka.commands.reading import with_read_options
from slovka.display.terminal import JsonFlag, literal, out, print_json, table
from slovka_core.exercise import Exercise
from slovka_core.grading.part_judging import json_value
from slovka_producer.readers import ReadOptions

if TYPE_CHECKING:
    from slovka_producer.checking import BankCheck

_SHOWN = 20
_LISTED = 100_000
_EXCERPT = 70


@with_read_options
def check(
    bank: Annotated[
        list[Path], typer.Argument(help="Files of problems, or a folder.", show_default=False)
    ],
    reading: ReadOptions,
    show_all: Annotated[
        bool, typer.Option("--all", help=f"List every faulty row, not only the first {_SHOWN}.")
    ] = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit with 1 on a faulty row or file, or no rows.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Show how a file is understood and which rows are faulty, without solving anything."""
    from slovka_producer.checking import check_bank

    found = check_bank(bank, reading, _LISTED if show_all or as_json else _SHOWN)
    if as_json:
        print_json(_as_json(bank, found))
    else:
        _print_reading(bank, found)
        _print_faults(found)
    if strict and (found.categories or found.bank.unread_files or not found.total):
        raise typer.Exit(1)


def _as_json(bank: list[Path], found: "BankCheck") -> dict[str, object]:
    def place(exercise: Exercise) -> dict[str, object]:
        return {
            "file": exercise.file or None,
            "sheet": exercise.sheet or None,
            "row": exercise.row,
            "id": exercise.id,
            "text": exercise.text,
        }

    return {
        "file": ", ".join(map(str, bank)),
        "understood": understood(found.bank),
        "columns": [column._asdict() for column in found.bank.columns],
        "total": found.total,
        "with_key": found.with_key,
        "invalid": found.categories.total(),
        "categories": dict(found.categories.most_common()),
        "notes": [str(note) for note in found.bank.notes],
        "samples": [
            place(exercise)
            | {"key": json_value(checked.pieces[0].answer) if checked.pieces else None}
            for exercise, checked in found.samples
        ],
        "faults": [
            place(exercise)
            | {"key_text": exercise.key_text}
            | {"category": fault.category, "detail": str(fault.cause)}
            for exercise, fault in found.faulty
        ],
    }


def _print_reading(bank: list[Path], found: "BankCheck") -> None:
    facts = table("file", "")
    facts.show_header = False
    extra = ", ".join(column.name for column in found.bank.columns if column.role == "extra")
    for name, fact in (
        {"file": ", ".join(map(str, bank))} | understood(found.bank) | {"also kept": extra}
    ).items():
        if fact:
            facts.add_row(literal(name, "bold"), literal(fact))
    out.print(facts, soft_wrap=False)
    if found.samples:
        samples = table("row", "id", "text", ">key, as read")
        for exercise, checked in found.samples:
            key = key_as_read(checked.pieces) or "none"
            cells = (_short_place(exercise), exercise.id, exercise.text, key)
            samples.add_row(*(literal(_excerpt(cell)) for cell in cells))
        out.print("", samples, soft_wrap=False)
    if found.bank.notes:
        out.print(literal("\n".join(["", *map(str, found.bank.notes)]), "yellow"))


def _print_faults(found: "BankCheck") -> None:
    invalid = found.categories.total()
    for exercise, fault in found.faulty:
        out.print(literal(f"\n{exercise.place}, {fault.category}: {fault.cause}", "red"))
        cells = (exercise.text, exercise.key_text, exercise.expression_text)
        out.print(literal("  " + " | ".join(map(_excerpt, cells)).rstrip(" |")))
    if unlisted := invalid - len(found.faulty):
        out.print(f"\n… and {unlisted:,} more; --all or --json lists up to {_LISTED:,}.")
    kinds = ", ".join(f"{name} {count:,}" for name, count in found.categories.most_common())
    faults = f"{invalid:,} ({kinds})" if invalid else "none"
    summary = f"Problems: {found.total:,}. With a key: {found.with_key:,}. Faulty: {faults}."
    out.print(literal(f"\n{summary}", "bold"))


def _short_place(exercise: Exercise) -> str:
    return ", ".join(filter(None, (exercise.file, exercise.sheet, str(exercise.row))))


def _excerpt(text: str) -> str:
    text = " ".join(text[: 10 * _EXCERPT].split())
    return text if len(text) <= _EXCERPT else text[: _EXCERPT - 1] + "…"

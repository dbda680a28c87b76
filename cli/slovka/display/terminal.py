"""What all commands share when they print."""

import json
import re
import sys
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

# No markup and no emoji codes: whatever is printed may hold users' text.
out = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
err = Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def literal(text: str, style: str = "") -> Text:
    """Users' text, unable to move the cursor or change the terminal."""
    return Text(_CONTROL.sub(lambda match: ascii(match[0])[1:-1], text), style)


def print_json(value: object) -> None:
    sys.stdout.write(json.dumps(value, indent=2) + "\n")


def warn(message: str) -> None:
    err.print(literal(message, "yellow"))


def table(*headers: str) -> Table:
    """A header that starts with `>` gets a right-aligned column."""
    result = Table(box=None, pad_edge=False, header_style="bold")
    for header in headers:
        justify_right = header.startswith(">")
        result.add_column(
            header.removeprefix(">"), justify="right" if justify_right else "left", overflow="fold"
        )
    return result


def print_tables(*tables: Table) -> None:
    """Those that have rows, each after a blank line."""
    for section in tables:
        if section.row_count:
            out.print()
            out.print(section)


def announce(lines: list[str], as_json: bool) -> None:
    """Closing lines, kept off stdout when that holds JSON."""
    if lines and as_json:
        err.print(literal("\n".join(lines)))
    elif lines:
        out.print(literal("\n".join(["", *lines])))

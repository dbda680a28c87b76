"""The one format of the data files: "head fields: values", continued on indented lines."""

from collections.abc import Iterator
from pathlib import Path

DATA = Path(__file__).resolve().parent.parent / "data"


def read_lines(name: str) -> list[str]:
    text = (DATA / name).read_text(encoding="utf-8").replace("\n  ", " ")
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def read_groups(name: str) -> Iterator[tuple[list[str], list[str]]]:
    for line in read_lines(name):
        head, values = line.split(": ", 1)
        yield head.split(), values.split()

"""How a file is understood, and what there is to choose from if that is wrong."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from slovka_core.answers.lining_up import Piece
from slovka_core.errors import SlovkaError
from slovka_core.numbers import write_number
from slovka_producer.readers import Bank, Origin, ReadOptions, TableRow
from slovka_producer.readers.delimited import delimiter_name
from slovka_producer.readers.opening import open_tables
from slovka_producer.readers.roles import header_score

_OUTLINED_ROWS = 3


class TableOutline(NamedTuple):
    origin: Origin
    header: list[str]
    rows: list[TableRow]  # the first few


def understood(bank: Bank) -> dict[str, str]:
    """Where sheets or files differ in a fact, each of its values is given once."""
    values: dict[str, dict[str, None]] = {}
    for origin in bank.origins:
        for name, fact in _facts(origin).items():
            values.setdefault(name, {})[fact] = None
    facts = {name: ", ".join(found) for name, found in values.items()}
    if types := bank.question_types.copy():
        categories = types.pop("category", 0)
        counts = ", ".join(f"{name} {count}" for name, count in types.most_common())
        facts |= {"questions": f"{types.total()}: {counts}", "categories": str(categories)}
    return facts


def key_as_read(pieces: Sequence[Piece]) -> str:
    """Empty without a key."""

    def as_read(piece: Piece) -> str:
        tolerance = f" ± {write_number(piece.tolerance)}" if piece.tolerance else ""
        return f"{piece.answer or '?'}{tolerance}"

    return "; ".join(map(as_read, pieces))


def outline(path: Path, reading: ReadOptions) -> list[TableOutline]:
    """The file's tables, even if none of their columns is known. None if it cannot be read so."""

    def is_header(cells: Sequence[str]) -> int:
        filled = sum(bool(cell.strip()) for cell in cells)
        return 3 * header_score(cells, reading) + min(filled, 2)

    try:
        with open_tables(path, reading, is_header) as tables:
            return [
                TableOutline(table.origin, table.header, list(islice(table.rows, _OUTLINED_ROWS)))
                for table in tables
            ]
    except SlovkaError:
        return []


def _facts(origin: Origin) -> dict[str, str]:
    facts = {
        "files": origin.file,
        "format": origin.format.value,
        "encoding": origin.encoding,
        "delimiter": origin.delimiter and delimiter_name(origin.delimiter),
        "sheet": origin.sheet,
        "header row": None if origin.header_row is None else str(origin.header_row or "none"),
    } | {f"{role} column": name for role, name in origin.names.items()}
    return {name: fact for name, fact in facts.items() if fact}

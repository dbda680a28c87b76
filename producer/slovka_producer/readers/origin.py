"""Where a bank's rows came from, and how that file was understood."""

from dataclasses import dataclass, field

from slovka_core.exercise import Role
from slovka_producer.readers.formats import Format


@dataclass(frozen=True, slots=True)
class Origin:
    """One sheet, or one file without sheets. `sheet` and `file` are those of its exercises."""

    format: Format
    sheet: str = ""
    file: str = ""
    encoding: str | None = None  # of a text file; writes the byte-order mark, if there was one
    delimiter: str | None = None  # of CSV and text. Quotes are always ", and doubled in a cell
    header_row: int | None = None  # 0 for a table without one
    positions: dict[Role, int] = field(default_factory=dict)  # from 0; none in Moodle's formats
    names: dict[Role, str] = field(default_factory=dict)  # of the same columns
    numbers_options: bool = False  # its key cells hold 1, 2, 3 where exercises have A, B, C

    @property
    def key_column(self) -> int | None:
        return self.positions.get("key")

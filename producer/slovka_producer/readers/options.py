"""What a person may say about a file that cannot speak for itself."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """Whatever is None is found out from the file."""

    format: str | None = None
    sheet: str | None = None  # a name, or a position from 1
    encoding: str | None = None
    delimiter: str | None = None
    header_row: int | None = None  # 0 for a table without a header
    # A column is given by its name, its position from 1 or its letter; "none" leaves the role out.
    id_column: str | None = None
    text_column: str | None = None
    key_column: str | None = None
    expression_column: str | None = None
    tolerance_column: str | None = None

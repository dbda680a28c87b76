"""A bank's rows and columns, as written in the file."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Role = Literal["id", "text", "key", "expression", "tolerance", "extra"]


class Column(NamedTuple):
    name: str  # unique within its bank
    role: Role


@dataclass(slots=True)
class Exercise:
    row: int  # where a person finds it: the sheet's row, the file's line or the question's number
    id: str  # the row number when the file has none
    text: str
    key_text: str = ""
    expression_text: str = ""
    tolerance_text: str = ""
    extra: dict[str, str] = field(default_factory=dict)  # the other cells, by column name
    unreadable: str | None = None  # why the row could not be read; `text` then holds it raw

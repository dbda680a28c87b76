"""A bank's rows and columns, as written in the file."""

from typing import Literal, NamedTuple

import msgspec

from slovka_core.messages import Message, message

Role = Literal["id", "text", "key", "expression", "tolerance", "extra"]
PICTURE = "[obrázek]"  # stands in a text for a picture that the file holds there


class Column(NamedTuple):
    name: str  # unique within its bank
    role: Role


class Exercise(msgspec.Struct, gc=False):
    row: int  # where a person finds it: the sheet's row, the file's line or the question's number
    id: str  # the row number when the file has none; it may recur on another sheet or file
    text: str
    key_text: str = ""
    expression_text: str = ""
    tolerance_text: str = ""
    extra: dict[str, str] = {}  # the other cells, by column name
    unreadable: Message | None = None  # why the row could not be read; `text` then holds it raw
    sheet: str = ""  # empty in a format without sheets
    file: str = ""  # empty in a bank of one file
    other_keys: tuple[str, ...] = ()  # which count as much as `key_text`

    @property
    def place(self) -> Message:
        return place(self.row, self.sheet, self.file)


def place(row: int, sheet: str, file: str) -> Message:
    on_sheet = message("row.place_on_sheet", row=row, sheet=sheet)
    in_file = on_sheet if sheet else message("row.place", row=row)
    return message("row.place_in_file", place=in_file, file=file) if file else in_file

"""Keys in JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from slovka_producer.readers import Origin
from slovka_producer.readers.cells import cell_text
from slovka_producer.readers.formats import Format
from slovka_producer.readers.roles import role_of
from slovka_producer.writers.splices import (
    NO_KEY_CELL,
    KeyChange,
    Patch,
    Span,
    Splice,
    cell_key,
    czech_decimal,
    line_spans,
)

_DECODER = json.JSONDecoder(strict=False)
_BETWEEN = re.compile(r"[\s,:\ufeff]*")
_LIST_OF_NUMBERS = re.compile(r"\[-?[0-9]+(?:\.[0-9]+)?(?:, -?[0-9]+(?:\.[0-9]+)?)*\]")


class _Value(NamedTuple):
    span: Span
    content: object


def patch_json(text: str, origin: Origin, changes: Sequence[KeyChange]) -> Iterator[Patch]:
    if origin.format is Format.JSONL:
        rows = line_spans(text)
    else:
        rows = _rows_of_document(text, changes[0])
    for change in changes:
        start = _skip(text, rows[change.exercise.row - 1].start)
        yield _patch(text, start, origin, cell_key(change, origin))


def _rows_of_document(text: str, sample: KeyChange) -> list[Span]:
    """The items of the array, or of the list in the object that holds `sample`, or the object."""
    start = _skip(text, 0)
    if text[start] == "[":
        return [item.span for item in _values(text, start)]
    exercise = sample.exercise
    for span, content in _values(text, start):
        item = content[exercise.row - 1 :][:1] if isinstance(content, list) else []
        cells = map(cell_text, item[0].values()) if item and isinstance(item[0], dict) else ()
        if any(cell.strip() and exercise.text.startswith(cell.strip()) for cell in cells):
            return [item.span for item in _values(text, span.start)]
    return [Span(start, len(text))] * exercise.row


def _values(text: str, start: int) -> Iterator[_Value]:
    """The items of the array that starts there; of an object, its names and values in turn."""
    position = _skip(text, start + 1)
    while text[position] not in "]}":
        content, end = _DECODER.raw_decode(text, position)
        yield _Value(Span(position, end), content)
        position = _skip(text, end)


def _skip(text: str, position: int) -> int:
    gap = _BETWEEN.match(text, position)
    return gap.end() if gap else position


def _patch(text: str, start: int, origin: Origin, key: str) -> Patch:
    values = list(_values(text, start)) if text[start] in "[{" else []
    name, column = origin.names.get("key"), origin.key_column
    if not values or column is None:
        return NO_KEY_CELL
    if text[start] == "[":
        olds = values[column : column + 1]
        lead = ", null" * (column - len(values)) + ", "
    else:
        members = zip(values[::2], values[1::2], strict=True)
        olds = [value for field, value in members if _is_key(str(field.content), name)]
        lead = f", {_string(name or 'answer', text)}: "
    if olds:
        return [Splice(olds[-1].span, _value(key, olds[-1].content, text))]
    end = values[-1].span.end
    return [Splice(Span(end, end), lead + _value(key, None, text))]


def _is_key(field: str, name: str | None) -> bool:
    return field.strip() == name if name else role_of(field) == "key"


def _value(key: str, old: object, text: str) -> str:
    """Of the old one's type, where the key allows."""
    if not isinstance(old, str) and (number := czech_decimal(key)) is not None:
        return f"{number:f}"
    return key if isinstance(old, list) and _LIST_OF_NUMBERS.fullmatch(key) else _string(key, text)


def _string(content: str, text: str) -> str:
    return json.dumps(content, ensure_ascii=text.isascii())

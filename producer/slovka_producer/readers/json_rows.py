"""JSON and JSON Lines: objects become rows, and their fields columns."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, count, islice
from typing import TextIO

from slovka_core.messages import Message, message
from slovka_producer.readers.cells import cell_text
from slovka_producer.readers.decoding import rewind, without_comments
from slovka_producer.readers.formats import Format
from slovka_producer.readers.limits import MAX_COLUMNS, MAX_LINE_LENGTH, MAX_WHOLE_JSON, MEGABYTE
from slovka_producer.readers.notes import quoted, refusal
from slovka_producer.readers.options import ReadOptions
from slovka_producer.readers.origin import Origin
from slovka_producer.readers.table import (
    HeaderTest,
    Table,
    TableRow,
    add_name,
    to_table,
    typed_row,
    unreadable_row,
)

_HEAD = 1000  # objects whose fields make the header
_DECODER = json.JSONDecoder(strict=False)
_BETWEEN_ITEMS = re.compile(r"[\s,]*")


@dataclass(frozen=True, slots=True)
class _Broken:
    raw: str
    reason: Message
    line: int = 1


_Items = Iterator[tuple[int, object]]


def read_json(stream: TextIO, origin: Origin, options: ReadOptions, is_header: HeaderTest) -> Table:
    """The content decides between a document and lines, since people mix up the extensions."""
    start = rewind(stream).read(MEGABYTE).lstrip()
    notes: list[Message] = []
    are_lines = _are_lines(start, origin.format is Format.JSONL)
    origin = replace(origin, format=Format.JSONL if are_lines else Format.JSON)
    if are_lines:
        items = _line_items(rewind(stream), notes)
    elif start.startswith("["):
        items = _array_items(rewind(stream))
    else:
        items = enumerate(_document_items(rewind(stream), options.sheet, is_header, notes), 1)
    head = list(islice(items, _HEAD))
    if head and all(isinstance(item, list) for _, item in head):
        grid = (_list_row(number, item) for number, item in chain(head, items))
        return to_table(grid, options.header_row, is_header, origin, is_grid=True)
    if not any(isinstance(item, dict) for _, item in head):
        if not any(isinstance(item, str) for _, item in head):
            raise refusal("no_json" if head else "empty")
        items = ((n, {"text": i} if isinstance(i, str) else i) for n, i in chain(head, items))
        head = list(islice(items, _HEAD))
    header: list[str] = []
    fields: dict[str, None] = {}
    for _, item in head:
        if isinstance(item, dict):
            _add_fields(item, fields, header)
    return Table(header, _object_rows(chain(head, items), fields, header), origin, notes)


def _are_lines(start: str, prefer_lines: bool) -> bool:
    first, second, *_ = [*map(str.strip, re.split(r"[\r\n]\s*", start, maxsplit=2)), ""]
    if second and not isinstance(_decode(first), _Broken):
        return True
    if not prefer_lines or first in ("[", "{"):
        return False
    return not first.startswith("[") or isinstance(_decode(second), dict)


def _decode(text: str) -> object:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        return _Broken(text, message("files.json_broken", column=error.colno), error.lineno)
    except (ValueError, RecursionError):
        return _Broken(text, message("files.json_deep"))


def _line_items(stream: TextIO, notes: list[Message]) -> _Items:
    for number, line in without_comments(stream, notes):
        if line := line.strip():
            yield number, _decode(line.removesuffix(","))


def _array_items(stream: TextIO) -> _Items:
    """Holds a megabyte at a time. Past a broken item there is no telling where the next starts."""
    buffer = stream.read(MEGABYTE)
    position = buffer.index("[") + 1
    lines_before = 0
    for number in count(1):
        while True:
            position = gap.end() if (gap := _BETWEEN_ITEMS.match(buffer, position)) else position
            if buffer.startswith("]", position):
                if (buffer[position + 1 :] + stream.read(MEGABYTE)).strip(" \t\r\n\x1a"):
                    raise refusal("json_goes_on")
                return
            try:
                item, end = _DECODER.raw_decode(buffer, position)
                if end < len(buffer):
                    break
                at = end
            except json.JSONDecodeError as error:
                at = error.pos
            except (ValueError, RecursionError):
                at = position
            more = stream.read(MEGABYTE) if len(buffer) - position < MAX_LINE_LENGTH else ""
            if not more and not buffer[at:].strip():
                raise refusal("json_not_closed")
            if not more:
                line = lines_before + buffer.count("\n", 0, at) + 1
                raise refusal("json_broken_at", line=line)
            lines_before += buffer.count("\n", 0, position)
            buffer, position = buffer[position:] + more, 0
        position = end
        yield number, item


def _document_items(
    stream: TextIO, chosen: str | None, is_header: HeaderTest, notes: list[Message]
) -> Iterable[object]:
    """The list inside `{"problems": [...]}`, or the object itself if it is one row."""
    text = stream.read(MAX_WHOLE_JSON + 1)
    if len(text) > MAX_WHOLE_JSON:
        raise refusal("json_large", limit=MAX_WHOLE_JSON // MEGABYTE)
    document = _decode(text)
    if isinstance(document, _Broken):
        raise refusal("json_broken_at", line=document.line)
    if not isinstance(document, dict):
        return [document]
    lists = {
        name: value
        for name, value in document.items()
        if isinstance(value, list) and value and isinstance(value[0], dict)
    }
    fitting = [name for name, value in lists.items() if is_header(list(value[0]))]
    if not fitting and is_header(list(document)):
        return [document]
    names = [name for name in lists if name == chosen] or fitting or list(lists)
    if len(names) > 1:
        raise refusal("json_lists", names=quoted(names))
    if not names:
        return [document]
    if others := [name for name in document if name != names[0]]:
        notes.append(message("files.other_lists", name=quoted(names), others=quoted(others)))
    return lists[names[0]]


def _add_fields(item: dict[str, object], fields: dict[str, None], header: list[str]) -> None:
    for name in item:
        if name not in fields:
            add_name(header, cell_text(name))
            fields[name] = None


def _object_rows(items: _Items, fields: dict[str, None], header: list[str]) -> Iterator[TableRow]:
    for number, item in items:
        if not isinstance(item, dict):
            yield _misfit(number, item, message("files.json_not_object"))
            continue
        if not item.keys() <= fields.keys():
            if len(fields.keys() | item.keys()) > MAX_COLUMNS:
                yield _misfit(number, item, message("files.json_fields", limit=MAX_COLUMNS))
                continue
            _add_fields(item, fields, header)
        yield typed_row(number, list(map(item.get, fields)))


def _list_row(number: int, item: object) -> TableRow:
    if isinstance(item, list):
        return typed_row(number, item)
    return _misfit(number, item, message("files.json_not_list"))


def _misfit(number: int, item: object, reason: Message) -> TableRow:
    if isinstance(item, _Broken):
        return unreadable_row(number, item.raw, item.reason)
    return unreadable_row(number, cell_text(item), reason)
